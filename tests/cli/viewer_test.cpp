#include "cli/command.hpp"

#include <set>

namespace sheaf::test {
namespace {

/// The mean column of the pixels that are mostly `color`, and how many there are.
std::pair<double, int> findColor(const Image& picture, const glm::vec3& color) {
    double columns = 0;
    int count = 0;
    for (int i = 0; i < picture.width() * picture.height(); ++i) {
        if (glm::distance(glm::vec3(picture.pixel(i % picture.width(), i / picture.width())), color) > 0.25f) continue;
        columns += i % picture.width();
        ++count;
    }
    return {columns / count, count};
}

/// How many values of blue the picture has. Where neither side of an edge has shades, more samples give more.
std::size_t countBlues(const Image& picture) {
    std::set<float> values;
    for (int i = 0; i < picture.width() * picture.height(); ++i)
        values.insert(picture.pixel(i % picture.width(), i / picture.width()).b);
    return values.size();
}

TEST_CASE_METHOD(Command, "The viewer follows real mouse and key events") {
    const std::string line = "cd '" + folder.path().string() +
                             "' && xvfb-run -a -s '-noreset -screen 0 1000x600x24' '" SHEAF_TEST_DATA
                             "/../cli/drive_viewer' '" SHEAF_COMMAND "' >out.txt 2>&1";
    const int status = std::system(line.c_str());
    INFO(readFile(at("out.txt")) + readFile(at("viewer.txt")));
    REQUIRE(status == 0);

    const auto [column, area] = findColor(picture("screenshot-1.png"), red);
    CHECK(area > 20'000);
    const auto [zoomedColumn, zoomedArea] = findColor(picture("screenshot-2.png"), red);
    CHECK(zoomedArea < 0.6 * area);
    CHECK(zoomedColumn == Approx(column).margin(15));
    const auto [pannedColumn, pannedArea] = findColor(picture("screenshot-3.png"), red);
    CHECK(pannedColumn == Approx(zoomedColumn + 50).margin(6));
    CHECK(findColor(picture("screenshot-4.png"), red).second < 0.7 * pannedArea);
    CHECK(findColor(picture("screenshot-5.png"), green).second > 1000);
    // At rest it is refined, past what four samples a pixel can show.
    CHECK(findColor(picture("screenshot-6.png"), green).second > 1000);
    CHECK(countBlues(picture("screenshot-6.png")) > 10);

    // The outlines, in sRGB.
    const glm::vec3 hovered(0.42f, 0.83f, 1), selected(1, 0.63f, 0.15f);
    const int whole = findColor(picture("screenshot-7.png"), green).second;
    CHECK(findColor(picture("screenshot-6.png"), hovered).second == 0);
    CHECK(findColor(picture("screenshot-7.png"), hovered).second > 300);
    // It is x-rayed, and then lies in the section plane.
    CHECK(findColor(picture("screenshot-8.png"), green).second == 0);
    CHECK(findColor(picture("screenshot-8.png"), selected).second > 300);
    CHECK(findColor(picture("screenshot-9.png"), green).second == 0);
    const int half = findColor(picture("screenshot-10.png"), green).second;
    CHECK(half == Approx(whole / 2).epsilon(0.4));
    CHECK(findColor(picture("screenshot-11.png"), green).second == Approx(half / 4).epsilon(0.7));

    const auto saved = resources.load<Material>(at("material-1.mat"));
    CHECK(saved->name() == "red");
    CHECK(saved->get("specularPower").components.x > 40);
    CHECK(!saved->toneMapped());
}

} // namespace
} // namespace sheaf::test
