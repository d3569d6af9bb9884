#include "gpu/gl/gl_clock.hpp"
#include "gpu/gl/gl_presenter.hpp"
#include "gpu/gl/gl_target.hpp"

namespace sheaf::gl {
namespace {

/// Clears and copies need the encoding on, so it is off only for the length of a draw.
class RawSrgbScope {
public:
    RawSrgbScope(const Device& device, bool isRaw) : device_(device), isRaw_(isRaw) {
        if (isRaw_) device_.api.Disable(GL_FRAMEBUFFER_SRGB);
    }
    RawSrgbScope(const RawSrgbScope&) = delete;
    RawSrgbScope& operator=(const RawSrgbScope&) = delete;
    ~RawSrgbScope() {
        if (isRaw_) device_.api.Enable(GL_FRAMEBUFFER_SRGB);
    }

private:
    const Device& device_;
    bool isRaw_;
};

/// Turns handles into objects and leaves the work to them.
class Renderer final : public IRenderer {
public:
    Renderer(std::unique_ptr<Context> context, GlTier tier, const GlOptions& options)
        : device_(std::move(context), tier, options) {
        const RendererScope scope(*this);
        commands_ = buffers_.add(std::make_unique<Buffer>(device_, BufferDescription{.usage = BufferUsage::Dynamic}));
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
        use(textures_[surface.texture])->generateMipmaps(surface.layer);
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
        return create(programs_, description, globals_);
    }
    [[nodiscard]] std::vector<UniformInfo> uniforms(ProgramId program) const override {
        return programs_[program]->uniforms();
    }
    void setGlobal(std::string_view name, const UniformValue& value) override {
        auto entry = globals_.find(name);
        if (entry == globals_.end()) entry = globals_.try_emplace(std::string(name)).first;
        entry->second.numbers.assign(value.numbers().begin(), value.numbers().end());
        entry->second.texture = value.texture();
    }

    Owned<TargetId> createTarget(const TargetDescription& description) override {
        return create(targets_, textures_, description);
    }

    void beginPass(const PassDescription& pass) override {
        const RendererScope scope(*this);
        pass_ = {};
        targets_[pass.target]->begin(pass);
        pass_ = {.target = pass.target, .viewport = pass.viewport, .zeroToOneDepth = pass.zeroToOneDepth};
        passHandovers_ = device_.handovers();
    }
    void draw(const DrawCall& call) override {
        if (!pass_.target) fail(ErrorCode::InvalidArgument, "a draw needs a pass; call beginPass first");
        if (call.state.wireframe && !device_.capabilities.wireframe)
            fail(ErrorCode::Unsupported, device_.capabilities.api, " cannot draw wireframes");
        if (call.state.rawSrgb && !device_.capabilities.rawSrgb)
            fail(ErrorCode::Unsupported, device_.capabilities.api, " always encodes for an sRGB target");
        const RendererScope scope(*this);
        Geometry& geometry = *geometries_[call.geometry];
        if (std::exchange(passHandovers_, device_.handovers()) != device_.handovers())
            targets_[pass_.target]->begin(pass_);
        device_.bindFramebuffer(targets_[pass_.target]->name());
        programs_[call.program]->use(call.uniforms, textures_, samplers_);
        device_.setRenderState(call.state);
        const RawSrgbScope raw(device_, call.state.rawSrgb);
        geometry.draw(call, *buffers_[commands_]);
    }
    void copy(TargetId from, TargetId to, Aspect aspect) override {
        pass_ = {};
        use(targets_[from])->copyTo(*targets_[to], aspect);
    }
    Image readPixels(TargetId target, int colorIndex) override {
        pass_ = {};
        return use(targets_[target])->read(colorIndex);
    }
    Owned<BufferId> startRead(TargetId target, int colorIndex) override {
        pass_ = {};
        return {*this, buffers_.add(use(targets_[target])->startRead(colorIndex))};
    }
    bool isReady(BufferId buffer) override { return use(buffers_[buffer])->isReady(); }
    void readBuffer(BufferId buffer, std::span<std::byte> start) override { use(buffers_[buffer])->read(start); }
    void flush() override {
        const RendererScope scope(*this);
        device_.api.Flush();
    }
    void finish() override {
        const RendererScope scope(*this);
        device_.api.Finish();
    }

    void present(TextureId picture, const Destination& destination) override {
        const RendererScope scope(*this);
        pass_ = {};
        if (!presenter_) presenter_.emplace(device_, buffers_, globals_);
        const SamplerId clamped = sampler({{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}});
        presenter_->present({picture, clamped}, destination, textures_, samplers_, *buffers_[commands_]);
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

private:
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
    }

    Device device_;
    GlobalUniforms globals_;
    Buffers buffers_{"buffer"};
    Textures textures_{"texture"};
    Samplers samplers_{"sampler"};
    std::map<SamplerDescription, SamplerId> samplerIds_;
    SlotMap<GeometryId, std::unique_ptr<Geometry>> geometries_{"geometry"};
    SlotMap<ProgramId, std::unique_ptr<Program>> programs_{"program"};
    SlotMap<TargetId, std::unique_ptr<Target>> targets_{"target"};
    /// Scratch space for multi-draw.
    BufferId commands_;
    std::optional<Presenter> presenter_;
    Clock clock_{device_};
    /// Without its clears, to begin again after the host has had the context.
    PassDescription pass_;
    std::optional<std::uint64_t> passHandovers_;
};

} // namespace

std::unique_ptr<IRenderer> createRenderer(std::unique_ptr<Context> context, GlTier tier, const GlOptions& options) {
    return std::make_unique<Renderer>(std::move(context), tier, options);
}

} // namespace sheaf::gl
