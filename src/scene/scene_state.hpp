#pragma once

#include "core/hidden.hpp"
#include "core/index_lists.hpp"
#include "core/large_array.hpp"
#include "core/slot_map.hpp"
#include "scene/change_log.hpp"
#include "scene/model_copy.hpp"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace sheaf {

class NodeIndex;

/// Nodes in parallel arrays by slot, so that moving one touches little memory. Slot 0 is the root above all nodes, and
/// also stands for "none" among children and siblings.
struct SHEAF_HIDDEN Scene::State {
    struct Links {
        /// Odd while the slot holds a node.
        std::uint32_t generation = 0;
        std::uint32_t parent = 0;
        std::uint32_t firstChild = 0;
        /// The children form a ring, so that the first one's `previous` is the last.
        std::uint32_t next = 0;
    };
    struct alignas(64) Local : Transform {};
    struct Details {
        std::uint32_t previous = 0;
        ObjectId object;
        NodeId target;
        NodeFlags flags;
        /// Null for the default.
        std::unique_ptr<NodeStyle> style;
        /// Set at the top of a model.
        std::unique_ptr<ModelCopy> copy;
        std::unique_ptr<Deformer> deformer;
        /// As last given. They count while they still make the node's basis, and keep what it cannot: the rotation of
        /// a node scaled to nothing, and which axis was mirrored.
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 scale{1};
    };
    /// The nodes of one kind, in the order of adding, and with some that have been removed since.
    struct NodeList {
        std::vector<NodeId> nodes;
        std::size_t removed = 0;
    };
    struct Object {
        SceneObject value;
        /// Whether it stays when no node shows it.
        bool kept = false;
    };

    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    [[nodiscard]] bool contains(NodeId node) const {
        return node.index < links.size() && links[node.index].generation == node.generation && node.generation % 2 == 1;
    }
    [[nodiscard]] std::uint32_t slotOf(NodeId node) const {
        if (!contains(node)) failStale("node");
        return node.index;
    }
    [[nodiscard]] std::uint32_t slotOrRoot(NodeId node) const { return node ? slotOf(node) : 0; }
    [[nodiscard]] NodeId idAt(std::uint32_t slot) const { return {slot, links[slot].generation}; }
    [[nodiscard]] std::uint32_t nextSibling(std::uint32_t slot) const {
        const std::uint32_t next = links[slot].next;
        return next == links[links[slot].parent].firstChild ? 0 : next;
    }
    [[nodiscard]] const GeometryObject* geometryAt(std::uint32_t slot) const;
    [[nodiscard]] Transform world(std::uint32_t slot) const;
    [[nodiscard]] bool isShown(std::uint32_t slot) const;
    void collectLights(std::vector<PlacedLight>& lights) const;
    void collectDrawables(std::vector<PlacedDrawable>& drawables) const;
    /// The list for the nodes that show `object`, or null if its kind has none.
    [[nodiscard]] NodeList* listFor(ObjectId object);
    /// The world transform of a light or camera, turned to its target if it has one.
    [[nodiscard]] Transform aimed(std::uint32_t slot) const;

    /// Calls `visit(slot, depth)` for `root` at depth 0 and then for each node under it, parents first. Returning false
    /// skips the node's children. It does not recurse, so any depth is safe.
    template <class Visit>
    void walk(std::uint32_t root, Visit visit) const {
        std::size_t depth = 0;
        for (std::uint32_t slot = root;;) {
            if (visit(slot, depth) && links[slot].firstChild != 0) {
                slot = links[slot].firstChild;
                ++depth;
                continue;
            }
            for (; depth > 0 && nextSibling(slot) == 0; --depth) slot = links[slot].parent;
            if (depth == 0) return;
            slot = nextSibling(slot);
        }
    }

    NodeId addNode(const NodeSetup& setup, ObjectId object);
    void removeTree(std::uint32_t root);
    void link(std::uint32_t slot, std::uint32_t parent);
    void unlink(std::uint32_t slot);
    void setFlags(std::uint32_t slot, const NodeFlags& flags);
    void setMorphWeights(std::uint32_t slot, std::span<const float> weights);
    /// Stops the animations of the model at a node, and forgets which nodes are its own.
    void dropModelCopy(std::uint32_t slot);
    void dropIfUnused(ObjectId object);
    /// Tells the readers to forget what they made from a geometry object.
    void noteDropped(ObjectId object);
    void note(std::uint32_t slot, ChangeLog::Change change) {
        for (const auto& log : logs) log->note(slot, change);
    }
    /// A log in which every node starts as changed. `goneScenes` may be null.
    [[nodiscard]] std::shared_ptr<ChangeLog> openLog(std::shared_ptr<GoneScenes> goneScenes) const;
    /// Up to date, and made at the first call. Safe from several threads.
    [[nodiscard]] const NodeIndex& currentIndex() const;

    HugeVector<Links> links;
    HugeVector<Local> locals;
    std::vector<Details> details;
    /// These stay where they are, since `Scene::name` returns references.
    std::deque<std::string> names;
    std::vector<bool> drivenByHand;
    std::vector<std::uint32_t> freeSlots;
    NodeList lightNodes, drawableNodes;
    /// Even, as that of a slot with no node.
    const std::uint32_t generationOfNewSlots = firstGeneration() - 1;
    SlotMap<PlaybackId, Player> players{"playback"};
    std::unordered_map<const Model*, std::weak_ptr<PoseBlender>> blenders;
    /// Whether any node has ever had a deformer.
    bool hasDeformers = false;
    SlotMap<ObjectId, Object, std::deque> objects{"object"};
    IndexLists nodesOfObjects;
    /// The objects that stand for the geometry of models.
    std::unordered_map<const GeometryObject*, ObjectId> modelGeometry;

    mutable std::mutex logsMutex;
    mutable std::vector<std::shared_ptr<ChangeLog>> logs;
    mutable std::mutex indexMutex;
    mutable std::unique_ptr<NodeIndex> nodeIndex;
};

} // namespace sheaf
