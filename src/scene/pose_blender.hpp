#pragma once

#include "scene/animated_properties.hpp"
#include "scene/curve_sampling.hpp"

#include <map>
#include <memory>
#include <span>
#include <tuple>

namespace sheaf {

/// Works out a model's pose from weighted animations. Every number that one can drive has a place in one flat array.
/// The copies of a model in a scene share one, and take turns.
class PoseBlender {
public:
    /// Something other than a transform or a morph weight, as the first channel that drives it names it.
    template <class Channel>
    struct Property {
        const Channel* channel;
        std::uint32_t first; ///< For `propertyAt`.
    };

    explicit PoseBlender(std::shared_ptr<const Model> model);

    [[nodiscard]] const ModelData& model() const { return model_->data(); }

    /// Starts again from the rest pose.
    void reset();
    void add(std::size_t animation, double time, float weight);
    /// Call after the last `add`, for each animation that was added.
    void fillWithRest(std::size_t animation);

    /// The nodes that an animation moves, and those that it morphs.
    [[nodiscard]] std::span<const std::uint32_t> movedBy(std::size_t animation) const {
        return clips_[animation].moved;
    }
    [[nodiscard]] std::span<const std::uint32_t> morphedBy(std::size_t animation) const {
        return clips_[animation].morphed;
    }
    [[nodiscard]] std::span<const Property<AnimationChannel>> nodePropertiesOf(std::size_t animation) const {
        return clips_[animation].nodeProperties;
    }
    [[nodiscard]] std::span<const Property<MaterialChannel>> materialPropertiesOf(std::size_t animation) const {
        return clips_[animation].materialProperties;
    }

    [[nodiscard]] PropertyNumbers propertyAt(std::uint32_t first) const;
    void writeTransform(std::uint32_t node, Transform& result) const;
    [[nodiscard]] std::span<const float> morphWeights(std::uint32_t node) const;

private:
    /// How two values of a track are mixed. Another track may drive only some of a track's `Weights`, so those go one
    /// by one.
    enum class Kind : std::uint8_t { Numbers, Weights, Quaternion, Matrix };
    /// One channel, and where its numbers go.
    struct Track {
        const Curve* curve;
        std::uint32_t first, width;
        Kind kind;
        /// Its keys are at the times of the track before, so it needs no search of its own.
        bool sharesTimes;
    };
    struct Clip {
        std::vector<Track> tracks;
        std::vector<std::uint32_t> moved, morphed;
        std::vector<Property<AnimationChannel>> nodeProperties;
        std::vector<Property<MaterialChannel>> materialProperties;
    };
    struct NodeLayout {
        std::uint32_t firstStep = 0, firstWeight = 0;
        /// The stack is a translation, a quaternion and a scale, and perhaps nothing else.
        bool isPose = false, hasOuter = false;
        /// Set where no animation translates the node, so that its position stays in doubles.
        std::optional<glm::dvec3> position;
    };

    [[nodiscard]] Transform multiplyStack(std::uint32_t node) const;
    void addClip(const Animation& animation);
    void addTrack(const Curve& curve, std::uint32_t first, Kind kind);
    void addStepTrack(const AnimationChannel& channel);
    void addPropertyTrack(const AnimationChannel& channel);
    void addPropertyTrack(const MaterialChannel& channel);
    /// Returns where they start.
    std::uint32_t appendRest(const PropertyNumbers& numbers);
    void addWeights(const Track& track, KeyPosition position, float weight);
    /// Moves a track's numbers `share` of the way to `other`.
    void mix(const Track& track, std::span<const float> other, float share);

    std::shared_ptr<const Model> model_;
    std::vector<NodeLayout> nodes_;
    std::vector<Clip> clips_;
    /// By node and target.
    std::map<std::pair<std::uint32_t, ChannelTarget>, Property<AnimationChannel>> nodeProperties_;
    /// By material, by target with all those of a map as one, and by name.
    std::map<std::tuple<const Material*, MaterialTarget, std::string_view>, Property<MaterialChannel>>
        materialProperties_;
    std::vector<float> rest_;
    /// The blend so far, and the weight that has gone into each number.
    std::vector<float> values_, totals_;
    std::vector<float> sampled_;
};

} // namespace sheaf
