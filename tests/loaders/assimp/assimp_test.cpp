#include "loaders/sample_files.hpp"

#include <sheaf/scene/scene.hpp>

#include <numbers>

namespace sheaf::test {
namespace {

struct AssimpFixture : ImportFixture {
    AssimpFixture() { writeImage("quad.png", {{255, 0, 0, 255}}); }

    /// The Collada sample, 2 m wide and facing -Y, with more libraries and another scene.
    void loadCollada(const std::string& libraries, const std::string& nodes) {
        std::string text = replaced(replaced(sample("dae-z-up/model.dae"), "0.0254", "1"), "Z_UP", "Y_UP");
        text = replaced(text, "<library_visual_scenes>", libraries + "<library_visual_scenes>");
        load("model.dae", replaced(text, "</visual_scene>", nodes + "</visual_scene>"));
    }

    [[nodiscard]] std::size_t nodeWith(ModelIndex ModelNode::* attachment) const {
        const auto& nodes = model->data().nodes;
        const auto found =
            std::ranges::find_if(nodes, [&](const ModelNode& node) { return (node.*attachment).has_value(); });
        REQUIRE(found != nodes.end());
        return static_cast<std::size_t>(found - nodes.begin());
    }
};

TEST_CASE_METHOD(AssimpFixture, "A Collada colour may have blanks around it") {
    loadCollada("<library_lights><light id='l' name='l'><technique_common><point><color>\n  1 0 0 </color></point>"
                "</technique_common></light></library_lights>",
                "<node id='lamp' name='lamp'><instance_light url='#l'/></node>");
    CHECK(model->data().lights.at(0).color == Near(glm::vec3(1, 0, 0)));
}

TEST_CASE_METHOD(AssimpFixture, "Declared units and axes are applied once, and win over the options") {
    const LoadOptions others{.metersPerUnit = 7, .upAxis = UpAxis::X};
    const std::string collada = sample("dae-z-up/model.dae");
    const std::string vertex = "<vertex><coordinates><x>X</x><y>0</y><z>Z</z></coordinates></vertex>";
    const auto amfVertex = [&](const char* x, const char* z) { return replaced(replaced(vertex, "X", x), "Z", z); };
    const std::string amf =
        "<?xml version='1.0'?><amf unit='inch'><object id='0'><mesh><vertices>" + amfVertex("0", "0") +
        amfVertex("2", "0") + amfVertex("0", "2") +
        "</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle></volume></mesh></object></amf>";
    const std::string dxf =
        replaced("0 SECTION 2 HEADER 9 $INSUNITS 70 5 0 ENDSEC 0 SECTION 2 ENTITIES 0 3DFACE 8 0 10 0 20 0 30 0 "
                 "11 2 21 0 31 0 12 2 22 0 32 2 13 0 23 0 33 2 0 ENDSEC 0 EOF ",
                 " ", "\n");
    const auto check = [&](const char* name, const std::string& text, double side) {
        CAPTURE(name, side);
        load(name, text, others);
        CHECK(bounds().size() == Near(glm::dvec3(side, side, 0), 1e-6));
        CHECK(frontAndBackArea().y == 0);
    };
    check("misnamed.3ds", collada, 0.0508);
    check("a.dae", collada, 0.0508);
    check("a.dae", asUtf16(collada), 0.0508);
    check("a.amf", amf, 0.0508);
    check("a.dxf", dxf, 0.02);

    load("a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 0 1\n3 0 1 2\n", {.metersPerUnit = 2, .upAxis = UpAxis::Z});
    CHECK(bounds().max == Near(glm::dvec3(2, 2, 0)));
}

TEST_CASE_METHOD(AssimpFixture, "Nodes keep their tree, and share their meshes") {
    const std::string instance =
        R"(<instance_geometry url="#geo"><bind_material><technique_common>)"
        R"(<instance_material symbol="slot" target="#skin"/></technique_common></bind_material></instance_geometry>)";
    loadCollada(
        "",
        R"(<node id="arm" name="arm"><translate>5 0 0</translate><node id="hand" name="hand"><scale>2 2 2</scale>)" +
            instance + "</node></node>");
    const auto& nodes = model->data().nodes;
    REQUIRE(parts.size() == 2);
    CHECK(parts[0].mesh == parts[1].mesh);
    CHECK(parts[0].mesh->data().positions.size() == 4);
    CHECK(model->data().geometries.size() == 1);
    CHECK(nodes.back().name == "hand");
    CHECK(nodes[*nodes.back().parent].name == "arm");
    CHECK(bounds().max.x == Approx(7));
}

TEST_CASE_METHOD(AssimpFixture, "Lights and cameras stand and face as in the file") {
    loadCollada(
        R"(<library_lights><light id="l"><technique_common><point><color>1 0.5 0</color></point></technique_common></light></library_lights>)"
        R"(<library_cameras><camera id="c" name="c"><optics><technique_common><perspective><yfov>30</yfov><aspect_ratio>2</aspect_ratio>)"
        R"(</perspective></technique_common></optics></camera></library_cameras>)",
        R"(<node id="lamp"><translate>0 10 0</translate><instance_light url="#l"/></node>)"
        R"(<node id="eye"><rotate>0 1 0 90</rotate><instance_camera url="#c"/></node>)");
    const Light& light = model->data().lights.at(0);
    CHECK(light.type == LightType::Point);
    CHECK(light.color == Near(glm::vec3(1, halfGrey, 0)));
    CHECK(light.intensity == Approx((1 + 100 + 1) * std::numbers::pi)); // Pi lux at the corners of the square.
    CHECK(worlds[nodeWith(&ModelNode::light)].translation == Near(glm::dvec3(0, 10, 0)));
    CHECK(model->data().cameras.at(0).fovDegrees == Approx(30).margin(0.01));
    CHECK(-worlds[nodeWith(&ModelNode::camera)].basis[2] == Near(glm::vec3(-1, 0, 0)));
}

TEST_CASE_METHOD(AssimpFixture,
                 "A modelling program's texture replaces the colour, which shows if the image is missing") {
    const std::string ase = replaced(triangleAse, "*MATERIAL_DIFFUSE 1 0 0",
                                     "*MATERIAL_DIFFUSE 0.5 0 1\n*MAP_DIFFUSE {\n*BITMAP \"quad.png\"\n}\n");
    load("a.ase", ase);
    CHECK(material().effect() == Effect::classic());
    CHECK(material().doubleSided());
    CHECK(value("diffuse") == glm::vec4(1));

    load("a.ase", replaced(ase, "quad.png", "gone.png"));
    CHECK(value("diffuse") == Near(glm::vec4(halfGrey, 0, 1, 1)));
    CHECK(warned("gone.png"));
}

TEST_CASE_METHOD(AssimpFixture, "Colours that Blender wrote are linear") {
    const std::string file = replaced(sample("dae-z-up/model.dae"), R"(<texture texture="samp" texcoord="st"/>)",
                                      "<color>0.5 0 1 1</color>");
    load("a.dae",
         replaced(file, "<asset>", "<asset><contributor><authoring_tool>Blender 3.4</authoring_tool></contributor>"));
    CHECK(value("diffuse") == Near(glm::vec4(0.5, 0, 1, 1)));
}

TEST_CASE_METHOD(AssimpFixture, "An embedded image file wins over one of its name beside the model") {
    writeImage("blue.png", {{0, 0, 255, 255}});
    load("a.zae", zae(sample("dae-z-up/model.dae"), {{"quad.png", readFile(at("blue.png"))}}));
    REQUIRE(material().texture("diffuseMap").image);
    CHECK(material().texture("diffuseMap").image->pixel(0, 0) == glm::vec4(0, 0, 1, 1));
    CHECK(warnings.empty());
}

TEST_CASE_METHOD(AssimpFixture, "Raw embedded pixels become an image") {
    // A Quake model: a header, one paletted skin, and then a triangle with its one frame.
    const std::string header =
        "IDPO" + packed(6, 1.0f, 1.0f, 1.0f, 0.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f, 0.0f, 1, 2, 2, 3, 1, 1, 0, 0, 0.0f);
    const std::string palette = std::string("\xFF\0\0\0\0\xFF", 6) + std::string(762, '\0');
    folder.write("colormap.lmp", palette);
    load("a.mdl", header + packed(0, '\0', '\0', '\1', '\1') + packed(0, 0, 0, 0, 1, 0, 0, 0, 1) + packed(1, 0, 1, 2) +
                      packed(0, 0, 0x090909, 0, 0, 0, 0) + packed(0, 0x09, 0x090000) + std::string(64, '\0'));
    const auto& image = material().texture("diffuseMap").image;
    REQUIRE(image);
    CHECK(image->pixel(0, 0) == glm::vec4(1, 0, 0, 1));
    CHECK(image->pixel(0, 1) == glm::vec4(0, 0, 1, 1));
    CHECK(bounds().size() == Near(glm::dvec3(9, 9, 0)));
}

TEST_CASE_METHOD(AssimpFixture, "A skinned mesh stands where its bones do, in motion and when saved without them") {
    load("a.x", R"(xof 0303txt 0032
        Frame bone { FrameTransformMatrix { 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,5.0,0.0,1.0;; } }
        Frame body { Mesh { 3; 0.0;0.0;0.0;, 1.0;0.0;0.0;, 0.0;1.0;0.0;; 1; 3;0,2,1;;
            SkinWeights { "bone"; 1; 2; 1.0; 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,-1.0,0.0,1.0;; } } }
        AnimTicksPerSecond { 10; }
        AnimationSet rise { Animation { { bone } AnimationKey { 2; 2; 0;3;0.0,5.0,0.0;;, 20;3;0.0,9.0,0.0;;; } } }
    )");
    Scene scene;
    const NodeId root = scene.add(model);
    CHECK(scene.bounds().min == Near(glm::dvec3(0)));
    CHECK(scene.bounds().max == Near(glm::dvec3(1, 5, 0)));
    scene.play(root, "rise", {.time = 1});
    CHECK(scene.bounds().max == Near(glm::dvec3(1, 7, 0)));

    resources.save(*model, at("fixed.model"), {.dropUnsupported = true});
    CHECK(scene.bounds(scene.add(resources.load<Model>(at("fixed.model")))).max == Near(glm::dvec3(1, 5, 0)));
}

TEST_CASE_METHOD(AssimpFixture, "Points, lines and concave polygons come apart, with their colours") {
    load("a.off",
         "COFF\n4 3 0\n0 0 0 0.5 0 1 1\n2 1 0 0.5 0 1 1\n4 0 0 0.5 0 1 1\n2 3 0 0.5 0 1 1\n4 0 1 2 3\n2 0 2\n1 3\n");
    CHECK(frontAndBackArea() == Near(glm::dvec2(4, 0)));
    CHECK(corners(Primitive::Lines).size() == 2);
    REQUIRE(corners(Primitive::Points).size() == 1);
    CHECK(corners(Primitive::Points)[0].color == Near(glm::vec4(halfGrey, 0, 1, 1)));
}

TEST_CASE_METHOD(AssimpFixture, "An OFF file may have comments anywhere") {
    load("a.off", "# A\nOFF # B\n# C 9 9 9\n\n3 1 0 # D\n0 0 0\n# E\n2 0 0 # F\n0 3 0\n3 0 1 2 # G");
    CHECK(frontAndBackArea() == glm::dvec2(3, 0));
}

TEST_CASE_METHOD(AssimpFixture, "Files that Assimp opens are confined like any other") {
    const auto scene = [](const std::string& object) {
        return "LWSC\n3\n\nLoadObjectLayer 1 " + object + "\nAddNullObject handle\n";
    };
    const std::string triangle = "OFF\n3 1 0\n0 0 0\n9 0 0\n0 9 0\n3 0 1 2\n";
    folder.write("upload/parts/own.off", triangle);
    load("upload/a.lws", scene("PARTS\\OWN.OFF"));
    CHECK(bounds().size().x == Approx(9));

    const auto other = folder.write("private/other.off", triangle);
    load("upload/a.lws", scene(other.string()));
    CHECK(bounds().size().x < 9);
    CHECK(warned("search path"));
    resources.addSearchPath(other.parent_path());
    load("upload/a.lws", scene(other.string()));
    CHECK(bounds().size().x == Approx(9));

    folder.write("upload/b.lws", scene("a.lws"));
    checkRefused("upload/a.lws", scene("b.lws"), ErrorCode::LimitExceeded, {"cycle"});
    checkRefused("upload/a.lws", scene("b.lws\nLoadObjectLayer 1 gone.lwo"), ErrorCode::LimitExceeded, {"cycle"});
}

TEST_CASE("Assimp is not asked for FBX, 3MF, STEP or plain archives, whatever they are called") {
    struct LastResort final : IResourceLoader {
        [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }
        [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override {
            return true;
        }
        [[nodiscard]] std::shared_ptr<IResource> load(const FileData& /*data*/,
                                                      LoadContext& /*context*/) const override {
            return std::make_shared<Model>(ModelData{.name = "passed on"});
        }
    };
    ResourceManager resources;
    resources.addLoader(std::make_shared<LastResort>());
    addBuiltinLoaders(resources);
    // Their own loaders may refuse these scraps, but never in Assimp's words.
    const auto reachesAssimp = [&](const char* name, const std::string& contents) {
        try {
            return resources.loadFromMemory<Model>(contents, name)->data().name != "passed on";
        } catch (const Error& error) {
            return std::string_view(error.what()).find("Assimp") != std::string_view::npos;
        }
    };
    const std::string step =
        "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nEND-ISO-10303-21;\n";
    for (const char* name : {"a.fbx", "a.3mf", "a.step", "a.stp", "a.ifc", "a"}) CHECK_FALSE(reachesAssimp(name, step));
    for (const char* name : {"a.3ds", "a"}) {
        CHECK_FALSE(reachesAssimp(name, "Kaydara FBX Binary  "));
        CHECK_FALSE(reachesAssimp(name, zip({{"notes.txt", "none"}})));
    }
    CHECK(reachesAssimp("a.ifc", replaced(step, "AUTOMOTIVE_DESIGN", "IFC2X3")));
}

TEST_CASE_METHOD(AssimpFixture, "What Assimp cannot read is refused by name") {
    checkRefused("cut.dae", sample("dae-z-up/model.dae").substr(0, 900), ErrorCode::InvalidData,
                 {"cut.dae", "incomplete"});
    checkRefused("empty.dae", "", ErrorCode::InvalidData, {"empty.dae", "empty"});
    checkRefused("notes.xml", "<notes/>", ErrorCode::UnknownFormat, {"notes.xml"});
    resources.setLimits({.nodes = 1});
    checkRefused("a.dae", sample("dae-z-up/model.dae"), ErrorCode::LimitExceeded, {"nodes"});
}

} // namespace
} // namespace sheaf::test
