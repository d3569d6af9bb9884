#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#endif

using namespace sheaf;
namespace fs = std::filesystem;
using test::checkError;

namespace {

/// A material in upload/model that names one image.
struct Upload : test::ResourceFixture {
    /// Saves an image whose one pixel is `value`.
    void image(const fs::path& name, int value = 1) { resources.save(*test::greyPixel(value), at(name)); }

    [[nodiscard]] static std::string materialNaming(std::string_view reference) {
        std::string escaped;
        for (const char c : reference) escaped += c == '\\' || c == '"' ? std::string{'\\', c} : std::string{c};
        return R"({"Textures": [[0, ")" + escaped + "\"]]}";
    }

    /// The value of the image that `reference` leads to.
    [[nodiscard]] int follow(std::string_view reference) {
        const fs::path material = folder.write("upload/model/a.mat", materialNaming(reference));
        return static_cast<int>(resources.load<Material>(material, {.strict = true})->textures()[0].image->pixels()[0]);
    }

    void checkRefused(std::string_view reference, ErrorCode code = ErrorCode::AccessDenied) {
        CAPTURE(reference);
        checkError([&] { return follow(reference); }, code, {"a.mat", reference, "search path"});
    }
};

fs::path utf8(std::u8string_view name) {
    return name;
}

} // namespace

TEST_CASE_METHOD(Upload, "a file is found however its path is written") {
    image("upload/model/Wood Grain.png", 1);
    image("upload/model/Art/Oak/bark.png", 2);
    image("upload/model/bark.png", 3);
    image("upload/model/TEXTURES/leaf.png", 4);
    image("upload/Maps/root.png", 5);
    image(utf8(u8"upload/model/Tür-Дуб.png"), 6);
    const std::pair<const char*, int> cases[] = {{"Wood Grain.png", 1},
                                                 {".\\wood grain.PNG", 1},
                                                 {" \"Wood Grain.png\" ", 1},
                                                 {"Wood%20Grain.png", 1},
                                                 {"file:///C:/My%20Files/Wood%20Grain.png", 1},
                                                 {"art\\\\OAK/bark.png", 2},
                                                 {R"(C:\Users\me\Art\Oak\bark.png)", 2},
                                                 {"/home/me/oak/bark.png", 3},
                                                 {"../../old/bark.png", 3},
                                                 {"C:bark.png", 3},
                                                 {"leaf.png", 4},
                                                 {"../Maps/root.png", 5},
                                                 {"D:\\root.png", 5},
                                                 {"T\xC3\x9CR-\xD0\xB4\xD0\xA3\xD0\x91.png", 6},
                                                 {"Tu\xCC\x88r-\xD0\x94\xD1\x83\xD0\xB1.png", 6}};
    for (const auto& [reference, value] : cases) {
        CAPTURE(reference);
        CHECK(follow(reference) == value);
    }
}

TEST_CASE_METHOD(Upload, "letter case and separate accents are forgiven in any script") {
    image(utf8(u8"upload/model/Gỗ-Šíp.png"), 1);
    image(utf8(u8"upload/model/ガラス-한.png"), 2);
    image(utf8(u8"upload/model/Ξύλος-Փայտ.png"), 3);
    CHECK(follow("GO\u0302\u0303-s\u030Ci\u0301p.png") == 1);
    CHECK(follow("カ\u3099ラス-\u1112\u1161\u11AB.png") == 2);
    CHECK(follow("ΞΎΛΟΣ-ՓԱՅՏ.png") == 3);
    checkRefused("Go-Sip.png", ErrorCode::NotFound);
}

TEST_CASE_METHOD(Upload, "an image is found where the FBX SDK and Gazebo put it") {
    image("upload/model/A.fbm/bark.png", 1);
    image("upload/model/other.fbm/leaf.png", 2);
    image("upload/materials/textures/root.png", 3);
    image("upload/model/Materials/Textures/twig.png", 4);
    image("upload/model/textures/bark.png", 5);
    CHECK(follow(R"(C:\Art\bark.png)") == 1);
    CHECK(follow(R"(C:\Art\other.fbm\leaf.png)") == 2);
    CHECK(follow("root.png") == 3);
    CHECK(follow("model://tree/materials/textures/root.png") == 3);
    CHECK(follow("twig.png") == 4);
    checkRefused("leaf.png", ErrorCode::NotFound);
}

