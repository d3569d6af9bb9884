#pragma once

#include "loaders/import_fixture.hpp"

#include <sheaf/scene/subject.hpp>

namespace sheaf::test {

/// Properties as names and values, such as {"Lcl Scaling", "1,2,1"}.
using FbxProperties = std::vector<std::pair<std::string, std::string>>;

/// Writes a text FBX 7.4 file in metres, object by object, and loads it.
struct FbxFixture : ImportFixture {
    static std::string array(const std::string& name, const std::string& numbers) {
        return name + ": *" + std::to_string(std::ranges::count(numbers, ',') + 1) + " {\na: " + numbers + "\n}\n";
    }
    static std::string properties(const FbxProperties& values) {
        std::string text = "Properties70:  {\n";
        for (const auto& [name, value] : values)
            text.append("P: \"").append(name).append(R"(", "", "", "A",)").append(value) += '\n';
        return text + "}\n";
    }
    static std::string layer(const std::string& kind, const std::string& mapping, const std::string& body) {
        const bool hasIndices = body.find("Index:") != std::string::npos;
        return "LayerElement" + kind + ": 0 {\nMappingInformationType: \"" + mapping +
               "\"\nReferenceInformationType: \"" + (hasIndices ? "IndexToDirect" : "Direct") + "\"\n" + body + "}\n";
    }
    /// From the origin to (1, 1, 0).
    static std::string square() {
        return array("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0") + array("PolygonVertexIndex", "0,1,2,-4");
    }

    /// Returns its identity, which needs all 64 bits.
    std::int64_t add(const std::string& kind, const std::string& name, const std::string& subtype,
                     const std::string& body) {
        objects += kind + ": " + std::to_string(++lastIdentity) + ", \"" + kind + "::" + name + "\", \"" + subtype +
                   "\" {\n" + body + "}\n";
        return lastIdentity;
    }
    /// Returns `source`.
    std::int64_t connect(std::int64_t source, std::int64_t target, const std::string& property = "") {
        connections += (property.empty() ? "C: \"OO\"," : "C: \"OP\",") + std::to_string(source) + ',' +
                       std::to_string(target) + (property.empty() ? "\n" : ", \"" + property + "\"\n");
        return source;
    }
    std::int64_t addNode(const std::string& name, const FbxProperties& values = {}, std::int64_t parent = 0,
                         const std::string& subtype = "Null") {
        return connect(add("Model", name, subtype, properties(values)), parent);
    }
    /// Returns the mesh.
    std::int64_t addMesh(std::int64_t node, const std::string& body = square()) {
        return connect(add("Geometry", "", "Mesh", body), node);
    }

    [[nodiscard]] std::string text() const {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXVersion: 7400\nCreator: \"" + creator +
               "\"\n}\nGlobalSettings:  {\n" + properties(settings) + "}\n" + definitions + "Objects:  {\n" + objects +
               "}\nConnections:  {\n" + connections + "}\n";
    }
    void loadFbx() { loadFbx(text()); }
    void loadFbx(const std::string& file) {
        scene = Scene(); // Or the model that it holds would come from the cache.
        load("a.fbx", file);
        root = scene.add(model);
    }

    [[nodiscard]] Bounds drawn(std::string_view node = {}) const {
        return Subject(scene, node.empty() ? root : scene.find(node, root)).bounds();
    }
    [[nodiscard]] Transform world(std::string_view node) const { return scene.worldTransform(scene.find(node, root)); }

    std::string creator = "a test", definitions, objects, connections;
    FbxProperties settings{{"UnitScaleFactor", "100"}};
    std::int64_t lastIdentity = std::int64_t{1} << 60;
    Scene scene;
    NodeId root;
};

} // namespace sheaf::test
