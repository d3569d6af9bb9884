#pragma once

#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sheaf::test {

/// The bytes of an array.
template <class T>
std::string bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Builds a glTF file from pieces of JSON. It starts with one node whose mesh is `primitives`, and with accessor 0, the
/// corners of a triangle.
struct GltfBuilder : ResourceFixture {
    static constexpr int int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126;

    GltfBuilder() { addFloats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    /// Adds an entry to a top-level array and returns its index.
    std::string add(const std::string& list, const std::string& json) {
        lists[list].push_back(json);
        return std::to_string(lists[list].size() - 1);
    }

    /// `more` is further members, each after a comma.
    std::string addView(const std::string& bytes, const std::string& more = "") {
        const std::size_t offset = binary.size();
        binary += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
        return add("bufferViews", R"({"buffer": 0, "byteOffset": )" + std::to_string(offset) + R"(, "byteLength": )" +
                                      std::to_string(bytes.size()) + more + "}");
    }

    std::string addAccessor(int componentType, const std::string& type, std::size_t count, const std::string& more) {
        return add("accessors", R"({"componentType": )" + std::to_string(componentType) + R"(, "type": ")" + type +
                                    R"(", "count": )" + std::to_string(count) + more + "}");
    }

    template <class T>
    std::string addArray(int componentType, const std::string& type, std::size_t count, const std::vector<T>& values,
                         const std::string& more = "") {
        return addAccessor(componentType, type, count, R"(, "bufferView": )" + addView(bytesOf(values)) + more);
    }

    std::string addFloats(const std::string& type, std::size_t count, const std::vector<float>& values) {
        return addArray(float32, type, count, values);
    }

    /// `uri` is left out if empty.
    [[nodiscard]] std::string json(const std::string& uri = "") const {
        auto all = lists;
        all.try_emplace("nodes", 1, R"({"mesh": 0})");
        all.try_emplace("meshes", 1, R"({"primitives": [)" + primitives + "]}");
        all["buffers"].insert(all["buffers"].begin(), R"({"byteLength": )" + std::to_string(binary.size()) +
                                                          (uri.empty() ? "" : R"(, "uri": ")" + uri + '"') + "}");
        std::string text = R"({"asset": {"version": "2.0", "generator": "test"})" + members;
        for (const auto& [name, entries] : all) {
            text.append(",\n\"").append(name).append("\": [");
            for (const std::string& entry : entries) text.append(entry).append(",");
            text.back() = ']';
        }
        return text + "}";
    }

    [[nodiscard]] std::string glb() const {
        std::string text = json();
        text.append((4 - text.size() % 4) % 4, ' ');
        const auto word = [](std::size_t value) { return bytesOf(std::vector{static_cast<std::uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
               word(binary.size()) + std::string("BIN\0", 4) + binary;
    }

    const ModelData& load(const LoadOptions& options = {}) {
        const std::string file = glb();
        model = resources.loadFromMemory<Model>(std::as_bytes(std::span(file)), "model.glb", options);
        return model->data();
    }

    /// Loads the file and returns its first part's mesh.
    const MeshData& loadMesh() { return load().geometries.at(0).parts.at(0).mesh->data(); }

    void checkRefused(ErrorCode code, std::initializer_list<std::string_view> words) {
        checkError([&] { load(); }, code, words);
    }

    std::string primitives = R"({"attributes": {"POSITION": 0}})";
    std::string members; ///< Further top-level members, each after a comma.
    std::map<std::string, std::vector<std::string>> lists;
    std::string binary;
    std::shared_ptr<Model> model;
};

} // namespace sheaf::test