TEST_CASE_METHOD(Upload, "an image is found in the format in which it shipped") {
    image("upload/model/Bark.PNG", 1);
    image("upload/textures/leaf.tga.png", 2);
    image("upload/model/root.png", 3);
    fs::rename(at("upload/model/root.png"), at("upload/model/textures/root.tga"));
    image("upload/model/root.png", 4);
    for (const char* reference : {R"(..\work\bark.psd)", "bark.TGA", "bark.jpg", "bark"}) CHECK(follow(reference) == 1);
    CHECK(follow("leaf.tga") == 2);
    CHECK(follow("root.tga") == 3);
    checkRefused("bark.001", ErrorCode::NotFound);

    folder.write("upload/model/bark.xcf", "gimp xcf file");
    CHECK(follow("bark.xcf") == 1);
    folder.write("upload/model/bark.jpg", "\xFF\xD8\xFF");
    checkError([&] { return follow("bark.jpg"); }, ErrorCode::InvalidData, {"bark.jpg"});

    folder.write("a.png", "not code");
    checkError([&] { return resources.load<Shader>(folder.write("a.glsl", "#include \"a\"")); }, ErrorCode::NotFound);
}

TEST_CASE_METHOD(Upload, "a name in Latin-1 finds the file in UTF-8") {
    folder.write(utf8(u8"Tür.glsl"), "found");
    CHECK(resources.load<Shader>(folder.write("a.glsl", "#include \"t\xFCr.glsl\""))->text() == "found\n");
}

TEST_CASE_METHOD(Upload, "a missing texture is a warning, or an error in a strict load") {
    const fs::path path = folder.write("a.mat", materialNaming("gone.png"));
    const auto material = resources.load<Material>(path);
    CHECK_FALSE(material->textures()[0].image);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].find("a.mat: a texture is left out: cannot find \"gone.png\"") != std::string::npos);
    checkError([&] { return resources.load<Material>(path, {.strict = true}); }, ErrorCode::NotFound, {"gone.png"});
}

TEST_CASE_METHOD(Upload, "a file outside the model's folders is refused until its folder is a search path") {
    for (const char* name :
         {"private/a.png", "upload/b.png", "upload/model2/c.png", "upload/textures2/d.png", "textures/e.png"})
        image(name, 9);
    const std::string absolute = at("private/a.png").generic_string();
    for (const char* reference :
         {"../../private/a.png", R"(..\..\PRIVATE\A.png)", "%2e%2e/b.png", "x/../../b.png", "../model2/c.png",
          "../textures2/d.png", "../../textures/e.png", "../textures/../b.png", "../b.psd"})
        checkRefused(reference);
    checkError([&] { return follow(absolute); }, ErrorCode::AccessDenied,
               {"search path " + at("private").generic_string()});

    image("upload/model/b.png", 2);
    CHECK(follow("../b.png") == 2);
    resources.addSearchPath(at("private"));
    CHECK(follow(absolute) == 9);
    CHECK(follow("a.png") == 9);
}

TEST_CASE_METHOD(Upload, "includes and nested files stay within the first file's folders") {
    folder.write("upload/textures/secret.glsl", "secret");
    folder.write("upload/secret.mat", R"({"Name": "secret"})");
    folder.write("upload/model/sub/a.frag", "#include \"../../textures/secret.glsl\"");
    folder.write("upload/model/sub/a.mat", R"({"Vert": "VertexShader", "Frag": "a.frag"})");
    image("upload/model/shared.png");
    folder.write("upload/model/sub/b.mat", materialNaming("../shared.png"));
    resources.save(Mesh(test::unitSquare()), at("upload/model/a.mesh"));
    const auto loadWith = [&](const std::string& material) {
        const std::string text =
            R"({"Version": 1, "Geometries": [{"Parts": [{"Mesh": "a.mesh", "Material": ")" + material + "\"}]}]}";
        return resources.load<Model>(folder.write("upload/model/a.model", text), {.strict = true});
    };
    checkError([&] { return loadWith("../secret.mat"); }, ErrorCode::AccessDenied, {"a.model", "secret.mat"});
    checkError([&] { return loadWith("sub/a.mat"); }, ErrorCode::AccessDenied,
               {"a.model", "a.mat", "a.frag:1", "secret.glsl"});
    CHECK(loadWith("sub/b.mat")->data().geometries[0].parts[0].material->textures()[0].image);
}

