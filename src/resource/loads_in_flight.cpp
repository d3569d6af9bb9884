#include "resource/loads_in_flight.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace sheaf {
namespace {

bool dependsOn(const LoadsInFlight::Flight& flight, const LoadsInFlight::Flight* other) {
    if (&flight == other) return true;
    return std::ranges::any_of(flight.needs, [&](const auto& need) { return dependsOn(*need, other); });
}

} // namespace

std::shared_ptr<LoadsInFlight::Flight> LoadsInFlight::findEqual(const Flight& own, const Flight* namer) const {
    for (auto [entry, last] = flights_.equal_range(own.key.file.path); entry != last; ++entry) {
        const Flight& other = *entry->second;
        const bool goesOnElsewhere = other.forks == own.forks && other.thread != own.thread;
        // Files that name each other would wait for ever. Loading again finds the cycle, and reports it.
        if (other.key == own.key && goesOnElsewhere && !dependsOn(other, namer)) return entry->second;
    }
    return nullptr;
}

std::shared_ptr<IResource> LoadsInFlight::share(const std::shared_ptr<Flight>& own, Flight* namer,
                                                const std::function<std::shared_ptr<IResource>()>& load,
                                                const std::function<void()>& whileWaiting) {
    constexpr std::chrono::milliseconds turn(10);
    std::unique_lock lock(mutex_);
    while (const std::shared_ptr<Flight> other = findEqual(*own, namer)) {
        if (namer) namer->needs.push_back(other);
        while (!other->ended.wait_for(lock, turn, [&] { return other->isOver; })) whileWaiting();
        if (other->result) return other->result;
        // If that one was given up, or could read other folders, this one may still succeed.
        if (other->failure && other->failure->code() != ErrorCode::Cancelled && other->root == own->root)
            fail(other->failure->code(), other->failure->what());
    }
    if (namer) namer->needs.push_back(own);
    flights_.emplace(own->key.file.path, own);
    lock.unlock();

    try {
        own->result = load();
    } catch (const Error& error) {
        own->failure.emplace(error.code(), error.what());
        end(*own);
        throw;
    } catch (...) {
        end(*own);
        throw;
    }
    end(*own);
    return own->result;
}

void LoadsInFlight::end(Flight& flight) {
    std::vector<std::shared_ptr<const Flight>> needed; // Freed after the lock, since resources may go with it.
    const std::scoped_lock lock(mutex_);
    const auto [first, last] = flights_.equal_range(flight.key.file.path);
    const auto entry = std::find_if(first, last, [&](const auto& item) { return item.second.get() == &flight; });
    if (entry != last) flights_.erase(entry);
    needed.swap(flight.needs);
    flight.isOver = true;
    flight.ended.notify_all();
}

void LoadsInFlight::forget(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    flights_.erase(file);
}

void LoadsInFlight::forgetAll() {
    const std::scoped_lock lock(mutex_);
    flights_.clear();
}

} // namespace sheaf
