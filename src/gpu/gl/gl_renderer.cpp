#include "gpu/gl/gl_clock.hpp"
#include "gpu/gl/gl_layer_mipmaps.hpp"
#include "gpu/gl/gl_presenter.hpp"
#include "gpu/gl/gl_target.hpp"
#include "gpu/raw_srgb.hpp"

#include <algorithm>

namespace sheaf::gl {
namespace {

/// Turns handles into objects and leaves the work to them.
class Renderer final : public IRenderer, public IRawSrgb {
public:
    Renderer(std::unique_ptr<Context> context, GlTier tier, const GlOptions& options)
        : device_(std::move(context), tier, options) {
        const RendererScope scope(*this);
        multiDrawer_.emplace(device_);
        device_.noteIdle();
    }

    // The members delete their objects in whichever context is current.
    ~Renderer() override {
        if (!device_.tryToMakeCurrent()) device_.abandon();
    }

    [[nodiscard]] const Capabilities& capabilities() const override { return device_.capabilities; }
    [[nodiscard]] Statistics statistics() const override { return device_.statistics; }
    void resetStatistics() override {
        device_.statistics = {.liveObjects = device_.statistics.liveObjects, .liveBytes = device_.statistics.liveBytes};
    }

    Owned<BufferId> createBuffer(const BufferDescription& description) override {
        return create(buffers_, description);
    }
    void updateBuffer(BufferId buffer, std::size_t offset, std::span<const std::byte> data) override {
        use(buffers_[buffer])->update(offset, data);
    }
    void resizeBuffer(BufferId buffer, std::size_t size) override { use(buffers_[buffer])->resize(size); }
    std::span<std::byte> mapBuffer(BufferId buffer, std::size_t size) override {
        return use(buffers_[buffer])->map(size);
    }
    void unmapBuffer(BufferId buffer) override { use(buffers_[buffer])->unmap(); }

    Owned<GeometryId> createGeometry(const GeometryDescription& description) override {
        return create(geometries_, buffers_, description);
    }

    Owned<TextureId> createTexture(const TextureDescription& description) override {
        return create(textures_, description);
    }
    void updateTexture(const TextureSurface& surface, const Rectangle& area,
                       std::span<const std::byte> texels) override {
        use(textures_[surface.texture])->update(surface, area, texels);
    }
    void generateMipmaps(const TextureSurface& surface) override {
        const RendererScope scope(*this);
        Texture& texture = *textures_[surface.texture];
        const TextureDescription& shape = texture.description();
        const bool isOneOfMany = shape.kind == TextureKind::Array && shape.layers > 1;
        if (isOneOfMany && traitsOf(shape.format).content != FormatTraits::Content::Blocks)
            generateLayerMipmaps(device_, textures_, filler(), {surface.texture, clampedSampler(Filter::Linear)},
                                 surface.layer);
        else
            texture.generateMipmaps();
        passHandovers_.reset();
    }

    SamplerId sampler(const SamplerDescription& description) override {
        SamplerId& id = samplerIds_[description];
        if (!id) {
            const RendererScope scope(*this);
            id = samplers_.add(std::make_unique<SamplerObject>(device_, description));
        }
        return id;
    }

    Owned<ProgramId> createProgram(const ProgramDescription& description) override {
        Owned<ProgramId> program = startProgram(description);
        use(programs_[program])->finish();
        return program;
    }
    Owned<ProgramId> startProgram(const ProgramDescription& description) override {
        return create(programs_, description, sources_);
    }
    bool isCompiled(ProgramId program) override { return use(programs_[program])->isCompiled(); }
    [[nodiscard]] std::vector<UniformInfo> uniforms(ProgramId program) const override {
        // A program that was only started is finished first, which no caller can tell.
        return const_cast<Renderer*>(this)->use(programs_[program])->uniforms();
    }
    void setGlobal(std::string_view name, const UniformValue& value) override {
        auto entry = sources_.globals.find(name);
        if (entry == sources_.globals.end()) entry = sources_.globals.try_emplace(std::string(name)).first;
        StoredValue& stored = entry->second;
        const bool hasSameNumbers = std::ranges::equal(stored.numbers, value.numbers());
        if (hasSameNumbers && stored.texture == value.texture() && stored.block == value.block()) return;
        stored.numbers.assign(value.numbers().begin(), value.numbers().end());
        stored.texture = value.texture();
        stored.block = value.block();
        ++globalChanges_;
    }
    [[nodiscard]] std::uint64_t globalChanges() const override { return globalChanges_; }

    Owned<TargetId> createTarget(const TargetDescription& description) override {
        return create(targets_, textures_, description);
    }

