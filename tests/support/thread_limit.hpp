#pragma once

#include <sheaf/core/parallel.hpp>

namespace sheaf::test {

/// Sets the pool's limit for as long as it lasts.
class ThreadLimit {
public:
    explicit ThreadLimit(unsigned threads) { setThreadLimit(threads); }
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;
    ~ThreadLimit() { setThreadLimit(before_); }

private:
    unsigned before_ = threadLimit();
};

} // namespace sheaf::test
