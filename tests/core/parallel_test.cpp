#include "support/test.hpp"

#include <sheaf/core/parallel.hpp>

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
