#include "loaders/three_mf/three_mf_samples.hpp"

using namespace sheaf;
using namespace sheaf::test;

namespace {

struct Painted : ThreeMfFixture {
    static constexpr glm::vec4 red{1, 0, 0, 1}, green{0, 1, 0, 1}, blue{0, 0, 1, 1}, grey{0.6f, 0.6f, 0.6f, 1};

    static constexpr const char* bases = "<basematerials id='2'><base name='PLA' displaycolor='#FF0000'/>"
                                         "<base name='Glass' displaycolor='#00ff0080'/>"
                                         "<base name='Unset' displaycolor='#0000FF00'/></basematerials>";
    static constexpr const char* colors = "<m:colorgroup id='3'><m:color color='#FF000010'/><m:color color='#00FF00'/>"
                                          "<m:color color='#0000FF'/></m:colorgroup>";

    /// Texture `id + 10`, and group `id` with the square's corners, from `left` to `right` in U.
    static std::string mapping(int id, const std::string& attributes, const std::string& left = "0",
                               const std::string& right = "1") {
        const std::string texture = std::to_string(id + 10);
        return "<m:texture2d id='" + texture + "' " + attributes + "/><m:texture2dgroup id='" + std::to_string(id) +
               "' texid='" + texture + "'><m:tex2coord u='" + left + "' v='0'/><m:tex2coord u='" + right +
               "' v='0'/><m:tex2coord u='" + right + "' v='1'/><m:tex2coord u='" + left +
               "' v='1'/></m:texture2dgroup>";
    }

    /// A square whose corners have the four properties of group 4.
    static std::string mappedSquare(const std::string& object = "") {
        return square(1, object, "pid='4' p1='0' p2='1' p3='2'", "pid='4' p1='0' p2='2' p3='3'");
    }

    /// Adds an image whose halves have these colours.
    void addHalves(const std::string& name, std::array<std::uint8_t, 4> left, std::array<std::uint8_t, 4> right) {
        std::vector pixels(32, left);
        pixels.resize(64, right);
        addImage(name, pixels);
    }

    void addPrusaColors() {
        files["Metadata/Slic3r_PE.config"] = "; default_filament_colour = #FFFFFF\n"
                                             "; extruder_colour = \"\";#00FF00;\"\"\r\n"
                                             "; filament_colour = #FF0000;#FFFFFF;#0000FF\n";
    }
};

} // namespace

TEST_CASE_METHOD(Painted, "3MF triangles take their own base material, or else their object's", "[3mf]") {
    loadModel(modelOf(bases + square(1, "pid='2' pindex='2'", "", "p1='1'")), {.strict = true});
    CHECK(colorAt(0.7, 0.3) == Near(blue));
    CHECK(colorAt(0.3, 0.7) == Near(glm::vec4(0, 1, 0, 128 / 255.0)));
    CHECK(material(0).alphaMode() == AlphaMode::Opaque);
    CHECK(material(1).alphaMode() == AlphaMode::Blend);
    CHECK(material(1).name() == "Glass");
}

TEST_CASE_METHOD(Painted, "3MF colour groups are opaque, and make gradients", "[3mf]") {
    loadModel(modelOf(colors + square(1, "", "pid='3' p1='0' p2='1' p3='2'")), {.strict = true});
    CHECK(colorAt(0.75, 0.25) == Near(glm::vec4(0.25, 0.5, 0.25, 1)));
    CHECK(colorAt(0.3, 0.7) == Near(grey));

    loadModel(modelOf(colors + square(1, "pid='3' pindex='0'")));
    CHECK(value("baseColor") == Near(red));
    CHECK(parts[0].mesh->data().colors.empty());
}

