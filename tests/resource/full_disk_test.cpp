#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <sheaf/geometry/primitives.hpp>

#include <csignal>
#include <sys/resource.h>

namespace sheaf::test {
namespace {

/// While it lasts, writes fail once a file has 1,000 bytes.
class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{1000, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST_CASE_METHOD(ResourceFixture, "a full disk is an error that leaves the old file and no other") {
    const auto path = folder.write("ball.mesh", "old");
    // One fails as it is written, and the other only as its buffer is flushed.
    const Mesh ball(GENERATE(makeSphere(1, 64), makeSphere(1, 6)));
    checkError(
        [&] {
            const FullDisk full;
            resources.save(ball, path);
        },
        ErrorCode::Io, {"ball.mesh", "cannot write"});
    CHECK(readFile(path) == "old");
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder.path())) == 1);

    resources.save(ball, path);
    CHECK(resources.load<Mesh>(path)->data().indices == ball.data().indices);
}

} // namespace
} // namespace sheaf::test
