#include "command.hpp"
#include "loaders/build_options.hpp"

namespace sheaf::test {
namespace {

constexpr std::string_view flatFlag = "render flag.obj --size 64x48 --orbit 0,0 --shading unlit --tonemap none ";

std::vector<std::string> pictureFormats() {
    std::vector<std::string> formats{"png", "jpg", "hdr"};
    if (SHEAF_WITH_WEBP != 0) formats.emplace_back("webp");
    if (SHEAF_WITH_EXR != 0) formats.emplace_back("exr");
    return formats;
}

struct FormatCommand : Command {
    int draw(const std::string& arguments) { return run(std::string(flatFlag) + arguments); }
    void checkRefusal(const std::string& arguments, std::string_view words) {
        CAPTURE(arguments);
        CHECK(draw(arguments) == 1);
        CHECK(complainsOf(words));
        CHECK(output.empty());
    }
};

TEST_CASE_METHOD(FormatCommand, "A picture has the same bytes in a file, in a folder and on standard output") {
    const std::string format = GENERATE(from_range(pictureFormats()));
    CAPTURE(format);
    REQUIRE(draw("-o one." + format) == 0);
    CHECK(picture("one." + format).pixel(32, 24) == Near(glm::vec4(1, 0, 0, 1), 0.02));
    const std::string file = readFile(at("one." + format));
    REQUIRE(draw("-o - --format " + format) == 0);
    CHECK(bool(output == file));
    CHECK(!std::filesystem::exists(at("-")));
    REQUIRE(draw("-o many/ --format " + format) == 0);
    CHECK(bool(readFile(at("many/flag.obj." + format)) == file));
}

TEST_CASE_METHOD(FormatCommand, "In every format, a sequence skips and replaces its own pictures, and no others") {
    const std::string format = GENERATE(from_range(pictureFormats()));
    CAPTURE(format);
    const std::string sequence = "--turntable 1 -o spin." + format, name = "spin-0000." + format;
    REQUIRE(draw(sequence) == 0);
    REQUIRE(run("render flag.obj --size 8x8 --skip-existing " + sequence) == 0);
    CHECK(picture(name).width() == 64);
    CHECK(draw(sequence) == 0);

    std::string foreign = readFile(at(name));
    foreign.replace(foreign.find("Sheaf"), 5, "Other");
    folder.write(name, foreign);
    checkRefusal(sequence, "did not write");
}

TEST_CASE_METHOD(FormatCommand, "Standard output is a PNG picture unless another format is asked for") {
    REQUIRE(draw("-o -") == 0);
    CHECK(output.starts_with("\x89PNG"));
    REQUIRE(draw("-o - --format jpg --file-quality 10") == 0);
    const std::size_t rough = output.size();
    REQUIRE(draw("-o - --format jpg --file-quality 100") == 0);
    CHECK(output.size() > rough);
    checkRefusal("-o - >/dev/full", "standard output cannot be written");
}

TEST_CASE_METHOD(FormatCommand, "What a format or standard output cannot take is refused") {
    checkRefusal("-o - --turntable 2", "one picture");
    checkRefusal("-o - --outputs color,depth", "only the colour");
    checkRefusal("-o - --report /dev/stdout", "report");
    checkRefusal("-o out.jpg --background transparent", "no alpha");
    checkRefusal("-o out.png --format jpg", "--format jpg");
    checkRefusal("-o out.gif", ".png");
}

#if SHEAF_WITH_EXR
TEST_CASE_METHOD(FormatCommand, "OpenEXR holds the light itself, and can light a model") {
    const std::vector sky(8, glm::vec3(5));
    resources.save(Image({4, 2, 3, ChannelType::Float32}, std::as_bytes(std::span(sky))), at("sky.exr"));
    REQUIRE(run("render flag.obj --size 64x48 --env sky.exr --background sky -o lit.exr") == 0);
    CHECK(picture("lit.exr").pixel(0, 0) == Near(glm::vec4(5, 5, 5, 1), 0.01));
    CHECK(picture("lit.exr").pixel(32, 24).r > 3);
    CHECK(!std::filesystem::exists(at("lit.linear.npy")));
}
#endif

} // namespace
} // namespace sheaf::test