    void beginPass(const PassDescription& pass) override {
        const RendererScope scope(*this);
        endPass();
        targets_[pass.target]->begin(pass);
        pass_ = pass;
        passHandovers_ = device_.handovers();
    }
    void endPass() override {
        const PassDescription pass = std::exchange(pass_, {});
        if (!targets_.contains(pass.target)) return;
        const RendererScope scope(*this);
        if (pass.resolveInto) targets_[pass.target]->copyTo(*targets_[pass.resolveInto], Aspect::Color);
        targets_[pass.target]->end(pass);
    }
    void draw(const DrawCall& call) override {
        if (!pass_.target) fail(ErrorCode::InvalidArgument, "a draw needs a pass; call beginPass first");
        device_.checkRenderState(call.state);
        const RendererScope scope(*this);
        Geometry& geometry = *geometries_[call.geometry];
        const Target& target = *targets_[pass_.target];
        // The host has had the context since the pass began.
        if (std::exchange(passHandovers_, device_.handovers()) != device_.handovers())
            target.begin({.viewport = pass_.viewport, .zeroToOneDepth = pass_.zeroToOneDepth});
        device_.bindFramebuffer(target.name());
        programs_[call.program]->use(call.uniforms);
        device_.setRenderState(call.state);
        device_.setSrgbEncoding(!storesRawSrgb_);
        geometry.draw(call, *multiDrawer_);
    }
    void copy(TargetId from, TargetId to, Aspect aspect) override {
        endPass();
        use(targets_[from])->copyTo(*targets_[to], aspect);
    }
    Image readPixels(TargetId target, int colorIndex) override {
        const RendererScope scope(*this);
        endPass();
        Image image = targets_[target]->read(colorIndex);
        device_.noteIdle();
        return image;
    }
    Owned<BufferId> startRead(TargetId target, int colorIndex) override {
        endPass();
        return {*this, buffers_.add(use(targets_[target])->startRead(colorIndex))};
    }
    bool isReady(BufferId buffer) override { return use(buffers_[buffer])->isReady(); }
    void readBuffer(BufferId buffer, std::span<std::byte> start) override {
        const RendererScope scope(*this);
        buffers_[buffer]->read(start);
        device_.noteIdle();
    }
    void flush() override {
        const RendererScope scope(*this);
        device_.api.Flush();
    }
    void finish() override {
        const RendererScope scope(*this);
        device_.api.Finish();
        device_.noteIdle();
    }

    void present(TextureId picture, const Destination& destination) override {
        const RendererScope scope(*this);
        presenter().present({picture, clampedSampler(Filter::Linear)}, destination);
    }
    void presentDepth(TextureId depth, const Destination& destination) override {
        const RendererScope scope(*this);
        presenter().presentDepth({depth, clampedSampler(Filter::Nearest)}, destination);
    }
    TextureFormat depthFormatOf(const Destination& destination) override {
        const RendererScope scope(*this);
        return presenter().depthFormatOf(destination);
    }
    void copyDepthFrom(const Destination& destination, TargetId to) override {
        const RendererScope scope(*this);
        presenter().copyDepth(destination, *targets_[to]);
    }

    std::uint64_t markTime() override {
        const RendererScope scope(*this);
        return clock_.mark();
    }
    std::optional<double> timeOf(std::uint64_t mark) override {
        const RendererScope scope(*this);
        return clock_.seconds(mark);
    }
    void abandon() override { device_.abandon(); }

    [[nodiscard]] bool canStoreRawSrgb() const override { return device_.tier != GlTier::Es30; }
    void storeRawSrgb(bool isRaw) override { storesRawSrgb_ = isRaw; }

private:
    /// Ends the current pass, since the presenter binds the host's framebuffers.
    Presenter presenter() {
        endPass();
        return {device_, filler()};
    }
    ScreenFiller& filler() {
        if (!filler_) filler_.emplace(device_, sources_, *multiDrawer_);
        return *filler_;
    }
    SamplerId clampedSampler(Filter filter) {
        return sampler({{Wrap::Clamp, Wrap::Clamp, filter, filter, MipFilter::None}});
    }

    void enter() override { device_.enter(); }
    void leave() noexcept override { device_.leave(); }

    /// An object, inside a scope that lasts to the end of the caller's statement.
    template <class T>
    struct InUse {
        T* operator->() const { return &object; }

        T& object;
        RendererScope scope;
    };
    template <class T>
    InUse<T> use(const std::unique_ptr<T>& object) {
        return {*object, RendererScope(*this)};
    }

    template <class Id, class T, class... Arguments>
    Owned<Id> create(SlotMap<Id, std::unique_ptr<T>>& objects, Arguments&... arguments) {
        const RendererScope scope(*this);
        return {*this, objects.add(std::make_unique<T>(device_, arguments...))};
    }

    // NOLINTNEXTLINE(bugprone-exception-escape): `remove` throws only for what `contains` denies.
    void destroy(ObjectId object) noexcept override {
        // On the wrong thread the object stays until the renderer goes.
        if (!device_.tryToMakeCurrent() && !device_.isAbandoned()) return;
        const auto removeFrom = [&]<class Id, class T>(SlotMap<Id, T>& objects) {
            if (const Id* id = std::get_if<Id>(&object); id && objects.contains(*id)) objects.remove(*id);
        };
        removeFrom(buffers_);
        removeFrom(geometries_);
        removeFrom(textures_);
        removeFrom(programs_);
        removeFrom(targets_);
        device_.giveContextBack();
    }

    Device device_;
    Buffers buffers_{"buffer"};
    Textures textures_{"texture"};
    Samplers samplers_{"sampler"};
    UniformSources sources_{textures_, samplers_, buffers_};
    std::uint64_t globalChanges_ = 0;
    std::map<SamplerDescription, SamplerId> samplerIds_;
    SlotMap<GeometryId, std::unique_ptr<Geometry>> geometries_{"geometry"};
    SlotMap<ProgramId, std::unique_ptr<Program>> programs_{"program"};
    SlotMap<TargetId, std::unique_ptr<Target>> targets_{"target"};
    std::optional<MultiDrawer> multiDrawer_;
    std::optional<ScreenFiller> filler_;
    Clock clock_{device_};
    bool storesRawSrgb_ = false;
    /// The current one, if it has a target.
    PassDescription pass_;
    std::optional<std::uint64_t> passHandovers_;
};

} // namespace

std::unique_ptr<IRenderer> createRenderer(std::unique_ptr<Context> context, GlTier tier, const GlOptions& options) {
    return std::make_unique<Renderer>(std::move(context), tier, options);
}

} // namespace sheaf::gl
