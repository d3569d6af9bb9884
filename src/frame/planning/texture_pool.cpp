#include "frame/planning/texture_pool.hpp"

namespace sheaf {
namespace {

Sampler samplerFor(const TextureShape& shape) {
    // OpenGL ES filters neither depths nor 32-bit floats.
    const bool isFiltered =
        traitsOf(shape.format).content == FormatTraits::Content::Bytes || shape.format == TextureFormat::Rgba16Float;
    const Filter filter = isFiltered ? Filter::Linear : Filter::Nearest;
    const MipFilter betweenLevels = isFiltered ? MipFilter::Linear : MipFilter::Nearest;
    return {Wrap::Clamp, Wrap::Clamp, filter, filter, shape.mipmaps ? betweenLevels : MipFilter::None};
}

} // namespace

TargetId ViewTextures::targetFor(IRenderer& renderer, const Attachments& attachments) {
    decltype(Target::textures) textures{};
    std::size_t colorCount = 0;
    for (; colorCount < attachments.colors.size() && attachments.colors[colorCount].texture; ++colorCount)
        textures[colorCount] = attachments.colors[colorCount].texture;
    textures.back() = attachments.depth.texture;

    if (const auto known = std::ranges::find(targets_, textures, &Target::textures); known != targets_.end()) {
        known->idleFrames = 0;
        return known->id;
    }
    TargetDescription description{.depth = {textures.back()}};
    for (std::size_t i = 0; i < colorCount; ++i) description.colors.push_back({textures[i]});
    return targets_.emplace_back(Target{textures, renderer.createTarget(description)}).id;
}

void ViewTextures::endFrame(const glm::ivec2& size) {
    // While a window is being resized, every frame leaves a whole set behind.
    const int patience = std::exchange(lastSize_, size) == size ? framesOfPatience : 3;
    dropIdle(targets_, patience);
    dropIdle(leases_, patience);
}

void TexturePool::beginFrame(ViewTextures& view) {
    view_ = &view;
    taken_.clear();
    std::erase_if(shared_, [](const std::weak_ptr<PooledTexture>& texture) { return texture.expired(); });
}

PassTexture TexturePool::take(const TextureShape& shape, bool isPrivate) {
    for (ViewTextures::Lease& lease : view_->leases_)
        if (lease.isPrivate == isPrivate && isFree(*lease.texture, shape)) return take(lease);

    std::shared_ptr<PooledTexture> texture = isPrivate ? nullptr : findShared(shape);
    if (!texture) {
        texture = create(shape);
        if (!isPrivate) shared_.push_back(texture);
    }
    return take(view_->leases_.emplace_back(ViewTextures::Lease{std::move(texture), isPrivate}));
}

void TexturePool::takeAgain(TextureId texture) {
    for (ViewTextures::Lease& lease : view_->leases_)
        if (lease.texture->texture.texture == texture) take(lease);
}

PassTexture TexturePool::take(ViewTextures::Lease& lease) {
    lease.idleFrames = 0;
    taken_.push_back(lease.texture->owner);
    return lease.texture->texture;
}

bool TexturePool::isFree(const PooledTexture& pooled, const TextureShape& shape) const {
    return pooled.texture.shape == shape && std::ranges::find(taken_, pooled.texture.texture) == taken_.end();
}

std::shared_ptr<PooledTexture> TexturePool::findShared(const TextureShape& shape) const {
    for (const std::weak_ptr<PooledTexture>& known : shared_)
        if (std::shared_ptr<PooledTexture> texture = known.lock(); texture && isFree(*texture, shape)) return texture;
    return nullptr;
}

std::shared_ptr<PooledTexture> TexturePool::create(const TextureShape& shape) const {
    auto pooled = std::make_shared<PooledTexture>();
    pooled->owner = renderer_.createTexture({.width = shape.size.x,
                                             .height = shape.size.y,
                                             .format = shape.format,
                                             .levels = shape.mipmaps ? 0 : 1,
                                             .samples = shape.samples,
                                             .readableSamples = shape.readableSamples});
    pooled->texture = {{pooled->owner, renderer_.sampler({samplerFor(shape)})}, shape};
    return pooled;
}

} // namespace sheaf
