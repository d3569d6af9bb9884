#pragma once

#include <sheaf/export.hpp>
#include <sheaf/gpu/commands.hpp>
#include <sheaf/gpu/objects.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <variant>

namespace sheaf {

/// What a device can do.
struct Capabilities {
    std::string api;                              ///< Such as "OpenGL 4.5".
    std::string device;                           ///< The driver's name for it.
    bool software = false;                        ///< Whether it draws on the CPU.
    bool multiDraw = false;                       ///< Whether many ranges go out in one call.
    bool geometryShaders = false;                 ///< Whether a program may have that stage.
    bool zeroToOneDepth = false;                  ///< Whether clip space depth runs from 0, not -1.
    bool floatTargets = false;                    ///< Whether `Rgba16Float` can be drawn into.
    bool wireframe = false;                       ///< Whether `RenderState::wireframe` works.
    bool timers = false;                          ///< Whether `timeOf` gives times.
    int maxTextureSize = 2048;                    ///< In texels along a side.
    int maxTextureLayers = 256;                   ///< Of an array texture.
    int maxSamplers = 16;                         ///< In one shader stage.
    int maxSamples = 4;                           ///< For multisampling, in the formats that allow the most.
    int maxAnisotropy = 1;                        ///< 1 is none.
    bool blendEachSurface = false;                ///< Whether the `RenderState` of that name works.
    bool readableSamples = false;                 ///< Whether the `TextureDescription` of that name works.
    bool backgroundCompiles = false;              ///< Whether `startProgram` may return before the program is compiled.
    std::vector<TextureFormat> compressedFormats; ///< Those that it can sample.
    std::map<TextureFormat, int> fewerSamples;    ///< The formats that allow fewer than `maxSamples`.
    int subpixelBits = 4;                         ///< Vertices are rounded to 1 / 2^n of a pixel.
    bool partialBlocks = true;                    ///< Whether a compressed texture's sides need not be multiples of 4.

    /// The most samples that a texture of that format can have.
    [[nodiscard]] int maxSamplesOf(TextureFormat format) const {
        const auto found = fewerSamples.find(format);
        return found == fewerSamples.end() ? maxSamples : found->second;
    }

    /// Whether textures of that format can be made.
    [[nodiscard]] bool supports(TextureFormat format) const {
        return traitsOf(format).content != FormatTraits::Content::Blocks ||
               std::ranges::count(compressedFormats, format) > 0;
    }
};

/// Work handed to the driver since `resetStatistics`, and what is alive now.
struct Statistics {
    std::uint64_t drawCalls = 0; ///< A multi-draw counts once.
    std::uint64_t instances = 0; ///< Summed over all ranges.
    std::uint64_t triangles = 0; ///< Summed over all instances.
    std::uint64_t points = 0;    ///< The same.
    /// Bindings, fixed-function settings and uniforms that really changed.
    std::uint64_t stateChanges = 0;
    std::uint64_t uploadedBytes = 0; ///< To buffers and textures.

    std::uint64_t liveObjects = 0; ///< That exist now.
    std::uint64_t liveBytes = 0;   ///< In buffers and textures.
};

template <class Id>
class Owned;

/// A graphics device. Use it on the thread that made it. A stale handle, a range past the end of a buffer, or a
/// failure of the device throws, and the renderer goes on working.
class SHEAF_API IRenderer {
public:
    /// Any object that an `Owned` can hold.
    using ObjectId = std::variant<BufferId, GeometryId, TextureId, ProgramId, TargetId>;

    IRenderer();
    IRenderer(const IRenderer&) = delete;
    IRenderer& operator=(const IRenderer&) = delete;
    /// Destroys every object that is left; their `Owned`s may outlive it.
    virtual ~IRenderer();

    /// They never change.
    [[nodiscard]] virtual const Capabilities& capabilities() const = 0;
    /// Since the last reset.
    [[nodiscard]] virtual Statistics statistics() const = 0;
    /// Zeroes all but the live counts.
    virtual void resetStatistics() = 0;

