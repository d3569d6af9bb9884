#include "frame/planning/schedule.hpp"

#include "core/text.hpp"

namespace sheaf {

void Schedule::clear() {
    steps_.clear();
    uses_.clear();
    resources_.clear();
    settledResources_ = 0;
}

void Schedule::addStep(const std::shared_ptr<IPass>& pass) {
    settledResources_ = resources_.size();
    steps_.push_back({pass, uses_.size()});
}

Schedule::Resource* Schedule::find(TextureName name) {
    const std::span<Resource> earlier = resources().first(settledResources_);
    const auto latest = std::ranges::find(earlier.rbegin(), earlier.rend(), name, &Resource::name);
    return latest == earlier.rend() ? nullptr : &*latest;
}

Schedule::Resource& Schedule::require(TextureName name) {
    if (Resource* resource = find(name)) return *resource;
    std::vector<std::string_view> known;
    for (const Resource& resource : resources_)
        if (find(resource.name) == &resource) known.push_back(resource.name.text);
    fail(ErrorCode::InvalidArgument, "pass \"", currentStep().pass->name(), "\" needs the texture \"", name.text,
         "\", which no pass before it creates; there are: ", listNames(known));
}

void Schedule::use(Access access, TextureName name) {
    uses_.push_back({access, static_cast<std::size_t>(&require(name) - resources_.data())});
    ++currentStep().useCount;
}

void Schedule::create(TextureName name, const TextureShape& shape, bool isKept) {
    uses_.push_back({Access::Creates, resources_.size()});
    ++currentStep().useCount;
    resources_.push_back({name, shape, isKept});
}

void Schedule::settle(std::span<const TextureName> results) {
    settledResources_ = resources_.size();
    for (const TextureName name : results) require(name).lastStep = Resource::afterTheFrame;

    int lastLitStep = Resource::nobody;
    for (int index = static_cast<int>(steps_.size()) - 1; index >= 0; --index) {
        Step& step = steps_[index];
        const bool isFed = step.feedsShading && lastLitStep != Resource::nobody;
        const auto writesWhatIsNeeded = [&](const Use& use) {
            return use.writes() && resources_[use.resource].lastStep != Resource::nobody;
        };
        step.runs = step.runs || isFed || std::ranges::any_of(usesOf(step), writesWhatIsNeeded);
        if (!step.runs) continue;

        for (const Use& use : usesOf(step)) {
            Resource& resource = resources_[use.resource];
            resource.lastStep = std::max(resource.lastStep, index);
            if (isFed && use.access == Access::Creates) resource.lastStep = std::max(resource.lastStep, lastLitStep);
            if (resource.isKept) resource.lastStep = Resource::afterTheFrame;
        }
        if (step.drawsLit) lastLitStep = std::max(lastLitStep, index);
    }
}

} // namespace sheaf
