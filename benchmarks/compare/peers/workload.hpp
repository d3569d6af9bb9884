// The frame benchmark's workload, read from a scene that make_scene.py wrote. See docs/performance.md.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <GL/gl.h>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

struct Geometry {
    std::vector<glm::vec3> positions, normals;
    std::vector<unsigned> indices;
    float radius = 0;
};
struct Surface {
    glm::vec3 color;
    float roughness;
};
struct Pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    glm::mat4 matrix() const {
        return glm::scale(glm::translate(glm::mat4(1), position) * glm::mat4_cast(rotation), scale);
    }
};
struct Object {
    Pose pose;
    int geometry, surface;
    bool moves;
};

struct Workload {
    static constexpr int width = 1280, height = 720, warmUp = 5;
    static constexpr float fovDegrees = 60, nearPlane = 0.5f, farPlane = 2000;
    std::vector<Geometry> geometries;
    std::vector<Surface> surfaces;
    std::vector<Object> objects;
    std::vector<int> moving;
    Pose camera;
    glm::vec3 sunDirection;
    int frames;
    std::string imagePath;

    // Arguments: SCENE.glb FRAMES MOVE_EVERY [LAST_FRAME.ppm]
    Workload(int argc, char** argv) {
        if (argc < 4) {
            std::fprintf(stderr, "usage: %s SCENE.glb FRAMES MOVE_EVERY [LAST_FRAME.ppm]\n", argv[0]);
            std::exit(2);
        }
        frames = std::stoi(argv[2]);
        imagePath = argc > 4 ? argv[4] : "";
        read(argv[1], std::stoi(argv[3]));
    }

    Pose cameraAt(int frame) const {
        Pose pose = camera;
        pose.rotation = glm::angleAxis(glm::radians(float(frame)), glm::vec3(0, 1, 0)) * pose.rotation;
        pose.position.z -= 0.25f * float(frame);
        return pose;
    }

    Pose poseAt(int object, int frame) const {
        Pose pose = objects[object].pose;
        pose.position.y += 0.05f * float((frame + object) % 16);
        return pose;
    }

    // Times drawFrame(k), which returns only when frame k is finished, and prints one JSON line.
    void run(const char* engine, const std::function<void(int)>& drawFrame) const {
        std::vector<double> wall;
        std::clock_t cpuStart = 0;
        for (int frame = 0; frame < warmUp + frames; ++frame) {
            if (frame == warmUp) cpuStart = std::clock();
            const auto start = std::chrono::steady_clock::now();
            drawFrame(frame);
            const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
            if (frame >= warmUp) wall.push_back(spent.count());
        }
        const double cpu = 1000.0 * double(std::clock() - cpuStart) / CLOCKS_PER_SEC / frames;
        std::sort(wall.begin(), wall.end());
        std::printf("{\"engine\":\"%s\",\"frame_ms\":%.3f,\"worst_ms\":%.3f,\"cpu_ms\":%.3f}\n", engine,
                    wall[wall.size() / 2], wall.back(), cpu);
        std::fflush(stdout);
    }

    void saveImage(const unsigned char* rgba, bool bottomUp) const {
        std::ofstream out(imagePath, std::ios::binary);
        out << "P6 " << width << ' ' << height << " 255\n";
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                out.write(reinterpret_cast<const char*>(rgba) + 4 * ((bottomUp ? height - 1 - y : y) * width + x), 3);
    }

private:
    void read(const char* path, int moveEvery) {
        std::ifstream in(path, std::ios::binary);
        const std::string file{std::istreambuf_iterator<char>(in), {}};
        unsigned textSize;
        std::memcpy(&textSize, &file.at(12), 4);
        const auto doc = nlohmann::json::parse(file.substr(20, textSize));
        const auto copy = [&]<class T>(int accessor, std::vector<T>& out) {
            const auto& view = doc["bufferViews"][doc["accessors"][accessor]["bufferView"].get<int>()];
            out.resize(view["byteLength"].get<size_t>() / sizeof(T));
            std::memcpy(out.data(), &file[28 + textSize + view["byteOffset"].get<size_t>()], out.size() * sizeof(T));
        };
        const auto vec3 = [](const nlohmann::json& v) { return glm::vec3(float(v[0]), float(v[1]), float(v[2])); };

        for (const auto& material : doc["materials"]) {
            const auto& pbr = material["pbrMetallicRoughness"];
            surfaces.push_back({vec3(pbr["baseColorFactor"]), pbr["roughnessFactor"]});
        }
        std::map<int, int> geometryOfIndices;
        for (const auto& node : doc["nodes"]) {
            Pose pose;
            const auto& q = node["rotation"];
            pose.rotation = glm::quat(float(q[3]), float(q[0]), float(q[1]), float(q[2]));
            if (node.contains("translation")) pose.position = vec3(node["translation"]);
            if (node.contains("scale")) pose.scale = vec3(node["scale"]);
            if (node["name"] == "camera") camera = pose;
            if (node["name"] == "sun") sunDirection = pose.rotation * glm::vec3(0, 0, -1);
            if (!node.contains("mesh")) continue;

            const auto& part = doc["meshes"][node["mesh"].get<int>()]["primitives"][0];
            const auto [entry, isNew] = geometryOfIndices.emplace(part["indices"], geometries.size());
            if (isNew) {
                Geometry& geometry = geometries.emplace_back();
                copy(part["attributes"]["POSITION"], geometry.positions);
                copy(part["attributes"]["NORMAL"], geometry.normals);
                copy(part["indices"], geometry.indices);
                for (const auto& p : geometry.positions) geometry.radius = std::max(geometry.radius, glm::length(p));
            }
            const bool moves =
                moveEvery && objects.size() % moveEvery == 0 && node["name"].get<std::string>().starts_with("part");
            if (moves) moving.push_back(int(objects.size()));
            objects.push_back({pose, entry->second, part["material"], moves});
        }
    }
};
