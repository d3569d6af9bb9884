#pragma once

#include "frame/tracing/tracer.hpp"

namespace sheaf {

/// Knows what the light that a view has gathered was traced for, and so how much of it still holds.
class LightMemory {
public:
    /// Takes on this step, and sets the uniforms of sheaf/tracing/history.frag that tell of the one before.
    void advance(PassContext& context, const TraceJob& job, bool hasHistory);

    [[nodiscard]] std::uint32_t stepsTraced() const { return stepsTraced_; }

    /// What the last step has learnt for `TraceSettings`.
    glm::vec4 askChances{1};

private:
    /// How much the light has changed since the last step.
    enum class Change { None, ThingsMove, LightsMove, Abrupt };

    [[nodiscard]] Change takeChange(const PassContext& context, const TraceJob& job);
    [[nodiscard]] float longestMemory(Change change);

    std::uint32_t stepsTraced_ = 0;
    /// Since the last change, and the memory that it allowed.
    float quietSteps_ = 0, memoryAfterChange_ = 0;

    Frustum camera_;
    std::uint64_t sceneRevision_ = 0, skyRevision_ = 0;
    float skyLevel_ = 0, skyRotation_ = 0, unit_ = 0;
    QualityChoices choices_;
    std::vector<PlacedLight> lights_;
    std::vector<SectionPlane> sections_;
};

} // namespace sheaf