    /// For vertices, indices, instances or uniform blocks.
    [[nodiscard]] virtual Owned<BufferId> createBuffer(const BufferDescription& description) = 0;
    /// Replaces bytes from `offset` on.
    virtual void updateBuffer(BufferId buffer, std::size_t offset, std::span<const std::byte> data) = 0;
    /// Keeps the contents that still fit.
    virtual void resizeBuffer(BufferId buffer, std::size_t size) = 0;
    /// Discards the contents, grows the buffer to `size` if need be, and gives that many bytes to write, never to read.
    /// Earlier draws keep what they saw, so this does not wait for them. Call `unmapBuffer` before the next draw.
    [[nodiscard]] virtual std::span<std::byte> mapBuffer(BufferId buffer, std::size_t size) = 0;
    /// Ends `mapBuffer`, before the buffer is drawn from.
    virtual void unmapBuffer(BufferId buffer) = 0;

    /// Ties buffers to attribute locations.
    [[nodiscard]] virtual Owned<GeometryId> createGeometry(const GeometryDescription& description) = 0;

    /// Its texels are undefined until they are written.
    [[nodiscard]] virtual Owned<TextureId> createTexture(const TextureDescription& description) = 0;
    /// `texels` are tightly packed rows, the row at V = 0 first. In a compressed format they are rows of blocks, and
    /// `area` must not cut any. For an `Image`, see `uploadImage`.
    virtual void updateTexture(const TextureSurface& surface, const Rectangle& area,
                               std::span<const std::byte> texels) = 0;
    /// Of a whole texture, or in an array of the surface's layer alone.
    virtual void generateMipmaps(const TextureSurface& surface) = 0;
    /// Equal descriptions give the same sampler, which lasts as long as the renderer.
    [[nodiscard]] virtual SamplerId sampler(const SamplerDescription& description) = 0;

    /// A compile error names the file and line.
    [[nodiscard]] virtual Owned<ProgramId> createProgram(const ProgramDescription& description) = 0;
    /// Those that the program really uses.
    [[nodiscard]] virtual std::vector<UniformInfo> uniforms(ProgramId program) const = 0;
    /// Sets a uniform for every program that has it, until it is set again. The value is copied.
    virtual void setGlobal(std::string_view name, const UniformValue& value) = 0;
    /// How often `setGlobal` has changed a value. A picture that is being refined starts again when this grows.
    [[nodiscard]] virtual std::uint64_t globalChanges() const { return 0; }

    /// Ties textures together, to draw into.
    [[nodiscard]] virtual Owned<TargetId> createTarget(const TargetDescription& description) = 0;

    /// Lasts until `endPass`, which the next pass, copy or read implies.
    virtual void beginPass(const PassDescription& pass) = 0;
    /// Draws into the current pass.
    virtual void draw(const DrawCall& call) = 0;
    /// Copies between targets of one size and format, and resolves a multisampled `from`.
    virtual void copy(TargetId from, TargetId to, Aspect aspect) = 0;
    /// The stored values of a colour surface, as 8-bit or float RGBA. It waits for the device.
    [[nodiscard]] virtual Image readPixels(TargetId target, int colorIndex = 0) = 0;
    /// Starts copying a colour surface into a new buffer, and does not wait. The texels are RGBA, as bytes for the
    /// 8-bit formats and else as 32-bit numbers, the bottom row first.
    [[nodiscard]] virtual Owned<BufferId> startRead(TargetId target, int colorIndex) = 0;
    /// Whether `readBuffer` would return without waiting for that copy. In a browser, this changes only between events.
    [[nodiscard]] virtual bool isReady(BufferId buffer) = 0;
    /// Fills `start` from the start of the buffer, and waits if it must.
    virtual void readBuffer(BufferId buffer, std::span<std::byte> start) = 0;
    /// Has the device start on what it has been given, without waiting for it.
    virtual void flush() = 0;
    /// Returns when the device has done everything asked so far.
    virtual void finish() = 0;

