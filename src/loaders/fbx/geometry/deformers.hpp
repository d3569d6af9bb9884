#pragma once

#include <sheaf/core/transform.hpp>
#include <sheaf/geometry/mesh_data.hpp>

#include "loaders/fbx/document/document.hpp"

namespace sheaf::fbx {

/// A node that bends a mesh.
struct Bone {
    /// Null stands for the mesh's own node, which moves the points that no bone does.
    const Object* node;
    Transform fromMeshNode;
};

/// A slider that blends a mesh through one shape, or through several in turn.
struct BlendChannel {
    /// Whose property is the slider, in percent.
    const Object* owner;
    std::string_view property;
    double restPercent;
    /// Where on the slider each of its morph targets is at full weight. They ascend.
    std::vector<double> fullAt;

    /// Of its morph target `shape`, with the slider at `percent`.
    [[nodiscard]] double weight(std::size_t shape, double percent) const;
};

/// What bends one mesh: its skin, and its blend shapes.
class Deformers {
public:
    Deformers(const Object& geometry, std::size_t pointCount, const Document& document);

    /// Gives `mesh` its joint weights and morph targets. `points` names the point that each vertex is a copy of.
    void addTo(MeshData& mesh, std::span<const std::uint32_t> points) const;

    /// In the order in which the joint weights count them.
    [[nodiscard]] const std::vector<Bone>& bones() const { return bones_; }
    /// Their morph targets follow one another.
    [[nodiscard]] const std::vector<BlendChannel>& channels() const { return channels_; }

private:
    void readSkin(const Object& skin);
    void addInfluence(std::size_t point, float weight);
    void normalizeInfluences();
    void readBlendChannel(const Object& channel);
    void readShape(const Record& shape, std::string name);

    const Document& document_;
    std::size_t pointCount_;
    std::vector<Bone> bones_;
    std::vector<BlendChannel> channels_;
    /// These two are as in `MeshData`, but by point.
    std::vector<std::vector<JointInfluence>> influences_;
    std::vector<MorphTarget> targets_;
};

} // namespace sheaf::fbx