TEST_CASE_METHOD(Painted, "3MF composites mix their materials", "[3mf]") {
    loadModel(modelOf(bases +
                      std::string("<m:compositematerials id='6' matid='2' matindices='0 2'>"
                                  "<m:composite values='0.1 0.3 9'/><m:composite values='0'/>"
                                  "</m:compositematerials>") +
                      square(1, "pid='6' pindex='0'", "", "p1='1'")));
    CHECK(colorAt(0.7, 0.3) == Near(glm::vec4(0.25, 0, 0.75, 1)));
    CHECK(colorAt(0.3, 0.7) == Near(glm::vec4(0.5, 0, 0.5, 1)));
}

TEST_CASE_METHOD(Painted, "A 3MF texture is opaque, and has its tiling and filter", "[3mf]") {
    addHalves("3D/Textures/a b.png", {255, 0, 0, 0}, {0, 0, 255, 255});
    loadModel(
        modelOf(mapping(4, "path='/3D/Textures/a%20b.png' tilestyleu='mirror' tilestylev='clamp' filter='nearest'") +
                mappedSquare()),
        {.strict = true});
    CHECK(colorAt(0.25, 0.5) == Near(red));
    CHECK(colorAt(0.75, 0.5) == Near(blue));
    CHECK(material().textures()[0].sampler == Sampler{Wrap::Mirror, Wrap::Clamp, Filter::Nearest});
    CHECK(parts[0].mesh->data().positions.size() == 4);
}

TEST_CASE_METHOD(Painted, "Beyond a 3MF texture that does not tile, the object's colour shows", "[3mf]") {
    addHalves("a.png", {255, 0, 0, 255}, {0, 0, 255, 255});
    loadModel(
        modelOf(colors + mapping(4, "path='/a.png' tilestyleu='none'", "0", "2") + mappedSquare("pid='3' pindex='1'")));
    CHECK(colorAt(0.1, 0.5) == Near(red));
    CHECK(colorAt(0.4, 0.5) == Near(blue));
    CHECK(colorAt(0.8, 0.5) == Near(green));
}

TEST_CASE_METHOD(Painted, "3MF layers are blended, each with its own coordinates", "[3mf]") {
    addHalves("decal.png", {255, 0, 0, 255}, {255, 0, 0, 0});
    addHalves("veil.png", {0, 255, 0, 0}, {0, 255, 0, 51});
    const auto layered = [&](const std::string& attributes, const std::string& lowest) {
        std::string layers = "<m:multiproperties id='4' " + attributes + '>';
        for (const char* corner : {"0", "1", "2", "3"})
            layers.append("<m:multi pindices='")
                .append(lowest)
                .append(" ")
                .append(corner)
                .append(" ")
                .append(corner)
                .append("'/>");
        loadModel(modelOf(layers + "</m:multiproperties>" + bases + colors + mapping(7, "path='/decal.png'") +
                          mapping(8, "path='/veil.png'", "0", "2") + mappedSquare()),
                  {.strict = true});
    };
    layered("pids='3 7 8'", "2");
    CHECK(colorAt(0.125, 0.5) == Near(red, 0.01));
    CHECK(colorAt(0.375, 0.5) == Near(glm::vec4(0.8, 0.2, 0, 1), 0.01));
    CHECK(colorAt(0.625, 0.5) == Near(blue, 0.01));
    CHECK(colorAt(0.875, 0.5) == Near(glm::vec4(0, 0.2, 0.8, 1), 0.01));

    layered("pids='2 7'", "1");
    CHECK(colorAt(0.25, 0.5) == Near(red, 0.01));
    CHECK(colorAt(0.75, 0.5) == Near(glm::vec4(0, 1, 0, 0.5), 0.01));

    layered("pids='3 7' blendmethods='multiply'", "1");
    CHECK(colorAt(0.25, 0.5) == Near(glm::vec4(0, 0, 0, 1)));
    CHECK(material().textures()[0].image->height() == 1);

    layered("pids='2 7' blendmethods='multiply'", "1");
    CHECK(colorAt(0.25, 0.5) == Near(red));
}

