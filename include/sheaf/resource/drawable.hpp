#pragma once

#include <sheaf/core/bounds.hpp>
#include <sheaf/resource/resource.hpp>

#include <cstdint>

namespace sheaf {

/// Something with a place in the world that a pass draws in its own way, such as particles, a decal or a label.
/// Derive from it to add a kind of your own, which your pass then finds in `Frame::drawables`.
class SHEAF_API Drawable : public IResource {
public:
    /// Around all that it draws, in its own coordinates. The camera's clip planes leave room for it.
    [[nodiscard]] virtual Bounds bounds() const = 0;
    /// Whether it is drawn before tone mapping, so that a change of it starts a refined picture again.
    [[nodiscard]] virtual bool isPartOfLight() const { return true; }
    /// Grows with every change, so that a pass knows when to send it to the device again.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

protected:
    /// Call after every change.
    void markChanged() {
        ++revision_;
        notifyChanged();
    }

private:
    std::uint64_t revision_ = 0;
};

} // namespace sheaf
