#pragma once

#include <sheaf/gpu/renderer.hpp>

#include <cstring>
#include <map>
#include <set>

namespace sheaf::test {

/// A back end that draws nothing and writes down what it is asked. It knows only Sheaf's public headers.
class RecordingRenderer final : public IRenderer {
public:
    /// One call of `draw`.
    struct Draw {
        ProgramId program;
        GeometryId geometry;
        TargetId target;
        RenderState state;
        std::vector<DrawRange> ranges;
    };

    [[nodiscard]] const Capabilities& capabilities() const override { return abilities; }
    [[nodiscard]] Statistics statistics() const override {
        Statistics now = counted_;
        now.liveObjects = live_.size();
        for (const auto& [index, bytes] : buffers_) now.liveBytes += bytes.size();
        return now;
    }
    void resetStatistics() override {
        counted_ = {};
        draws.clear();
    }

    Owned<BufferId> createBuffer(const BufferDescription& description) override {
        auto buffer = create<BufferId>();
        resizeBuffer(buffer, std::max(description.size, description.data.size()));
        updateBuffer(buffer, 0, description.data);
        return buffer;
    }
    void updateBuffer(BufferId buffer, std::size_t offset, std::span<const std::byte> data) override {
        std::vector<std::byte>& bytes = buffers_.at(buffer.index);
        if (offset + data.size() > bytes.size()) throw std::out_of_range("a write passes the end of a buffer");
        std::ranges::copy(data, bytes.data() + offset);
        counted_.uploadedBytes += data.size();
    }
    void resizeBuffer(BufferId buffer, std::size_t size) override { buffers_[buffer.index].resize(size); }
    std::span<std::byte> mapBuffer(BufferId buffer, std::size_t size) override {
        std::vector<std::byte>& bytes = buffers_.at(buffer.index);
        bytes.resize(std::max(size, bytes.size()));
        counted_.uploadedBytes += size;
        return std::span(bytes).first(size);
    }
    void unmapBuffer(BufferId /*buffer*/) override {}

    Owned<GeometryId> createGeometry(const GeometryDescription& description) override {
        auto geometry = create<GeometryId>();
        indexBuffers_[lastIndex_] = description.indices.index;
        return geometry;
    }
    Owned<TextureId> createTexture(const TextureDescription& /*description*/) override { return create<TextureId>(); }
    void updateTexture(const TextureSurface& /*surface*/, const Rectangle& /*area*/,
                       std::span<const std::byte> texels) override {
        counted_.uploadedBytes += texels.size();
    }
    void generateMipmaps(const TextureSurface& /*surface*/) override {}
    SamplerId sampler(const SamplerDescription& description) override {
        return {samplers_.try_emplace(description, static_cast<std::uint32_t>(samplers_.size())).first->second, 1};
    }

    Owned<ProgramId> createProgram(const ProgramDescription& description) override {
        ++programsCompiled;
        lastFragment = description.fragment->text();
        return create<ProgramId>();
    }
    Owned<ProgramId> startProgram(const ProgramDescription& description) override {
        auto program = createProgram(description);
        if (abilities.backgroundCompiles) compiling.insert(lastIndex_);
        return program;
    }
    bool isCompiled(ProgramId program) override { return !compiling.contains(program.index); }
    [[nodiscard]] std::vector<UniformInfo> uniforms(ProgramId program) const override {
        stalls += compiling.erase(program.index);
        return {};
    }
    void setGlobal(std::string_view /*name*/, const UniformValue& /*value*/) override {}

    Owned<TargetId> createTarget(const TargetDescription& /*description*/) override { return create<TargetId>(); }
    void beginPass(const PassDescription& pass) override { target_ = pass.target; }
    void draw(const DrawCall& call) override {
        if (!live_.contains(call.program.index) || !live_.contains(call.geometry.index))
            throw std::logic_error("a draw names a destroyed object");
        stalls += compiling.erase(call.program.index);
        ++counted_.drawCalls;
        for (const DrawRange& range : call.ranges) {
            counted_.instances += range.instanceCount;
            counted_.triangles += std::uint64_t{range.count} / 3 * range.instanceCount;
        }
        if (keepsDraws)
            draws.push_back(
                {call.program, call.geometry, target_, call.state, {call.ranges.begin(), call.ranges.end()}});
    }
    void copy(TargetId /*from*/, TargetId /*to*/, Aspect /*aspect*/) override {}
    Image readPixels(TargetId /*target*/, int /*colorIndex*/) override { return {{1, 1}, std::vector<std::byte>(4)}; }
    Owned<BufferId> startRead(TargetId /*target*/, int /*colorIndex*/) override { return createBuffer({}); }
    bool isReady(BufferId /*buffer*/) override { return true; }
    void readBuffer(BufferId /*buffer*/, std::span<std::byte> start) override { std::ranges::fill(start, std::byte{}); }
    void flush() override {}
    void finish() override {}
    void present(TextureId /*picture*/, const Destination& /*destination*/) override {}

    /// Of its first range.
    [[nodiscard]] std::vector<std::uint32_t> indicesOf(const Draw& draw) const {
        const std::vector<std::byte>& bytes = buffers_.at(indexBuffers_.at(draw.geometry.index));
        std::vector<std::uint32_t> indices(draw.ranges[0].count);
        std::memcpy(indices.data(), &bytes[std::size_t{4} * draw.ranges[0].first], 4 * indices.size());
        return indices;
    }

    Capabilities abilities{.api = "recording", .multiDraw = true, .floatTargets = true, .maxTextureSize = 8192};
    std::vector<Draw> draws;
    /// Without this, it allocates nothing for a frame.
    bool keepsDraws = true;
    int programsCompiled = 0;
    std::string lastFragment;
    /// With `backgroundCompiles`, the programs that are not done until this is cleared, and the waits for them.
    mutable std::set<std::uint32_t> compiling;
    mutable std::size_t stalls = 0;

private:
    template <class Id>
    Owned<Id> create() {
        live_.insert(++lastIndex_);
        return {*this, Id{lastIndex_, 1}};
    }
    void destroy(ObjectId object) noexcept override {
        const auto forget = [&](const auto* id) {
            if (!id) return;
            live_.erase(id->index);
            buffers_.erase(id->index);
            indexBuffers_.erase(id->index);
        };
        [&]<class... Ids>(const std::variant<Ids...>& any) { (forget(std::get_if<Ids>(&any)), ...); }(object);
    }

    Statistics counted_;
    std::uint32_t lastIndex_ = 0;
    std::set<std::uint32_t> live_;
    std::map<std::uint32_t, std::vector<std::byte>> buffers_;
    std::map<std::uint32_t, std::uint32_t> indexBuffers_;
    std::map<SamplerDescription, std::uint32_t> samplers_;
    TargetId target_;
};

} // namespace sheaf::test
