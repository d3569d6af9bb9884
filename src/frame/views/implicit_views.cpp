#include "frame/views/implicit_views.hpp"

namespace sheaf {
namespace {

constexpr std::size_t mostHolders = 8, mostViewsOfAManager = 64;
/// A window that is being resized, and a job that shows each scene once, make a new view for every frame.
constexpr std::ptrdiff_t mostHoldersDrawnOnce = 3;
constexpr std::uint64_t roundsOfPatience = 64;

} // namespace

bool ImplicitViews::isAbandoned(const Entry& entry) const {
    return entry.manager.expired() || entry.place.isGone() || round_ - entry.lastRound > roundsOfPatience;
}

ViewState& ImplicitViews::viewFor(const std::weak_ptr<const void>& manager, const PicturePlace& place) {
    const std::shared_ptr<Entry> entry = findOrAdd(manager, place);
    if (entry->lastRound == round_) ++round_;
    entry->lastRound = round_;
    ++entry->frameCount;

    const bool hasStorage = entry->view.storage != nullptr;
    // One whose first frame was refused has got none.
    std::erase_if(holders_,
                  [&](const std::shared_ptr<Entry>& holder) { return holder == entry || !holder->view.storage; });
    if (const auto donor = hasStorage ? holders_.end() : chooseDonor(); donor != holders_.end()) {
        entry->view.device = (*donor)->view.device;
        entry->view.storage = std::move((*donor)->view.storage);
        entry->view.storage->history.clear();
        holders_.erase(donor);
    }
    std::erase_if(holders_, [&](const std::shared_ptr<Entry>& holder) {
        if (isAbandoned(*holder)) holder->view.storage.reset();
        return !holder->view.storage;
    });
    holders_.push_back(entry);
    return entry->view;
}

std::shared_ptr<ImplicitViews::Entry> ImplicitViews::findOrAdd(const std::weak_ptr<const void>& manager,
                                                               const PicturePlace& place) {
    // Seldom enough that a frame does not pay for the number of scenes.
    if (byManager_.size() >= sweepAtSize_) {
        std::erase_if(byManager_, [](const auto& views) { return views.first.expired(); });
        sweepAtSize_ = 2 * byManager_.size() + mostHolders;
    }

    Entries& views = byManager_[manager];
    const auto known = std::ranges::find_if(
        views, [&](const auto& view) { return view->place.isSameAs(place) && !view->place.isGone(); });
    std::shared_ptr<Entry> entry = known != views.end() ? *known : std::make_shared<Entry>(Entry{manager, place});
    std::erase_if(views, [&](const std::shared_ptr<Entry>& view) { return view == entry || isAbandoned(*view); });
    if (views.size() == mostViewsOfAManager) views.erase(views.begin());
    views.push_back(entry);
    return entry;
}

ImplicitViews::Entries::iterator ImplicitViews::chooseDonor() {
    const auto abandoned = std::ranges::find_if(holders_, [&](const auto& holder) { return isAbandoned(*holder); });
    if (abandoned != holders_.end()) return abandoned;
    const auto wasDrawnOnce = [](const std::shared_ptr<Entry>& holder) { return holder->frameCount == 1; };
    if (std::ranges::count_if(holders_, wasDrawnOnce) >= mostHoldersDrawnOnce)
        return std::ranges::find_if(holders_, wasDrawnOnce);
    if (holders_.size() < mostHolders) return holders_.end();
    // Where all of them take turns, the latest is the one that is needed last.
    const bool isOldestIdle = holders_.front()->lastRound + 1 < round_;
    return isOldestIdle ? holders_.begin() : holders_.end() - 1;
}

} // namespace sheaf
