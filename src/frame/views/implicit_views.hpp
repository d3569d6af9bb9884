#pragma once

#include "frame/views/view_state.hpp"

#include <map>

namespace sheaf {

/// Where a picture goes. The default is the frame renderer's own target, whatever its size.
struct PicturePlace {
    [[nodiscard]] static PicturePlace in(const Destination& host) { return {host.framebuffer, host.viewport}; }
    [[nodiscard]] static PicturePlace in(const std::shared_ptr<Image>& texture) {
        return {.address = texture.get(), .image = texture};
    }

    [[nodiscard]] bool isSameAs(const PicturePlace& other) const {
        return framebuffer == other.framebuffer && viewport == other.viewport && address == other.address;
    }
    [[nodiscard]] bool isGone() const { return address && image.expired(); }

    std::uint32_t framebuffer = 0;
    Rectangle viewport;
    const Image* address = nullptr;
    std::weak_ptr<const Image> image;
};

/// The views of calls that name none: one for each manager and place.
///
/// Nobody says when such a view is done with, so this guesses. A view's motion is cheap and stays for long. Its storage
/// is not, so only a few views have one, and a view that needs one takes it from whichever needs it least. Time is
/// counted in rounds, each of which ends when some view is drawn a second time: in an application, its frames.
class ImplicitViews {
public:
    /// For a frame that is about to be drawn. `manager` is as `ManagerAccess::identity` gives it.
    ViewState& viewFor(const std::weak_ptr<const void>& manager, const PicturePlace& place);

private:
    struct Entry {
        std::weak_ptr<const void> manager;
        PicturePlace place;
        ViewState view;
        std::uint64_t frameCount = 0, lastRound = 0;
    };
    using Entries = std::vector<std::shared_ptr<Entry>>;

    [[nodiscard]] bool isAbandoned(const Entry& entry) const;
    std::shared_ptr<Entry> findOrAdd(const std::weak_ptr<const void>& manager, const PicturePlace& place);
    /// The holder whose storage a view without one should take, or the end if it should get a new one.
    [[nodiscard]] Entries::iterator chooseDonor();

    /// Each manager's views, with the latest last.
    std::map<std::weak_ptr<const void>, Entries, std::owner_less<>> byManager_;
    std::size_t sweepAtSize_ = 0;
    /// The views that have storage, with the latest last.
    Entries holders_;
    std::uint64_t round_ = 1;
};

} // namespace sheaf
