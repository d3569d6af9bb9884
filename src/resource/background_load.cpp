#include "resource/background_load.hpp"

#include <sheaf/core/parallel.hpp>

#include "core/hidden.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "resource/file_load.hpp"

namespace sheaf {

/// One load on the pool, for as long as anyone is waiting for it.
class BackgroundLoad {
public:
    /// With one who waits for it.
    BackgroundLoad(std::shared_ptr<ManagerState> manager, ResourceType type, std::filesystem::path file,
                   LoadOptions options)
        : path(std::move(file)), manager_(std::move(manager)), type_(type), options_(std::move(options)),
          task([this] { run(); }) {}
    BackgroundLoad(const BackgroundLoad&) = delete;
    BackgroundLoad& operator=(const BackgroundLoad&) = delete;
    ~BackgroundLoad() {
        const std::scoped_lock lock(manager_->backgroundMutex);
        const auto entry = manager_->backgroundLoads.find(path);
        if (entry != manager_->backgroundLoads.end() && entry->second.expired()) manager_->backgroundLoads.erase(entry);
    }

    /// Counts one more who waits, if this is still under way and will give what that request would.
    [[nodiscard]] bool tryToJoin(ResourceType type, const LoadOptions& options) {
        if (type.index != type_.index || options != options_) return false;
        if (isOver || progress.isCancelled || forks_ != forkCount() || era_ != manager_->era) return false;
        ++waiting_;
        return true;
    }
    /// Counts one fewer, and says whether the load goes on for others.
    bool leave() {
        const std::scoped_lock lock(manager_->backgroundMutex);
        progress.isCancelled = --waiting_ == 0;
        return waiting_ > 0;
    }

    const std::filesystem::path path;
    LoadProgress progress;
    std::shared_ptr<IResource> result;
    std::atomic<bool> isOver = false;

private:
    void run() try {
        result = loadPath(*manager_, type_, path, options_, &progress);
        progress.share = 1;
        isOver = true;
    } catch (...) {
        isOver = true;
        throw;
    }

    const std::shared_ptr<ManagerState> manager_;
    const ResourceType type_;
    const LoadOptions options_;
    const std::uint32_t forks_ = forkCount();
    const std::uint64_t era_ = manager_->era;
    std::size_t waiting_ = 1;

public:
    /// Last, so that it starts when the rest stands, and is waited for before the rest goes.
    const Task task;
};

struct SHEAF_HIDDEN PendingLoad::State {
    explicit State(std::shared_ptr<BackgroundLoad> shared) : load(std::move(shared)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { cancel(); }

    void cancel() {
        if (!load->isOver && !hasLeft.exchange(true)) isLeftToOthers = load->leave();
    }

    std::shared_ptr<BackgroundLoad> load;
    std::atomic<bool> hasLeft = false, isLeftToOthers = false;
};

PendingLoad startBackgroundLoad(const std::shared_ptr<ManagerState>& manager, ResourceType type,
                                const std::filesystem::path& path, const LoadOptions& options) {
    std::shared_ptr<BackgroundLoad> earlier; // Let go after the lock, which its destructor takes.
    const std::scoped_lock lock(manager->backgroundMutex);
    std::weak_ptr<BackgroundLoad>& latest = manager->backgroundLoads[path];
    earlier = latest.lock();
    const bool joins = earlier && earlier->tryToJoin(type, options);
    auto load = joins ? earlier : std::make_shared<BackgroundLoad>(manager, type, path, options);
    latest = load;
    return PendingLoad(std::make_unique<PendingLoad::State>(std::move(load)));
}

PendingLoad::PendingLoad(std::unique_ptr<State> state) : state_(std::move(state)) {}
PendingLoad::PendingLoad(PendingLoad&&) noexcept = default;
PendingLoad& PendingLoad::operator=(PendingLoad&&) noexcept = default;
PendingLoad::~PendingLoad() = default;

float PendingLoad::progress() const {
    return state_->load->progress.share;
}

bool PendingLoad::isReady() const {
    return state_->isLeftToOthers || state_->load->task.isDone();
}

void PendingLoad::cancel() {
    if (state_) state_->cancel();
}

std::shared_ptr<IResource> PendingLoad::resource() const {
    if (state_->isLeftToOthers) fail(ErrorCode::Cancelled, toText(state_->load->path), ": the load was cancelled");
    state_->load->task.wait();
    return state_->load->result;
}

} // namespace sheaf
