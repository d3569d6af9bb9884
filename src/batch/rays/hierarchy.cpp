#include "batch/rays/hierarchy.hpp"

#include "core/hot_loop.hpp"

#include <sheaf/core/parallel.hpp>

#include <span>

namespace sheaf::rays {
namespace {

using Item = Hierarchy::Item;

/// Items that will share a branch.
struct Cluster {
    Cluster() = default;
    explicit Cluster(std::span<Item> some) : items(some) {
        for (const Item& item : items) {
            box.include(item.box);
            centers.include(item.box.center());
        }
    }

    std::span<Item> items;
    Box box, centers;
};

/// Sorts centres into slices along each axis, and finds the border between slices that leaves rays the least to do.
class Bins {
public:
    Bins(const Cluster& cluster, std::size_t leafSize)
        : count_(static_cast<int>(std::min<std::size_t>(cluster.items.size() / 2 + 2, mostBins))),
          leafSize_(static_cast<int>(leafSize)), low_(cluster.centers.low) {
        const Float4 size = max4(cluster.centers.high - low_, Float4{} + 1e-30f);
        scale_ = 0.999f * static_cast<float>(count_) / size;
        for (const Item& item : cluster.items) {
            const Float4 place = placeOf(item);
            for (int axis = 0; axis < 3; ++axis) bins_[axis][static_cast<int>(place[axis])].add({item.box, 1});
        }
        for (int axis = 0; axis < 3; ++axis) tryAxis(axis);
    }

    [[nodiscard]] bool canSplit() const { return bestBorder_ > 0; }
    [[nodiscard]] bool isBeforeBorder(const Item& item) const {
        return static_cast<int>(placeOf(item)[bestAxis_]) < bestBorder_;
    }

private:
    static constexpr int mostBins = 16;

    struct Bin {
        void add(const Bin& other) {
            box.include(other.box);
            count += other.count;
        }

        Box box;
        int count = 0;
    };

    [[nodiscard]] Float4 placeOf(const Item& item) const { return (item.box.center() - low_) * scale_; }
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
std::size_t splitInHalf(const Cluster& cluster) {
    const Float4 size = cluster.centers.high - cluster.centers.low;
    const int axis = size[0] >= std::max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
    const std::size_t half = cluster.items.size() / 2;
    std::ranges::nth_element(cluster.items, cluster.items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Item& item) { return item.box.center()[axis]; });
    return half;
}

std::size_t splitByArea(const Cluster& cluster, std::size_t leafSize) {
    const Bins bins(cluster, leafSize);
    if (!bins.canSplit()) return splitInHalf(cluster);
    const auto rest =
        std::ranges::partition(cluster.items, [&](const Item& item) { return bins.isBeforeBorder(item); });
    return cluster.items.size() - rest.size();
}

/// A branch that is built apart from the rest, and joined to it afterwards.
struct Bough {
    Cluster cluster;
    int levels, parent, lane;
    Hierarchy built;
};

class Builder {
public:
    /// Clusters of up to `boughSize` items are left in `boughs`.
    Builder(std::size_t leafSize, std::size_t boughSize) : leafSize_(leafSize), boughSize_(boughSize) {}

    /// Returns the link to what it has added.
    int add(const Cluster& cluster, int levels) {
        if (cluster.items.size() <= leafSize_) return addLeaf(cluster.items);
        const int node = static_cast<int>(built.nodes.size());
        built.nodes.emplace_back(noLink);
        const std::array<Cluster, 4> branches = hotLoop([&] { return branchesOf(cluster, levels); });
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
    int addLeaf(std::span<const Item> items) {
        ivec4& numbers = built.leaves.emplace_back(items[0].number);
        for (int lane = 1; lane < static_cast<int>(items.size()); ++lane) numbers[lane] = items[lane].number;
        return ~static_cast<int>(built.leaves.size() - 1);
    }

    [[nodiscard]] std::array<Cluster, 4> branchesOf(const Cluster& cluster, int levels) const {
        // Where an uneven split could leave more than the levels below can hold, the branches are made equal.
        const bool mustBalance = cluster.items.size() > std::uint64_t{leafSize_} << 2 * (levels - 1);
        const auto urgency = [&](const Cluster& branch) {
            if (branch.items.size() <= leafSize_) return -1.0;
            return mustBalance ? static_cast<double>(branch.items.size()) : double{branch.box.area()};
        };
        std::array<Cluster, 4> branches{cluster};
        for (std::size_t count = 1; count < branches.size(); ++count) {
            Cluster& chosen = *std::ranges::max_element(std::span(branches).first(count), {}, urgency);
            if (chosen.items.size() <= leafSize_) break;
            const std::size_t border = mustBalance ? splitInHalf(chosen) : splitByArea(chosen, leafSize_);
            branches[count] = Cluster(chosen.items.subspan(border));
            chosen = Cluster(chosen.items.first(border));
        }
        // A shadow ray tries the first lane first, and large things are the likeliest to stop it soon.
        std::ranges::sort(branches, std::greater(), [](const Cluster& branch) {
            return branch.items.empty() ? -1 : branch.box.area() / static_cast<float>(branch.items.size());
        });
        return branches;
    }

    std::size_t leafSize_, boughSize_;
};

void join(Hierarchy& trunk, const Bough& bough) {
    const int firstNode = static_cast<int>(trunk.nodes.size()), firstLeaf = static_cast<int>(trunk.leaves.size());
    trunk.nodes[bough.parent][bough.lane] = firstNode;
    for (ivec4 links : bough.built.nodes) {
        for (int lane = 0; lane < 4; ++lane)
            if (links[lane] != noLink) links[lane] += links[lane] > 0 ? firstNode : -firstLeaf;
        trunk.nodes.push_back(links);
    }
    trunk.leaves.insert(trunk.leaves.end(), bough.built.leaves.begin(), bough.built.leaves.end());
}

} // namespace

Hierarchy buildHierarchy(std::vector<Item> items, std::size_t leafSize, int levels,
                         const std::function<bool()>& isCancelled) {
    constexpr std::size_t fewestForThreads = 8192;
    if (items.empty()) return {};
    Builder trunk(leafSize, items.size() < fewestForThreads ? 0 : items.size() / 12);
    trunk.add(Cluster(items), levels);
    parallelFor(trunk.boughs.size(), [&](std::size_t i) {
        if (isCancelled && isCancelled()) return;
        Bough& bough = trunk.boughs[i];
        Builder builder(leafSize, 0);
        builder.add(bough.cluster, bough.levels);
        bough.built = std::move(builder.built);
    });
    for (const Bough& bough : trunk.boughs) join(trunk.built, bough);
    return std::move(trunk.built);
}

} // namespace sheaf::rays
