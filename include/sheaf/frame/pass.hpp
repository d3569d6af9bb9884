#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/frame.hpp>
#include <sheaf/frame/frustum.hpp>

#include <initializer_list>
#include <typeindex>

// A frame is a list of passes. Each says what it reads and writes, and runs only if the picture needs that.
// Sheaf's own passes, in src/frame/passes, are written against this header.
namespace sheaf {

/// What passes call a texture. It is also the name of the sampler by which shaders read it.
struct TextureName {
    std::string_view text; ///< It must last for the frame.

    /// Compares the text.
    friend bool operator==(const TextureName&, const TextureName&) = default;
};

/// The textures of every frame that has colour.
struct FrameTexture {
    /// The picture so far, with premultiplied alpha.
    static constexpr TextureName color{"colorTexture"};
    /// Reversed, with as many samples as the colour starts with.
    static constexpr TextureName depth{"depthTexture"};
    /// Of the solid parts, with one sample. The prepass draws them once, if any pass reads one of its three textures.
    /// sheaf/screen/prepass.glsl decodes them.
    static constexpr TextureName prepassDepth{"prepassDepth"};
    static constexpr TextureName prepassNormals{"prepassNormals"}; ///< In world space, without normal maps.
    static constexpr TextureName prepassMotion{"prepassMotion"};   ///< In pixels since the view's last frame.
};

/// The kind of texture that a pass needs.
struct TextureShape {
    TextureFormat format = TextureFormat::Srgb8Alpha8; ///< Of each texel.
    glm::ivec2 size{0};                                ///< 0 is `FrameFacts::size`.
    int samples = 1;                                   ///< For each pixel.
    bool mipmaps = false;                              ///< Whether it has room for them.
    bool readableSamples = false;                      ///< As in `TextureDescription`.

    /// Compares every field.
    friend bool operator==(const TextureShape&, const TextureShape&) = default;
};

/// A texture to draw into or to give to a uniform. It is clamped at the edges, and filtered where its format allows.
struct PassTexture : SampledTexture {
    TextureShape shape; ///< With its real size.
};

/// What the draws that follow go into.
struct Attachments {
    std::array<PassTexture, TargetDescription::mostColors> colors{}; ///< Up to the first that is not set.
    PassTexture depth;                                               ///< Optional.
    std::optional<glm::vec4> clearColor;                             ///< Linear.
    std::optional<float> clearDepth;                                 ///< 0 is the far plane.
    std::optional<std::uint8_t> clearStencil;                        ///< None keeps what is there.
    Rectangle viewport;                                              ///< With no width, all of them.
    Contents loadColor = Contents::Keep;                             ///< As in `PassDescription`.
    Contents storeDepth = Contents::Keep;                            ///< As in `PassDescription`.
};

/// A fragment shader that runs over the whole viewport. Its text is `defines`, sheaf/screen/screen.glsl, `file` and
/// then `code`, of which one has `main`.
struct ScreenShader {
    std::string_view file;              ///< One of Sheaf's own, such as "sheaf/screen/fxaa.frag". Optional.
    std::string_view defines;           ///< Lines of GLSL.
    std::shared_ptr<const Shader> code; ///< Your own. Optional.
};

/// To refine a picture, one call may run the passes several times. The last run makes the picture, and the others go
/// only as far as they must.
struct RefinementStep {
    /// What a run does with the average of `AntiAliasing::Accumulated`.
    enum class Average { Unused, Adds, Shows };

    int number = 0;                    ///< Within the call. Nothing moves after the first.
    Average average = Average::Unused; ///< One that shows it need not draw the scene.
    float share = 1;                   ///< Of this step in the average.
    int shadedSteps = 1;               ///< How many the average will hold in the end.
    int paths = 1;                     ///< To trace for a pixel.
    int stride = 1;                    ///< One pixel in each square of this width is traced.
    bool isRefined = false;            ///< Whether the picture has had all its steps.
};

/// The picture that a frame is a tile of, or else the frame itself. Its pixels are those that are drawn, with any
/// supersampling, and count from the bottom left.
struct WholePicture {
    /// A picture in tiles may start with a small one of the whole, from which passes keep what reaches beyond a tile.
    enum class Overview { None, IsDrawnNow, WasDrawn };

