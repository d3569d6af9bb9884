#pragma once

#include "batch/sections/cap_ranking.hpp"
#include "batch/sections/cap_request.hpp"
#include "batch/sections/cap_shape.hpp"
#include "batch/sections/cut_solids.hpp"

#include <unordered_map>

namespace sheaf {

/// Keeps a cap on each solid that a plane cuts, as parts and instances of the manager that its user never sees.
///
/// A cap is real triangles with its part's material and identity. So every pass draws it as it does any other
/// instance, caps batch with each other, and rays meet them.
class CapTable {
public:
    CapTable(PartTable& parts, InstanceStore& instances) : parts_(parts), instances_(instances) {}

    /// Cuts again only the solids whose place against the planes has changed. The parts and spheres must be fresh.
    void update(const CapRequest& request);
    /// Removes the caps that have been hidden for some frames, and says whether there were any.
    bool nextFrame();

    /// Each has one instance.
    [[nodiscard]] std::size_t partCount() const { return partCount_; }
    /// Whether no frame has had a plane for a long time.
    [[nodiscard]] bool isAbandoned() const;

private:
    /// The face or the outline of a cap.
    struct Drawn {
        std::shared_ptr<Mesh> mesh;
        std::shared_ptr<Material> material;
        PartId part;
        InstanceId instance;
        bool isShown = false;
    };
    struct Cap {
        /// Of all that its meshes were made from.
        std::uint64_t fingerprint = 0;
        bool isEmpty = true;
        Bounds extent;
        Drawn face, outline;
        /// The solid's instance.
        std::uint32_t slot = 0;
        std::uint64_t lastUpdate = 0, lastFrame = 0;
    };

    void styleOutlines(const CapRequest& request);
    /// Brings the solid's cap on one plane up to date, and lists it for its rank.
    void cut(const CutSolids::Placed& placed, const CapRequest& request, std::size_t plane);
    /// Gives it a part and an instance if it has none with that material.
    void place(Drawn& drawn, const std::shared_ptr<Material>& material, float drawDistance, const Transform& world);
    void show(Drawn& drawn, std::uint32_t source, std::uint32_t rank);
    void hide(Drawn& drawn);
    void remove(Drawn& drawn);

    PartTable& parts_;
    InstanceStore& instances_;
    CutSolids solids_{parts_, instances_};
    CapShape shape_;
    CapRanking ranking_;
    std::vector<CapRanking::Item> ranked_;
    std::unordered_map<std::uint64_t, Cap> caps_;
    std::shared_ptr<Material> outlineMaterial_ = std::make_shared<Material>(Effect::unlit());
    std::size_t partCount_ = 0;
    std::uint64_t updates_ = 0, frame_ = 0, lastFrameWithPlanes_ = 0;
    bool hasPlanes_ = false;
};

} // namespace sheaf
