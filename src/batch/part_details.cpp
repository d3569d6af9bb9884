#include "batch/part_table.hpp"

// The part of PartTable that gives parts their levels of detail.
namespace sheaf {
namespace {

/// A mesh that has changed gets levels only once it has been left alone for this many frames.
constexpr std::uint64_t restingFrames = 30;
/// So that a flood of finished levels is no hitch.
constexpr std::size_t mostPartsPerFrame = 256;
constexpr std::uint32_t fewestInstancesForFrontLists = 8;

} // namespace

void PartTable::resetLevels(std::uint32_t index, bool meshHasChanged) {
    Part& part = parts_.at(index);
    part.levels.clear();
    part.frontLists.reset();
    infos_[index].finestError = PartInfo().finestError;
    if (meshHasChanged) part.chain.reset();
    // A single picture is never worth it.
    part.restsUntil = std::max(part.restsUntil, frame_ + (meshHasChanged ? restingFrames : 1));
    isListed_.resize(parts_.slotCount());
    if (!isListed_[index]) wantingLevels_.push_back(index);
    isListed_[index] = true;
}

bool PartTable::attachLevels(std::uint32_t index, std::span<const DetailLevel> levels, UploadBudget& budget) {
    Part& part = parts_.at(index);
    PartInfo& info = infos_[index];
    part.levels.resize(std::min(levels.size(), Ladder::mostLevels));
    for (std::size_t i = 0; i < part.levels.size(); ++i) {
        part.levels[i].mesh = library_.mesh(levels[i].mesh, false);
        if (!part.levels[i].mesh->upload(budget)) return false;
    }

    ladders_.resize(parts_.slotCount());
    Ladder& ladder = ladders_[index];
    ladder.errors.fill(std::numeric_limits<float>::infinity());
    ladder.groups[0] = info.group;
    for (std::size_t i = 0; i < part.levels.size(); ++i) {
        Level& level = part.levels[i];
        level.group = library_.group({levels[i].mesh}, *level.mesh, *part.material);
        level.revision = level.mesh->revision();
        // An error of 0 is allowed for any error above 0, and so never at full detail.
        ladder.errors[i] = levels[i].error / info.radius;
        ladder.groups[i + 1] = level.group->index();
    }
    info.finestError = ladder.errors[0];
    return true;
}

FrontLists* PartTable::frontLists(std::uint32_t index, std::uint32_t group) {
    Part& part = parts_.at(index);
    if (part.users < fewestInstancesForFrontLists || frame_ < part.restsUntil) return nullptr;
    const auto made = [&](auto& owner, const auto& source) {
        if (!owner.frontLists)
            owner.frontLists =
                library_.frontLists.acquire({owner.mesh->revision(), group}, library_, source(), owner.group);
        return owner.frontLists.get();
    };
    if (group == infos_[index].group)
        return made(part, [&] {
            return MeshPart{
                .mesh = part.source.mesh, .firstIndex = part.source.firstIndex, .indexCount = part.source.indexCount};
        });
    const std::size_t level =
        std::find(&ladders_[index].groups[1], &ladders_[index].groups.back(), group) - &ladders_[index].groups[1];
    return made(part.levels[level], [&] {
        return MeshPart{(part.source.levels.empty() ? part.chain->levels : part.source.levels)[level].mesh};
    });
}

void PartTable::refreshLevels(UploadBudget& budget, bool waits) {
    // Later culls of the frame must find the groups as the first one did.
    if (wantingLevels_.empty() || (std::exchange(levelsRefreshedIn_, frame_) == frame_ && !waits)) return;
    DetailBuilder& builder = library_.detailBuilder;
    waits ? builder.finish() : builder.update();

    std::size_t turns = waits ? SIZE_MAX : mostPartsPerFrame;
    const auto isDone = [&](std::uint32_t index) {
        if (!parts_.inUse(index) || !parts_.at(index).group) return true;
        Part& part = parts_.at(index);
        if (!part.source.levels.empty()) return attachLevels(index, part.source.levels, budget);
        // An effect may need the vertices that look needless.
        const EffectDescription& effect = part.material->material()->effect()->description();
        if (!DetailBuilder::suits(part.source) || effect.displacement || effect.program) return true;
        if (!part.chain && (waits || frame_ >= part.restsUntil))
            part.chain = library_.detailChain(part.source, *part.mesh);
        return part.chain && part.chain->isBuilt && attachLevels(index, part.chain->levels, budget);
    };
    for (std::size_t left = wantingLevels_.size(); left > 0 && turns > 0; --left, --turns) {
        nextWanting_ %= wantingLevels_.size();
        if (!isDone(wantingLevels_[nextWanting_])) {
            ++nextWanting_;
            continue;
        }
        isListed_[wantingLevels_[nextWanting_]] = false;
        wantingLevels_[nextWanting_] = wantingLevels_.back();
        wantingLevels_.pop_back();
    }
}

} // namespace sheaf