    Frustum camera;       ///< With the same clip planes as the frame's.
    glm::ivec2 size{0};   ///< Of all of it.
    glm::ivec2 corner{0}; ///< Where the frame starts.
    /// The frame has at least this many pixels around those that are kept, unless the picture ends there.
    int margin = 0;
    Overview overview = Overview::None; ///< The overview and the tiles have one view.
    int overviewHalvings = 0;           ///< How often `size` is halved, rounding up, to give the overview's.
};

/// What every pass knows of its frame.
struct FrameFacts {
    IRenderer& renderer;            ///< The device.
    MeshRenderManager& manager;     ///< It must not change during the frame.
    const Frame& frame;             ///< The camera and the lights, as given.
    const RenderSettings& settings; ///< As given.
    /// The application's framebuffer that the picture is for, or null.
    const Destination* destination;
    Frustum camera;            ///< With its clip planes fitted to what it sees.
    glm::ivec2 size;           ///< Of what is drawn, which supersampling makes larger than the picture.
    DrawList::Summary visible; ///< What the camera sees, in the whole picture.
    /// Whether the colour holds light until the tone mapping pass. Otherwise each surface tone-maps its own.
    bool storesLight;
    QualityChoices choices; ///< What the settings come to.
    /// How far the scene is drawn to the right and up, in pixels, for anti-aliasing over several frames. `camera` and
    /// motion leave it out. It is 0 from `PassContext::endJitter` on.
    glm::vec2 jitter{0};
    /// Whether the call refines its picture to the end, and so owes nothing to the frames before it.
    bool finishes = false;
    /// How many frames, or steps, have shown just the same. It is counted only where something gains from it.
    int stillFrames = 0;
    RefinementStep step; ///< Of this call.
    WholePicture whole;  ///< For what must be the same in all tiles.

    /// Where the frame lies in its picture, which it usually fills.
    [[nodiscard]] PictureTile tile() const {
        return frame.tile.value_or(PictureTile{{settings.width, settings.height}});
    }
    /// Calls `visit(drawable, placed)` for each drawable of that type on a layer that the camera shows.
    template <class Kind, class Visit>
    void forEachDrawable(const Visit& visit) const {
        for (const PlacedDrawable& placed : frame.drawables) {
            const auto* drawable = dynamic_cast<const Kind*>(placed.drawable.get());
            if (drawable && (placed.layers & frame.view.layers) != 0) visit(*drawable, placed);
        }
    }
    /// Whether there is any such drawable.
    template <class Kind>
    [[nodiscard]] bool hasDrawable() const {
        bool found = false;
        forEachDrawable<Kind>([&](const Kind&, const PlacedDrawable&) { found = true; });
        return found;
    }
};

class PassRunner;

/// Where a pass says what it will read and write. A name means what the passes before have left under it.
class SHEAF_API PassPlan : public FrameFacts {
public:
    /// Whether an earlier pass has created it. Any other name is an error below, except to create it.
    [[nodiscard]] bool has(TextureName name) const;
    /// With its real size.
    [[nodiscard]] TextureShape shapeOf(TextureName name) const;

    /// The pass samples it. It gets a copy if the texture is multisampled, or if the pass also `changes` it.
    void reads(TextureName name);
    /// The pass gets the texture itself, even if that is multisampled.
    void readsSamples(TextureName name);
    /// The pass draws on top of it.
    void changes(TextureName name);
    /// The pass fills a new texture, which later passes find under this name. It may also read the old one.
    void creates(TextureName name, const TextureShape& shape);
    /// The same, and the view keeps the texture until its next frame, as `PassContext::previous`.
    void keeps(TextureName name, const TextureShape& shape);

    /// The pass gives lit surfaces something: what it creates, under those names, and what it adds with
    /// `PassContext::feedShading`.
    void feedsShading();
    /// The pass draws lit surfaces, and so needs every earlier pass that feeds shading.
    void drawsLit();
    /// The pass runs even if nothing reads what it writes, as one must that reads pixels back.
    void runsAlways();
    /// Has the driver start on a shader that a later frame may need.
    void prepare(const ScreenShader& shader);

private:
    friend class PassRunner;
    PassPlan(const FrameFacts& facts, PassRunner& runner) : FrameFacts(facts), runner_(runner) {}
    PassRunner& runner_;
};

/// What a pass draws with. Its textures are valid until it returns, and start with undefined contents.
class SHEAF_API PassContext : public FrameFacts {
public:
    /// The usual state of `drawScreen`.
    static constexpr RenderState ignoringDepth{.depthTest = DepthTest::Always, .writeDepth = false};

