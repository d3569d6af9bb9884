#include "engine/deformer_mirror.hpp"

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
    if (own.node != scene_.idAt(slot)) own = bent_.emplace_back(Bent{scene_.idAt(slot), manager_.addDeformation()});
    return own.deformation;
}

void DeformerMirror::finish() {
    const auto hasChanged = [&](NodeId node) { return placedIn_[node.index] == update_; };
    const auto worldOf = [&](NodeId joint) { return scene_.contains(joint) ? &worlds_[joint.index] : nullptr; };
    std::erase_if(bent_, [&](const Bent& bent) {
        if (!scene_.contains(bent.node)) {
            manager_.removeDeformation(bent.deformation);
            return true;
        }
        const Deformer& deformer = *scene_.details[bent.node.index].deformer;
        if (hasChanged(bent.node) || std::ranges::any_of(deformer.joints, hasChanged)) {
            deformer.poseJoints(worlds_[bent.node.index], worldOf, joints_);
            manager_.setDeformation(bent.deformation, {joints_, deformer.morphWeights});
        }
        return false;
    });
}

} // namespace sheaf
