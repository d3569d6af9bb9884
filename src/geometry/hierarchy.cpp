#include "geometry/hierarchy.hpp"

#include "core/hot_loop.hpp"

#include <sheaf/core/parallel.hpp>

#include <array>
#include <limits>
#include <span>

namespace sheaf {
namespace {

/// Items that will share a branch.
struct Bunch {
    Bunch() = default;
    explicit Bunch(std::span<Hierarchy::Item> some) : items(some) {
        for (const Hierarchy::Item& item : items) {
            box.include(item.box);
            centers.include(item.box.center());
        }
    }

    std::span<Hierarchy::Item> items;
    Box4 box, centers;
};

/// Sorts centres into slices along each axis, and finds the border between slices that leaves rays the least to do.
class AreaBins {
public:
    AreaBins(const Bunch& bunch, std::size_t leafSize)
        : count_(static_cast<int>(std::min<std::size_t>(bunch.items.size() / 2 + 2, mostBins))),
          leafSize_(static_cast<int>(leafSize)), low_(bunch.centers.low) {
        const Float4 size = max4(bunch.centers.high - low_, Float4{} + 1e-30f);
        scale_ = 0.999f * static_cast<float>(count_) / size;
        for (const Hierarchy::Item& item : bunch.items) {
            const Float4 place = placeOf(item);
            for (int axis = 0; axis < 3; ++axis) bins_[axis][static_cast<int>(place[axis])].add({item.box, 1});
        }
        for (int axis = 0; axis < 3; ++axis) tryAxis(axis);
    }

    [[nodiscard]] bool canSplit() const { return bestBorder_ > 0; }
    [[nodiscard]] bool isBeforeBorder(const Hierarchy::Item& item) const {
        return static_cast<int>(placeOf(item)[bestAxis_]) < bestBorder_;
    }

private:
    static constexpr int mostBins = 16;

    struct Bin {
        void add(const Bin& other) {
            box.include(other.box);
            count += other.count;
        }

        Box4 box;
        int count = 0;
    };

    [[nodiscard]] Float4 placeOf(const Hierarchy::Item& item) const { return (item.box.center() - low_) * scale_; }
    /// A leaf costs the same however full it is.
    [[nodiscard]] float costOf(const Bin& bin) const {
        const int leaves = leafSize_ == 1 ? bin.count : (bin.count + 3) / 4;
        return bin.box.area() * static_cast<float>(leaves);
    }

    void tryAxis(int axis) {
        std::array<float, mostBins> costsAfter;
        Bin after, before;
        for (int border = count_ - 1; border > 0; --border) {
            after.add(bins_[axis][border]);
            costsAfter[border] = after.count > 0 ? costOf(after) : std::numeric_limits<float>::infinity();
        }
        for (int border = 1; border < count_; ++border) {
            before.add(bins_[axis][border - 1]);
            const float cost = costOf(before) + costsAfter[border];
            if (before.count == 0 || !(cost < bestCost_)) continue;
            bestCost_ = cost;
            bestAxis_ = axis;
            bestBorder_ = border;
        }
    }

    int count_, leafSize_;
    Float4 low_, scale_;
    std::array<std::array<Bin, mostBins>, 3> bins_;
    float bestCost_ = std::numeric_limits<float>::infinity();
    int bestAxis_ = 0, bestBorder_ = 0;
};

/// Reorders the items, and returns how many belong to the first part.
std::size_t splitInHalf(const Bunch& bunch) {
    const Float4 size = bunch.centers.high - bunch.centers.low;
    const int axis = size[0] >= std::max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
    const std::size_t half = bunch.items.size() / 2;
    std::ranges::nth_element(bunch.items, bunch.items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Hierarchy::Item& item) { return item.box.center()[axis]; });
    return half;
}

std::size_t splitByArea(const Bunch& bunch, std::size_t leafSize) {
    const AreaBins bins(bunch, leafSize);
    if (!bins.canSplit()) return splitInHalf(bunch);
    const auto rest =
        std::ranges::partition(bunch.items, [&](const Hierarchy::Item& item) { return bins.isBeforeBorder(item); });
    return bunch.items.size() - rest.size();
}

/// A branch that is built apart from the rest, and joined to it afterwards.
struct Bough {
    Bunch bunch;
    int levels, parent, lane;
    Hierarchy built;
};

class HierarchyBuilder {
public:
    /// Bunches of up to `boughSize` items are left in `boughs`.
    HierarchyBuilder(std::size_t leafSize, std::size_t boughSize) : leafSize_(leafSize), boughSize_(boughSize) {}

