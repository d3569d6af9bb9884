#include "loaders/three_mf/three_mf_samples.hpp"

using namespace sheaf;
using namespace sheaf::test;

TEST_CASE_METHOD(ThreeMfFixture, "3MF is Z up, in millimetres unless it names a unit", "[3mf]") {
    const auto [unit, meters] = GENERATE(table<std::string, double>({{"", 0.001},
                                                                     {"unit='micron'", 1e-6},
                                                                     {"unit='centimeter'", 0.01},
                                                                     {"unit='inch'", 0.0254},
                                                                     {"unit='foot'", 0.3048}}));
    loadModel(modelOf(square(1), "<item objectid='1'/>", unit), {.strict = true});
    CHECK(bounds().max / meters == Near(glm::dvec3(1, 1, 0)));
    CHECK(frontAndBackArea() / (meters * meters) == Near(glm::dvec2(1, 0)));
}

TEST_CASE_METHOD(ThreeMfFixture, "3MF components nest, and share their object's geometry", "[3mf]") {
    const std::string pair = "<object id='2' name='A &amp; B'><components><component objectid='1'/>"
                             "<component objectid='1' transform='0 0 2 0 1 0 -1 0 0 5 0 0'/></components></object>";
    loadModel(modelOf(pair + square(1) + square(3), "<item objectid='2' transform='1 0 0 0 1 0 0 0 1 10 0 20'/>"));
    REQUIRE(parts.size() == 2);
    CHECK(model->data().geometries.size() == 1);
    CHECK(model->data().nodes[0].name == "A & B");
    const Bounds turned = parts[1].bounds().transformed(parts[1].world);
    CHECK(turned.min == Near(glm::dvec3(14, 20, 0)));
    CHECK(turned.max == Near(glm::dvec3(15, 22, 0)));
}

TEST_CASE_METHOD(ThreeMfFixture, "3MF objects in other parts have their own ids, colours and unit", "[3mf]") {
    const auto part = [](const std::string& color, const std::string& unit) {
        return modelOf("<basematerials id='5'><base displaycolor='" + color + "'/></basematerials>" +
                           square(1, "pid='5'"),
                       "<item objectid='99'/>", unit);
    };
    files["3D/Objects/left part.model"] = part("#FF0000", "");
    files["3D/Objects/T%C3%BCr.model"] = part("#0000FF", "unit='centimeter'");
    loadModel(modelOf("<object id='1'><components><component p:path='/3d/objects/LEFT%20part.model' objectid='1'/>"
                      "</components></object>",
                      "<item objectid='1'/><item p:path='Objects/Tür.model' objectid='1' "
                      "transform='1 0 0 0 1 0 0 0 1 2 0 0'/>",
                      "unit='meter' requiredextensions='p m'"),
              {.strict = true});
    CHECK(colorAt(0.5, 0.4) == Near(glm::vec4(1, 0, 0, 1)));
    CHECK(colorAt(2.005, 0.004) == Near(glm::vec4(0, 0, 1, 1)));
    CHECK(bounds().max.x == Approx(2.01));
}

TEST_CASE_METHOD(ThreeMfFixture, "3MF loads as writers really save it", "[3mf]") {
    const std::string plain = modelOf(square(1));
    const std::string prefixed = replaced(replaced(replaced(plain, "<", "<c:"), "<c:/", "</c:"), "xmlns=", "xmlns:c=");
    const std::string relationships = "<Relationships><Relationship Target='/a.png' Type='http://x/thumbnail'/>"
                                      "<Relationship Target='other/b.xml' Type='http://schemas.microsoft.com/"
                                      "3dmanufacturing/2013/01/3dmodel'/></Relationships>";
    using File = std::pair<const char*, std::string>;
    for (const auto& [name, package] :
         {File("bom.3mf", packageOf("\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!-- <object> -->" + plain)),
          File("wide.3mf", packageOf(asUtf16(plain))), File("prefixed.3MF", packageOf(prefixed)),
          File("numbers.3mf", packageOf(replaced(replaced(plain, "x='1'", "x=' +1,0e0 '"), "v3='2'", "v3=' 2\n'"))),
          File("backslash.3mf", zip({{"3D\\3DModel.model", plain}})),
          File("elsewhere.3mf", zip({{"_rels/.rels", relationships}, {"other/b.xml", plain}})),
          File("renamed.zip", packageOf(plain)), File("upload", packageOf(plain)),
          File("download.zip", zip({{"files/a.3mf", packageOf(plain)}}))}) {
        CAPTURE(name);
        load(name, package, {.strict = true});
        CHECK(frontAndBackArea() == Near(glm::dvec2(1, 0)));
    }
}

