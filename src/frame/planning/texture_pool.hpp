#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// How many frames of a view may go by without something, before the view lets go of it.
constexpr int framesOfPatience = 8;

/// At the end of a view's frame, drops the entries that have long gone unused, and ages the rest. A use sets an entry's
/// `idleFrames` to 0.
template <class Entries>
void dropIdle(Entries& entries, int patience = framesOfPatience) {
    // Unqualified, so that it is found for any kind of container.
    erase_if(entries, [&](const auto& entry) { return entry.idleFrames >= patience; });
    for (auto& entry : entries) ++entry.idleFrames;
}

struct PooledTexture {
    Owned<TextureId> owner;
    PassTexture texture;
};

/// The textures and targets that one view has used lately. They live for as long as any view holds them.
class ViewTextures {
public:
    /// Only the textures of `attachments` count.
    TargetId targetFor(IRenderer& renderer, const Attachments& attachments);
    /// Lets go of what has lain idle. `size` is the frame's.
    void endFrame(const glm::ivec2& size);

private:
    friend class TexturePool;

    struct Lease {
        std::shared_ptr<PooledTexture> texture;
        /// No other view may draw into it.
        bool isPrivate;
        int idleFrames = 0;
    };
    struct Target {
        /// The colours and then the depth.
        std::array<TextureId, TargetDescription::mostColors + 1> textures;
        Owned<TargetId> id;
        int idleFrames = 0;
    };

    std::vector<Lease> leases_;
    std::vector<Target> targets_;
    glm::ivec2 lastSize_{0};
};

/// Hands out the textures of a frame. One that is given back serves a later pass, and views take turns with those whose
/// contents do not outlast a frame.
class TexturePool {
public:
    explicit TexturePool(IRenderer& renderer) : renderer_(renderer) {}

    /// Nothing is taken at the start of a frame.
    void beginFrame(ViewTextures& view);
    /// `shape` has its real size. The contents of a private one last until its view takes it again.
    PassTexture take(const TextureShape& shape, bool isPrivate);
    /// Takes a private one that the view has from its last frame.
    void takeAgain(TextureId texture);
    void giveBack(TextureId texture) { std::erase(taken_, texture); }

private:
    [[nodiscard]] bool isFree(const PooledTexture& pooled, const TextureShape& shape) const;
    [[nodiscard]] std::shared_ptr<PooledTexture> findShared(const TextureShape& shape) const;
    [[nodiscard]] std::shared_ptr<PooledTexture> create(const TextureShape& shape) const;
    PassTexture take(ViewTextures::Lease& lease);

    IRenderer& renderer_;
    ViewTextures* view_ = nullptr;
    std::vector<std::weak_ptr<PooledTexture>> shared_;
    std::vector<TextureId> taken_;
};

} // namespace sheaf