    // A back end may leave out what follows.

    /// Carries out the current pass's `resolveInto` and what it says of storing. Without a pass, it does nothing.
    virtual void endPass() {}
    /// As `createProgram`, but the driver may go on compiling. The first use of the program waits, and has any error.
    [[nodiscard]] virtual Owned<ProgramId> startProgram(const ProgramDescription& description);
    /// Whether using a program from `startProgram` would not wait.
    [[nodiscard]] virtual bool isCompiled(ProgramId /*program*/) { return true; }

    /// Shows a picture with premultiplied alpha in the application's framebuffer, as sRGB.
    virtual void present(TextureId picture, const Destination& destination);
    /// Stores reversed depths in the application's framebuffer, the way that `destination.depth` says. Where the
    /// picture blends or has read that depth, only nearer ones are stored.
    virtual void presentDepth(TextureId depth, const Destination& destination);
    /// The format of the depth buffer of the application's framebuffer. It is an error if that has none.
    [[nodiscard]] virtual TextureFormat depthFormatOf(const Destination& destination);
    /// Copies that depth within the viewport to the same pixels of a target, whose depth surface has that format.
    virtual void copyDepthFrom(const Destination& destination, TargetId to);
    /// Notes the moment at which the device gets this far.
    [[nodiscard]] virtual std::uint64_t markTime() { return 0; }
    /// That moment in seconds on the device's clock, if it has come and is recent. It does not wait.
    [[nodiscard]] virtual std::optional<double> timeOf(std::uint64_t /*mark*/) { return std::nullopt; }
    /// For a context that has been lost: the renderer never touches it again. Objects can still be destroyed, and
    /// other calls throw.
    virtual void abandon() {}

private:
    friend class RendererScope;
    virtual void enter() {}
    virtual void leave() noexcept {}

    template <class Id>
    friend class Owned;
    virtual void destroy(ObjectId object) noexcept = 0;

    std::shared_ptr<IRenderer*> self_;
};

/// A promise that nothing else uses the renderer's context while this lives. On the application's context, the state is
/// then taken over and handed back once, and not for every call.
class RendererScope {
public:
    /// Takes the device until the scope ends.
    explicit RendererScope(IRenderer& renderer) : renderer_(renderer) { renderer.enter(); }
    RendererScope(const RendererScope&) = delete;
    RendererScope& operator=(const RendererScope&) = delete;
    ~RendererScope() { renderer_.leave(); }

private:
    IRenderer& renderer_;
};

/// Owns one of a renderer's objects, and converts to its handle.
template <class Id>
class Owned {
public:
    Owned() = default;
    /// For back ends: takes charge of a new object.
    Owned(IRenderer& renderer, Id id) : renderer_(renderer.self_), id_(id) {}
    /// Leaves `other` empty.
    Owned(Owned&& other) noexcept : renderer_(std::move(other.renderer_)), id_(std::exchange(other.id_, {})) {}
    /// Destroys what it held, and leaves `other` empty.
    Owned& operator=(Owned&& other) noexcept {
        Owned taken(std::move(other));
        std::swap(renderer_, taken.renderer_);
        std::swap(id_, taken.id_);
        return *this;
    }
    ~Owned() {
        if (const auto renderer = renderer_.lock()) (*renderer)->destroy(id_);
    }

    /// Lends the handle.
    operator Id() const& { return id_; }
    /// The handle of a temporary would be stale at once.
    operator Id() const&& = delete;
    /// Whether it holds nothing.
    [[nodiscard]] bool empty() const { return !id_; }
    /// Null if it is empty, or if the renderer has gone.
    [[nodiscard]] IRenderer* renderer() const {
        const auto alive = renderer_.lock();
        return alive ? *alive : nullptr;
    }

private:
    std::weak_ptr<IRenderer*> renderer_;
    Id id_;
};

} // namespace sheaf