    /// Returns the link to what it has added.
    int add(const Bunch& bunch, int levels) {
        if (bunch.items.size() <= leafSize_) return addLeaf(bunch.items);
        const int node = static_cast<int>(built.nodes.size());
        built.nodes.emplace_back(Hierarchy::noLink);
        const std::array<Bunch, 4> branches = hotLoop([&] { return branchesOf(bunch, levels); });
        for (int lane = 0; lane < 4 && !branches[lane].items.empty(); ++lane) {
            const std::size_t count = branches[lane].items.size();
            if (count > leafSize_ && count <= boughSize_) {
                boughs.push_back({branches[lane], levels - 1, node, lane});
            } else {
                const int link = add(branches[lane], levels - 1);
                built.nodes[node][lane] = link;
            }
        }
        return node;
    }

    Hierarchy built;
    std::vector<Bough> boughs;

private:
    int addLeaf(std::span<const Hierarchy::Item> items) {
        glm::ivec4& numbers = built.leaves.emplace_back(items[0].number);
        for (int lane = 1; lane < static_cast<int>(items.size()); ++lane) numbers[lane] = items[lane].number;
        return ~static_cast<int>(built.leaves.size() - 1);
    }

    [[nodiscard]] std::array<Bunch, 4> branchesOf(const Bunch& bunch, int levels) const {
        // Where an uneven split could leave more than the levels below can hold, the branches are made equal.
        const bool mustBalance = bunch.items.size() > std::uint64_t{leafSize_} << 2 * (levels - 1);
        const auto urgency = [&](const Bunch& branch) {
            if (branch.items.size() <= leafSize_) return -1.0;
            return mustBalance ? static_cast<double>(branch.items.size()) : double{branch.box.area()};
        };
        std::array<Bunch, 4> branches{bunch};
        for (std::size_t count = 1; count < branches.size(); ++count) {
            Bunch& chosen = *std::ranges::max_element(std::span(branches).first(count), {}, urgency);
            if (chosen.items.size() <= leafSize_) break;
            const std::size_t border = mustBalance ? splitInHalf(chosen) : splitByArea(chosen, leafSize_);
            branches[count] = Bunch(chosen.items.subspan(border));
            chosen = Bunch(chosen.items.first(border));
        }
        // A shadow ray tries the first lane first, and large things are the likeliest to stop it soon.
        std::ranges::sort(branches, std::greater(), [](const Bunch& branch) {
            return branch.items.empty() ? -1 : branch.box.area() / static_cast<float>(branch.items.size());
        });
        return branches;
    }

    std::size_t leafSize_, boughSize_;
};

void joinBough(Hierarchy& trunk, const Bough& bough) {
    const int firstNode = static_cast<int>(trunk.nodes.size()), firstLeaf = static_cast<int>(trunk.leaves.size());
    trunk.nodes[bough.parent][bough.lane] = firstNode;
    for (glm::ivec4 links : bough.built.nodes) {
        for (int lane = 0; lane < 4; ++lane)
            if (links[lane] != Hierarchy::noLink) links[lane] += links[lane] > 0 ? firstNode : -firstLeaf;
        trunk.nodes.push_back(links);
    }
    trunk.leaves.insert(trunk.leaves.end(), bough.built.leaves.begin(), bough.built.leaves.end());
}

} // namespace

Hierarchy buildHierarchy(std::vector<Hierarchy::Item> items, std::size_t leafSize, int levels,
                         const std::function<bool()>& isCancelled) {
    constexpr std::size_t fewestForThreads = 8192;
    if (items.empty()) return {};
    HierarchyBuilder trunk(leafSize, items.size() < fewestForThreads ? 0 : items.size() / 12);
    trunk.add(Bunch(items), levels);
    parallelFor(trunk.boughs.size(), [&](std::size_t i) {
        if (isCancelled && isCancelled()) return;
        Bough& bough = trunk.boughs[i];
        HierarchyBuilder builder(leafSize, 0);
        builder.add(bough.bunch, bough.levels);
        bough.built = std::move(builder.built);
    });
    for (const Bough& bough : trunk.boughs) joinBough(trunk.built, bough);
    return std::move(trunk.built);
}

} // namespace sheaf
