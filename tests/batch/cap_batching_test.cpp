#include "support/allocations.hpp"
#include "support/recorded.hpp"

namespace sheaf::test {

TEST_CASE_METHOD(Recorded, "Many caps take a few draws, and cost no allocations while their plane is still") {
    const ObjectId box = scene.addObject({"box", {{mesh(makeBox(glm::vec3(0.02f))), matte()}}});
    for (int row = 0; row < 30; ++row)
        for (int column = 0; column < 30; ++column) scene.add(box, {.transform = at(0.03 * column, 0.03 * row)});
    device.keepsDraws = false;
    settings.occlusionCulling = false;
    const std::uint64_t bytesWithoutCaps = draw().liveBytes;
    settings.sectionPlanes = {{}};
    draw();
    engine.settle(scene);
    for (int frame = 0; frame < 3; ++frame) draw();

    const std::size_t before = allocationCount();
    const Statistics statistics = draw();
    const std::size_t allocations = allocationCount() - before;
    CHECK(allocations == 0);
    // The boxes, their caps and the outlines of those.
    CHECK(statistics.instances == 3 * 900);
    CHECK(statistics.drawCalls <= 6);

    // They go some time after their plane.
    settings.sectionPlanes.clear();
    for (int frame = 0; frame < 70; ++frame) draw();
    CHECK(draw().instances == 900);
    CHECK(draw().liveBytes - bytesWithoutCaps < (statistics.liveBytes - bytesWithoutCaps) / 2);
}

} // namespace sheaf::test