    /// One that it reads. Shaders also get it by its name.
    [[nodiscard]] PassTexture input(TextureName name) const;
    /// Whether it has declared that it reads it.
    [[nodiscard]] bool hasInput(TextureName name) const;
    /// One that it creates, keeps or changes.
    [[nodiscard]] PassTexture output(TextureName name) const;
    /// Whether anything will read that output. One that is not needed and never asked for costs nothing.
    [[nodiscard]] bool isNeeded(TextureName name) const;
    /// What it kept in the view's last frame. None in the first, after a cut, and after a change of shape.
    [[nodiscard]] std::optional<PassTexture> previous(TextureName name) const;
    /// One for its own use.
    [[nodiscard]] PassTexture scratch(const TextureShape& shape) const;
    /// For calls of the `IRenderer` that need a target, such as `startRead`.
    [[nodiscard]] TargetId targetOf(const PassTexture& texture) const;

    /// Directs the draws that follow.
    void begin(const Attachments& attachments);
    /// Between textures of one size and format. It resolves a multisampled `from`, and ends the drawing.
    void copy(const PassTexture& from, const PassTexture& to);
    /// For every draw in the rest of this pass. A `scenePass` from before must not be used again.
    void setUniform(const Uniform& uniform);

    /// A `DrawPass` for the camera, the attachments and the settings, to change as you like.
    [[nodiscard]] DrawPass scenePass(DrawPass::Kind kind) const;
    /// For the pass that averages the jitter away: later ones draw the scene where it is.
    void endJitter();
    /// Has the view follow instances from now on, as a pass must that draws their motion.
    void trackMotion();
    /// Draws what the camera sees. For another selection, cull a `DrawList` of your own and have the manager draw it.
    void drawScene(const DrawPass& pass);
    /// Covers the viewport, at the far plane.
    void drawScreen(const ScreenShader& shader, std::span<const Uniform> uniforms,
                    const RenderState& state = ignoringDepth);
    /// The same with the uniforms in braces.
    void drawScreen(const ScreenShader& shader, std::initializer_list<Uniform> uniforms = {},
                    const RenderState& state = ignoringDepth) {
        drawScreen(shader, std::span(uniforms), state);
    }
    /// Begins on `texture` and covers it.
    void fill(const PassTexture& texture, const ScreenShader& shader, std::initializer_list<Uniform> uniforms = {},
              BlendMode blend = BlendMode::Replace);

    /// Gives the lit surfaces of later passes a uniform, whose name must last for the frame. It replaces
    /// one of that name.
    void feedShading(const Uniform& uniform);
    /// Gives them a macro. Each mix of macros has its own programs.
    void defineForShading(std::string_view macro, std::size_t value = 1);
    /// The same for unlit surfaces too.
    void defineForSurfaces(std::string_view macro, std::size_t value = 1);

    /// This pass's own `State` in this view. It goes with the view, or once the pass has sat some frames out.
    template <class State>
    [[nodiscard]] State& viewState() const {
        return stateIn<State>(viewSlot(typeid(State)));
    }
    /// The one `State` for all views and passes on this device. It goes with the `FrameRenderer`.
    template <class State>
    [[nodiscard]] State& deviceState() const {
        return stateIn<State>(deviceSlot(typeid(State)));
    }

private:
    friend class PassRunner;
    PassContext(const FrameFacts& facts, PassRunner& runner) : FrameFacts(facts), runner_(runner) {}

    [[nodiscard]] std::shared_ptr<void>& viewSlot(std::type_index type) const;
    [[nodiscard]] std::shared_ptr<void>& deviceSlot(std::type_index type) const;
    template <class State>
    static State& stateIn(std::shared_ptr<void>& slot) {
        if (!slot) slot = std::make_shared<State>();
        return *static_cast<State*>(slot.get());
    }

    PassRunner& runner_;
    /// Of the last `begin`, with the viewport's size.
    TextureShape drawnShape_;
};

/// One step of a frame. Several views may share it, so it keeps what belongs to one of them in `viewState`.
class SHEAF_API IPass {
public:
    virtual ~IPass();

    /// For `passTimes` and errors.
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Called in every frame, before any pass runs. A pass that declares nothing is off.
    virtual void declare(PassPlan& plan) const = 0;
    /// Called if the frame needs the pass.
    virtual void run(PassContext& context) = 0;
};

} // namespace sheaf
