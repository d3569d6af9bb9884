#include "frame/environment/environment_cache.hpp"

#include <algorithm>
#include <list>

namespace sheaf {
namespace {

/// A cube takes at most 4 MB, but its map takes twice that, and a sky has the size of its image.
constexpr std::size_t mostCubes = 16, mostWholeEnvironments = 4;
/// A few views can each have their own, and a sun that moves does not push the images out.
constexpr std::size_t mostPhysicalSkies = 3;

class EnvironmentCache {
public:
    PreparedEnvironment& of(const Environment& settings) {
        entries_.remove_if([](const PreparedEnvironment& entry) { return entry.isOrphan(); });
        auto known =
            std::ranges::find_if(entries_, [&](const PreparedEnvironment& entry) { return entry.isOf(settings); });
        if (known == entries_.end() && settings.sky) known = reuseForSky(*settings.sky);
        if (known == entries_.end())
            entries_.emplace_front(settings, revisions_);
        else
            entries_.splice(entries_.begin(), entries_, known);

        if (entries_.size() > mostCubes) entries_.pop_back();
        if (entries_.size() > mostWholeEnvironments) std::next(entries_.begin(), mostWholeEnvironments)->shrink();
        return entries_.front();
    }

private:
    using Entries = std::list<PreparedEnvironment>;

    /// Gives the end if there is room for another physical sky.
    Entries::iterator reuseForSky(const PhysicalSky& sky) {
        std::size_t count = 0;
        const auto oldest = std::ranges::find_if(entries_, [&](const PreparedEnvironment& entry) {
            return entry.source() == PreparedEnvironment::Source::PhysicalSky && ++count == mostPhysicalSkies;
        });
        if (oldest != entries_.end()) oldest->change(sky);
        return oldest;
    }

    std::uint64_t revisions_ = 0;
    /// The latest first.
    Entries entries_;
};

struct LightsWithSun {
    std::vector<PlacedLight> lights;
};

} // namespace

PreparedEnvironment& environmentOf(const PassContext& context) {
    return context.deviceState<EnvironmentCache>().of(context.settings.environment);
}

bool mayHaveSun(const Environment& settings) {
    return settings.intensity > 0 && (settings.sky || (settings.map && settings.findsSun));
}

std::span<const PlacedLight> lightsOf(const PassContext& context) {
    const Environment& settings = context.settings.environment;
    const std::optional<PlacedLight> sun = mayHaveSun(settings) ? environmentOf(context).sun(settings) : std::nullopt;
    if (!sun) return context.frame.lights;
    std::vector<PlacedLight>& lights = context.deviceState<LightsWithSun>().lights;
    lights.assign(context.frame.lights.begin(), context.frame.lights.end());
    lights.push_back(*sun);
    return lights;
}

} // namespace sheaf
