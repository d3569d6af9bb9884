#include "loaders/sample_files.hpp"
#include "support/forked.hpp"
#include "support/thread_limit.hpp"

#include <atomic>
#include <random>
#include <thread>

#include <pthread.h>
#include <sys/time.h>

namespace sheaf::test {
namespace {

std::string collada() {
    return sample("dae-z-up/model.dae");
}

std::string withNodes(const std::string& nodes, const std::string& firstId) {
    const std::string library = "<library_nodes>" + nodes + "</library_nodes><library_visual_scenes>";
    return replaced(replaced(collada(), "<library_visual_scenes>", library), "</visual_scene>",
                    "<node><instance_node url='#" + firstId + "'/></node></visual_scene>");
}

/// Assimp recurses until its stack runs out.
std::string instancesItself() {
    return withNodes("<node id='a'><instance_node url='#a'/></node>", "a");
}

/// A few kilobytes that ask for a trillion nodes.
std::string doublesFortyTimes() {
    std::string nodes = "<node id='n40'/>";
    for (int level = 0; level < 40; ++level) {
        const std::string next = "<instance_node url='#n" + std::to_string(level + 1) + "'/>";
        nodes.append("<node id='n")
            .append(std::to_string(level))
            .append("'>")
            .append(next)
            .append(next)
            .append("</node>");
    }
    return withNodes(nodes, "n0");
}

bool loadsCollada(ResourceManager& resources) {
    return resources.loadFromMemory<Model>(collada(), "a.dae")->data().geometries.size() == 1;
}

TEST_CASE_METHOD(ImportFixture, "What crashes Assimp, or takes it past its limits, is an error") {
    checkRefused("a.dae", instancesItself(), ErrorCode::InvalidData, {"a.dae"});
    resources.setLimits({.importerBytes = 32 << 20});
    checkRefused("b.dae", doublesFortyTimes(), ErrorCode::LimitExceeded, {"b.dae", "32 MB", "importerBytes"});
    resources.setLimits({.importerBytes = std::uint64_t{4} << 30, .importerSeconds = 0});
    checkRefused("c.dae", doublesFortyTimes(), ErrorCode::LimitExceeded, {"c.dae", "importerSeconds"});

    resources.setLimits({});
    CHECK(loadsCollada(resources));
    // No child is left, dead or alive.
    CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
}

TEST_CASE_METHOD(ImportFixture, "200 flips and 200 cuts of each of four formats give a model or an error") {
    using File = std::pair<std::string, std::string>;
    const auto [name, whole] = GENERATE(File("a.dae", collada()), File("a.ase", triangleAse),
                                        File("a.zae", zae(collada())), File("a.x", sample("x-left-handed/model.x")));
    CAPTURE(name);
    resources.setLimits({.importerBytes = 64 << 20, .importerSeconds = 0.3});
    REQUIRE(fromText<Model>(whole, name)->data().geometries.size() == 1);

    std::mt19937 random(11);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string damaged = whole;
        const std::size_t place = random() % whole.size();
        if (round % 2 == 0)
            damaged[place] = static_cast<char>(damaged[place] ^ (1 << random() % 8));
        else
            damaged.resize(place);
        CAPTURE(round, place);
        try {
            static_cast<void>(fromText<Model>(damaged, name));
        } catch (const Error& error) {
            CHECK(std::string_view(error.what()).starts_with(name));
            ++refused;
        }
    }
    CHECK(refused > 150);
}

TEST_CASE_METHOD(ImportFixture, "Without isolation the model is the same, and no process is started") {
    static std::atomic<int> forks = 0;
    [[maybe_unused]] static const int counting = pthread_atfork([] { ++forks; }, nullptr, nullptr);
    writeImage("quad.png", {{255, 0, 0, 255}});
    forks = 0;
    load("a.dae", collada(), {.isolate = false});
    CHECK(forks == 0);
    const MeshData direct = parts.at(0).mesh->data();
    load("a.dae", collada());
    CHECK(forks == 1);
    CHECK(parts.at(0).mesh->data().positions == direct.positions);
    CHECK(parts.at(0).mesh->data().uvs == direct.uvs);
    CHECK(parts.at(0).mesh->data().indices == direct.indices);
}

TEST_CASE_METHOD(ImportFixture, "A load that Assimp is busy with can be cancelled") {
    const ThreadLimit threads(2);
    resources.setLimits({.importerBytes = std::uint64_t{6} << 30, .importerSeconds = 100});
    Loading<Model> loading = resources.loadInBackground<Model>(folder.write("a.dae", doublesFortyTimes()));
    while (loading.progress() == 0) std::this_thread::yield();
    loading.cancel();
    checkError([&] { return loading.get(); }, ErrorCode::Cancelled);
}

TEST_CASE_METHOD(ImportFixture, "Isolation works beside the application's signal handlers and threads") {
    const auto refusesTheCrash = [&] {
        try {
            return !fromText<Model>(instancesItself(), "a.dae");
        } catch (const Error&) {
            return true;
        }
    };
    SECTION("that ignore or collect children, catch crashes, and interrupt every call") {
        const bool collects = GENERATE(false, true);
        static int witness = -1;
        std::array<int, 2> ends{};
        REQUIRE(pipe(ends.data()) == 0);
        witness = ends[1];
        CHECK(succeeds(startChild([&] {
            const auto collect = [](int) {
                const int before = errno;
                while (waitpid(-1, nullptr, WNOHANG) > 0) continue;
                errno = before;
            };
            std::signal(SIGCHLD, collects ? +collect : SIG_IGN);
            for (const int crash : {SIGABRT, SIGSEGV})
                std::signal(crash, [](int) { _exit(int(write(witness, "!", 1))); });
            struct sigaction interrupt{};
            interrupt.sa_handler = [](int) {};
            sigaction(SIGALRM, &interrupt, nullptr);
            const itimerval often{{0, 2000}, {0, 2000}};
            setitimer(ITIMER_REAL, &often, nullptr);
            return refusesTheCrash() && loadsCollada(resources);
        })));
        close(ends[1]);
        char heard = 0;
        CHECK(read(ends[0], &heard, 1) == 0);
        close(ends[0]);
    }
    SECTION("that hold a lock at the moment of the fork") {
        const pid_t application = startChild([&] {
            // The first child never gets going, as if it waited for such a lock.
            static std::atomic<int> forks = 0;
            const auto count = [] { ++forks; };
            // Its signals are blocked, so nothing ends the pause.
            const auto blockFirst = [] {
                if (forks == 1) pause();
            };
            pthread_atfork(count, nullptr, blockFirst);
            return loadsCollada(resources) && forks > 1;
        });
        CHECK(succeeds(application));
    }
    SECTION("that load too") {
        std::atomic<int> right = 0;
        std::vector<std::thread> threads(4);
        for (std::thread& thread : threads)
            thread = std::thread([&] {
                for (int round = 0; round < 5; ++round)
                    right += loadsCollada(resources) && (round > 0 || refusesTheCrash());
            });
        for (std::thread& thread : threads) thread.join();
        CHECK(right == 20);
    }
}

} // namespace
} // namespace sheaf::test
