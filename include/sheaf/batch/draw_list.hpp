#pragma once

#include <sheaf/batch/motion_history.hpp>
#include <sheaf/batch/part_kind.hpp>
#include <sheaf/core/bounds.hpp>
#include <sheaf/export.hpp>
#include <sheaf/gpu/commands.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

// The pieces that a pass is made from. FrameRenderer uses them; you need them only to write passes of your own.
namespace sheaf {

/// Which instances a cull considers.
enum class Selection { All, ShadowCasters, Outlined };

/// The picture that a frame ends up in, for choosing levels of detail and finding what is hidden.
struct CameraView {
    /// Its corners: at depth 1 in perspective, and else in metres.
    glm::vec2 low{-1};
    glm::vec2 high{1};         ///< The opposite corner.
    bool isPerspective = true; ///< Else orthographic.
    /// Everything from this depth on is drawn.
    float nearPlane = 0.05f;
    /// The error that a level of detail may have, as a share of the picture's height. 0 is full detail.
    float detailError = 0;
    /// As `PointCloudSettings::spacing`. 0 is every point.
    float pointSpacing = 0;
    /// The share of the picture's height that a `pointSize` of 1 spans.
    float pointPixel = 0;
};

/// A volume to collect instances from.
struct Viewpoint {
    /// The camera. Instances reach the GPU relative to it, and draw distances are measured from it.
    glm::dvec3 origin{0};
    /// A rotation. Depth grows along its -Z axis.
    glm::mat3 orientation{1};
    /// Relative to `origin`, with unit normals that point inwards. A plane of zeros culls nothing.
    std::array<glm::vec4, 6> planes{};
    std::uint32_t layers = ~0U;           ///< Instances must share a bit with this.
    Selection selection = Selection::All; ///< Which instances count.
    /// Every instance is at full detail, as exact data needs.
    bool forData = false;
    CameraView camera; ///< The frame's camera, also in a cull for shadows.
    /// Leaves out what surely faces away or is behind something opaque. The viewpoint must be the camera's own.
    bool cullsHidden = false;
    /// Off, a part whose material has turned a feature on or off keeps its old shader while the driver compiles the new
    /// one in the background. All culls of a frame must agree on it.
    bool waitsForShaders = true;
    /// Off, blended parts with a draw order of 0 are arranged for few draw calls, and not from back to front.
    bool sortsBlended = true;
};

/// What a cull found, kept so that several passes can draw it. Reuse one from frame to frame: it keeps its memory.
class SHEAF_API DrawList {
public:
    /// Facts about the instances in a list, from their bounding spheres.
    struct Summary {
        std::size_t count = 0; ///< Of instances.
        /// From the viewpoint's origin along its axes, with depth in place of Z.
        Bounds bounds;
        /// The greatest depth, counting hidden instances too: what is fitted to it stays put when an occluder moves.
        double farthest = 0;
        /// For shadow casters. Stays the same while a shape-only pass would draw the same, unless `movesVertices`.
        std::uint64_t fingerprint = 0;
        /// Whether an effect moves vertices, so that shapes may change with the time or the camera.
        bool movesVertices = false;
        /// Whether any of them may draw outside `bounds`, as points, lines and plain programs do.
        bool mayExceedBounds = false;
        bool hasOutlined = false; ///< Whether any of them is outlined.
        bool hasLit = false;      ///< Whether light changes how any of them looks.
        /// One bit for each `Queue` that is not empty.
        unsigned queues = 0;
        /// Each kind of part among them once, by draw order. It lasts until the list's next cull.
        std::span<const PartKind> kinds;

        /// Whether any of them is in `queue`.
        [[nodiscard]] bool has(Queue queue) const { return (queues >> static_cast<int>(queue) & 1) != 0; }
        /// Whether any of them is in a queue from `first` to `last`.
        [[nodiscard]] bool hasAny(Queue first, Queue last) const {
            const unsigned upToLast = queues & ((2U << static_cast<int>(last)) - 1);
            return upToLast >> static_cast<int>(first) != 0;
        }
        /// Whether `filter` takes any of those.
        [[nodiscard]] bool hasAny(Queue first, Queue last, const PartFilter& filter) const {
            return std::ranges::any_of(kinds, [&](const PartKind& kind) {
                return kind.queue >= first && kind.queue <= last && filter.takes(kind);
            });
        }
    };

