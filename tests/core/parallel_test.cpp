#include "support/test.hpp"
#include "support/thread_limit.hpp"

#include <atomic>
#include <list>
#include <thread>
#include <vector>

using namespace sheaf;

TEST_CASE("parallelFor visits every index once") {
    const std::size_t count = GENERATE(0, 1, 1000);
    std::vector<int> visits(count);
    parallelFor(count, [&](std::size_t i) { ++visits[i]; });
    CHECK(visits == std::vector<int>(count, 1));
}

TEST_CASE("parallelFor rethrows the failure of the lowest index") {
    const auto failFromSeven = [](std::size_t i) {
        if (i >= 7) throw Error(ErrorCode::InvalidData, "item " + std::to_string(i) + ".");
    };
    test::checkError([&] { parallelFor(100, failFromSeven); }, ErrorCode::InvalidData, {"item 7."});
}

TEST_CASE("Tasks and the loops inside them never use more threads than the limit", "[threads]") {
    const unsigned limit = GENERATE(0U, 1U, 3U);
    const test::ThreadLimit threads(limit);
    std::atomic<unsigned> running = 0, visits = 0;
    std::atomic<bool> wasExceeded = false;
    const auto visit = [&](std::size_t) {
        // This thread does the work when the pool has none.
        if (++running > std::max(limit, 1U)) wasExceeded = true;
        std::this_thread::sleep_for(std::chrono::microseconds(100));
        --running;
        ++visits;
    };
    std::list<Task> tasks;
    for (int i = 0; i < 12; ++i)
        tasks.emplace_back([&] { parallelFor(4, [&](std::size_t) { parallelFor(4, visit); }); });
    for (const Task& task : tasks)
        while (!task.isDone()) std::this_thread::yield();
    CHECK(visits == 12 * 4 * 4);
    CHECK_FALSE(wasExceeded);
}

TEST_CASE("With no threads, a task runs when it is waited for, and not at all if it is dropped") {
    const test::ThreadLimit threads(0);
    std::thread::id worker;
    static_cast<void>(Task([&] { worker = std::this_thread::get_id(); }));
    CHECK(worker == std::thread::id());
    Task([&] { worker = std::this_thread::get_id(); }).wait();
    CHECK(worker == std::this_thread::get_id());
    test::checkError([] { Task([] { throw Error(ErrorCode::Io, "no"); }).wait(); }, ErrorCode::Io);
}
