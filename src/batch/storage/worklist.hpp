#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sheaf {

/// Numbers that wait for something, each at most once, and are served in turn.
class Worklist {
public:
    void add(std::uint32_t number) {
        if (number >= isListed_.size()) isListed_.resize(number + 1);
        if (!isListed_[number]) numbers_.push_back(number);
        isListed_[number] = true;
    }

    /// Calls `isDone` for the next few, and takes out those that are.
    template <class IsDone>
    void serve(std::size_t turns, const IsDone& isDone) {
        for (turns = std::min(turns, numbers_.size()); turns > 0; --turns) {
            next_ %= numbers_.size();
            if (!isDone(numbers_[next_])) {
                ++next_;
                continue;
            }
            isListed_[numbers_[next_]] = false;
            numbers_[next_] = numbers_.back();
            numbers_.pop_back();
        }
    }

    /// The same for all of them, in the order of adding. `isDone` must add none.
    template <class IsDone>
    void serveAll(const IsDone& isDone) {
        std::erase_if(numbers_, [&](std::uint32_t number) {
            isListed_[number] = !isDone(number);
            return !isListed_[number];
        });
    }

    /// Visits all of them, and leaves the list empty.
    template <class Visit>
    void takeAll(const Visit& visit) {
        serveAll([&](std::uint32_t number) {
            visit(number);
            return true;
        });
    }

    [[nodiscard]] bool isEmpty() const { return numbers_.empty(); }

private:
    std::vector<std::uint32_t> numbers_;
    std::vector<bool> isListed_;
    std::size_t next_ = 0;
};

} // namespace sheaf
