#pragma once

#include <sheaf/core/handle.hpp>
#include <sheaf/geometry/mesh_point.hpp>
#include <sheaf/resource/model.hpp>
#include <sheaf/scene/camera.hpp>
#include <sheaf/scene/playback.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sheaf {

/// A node of a scene.
using NodeId = Handle<struct NodeTag>;
/// Geometry, a light, a lens or a drawable that nodes show.
using ObjectId = Handle<struct ObjectTag>;

/// What a node can show. Any number of nodes can share one.
using SceneObject = std::variant<std::shared_ptr<const GeometryObject>, Light, Lens, std::shared_ptr<const Drawable>>;

/// What a node shows.
enum class NodeKind { Empty, Geometry, Light, Camera, Drawable };

/// How a new node starts.
struct NodeSetup {
    std::string name; ///< For `Scene::find`.
    /// None puts it at the top of the scene.
    NodeId parent;
    Transform transform; ///< Relative to the parent.
    NodeFlags flags;     ///< All on by default.
};

/// How a node and everything under it is drawn. Where a lower node sets a value too, that one wins; tints multiply.
struct NodeStyle {
    glm::vec4 tint{1}; ///< Multiplies colour and alpha.
    /// Replaces every part's material.
    std::shared_ptr<Material> material;
    /// One of the model's material variants. Parts that lack it keep their material.
    std::string variant;
    /// For your own effect, as `s.instanceParameters`.
    std::optional<glm::vec4> parameters;
    /// Cameras show the nodes that share a bit with their own `layers`. The default is 1.
    std::optional<std::uint32_t> layers;
    /// Draws one line around it and all that is under it, as for a selection.
    bool outlined = false;
    /// Of that line: linear, from 0 to 1. The default is `RenderSettings::outline`'s.
    std::optional<glm::vec3> outlineColor;
    /// Whether it gets lines where `RenderSettings::edges` are on. By default it does.
    std::optional<bool> edges;
    /// Makes it a faint shell in its own colour, which shows what is inside and behind, and casts no shadow.
    std::optional<bool> xray;
    /// What `Capture::labels` holds for it. The default is 0.
    std::optional<std::uint32_t> label;
};

/// One of a model's animations, by its number or its name.
using AnimationName = std::variant<int, std::string_view>;

/// Where a pixel or a ray meets the scene.
struct Hit {
    NodeId node; ///< The one whose geometry was met.
    /// In the node's geometry.
    std::uint32_t part = 0;
    glm::dvec3 position{0}; ///< In the world.
    glm::vec3 normal{0};    ///< In the world, of unit length.
    /// In metres, from the camera or the ray's origin.
    double distance = 0;
    /// The triangle, line or point. A pick has none on a section's cap, and where an effect displaces vertices.
    std::optional<MeshPoint> primitive;
};