TEST_CASE_METHOD(Upload, "bytes in memory may read the search paths alone") {
    image("art/a.png");
    const std::string text = materialNaming(at("art/a.png").generic_string());
    CHECK_FALSE(fromText<Material>(text, at("art/a.mat"))->textures()[0].image);
    resources.addSearchPath(at("art"));
    CHECK(fromText<Material>(text, "a.mat")->textures()[0].image);
}

#ifdef __linux__
TEST_CASE_METHOD(Upload,
                 "an image whose name on the disk is Latin-1 is found, and saved under one that JSON can hold") {
    image("T\xFCr.png", 4);
    resources.save(*resources.load<Material>(folder.write("a.mat", materialNaming("Tür.png"))), at("b.mat"));
    CHECK(resources.load<Material>(at("b.mat"), {.strict = true})->textures()[0].image->pixels()[0] == std::byte{4});
}
#endif

#ifndef _WIN32
TEST_CASE_METHOD(Upload, "links are resolved before a file is let through") {
    image("private/a.png");
    image("upload/model/real.png", 2);
    fs::create_symlink("real.png", at("upload/model/inside.png"));
    fs::create_symlink(at("private/a.png"), at("upload/model/outside.png"));
    fs::create_symlink("loop.png", at("upload/model/loop.png"));
    fs::create_directory_symlink(at("private"), at("upload/model/sub"));
    fs::create_directory_symlink(at("private"), at("upload/textures"));
    fs::create_directory_symlink(at("private"), at("upload/model/a.fbm"));
    fs::create_directory_symlink(at("private"), at("upload/materials/textures"));
    CHECK(follow("inside.png") == 2);
    for (const char* reference : {"outside.psd", "a.tga"}) checkRefused(reference, ErrorCode::NotFound);
    for (const char* reference : {"outside.png", "sub/a.png", "../textures/a.png", "a.png", "loop.png"})
        checkRefused(reference, ErrorCode::NotFound);
}

TEST_CASE_METHOD(Upload, "a load tells nothing about the files outside its folders") {
    image("upload/model/art/b.png", 1);
    image("upload/model/deep/model/art/b.png", 2);
    fs::create_directory_symlink(at("private"), at("upload/model/link"));
    const auto outcomes = [&] {
        std::vector<std::string> all;
        for (const std::string& reference :
             std::vector<std::string>{at("private/a.png").string(), "../../PRIVATE/A.png", "link/a.png",
                                      "../../private/../upload/model/deep/1/../model/2/../art/3/../B.PNG"}) {
            try {
                all.push_back(std::to_string(follow(reference)));
            } catch (const Error& error) {
                all.push_back(std::to_string(static_cast<int>(error.code())) + error.what());
            }
        }
        return all;
    };
    const std::vector<std::string> before = outcomes();
    CHECK(before.back() == "2");
    image("private/a.png");
    CHECK(outcomes() == before);
}
#endif

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
TEST_CASE_METHOD(Upload, "only regular files are opened, so a pipe cannot hang a load or a save") {
    const fs::path pipe = at("upload/model/pipe.png");
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    fs::create_directory(at("upload/model/folder.png"));
    checkRefused("pipe.png", ErrorCode::NotFound);
    checkRefused("folder.png", ErrorCode::NotFound);
    checkError([&] { return resources.load<Image>(pipe); }, ErrorCode::NotFound, {"pipe.png", "not a regular file"});
    checkError([&] { image(pipe); }, ErrorCode::Io, {"pipe.png", "not a regular file"});
}
#endif
