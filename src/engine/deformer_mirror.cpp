#include "engine/deformer_mirror.hpp"

#include "core/hot_loop.hpp"
#include "core/prefetch.hpp"

#include <algorithm>

namespace sheaf {

// Joints come only with the model that they bend, so none was placed before there was room for it.
void DeformerMirror::begin() {
    ++update_;
    if (!scene_.hasDeformers) return;
    worlds_.resize(scene_.links.size());
    placedIn_.resize(scene_.links.size());
    bySlot_.resize(scene_.links.size());
}

DeformationId DeformerMirror::deformationOf(std::uint32_t slot) {
    if (!scene_.details[slot].deformer) return {};
    Bent& own = bySlot_[slot];
    if (own.node != scene_.idAt(slot))
        own =
            bent_.emplace_back(Bent{scene_.idAt(slot), manager_.addDeformation(), scene_.details[slot].deformer.get()});
    return own.deformation;
}

void DeformerMirror::finish() {
    hotLoop([&] {
        const auto hasChanged = [&](NodeId node) { return placedIn_[node.index] == update_; };
        const auto worldOf = [&](NodeId joint) { return scene_.contains(joint) ? &worlds_[joint.index] : nullptr; };
        std::erase_if(bent_, [&](const Bent& bent) {
            if (!scene_.contains(bent.node)) manager_.removeDeformation(bent.deformation);
            return !scene_.contains(bent.node);
        });
        for (std::size_t i = 0; i < bent_.size(); ++i) {
            if (i + 3 < bent_.size()) {
                prefetch(bent_[i + 3].deformer);
                prefetch(bent_[i + 2].deformer->joints.data());
            }
            const auto& [node, deformation, deformer] = bent_[i];
            if (!hasChanged(node) && std::ranges::none_of(deformer->joints, hasChanged)) continue;
            if (i + 1 < bent_.size())
                for (const NodeId joint : bent_[i + 1].deformer->joints) prefetch(&worlds_[joint.index]);
            deformer->poseJoints(worlds_[node.index], worldOf, joints_);
            manager_.setDeformation(deformation, {joints_, deformer->morphWeights});
        }
    });
}

} // namespace sheaf