TEST_CASE_METHOD(Painted, "3MF display properties become physical materials", "[3mf]") {
    const auto finished = [&](const std::string& kind, const std::string& item) {
        loadModel(modelOf("<m:" + kind + "displayproperties id='9'>" + item + "</m:" + kind + "displayproperties>" +
                          replaced(bases, "id='2'", "id='2' m:displaypropertiesid='9'") + square(1, "pid='2'")),
                  {.strict = true});
    };
    finished("pbmetallic", "<m:pbmetallic metallicness='1' roughness='0.25'/>");
    CHECK(value("metallic").x == 1);
    CHECK(value("roughness").x == 0.25);
    finished("pbspecular", "<m:pbspecular specularcolor='#00FF00' glossiness='0.75'/>");
    CHECK(value("diffuse") == Near(red));
    CHECK(value("specular").g == 1);
    CHECK(value("glossiness").x == 0.75);
    finished("translucent", "<m:translucent attenuation='100 0 0' refractiveindex='1.5 1.5 1.5'/>");
    CHECK(value("transmission").x == 1);
    CHECK(value("baseColor").r == Approx(std::exp(-1)));

    addImage("a.png", {{51, 204, 0, 255}});
    loadModel(modelOf("<m:pbmetallictexturedisplayproperties id='9' metallictextureid='14' roughnesstextureid='14'/>" +
                      replaced(mapping(4, "path='/a.png'"), "texid", "displaypropertiesid='9' texid") +
                      mappedSquare()));
    CHECK(material().textures()[2].image->pixel(0, 0) == Near(glm::vec4(1, 0.2, 0.8, 1)));
}

TEST_CASE_METHOD(Painted, "A 3MF colour or texture that is not there is a warning", "[3mf]") {
    loadModel(modelOf(colors + square(1, "", "pid='3' p1='3'", "pid='3' p1='1'")));
    CHECK(warned("group 3 does not have"));
    CHECK(colorAt(0.7, 0.3) == Near(grey));
    CHECK(colorAt(0.3, 0.7) == Near(green));

    writeImage("a.png", {{255, 0, 0, 255}});
    loadModel(modelOf(mapping(4, "path='../a.png'") + mappedSquare()));
    CHECK(warned("\"../a.png\" is not in the package"));
    CHECK(colorAt(0.7, 0.3) == Near(grey));
}

TEST_CASE_METHOD(Painted, "A PrusaSlicer project has its names and filaments, and not its modifiers", "[3mf]") {
    addPrusaColors();
    const std::string settings = "<config><object id='1'><metadata key='name' value='Hook.stl'/>"
                                 "<metadata key='extruder' value='2'/><volume firstid='1' lastid='1'>"
                                 "<metadata key='volume_type' value='ModelPart'/><metadata key='extruder' value='3'/>"
                                 "</volume><volume firstid='0' lastid='0'/></object></config>";
    const auto loadAs = [&](const char* type) {
        files["Metadata/Slic3r_PE_model.config"] = replaced(settings, "ModelPart", type);
        loadModel(modelOf(square(1)));
    };
    loadAs("ModelPart");
    CHECK(model->data().nodes[0].name == "Hook.stl");
    CHECK(colorAt(0.7, 0.3) == Near(green));
    CHECK(colorAt(0.3, 0.7) == Near(blue));
    loadAs("SupportBlocker");
    CHECK(parts[0].mesh->data().positions.size() == 3);
    CHECK(warnings.empty());
    loadAs("NegativeVolume");
    CHECK(corners().size() == 3);
    CHECK(warned("negative volumes"));
}

