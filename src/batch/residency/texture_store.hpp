#pragma once

#include "batch/residency/gpu_texture.hpp"
#include "batch/storage/shared_cache.hpp"

#include <tuple>

namespace sheaf {

/// One GPU copy for each image that is in use.
class TextureStore {
public:
    TextureStore(IRenderer& renderer, const TextureChoices& choices) : storage_{renderer, choices} {}

    /// Each cutoff has a copy of its own, since it needs its own mipmaps.
    std::shared_ptr<GpuTexture> acquire(const std::shared_ptr<const Image>& image, MapContent content, TextureKind kind,
                                        Cutoff cutoff = {});
    /// The image's copy as a colour, which then stays for as long as anyone else has the image.
    GpuTexture& keep(const std::shared_ptr<const Image>& image);
    /// As `MeshRenderManager::showInPlaceOf`.
    void showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source);

    /// Brings every copy up to date with its image.
    void refresh();
    /// Moves textures out of pages that are mostly empty, and says whether there were any. Refresh afterwards.
    bool compact();

private:
    struct KeptTexture {
        std::weak_ptr<const Image> image;
        std::shared_ptr<GpuTexture> texture;
    };

    /// Looks at the next few kept copies, and lets go of those whose image nobody else has.
    void releaseSomeKept();

    TextureStorage storage_;
    SharedCache<std::tuple<const Image*, MapContent, TextureKind, Cutoff>, GpuTexture> copies_;
    std::map<const Image*, KeptTexture> kept_;
    std::size_t newlyKept_ = 0;
    /// Where `releaseSomeKept` goes on. It is only compared.
    const Image* lastChecked_ = nullptr;
};

} // namespace sheaf