    DrawList();
    /// Moves; the source may then only be destroyed or assigned to.
    DrawList(DrawList&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    DrawList& operator=(DrawList&&) noexcept;
    ~DrawList();

    /// Of the last cull.
    [[nodiscard]] const Summary& summary() const;

private:
    friend class MeshRenderManager;
    friend struct ManagerAccess;
    struct State;
    std::unique_ptr<State> state_;
};

/// How to draw a list into the renderer's current pass.
struct DrawPass {
    /// What the pass writes. Outside `Color`, parts whose material cannot change their shape share one program,
    /// unless a `Data` or `Prepass` pass has its own `fragment`.
    enum class Kind {
        Color,   ///< Each effect's surface, lit.
        Shape,   ///< Depth, and 1 for coverage.
        Data,    ///< Identity, normal and motion, into three `Rgba32UInt` surfaces.
        Prepass, ///< Normals into an `Rgb10Alpha2` surface, and motion into an `Rg32UInt` one.
    };

    Kind kind = Kind::Color; ///< Chooses the programs.
    /// GLSL lines that come before everything else.
    std::string_view defines;

    glm::dmat4 view{1};       ///< From the world to the eye.
    glm::dmat4 projection{1}; ///< From the eye to clip space.

    Queue firstQueue = Queue::Opaque;                ///< The first that is drawn.
    Queue lastQueue = Queue::Blended;                ///< The last that is drawn.
    DepthTest depthTest = DepthTest::GreaterOrEqual; ///< Depth is reversed by default.
    glm::vec2 depthBias{0};                          ///< As in `RenderState`.
    glm::vec2 depthRange{0, 1};                      ///< As in `RenderState`.
    /// Draws the backs of single-sided parts too.
    bool bothSides = false;
    bool wireframe = false; ///< Only the sides of triangles, whichever way those face.

    glm::ivec2 size{0}; ///< Of the viewport, in pixels.
    int samples = 1;    ///< Of the target's pixels.
    /// Of the target's first surface, if that is known.
    std::optional<TextureFormat> colorFormat;
    /// Triangles that would change no pixel may be left out. It needs `size`, and `defines` that cut nothing away.
    bool cullsHidden = false;
    float pixelScale = 1; ///< Multiplies the widths of lines and points.
    float exposure = 1;   ///< Multiplies the light before tone mapping.
    /// Colour is stored as light, for a later pass to expose and tone-map.
    bool storesLight = false;

    /// More GLSL lines, for the parts that are lit. They say which lights `uniforms` hold.
    std::string_view lightDefines;
    /// For every draw: the frame's blocks and textures, and your own.
    std::span<const Uniform> uniforms;
    /// Ends the fragment shader in place of the kind's own code. It declares its outputs and `main`, which gets the
    /// effect's `Surface` from `evaluateSurface()`.
    std::shared_ptr<const Shader> fragment;
    std::optional<BlendMode> blend; ///< Replaces what the materials say.
    std::optional<bool> writeDepth; ///< Replaces what the materials say.
    Stencil stencil;                ///< As in `RenderState`.
    glm::bvec4 writeColor{true};    ///< As in `RenderState`.
    bool alphaToCoverage = false;   ///< As in `RenderState`.
    PartFilter filter;              ///< Which parts of the queues are drawn.
    /// With `storesLight`, parts that skip tone mapping store a clear colour, for a later pass to fill.
    bool leavesHoles = false;

    /// For the kinds that draw motion: where the instances were. With none, they have not moved.
    const MotionHistory* motion = nullptr;
    /// From the world to clip space at that time. With none, the camera has not moved.
    std::optional<glm::dmat4> previousViewProjection;
};

} // namespace sheaf
