#include "frame/output/readback.hpp"

#include "core/hidden.hpp"
#include "core/large_array.hpp"
#include "core/text.hpp"
#include "frame/output/straight_alpha.hpp"

#include <algorithm>
#include <map>

namespace sheaf {

struct SHEAF_HIDDEN PendingCapture::State {
    /// Calls `convert(texel, pixel)` for each texel of a surface. The device has the bottom row first.
    template <class Texel, class Convert>
    void unpack(const Owned<BufferId>& buffer, Convert convert) const {
        if (buffer.empty()) return;
        std::vector<Texel> texels = largeArray<Texel>(std::size_t(size.x) * size.y);
        device(buffer).readBuffer(buffer, std::as_writable_bytes(std::span(texels)));
        for (std::size_t y = 0, pixel = 0; y < std::size_t(size.y); ++y)
            for (const Texel& texel : std::span(texels).subspan((size.y - 1 - y) * size.x, size.x))
                convert(texel, pixel++);
    }

    template <class Texel>
    [[nodiscard]] std::shared_ptr<Image> unpackColor(ChannelType type) const {
        const auto pixels = std::make_shared<std::vector<Texel>>(std::size_t(size.x) * size.y);
        unpack<Texel>(color, [&](const Texel& texel, std::size_t pixel) { (*pixels)[pixel] = texel; });
        Image image({size.x, size.y, 4, type}, std::as_bytes(std::span(*pixels)), pixels);
        return std::make_shared<Image>(isOpaque ? std::move(image) : withStraightAlpha(image));
    }

    static IRenderer& device(const Owned<BufferId>& buffer) {
        if (!buffer.renderer()) fail(ErrorCode::StaleHandle, "the renderer of this capture has been destroyed");
        return *buffer.renderer();
    }

    glm::ivec2 size;
    Outputs outputs;
    bool isOpaque;
    Owned<BufferId> color, identity, normals, motion;
};

PendingCapture::PendingCapture(std::unique_ptr<State> state) : state_(std::move(state)) {}
PendingCapture::PendingCapture(PendingCapture&&) noexcept = default;
PendingCapture& PendingCapture::operator=(PendingCapture&&) noexcept = default;
PendingCapture::~PendingCapture() = default;

bool PendingCapture::isReady() const {
    return std::ranges::all_of(
        std::array{&state_->color, &state_->identity, &state_->normals, &state_->motion},
        [](const auto* buffer) { return buffer->empty() || State::device(*buffer).isReady(*buffer); });
}

Capture PendingCapture::get() const {
    const Outputs& wanted = state_->outputs;
    Capture capture{state_->size.x, state_->size.y};
    if (wanted.color == ColorOutput::Srgb) capture.color = state_->unpackColor<std::uint32_t>(ChannelType::UInt8);
    if (wanted.color == ColorOutput::Linear) capture.color = state_->unpackColor<glm::vec4>(ChannelType::Float32);

    const std::size_t count = std::size_t(capture.width) * capture.height;
    capture.depth.resize(wanted.depth ? count : 0);
    capture.ids.resize(wanted.ids ? count : 0);
    capture.labels.resize(wanted.labels ? count : 0);
    capture.normals = largeArray<glm::vec3>(wanted.normals ? count : 0);
    capture.motion = largeArray<glm::vec2>(wanted.motion ? count : 0);
    state_->unpack<IdentityTexel>(state_->identity, [&](const auto& texel, std::size_t pixel) {
        if (wanted.depth) capture.depth[pixel] = texel.depth;
        if (wanted.ids) capture.ids[pixel] = texel.identity.id;
        if (wanted.labels) capture.labels[pixel] = texel.identity.label;
    });
    state_->unpack<glm::vec4>(state_->normals,
                              [&](const glm::vec4& texel, std::size_t pixel) { capture.normals[pixel] = texel; });
    state_->unpack<glm::vec4>(state_->motion, [&](const glm::vec4& texel, std::size_t pixel) {
        capture.motion[pixel] = {texel.x, 0 - texel.y};
    });
    return capture;
}

Image FrameResult::readImage(IRenderer& renderer) const {
    if (!color) fail(ErrorCode::InvalidArgument, "there is no picture to read; render one with colour first");
    Image image = renderer.readPixels(color);
    if (isOpaque) return image;
    return withStraightAlpha(image);
}

PendingCapture FrameResult::startRead(IRenderer& renderer) const {
    if (!color && !identity && !normals && !motion)
        fail(ErrorCode::InvalidArgument, "there is no picture to read; render one first");
    const auto start = [&](TargetId target) { return target ? renderer.startRead(target, 0) : Owned<BufferId>(); };
    return PendingCapture(std::make_unique<PendingCapture::State>(
        PendingCapture::State{size, outputs, isOpaque, start(color), start(identity), start(normals), start(motion)}));
}

void FrameResult::present(IRenderer& renderer, const Destination& destination) const {
    if (!color) fail(ErrorCode::InvalidArgument, "there is no picture to show; render one with colour first");
    if (destination.depth.write) renderer.presentDepth(depthForHost, destination);
    renderer.present(colorTexture, destination);
}

std::vector<Region> findRegions(std::span<const std::uint32_t> values, int width) {
    if (width < 1) fail(ErrorCode::InvalidArgument, "a picture cannot be ", width, " pixels wide");
    std::map<std::uint32_t, Region> byValue;
    Region* last = nullptr;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] == 0) continue;
        const glm::ivec2 pixel(i % width, i / width);
        if (!last || last->value != values[i])
            last = &byValue.try_emplace(values[i], Region{values[i], 0, pixel, pixel}).first->second;
        *last = {last->value, last->pixels + 1, glm::min(last->min, pixel), glm::max(last->max, pixel)};
    }
    std::vector<Region> regions;
    regions.reserve(byValue.size());
    for (const auto& [value, region] : byValue) regions.push_back(region);
    return regions;
}

} // namespace sheaf
