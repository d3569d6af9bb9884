#pragma once

#include <sheaf/frame/pass.hpp>

#include <limits>

namespace sheaf {

/// What the passes of one frame have declared, and what follows from that: which of them run, and how long each texture
/// is needed. Passes keep their order, so one walk from the last to the first settles both.
class Schedule {
public:
    /// A texture from its creation until another takes its name.
    struct Resource {
        static constexpr int nobody = -1, afterTheFrame = std::numeric_limits<int>::max();

        TextureName name;
        TextureShape shape;
        /// Whether the view keeps it for its next frame.
        bool isKept = false;
        /// The last step that runs and uses it.
        int lastStep = nobody;
        /// Set while it has a texture.
        PassTexture texture;
    };
    enum class Access { Reads, ReadsSamples, Changes, Creates };
    struct Use {
        [[nodiscard]] bool writes() const { return access == Access::Changes || access == Access::Creates; }

        Access access;
        std::size_t resource;
    };
    struct Step {
        /// It lasts for the frame.
        const std::shared_ptr<IPass>& pass;
        std::size_t firstUse, useCount = 0;
        bool feedsShading = false, drawsLit = false;
        /// Before `settle`, whether it must.
        bool runs = false;
    };

    void clear();
    /// What is declared from now on belongs to this pass.
    void addStep(const std::shared_ptr<IPass>& pass);
    [[nodiscard]] Step& currentStep() { return steps_.back(); }
    void use(Access access, TextureName name);
    void create(TextureName name, const TextureShape& shape, bool isKept);

    /// The latest of that name from the steps before the current one, or null.
    [[nodiscard]] Resource* find(TextureName name);
    /// The same, but it throws if there is none.
    [[nodiscard]] Resource& require(TextureName name);
    /// Finds the steps that the latest textures of these names need.
    void settle(std::span<const TextureName> results);

    [[nodiscard]] std::span<const Step> steps() const { return steps_; }
    [[nodiscard]] std::span<const Use> usesOf(const Step& step) const {
        return std::span(uses_).subspan(step.firstUse, step.useCount);
    }
    [[nodiscard]] std::span<Resource> resources() { return resources_; }

private:
    std::vector<Step> steps_;
    std::vector<Use> uses_;
    std::vector<Resource> resources_;
    /// How many of them come from steps that have finished declaring.
    std::size_t settledResources_ = 0;
};

} // namespace sheaf