TEST_CASE_METHOD(ThreeMfFixture, "A long 3MF mesh keeps its order, whatever stands among its elements", "[3mf]") {
    constexpr int count = 1500;
    std::string vertices;
    for (int i = 0; i < count; ++i) {
        vertices += "<vertex x='" + std::to_string(i) + "' y='0' z='1'" + (i == 7 ? "></vertex>" : "/>\r\n");
        if (i == 1400) vertices += "<!-- <vertex x='0' y='0' z='9'/><vertex x='0' y='0' z='9'/> --><sheaf-run n='0'/>";
    }
    const std::string root = replaced(modelOf(square(1)), "<vertices>", "<vertices>" + vertices);
    loadModel(replaced(root, "v3='3'", "v3='1499'"));
    CHECK(corners().at(5).position == Near(glm::dvec3(1499, 1, 0)));

    for (const std::string& broken : {replaced(root, "x='1450'", "x=?1450'"), replaced(root, "<item", "<item a=?")})
        checkModelRefused(broken, ErrorCode::InvalidData, {"at byte " + std::to_string(broken.find('?'))});
}

TEST_CASE_METHOD(ThreeMfFixture, "A 3MF mesh in map coordinates keeps its detail", "[3mf]") {
    loadModel(replaced(replaced(modelOf(square(1)), "x='0'", "x='4000000.1'"), "x='1'", "x='4000000.3'"));
    CHECK(bounds().min.x == Approx(4000000.1).epsilon(1e-12));
    CHECK(bounds().size().x == Approx(0.2));
}

TEST_CASE_METHOD(ThreeMfFixture, "A required 3MF extension that is lacking is refused by name", "[3mf]") {
    const std::string lattice = "xmlns:b='http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02' ";
    const std::string object = replaced(square(1), "</mesh>", "<b:beamlattice/></mesh>"), item = "<item objectid='1'/>";
    checkModelRefused(modelOf(object, item, lattice + "requiredextensions='p b'"), ErrorCode::Unsupported,
                      {"\"beamlattice\""});
    checkModelRefused(modelOf(object, item, "xmlns:q='urn:own' requiredextensions='q'"), ErrorCode::Unsupported,
                      {"urn:own"});
    checkModelRefused(modelOf(object, item, "requiredextensions='q'"), ErrorCode::Unsupported, {"\"q\""});
    loadModel(modelOf(object, item, lattice));
    CHECK(warned("beam lattice of object 1"));
}

TEST_CASE_METHOD(ThreeMfFixture, "A broken 3MF file is refused with the place and the cause", "[3mf]") {
    const std::string plain = modelOf(square(1));
    const auto check = [&](const char* from, const char* to, std::string_view cause) {
        checkModelRefused(replaced(plain, from, to), ErrorCode::InvalidData, {"a.3mf", cause});
    };
    check("v3='3'", "v3='4'", "3D/3dmodel.model: object 1: triangle 1 names vertex 4");
    check("v3='3'", "v3='-1'", "v3=\"-1\"");
    check("z='1'", "z='nan'", "not a finite number");
    check("z='1'", "z='1e39'", "not a finite number");
    check(" z='1'", "", "a <vertex> has no z");
    check("</build></model>", "", "XML is broken");
    check("'meter'", "'cubit'", "\"cubit\"");
    check("objectid='1'", "objectid='7'", "object 7 is placed");
    check("objectid='1'", "objectid='1' transform='1 0 0'", "3 numbers");
    check("objectid='1'", "objectid='1' p:path='/3D/gone.model'", "\"/3D/gone.model\"");
    check("<item objectid='1'/>", "", "places no triangles");
    check("</object>", "<components><component objectid='1'/></components></object>", "contains itself");
    checkModelRefused(modelOf(square(1) + square(1)), ErrorCode::InvalidData, {"two objects"});
    checkRefused("a.3mf", zip({{"a.txt", "a"}}), ErrorCode::InvalidData, {"no 3D/3dmodel.model"});
    checkRefused("a.3mf", packageOf(plain).substr(0, 300), ErrorCode::InvalidData, {"incomplete"});
    checkRefused("a.3mf", replaced(packageOf(plain), "x='1'", "x='2'"), ErrorCode::InvalidData,
                 {"3D/3dmodel.model", "damaged"});
}

TEST_CASE_METHOD(ThreeMfFixture, "3MF is held to the limits", "[3mf]") {
    const auto chain = [](int length, int copies) {
        std::string objects = square(1);
        for (int id = 2; id <= length; ++id) {
            objects += "<object id='" + std::to_string(id) + "'><components>";
            for (int i = 0; i < copies; ++i) objects += "<component objectid='" + std::to_string(id - 1) + "'/>";
            objects += "</components></object>";
        }
        return modelOf(objects, "<item objectid='" + std::to_string(length) + "'/>");
    };
    checkModelRefused(chain(80, 2), ErrorCode::LimitExceeded, {"Limits::nodes"});
    checkModelRefused(chain(22, 2), ErrorCode::LimitExceeded, {"expands"});
    checkModelRefused(chain(300, 1), ErrorCode::LimitExceeded, {"Limits::nesting"});
    resources.setLimits({.meshElements = 5});
    checkModelRefused(modelOf(square(1)), ErrorCode::LimitExceeded, {"Limits::meshElements"});
    resources.setLimits({.decodedBytes = 1000});
    checkModelRefused(modelOf(square(1)), ErrorCode::LimitExceeded, {"Limits::decodedBytes"});
}