/// A tree of named nodes: plain data, with no tie to a device. Any number of engines can draw it, each following
/// the changes since its last frame, and either may be destroyed first. Threads may share it while none changes it.
/// A handle to a removed node or object, or to one of another scene, is an error. A reference that it returns lasts
/// until that node or object is removed.
class SHEAF_API Scene {
public:
    Scene();
    /// Moves; the source may then only be destroyed or assigned to.
    Scene(Scene&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    /// Adds a model's node tree under a new node, which it returns. Copies of a model share its geometry.
    NodeId add(const std::shared_ptr<const Model>& model, const NodeSetup& setup = {});
    /// The model that `add` put under this node, or null.
    [[nodiscard]] std::shared_ptr<const Model> modelOf(NodeId node) const;
    /// The node that `add` returned for the model that `node` is in, or none. It says what a `Hit` has hit.
    [[nodiscard]] NodeId modelRoot(NodeId node) const;
    /// Puts another model under such a node. Nodes that you attached, and animations that are playing, go over to those
    /// of the same name; handles to the old nodes and playbacks go stale.
    void replaceModel(NodeId root, const std::shared_ptr<const Model>& model);
    /// Each of these adds a node with an object of its own, which goes when no node shows it any more.
    NodeId add(const MeshPart& part, const NodeSetup& setup = {});
    /// A light, which shines along the node's -Z.
    NodeId add(const Light& light, const NodeSetup& setup = {});
    /// A camera, which looks along the node's -Z.
    NodeId add(const Lens& lens, const NodeSetup& setup = {});
    /// Particles, a decal, a label or the like. It follows the node's place, visibility, tint and layers.
    NodeId add(std::shared_ptr<const Drawable> drawable, const NodeSetup& setup = {});
    /// Adds a node that shows an existing object.
    NodeId add(ObjectId object, const NodeSetup& setup = {});
    /// A node that only groups others.
    NodeId addEmpty(const NodeSetup& setup = {});
    /// Removes a node and everything under it.
    void remove(NodeId node);

    /// Adds an object for nodes to share. It stays until it is removed.
    [[nodiscard]] ObjectId addObject(SceneObject object);
    /// The same for geometry.
    [[nodiscard]] ObjectId addObject(GeometryObject geometry);
    /// Changes an object, for every node that shows it, into another of the same kind.
    void setObject(ObjectId object, SceneObject value);
    /// The object goes once no node shows it.
    void removeObject(ObjectId object);
    /// Change it with `setObject`.
    [[nodiscard]] const SceneObject& object(ObjectId object) const;
    /// None for an empty node.
    [[nodiscard]] ObjectId objectOf(NodeId node) const;

    /// False for none, for a removed node, and for one of another scene.
    [[nodiscard]] bool contains(NodeId node) const;
    /// The node that a value of `Capture::ids` stands for, which is its handle's `index`. None if there is no such
    /// node.
    [[nodiscard]] NodeId nodeWithId(std::uint32_t id) const;
    /// Of every kind, at any depth.
    [[nodiscard]] std::size_t nodeCount() const;
    /// What it shows.
    [[nodiscard]] NodeKind kind(NodeId node) const;
    /// Need not be unique.
    [[nodiscard]] const std::string& name(NodeId node) const;
    /// For `find`.
    void setName(NodeId node, std::string name);
    /// The first node of that name under `root`, depth first. With no `root`, the whole scene is searched. If there is
    /// no such node, the error lists the names that there are.
    [[nodiscard]] NodeId find(std::string_view name, NodeId root = {}) const;
    /// The same, but gives none in place of an error.
    [[nodiscard]] NodeId tryFind(std::string_view name, NodeId root = {}) const;
    /// Every node under `root`, each before its children.
    [[nodiscard]] std::vector<NodeId> descendants(NodeId root = {}) const;

    /// None for a node at the top.
    [[nodiscard]] NodeId parent(NodeId node) const;
    /// In the order of adding. With no `node`, the nodes at the top.
    [[nodiscard]] std::vector<NodeId> children(NodeId node = {}) const;
    /// The node keeps its transform relative to its parent, and so moves, unless `keepWorld`.
    void setParent(NodeId node, NodeId parent, bool keepWorld = false);

    /// Relative to the parent.
    [[nodiscard]] Transform transform(NodeId node) const;
    /// Its transform as position, rotation and scale.
    [[nodiscard]] Pose pose(NodeId node) const;
    /// With those of all its ancestors.
    [[nodiscard]] Transform worldTransform(NodeId node) const;
    /// A transform that is not finite hides the node until it is given a finite one.
    void setTransform(NodeId node, const Transform& transform);
    /// Relative to the parent.
    void setPose(NodeId node, const Pose& pose);
    /// Keeps the rotation and scale.
    void setPosition(NodeId node, const glm::dvec3& position);
    /// Keeps the position and scale.
    void setRotation(NodeId node, const glm::quat& rotation);
    /// Keeps the position and rotation.
    void setScale(NodeId node, const glm::vec3& scale);
    /// Keeps a light or a camera turned to `target`, wherever either moves. None, or a removed one, lets it go.
    void setTarget(NodeId node, NodeId target);

    /// A flag that is off is off for everything under the node too.
    [[nodiscard]] NodeFlags flags(NodeId node) const;
    /// Replaces all of them.
    void setFlags(NodeId node, const NodeFlags& flags);
    /// Changes that one flag.
    void setVisible(NodeId node, bool visible);
    /// Its own, without what it inherits.
    [[nodiscard]] const NodeStyle& style(NodeId node) const;
    /// Replaces all of it.
    void setStyle(NodeId node, NodeStyle style);
    /// Each of these changes one field of the node's style, and keeps the rest.
    void setTint(NodeId node, const glm::vec4& tint);
    /// Null goes back to the parts' own materials.
    void setMaterial(NodeId node, std::shared_ptr<Material> material);
    /// An empty name goes back to the default materials.
    void setVariant(NodeId node, std::string variant);
    /// None inherits them.
    void setParameters(NodeId node, const std::optional<glm::vec4>& parameters);
    /// None inherits them.
    void setLayers(NodeId node, std::optional<std::uint32_t> layers);
    /// A node under an outlined one is outlined anyway.
    void setOutlined(NodeId node, bool outlined);
    /// None inherits it. It shows only while the node is outlined.
    void setOutlineColor(NodeId node, const std::optional<glm::vec3>& color);
    /// None inherits it.
    void setEdges(NodeId node, std::optional<bool> edges);
    /// None inherits it, and `false` keeps a node solid under one that is x-rayed.
    void setXray(NodeId node, std::optional<bool> xray);
    /// None inherits it.
    void setLabel(NodeId node, std::optional<std::uint32_t> label);

    /// Starts an animation of the model that `add` put under `model`, beside any that are playing.
    PlaybackId play(NodeId model, const AnimationName& animation = 0, const Playback& playback = {});
    /// The same, but fades it in while the others fade out and then stop.
    PlaybackId crossFade(NodeId model, const AnimationName& animation, double seconds, const Playback& playback = {});
    /// What it alone drove goes back to the rest pose.
    void stop(PlaybackId playback);
    /// False once it has been stopped or has faded out.
    [[nodiscard]] bool contains(PlaybackId playback) const;
    /// Those of one model, in the order of starting.
    [[nodiscard]] std::vector<PlaybackId> playbacks(NodeId model) const;
    /// Its time, speed and weight now.
    [[nodiscard]] Playback playback(PlaybackId playback) const;
    /// The nodes follow at once. A new weight ends a fade.
    void setPlayback(PlaybackId playback, const Playback& values);
    /// In seconds, on the clock of the file's keys.
    void seek(PlaybackId playback, double time);
    /// Moves every animation and fade on.
    void advance(double seconds);
    /// Animations leave such a node's transform, morph weights, visibility, light and lens to you.
    void setDrivenByHand(NodeId node, bool byHand);
    /// One for each morph target of its geometry.
    [[nodiscard]] std::span<const float> morphWeights(NodeId node) const;
    /// An animation that drives them wins, unless the node is driven by hand.
    void setMorphWeights(NodeId node, std::span<const float> weights);

    /// What a camera node sees.
    [[nodiscard]] Camera camera(NodeId node) const;
    /// The lights of the visible light nodes.
    [[nodiscard]] std::vector<PlacedLight> lights() const;
    /// Those of the visible nodes, in the order of adding.
    [[nodiscard]] std::vector<PlacedDrawable> drawables() const;
    /// A world-space box around the visible geometry at and under `root`, or in the whole scene. It is quick, and roomy
    /// where nodes are turned; `Subject` gives the smallest.
    [[nodiscard]] Bounds bounds(NodeId root = {}) const;
    /// The box around a node's own geometry, as it is posed, in the node's coordinates.
    [[nodiscard]] Bounds localBounds(NodeId node) const;
    /// The nearest visible triangle at and under `root`, or in the whole scene, on a side that its material draws. It
    /// needs no device, and ignores cut-outs, layers and what effects do to vertices. The first ray into a scene,
    /// and into each mesh, builds the hierarchy that makes later ones quick.
    [[nodiscard]] std::optional<Hit> raycast(const Ray& ray, NodeId root = {}) const;
    /// Summed over the visible nodes at and under `root`, or in the whole scene.
    [[nodiscard]] std::size_t triangleCount(NodeId root = {}) const;
    /// The tree as indented text, a line for each node.
    [[nodiscard]] std::string dump() const;

    struct State;

private:
    friend class SceneMirror;
    friend class Subject;
    std::unique_ptr<State> state_;
};

} // namespace sheaf