TEST_CASE_METHOD(Painted, "A Bambu Studio project has its parts, filaments and plates", "[3mf]") {
    files["3D/Objects/object_1.model"] = modelOf(square(1, "type='model'"), "");
    files["Metadata/project_settings.config"] = R"({"filament_colour": ["#FF0000", "#00FF00FF", "#0000FF"]})";
    files["Metadata/model_settings.config"] =
        "<config><object id='2'><metadata key='name' value='Sign'/><metadata key='extruder' value='2'/>"
        "<part id='1' subtype='normal_part'/><part id='1' subtype='modifier_part'/><part id='1' subtype='normal_part'>"
        "<metadata key='name' value='Text'/><metadata key='extruder' value='3'/></part></object><plate/>"
        "<plate><metadata key='plater_name' value='Spare'/><model_instance><metadata key='object_id' value='2'/>"
        "<metadata key='instance_id' value='1'/></model_instance></plate></config>";
    std::string components;
    for (const char* x : {"0", "2", "4"})
        components.append("<component p:path='/3D/Objects/object_1.model' objectid='1' transform='1 0 0 0 1 0 0 0 1 ")
            .append(x)
            .append(" 0 0'/>");
    const std::string root = modelOf("<object id='2'><components>" + components + "</components></object>",
                                     "<item objectid='2'/><item objectid='2' transform='1 0 0 0 1 0 0 0 1 0 0 9'/>");
    loadModel(root, {.strict = true});
    CHECK(parts.size() == 4);
    CHECK(colorAt(0.7, 0.3) == Near(green));
    CHECK(colorAt(4.7, 0.3) == Near(blue));
    CHECK(parts[0].mesh == parts[1].mesh);
    CHECK(model->data().nodes[2].name == "Text");

    for (const char* plate : {"Spare", "1"}) {
        loadModel(root, {.scene = plate});
        CHECK(bounds().min.y == Approx(9));
    }
    checkError([&] { loadModel(root, {.scene = "2"}); }, ErrorCode::NotFound, {"no plate \"2\""});

    files["Metadata/project_settings.config"] = "{";
    loadModel(root);
    CHECK(warned("project_settings.config"));
    files["Metadata/plate_1.gcode"] = "G28";
    checkModelRefused(modelOf("", ""), ErrorCode::Unsupported, {"G-code"});
}

TEST_CASE_METHOD(Painted, "What a slicer's brush painted has the colours of its filaments", "[3mf]") {
    addPrusaColors();
    const std::string attribute = GENERATE("paint_color", "slic3rpe:mmu_segmentation");
    const auto paint = [&](const char* code) {
        loadModel(modelOf(square(1, "", attribute + "='" + code + "'", attribute + "='0C'")));
        CHECK(frontAndBackArea() == Near(glm::dvec2(1, 0)));
        CHECK(colorAt(0.3, 0.7) == Near(blue));
    };
    paint("8");
    CHECK(colorAt(0.7, 0.3) == Near(green));
    paint("801"); // The side across from the first corner is halved.
    CHECK(colorAt(0.9, 0.1) == Near(green));
    CHECK(colorAt(0.9, 0.8) == Near(red));
    paint("80C06"); // The sides at the second corner are halved.
    CHECK(colorAt(0.9, 0.1) == Near(green));
    CHECK(colorAt(0.9, 0.7) == Near(blue));
    CHECK(colorAt(0.3, 0.1) == Near(red));
    paint("8000C3"); // All sides are halved.
    CHECK(colorAt(0.3, 0.1) == Near(green));
    CHECK(colorAt(0.9, 0.1) == Near(red));
    CHECK(colorAt(0.7, 0.35) == Near(blue));
    CHECK(warnings.empty());
    paint("83");
    CHECK(warned("paint that cannot be read"));
}

TEST_CASE_METHOD(Painted, "Cura's support blockers are not drawn", "[3mf]") {
    const std::string setting =
        "<metadatagroup><metadata name='cura:anti_overhang_mesh'>True</metadata></metadatagroup><mesh>";
    loadModel(modelOf(replaced(square(1), "<mesh>", replaced(setting, "True", "False")) +
                          replaced(square(2), "<mesh>", setting),
                      "<item objectid='1'/><item objectid='2'/>"));
    CHECK(parts.size() == 1);
}
