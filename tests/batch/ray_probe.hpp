#pragma once

#include "batch/manager_access.hpp"
#include "batch/rays/native_rays.hpp"
#include "batch/rays/ray_scene.hpp"
#include "support/rendering.hpp"

#include <sheaf/geometry/primitives.hpp>

namespace sheaf::test {

/// Asks a manager's traced scene about rays: in C++ where the manager would, and else through a shader.
class RayProbe {
public:
    /// In the world.
    struct Query {
        glm::dvec3 from{0};
        glm::vec3 direction{0, 0, -1};
        bool isShadowRay = false;
        /// For `pointOnEmitter`.
        glm::vec3 random{0.5f};
    };
    /// As probeShader writes it.
    struct Answer {
        [[nodiscard]] bool isHit() const { return distance >= 0; }

        float distance, triangle, isFront, isSolid;
        glm::vec3 normal;
        float emitterDensity;
        glm::vec3 baseColor;
        float alpha;
        glm::vec3 emissive;
        float isVolume;
        /// Metallic, roughness, specular and transmission.
        glm::vec4 finish;
        glm::vec3 absorption;
        float ior;
        /// Of `pointOnEmitter`, relative to the scene's origin.
        glm::vec3 point;
        float pointDensity;
        glm::vec3 pointEmissive;
        float pointNormalZ;
    };

    InstanceId add(const MeshPart& part, const Transform& world = {}, const InstanceOptions& options = {}) {
        return manager.addInstance(manager.addPart(part), world, options);
    }

    /// Begins a new frame.
    RayScene& scene() {
        manager.endFrame();
        manager.cull(camera, list);
        return ManagerAccess::rays(manager, camera, time, 64);
    }

    std::vector<Answer> ask(std::span<const Query> queries) {
        RayScene& traced = scene();
        return ManagerAccess::tracesNatively(manager) ? askNatively(traced, queries) : askShader(traced, queries);
    }
    Answer ask(const Query& query) { return ask(std::span(&query, 1))[0]; }
    /// Along -Z, from z = 10.
    Answer at(double x, double y = 0) { return ask({{x, y, 10}}); }

    static std::vector<Answer> askNatively(const RayScene& traced, std::span<const Query> queries) {
        const rays::NativeRays native(traced);
        std::vector<Answer> answers;
        for (const Query& query : queries) {
            const rays::RayHit hit =
                native.traceRay({query.from - traced.origin(), query.direction, 0, 1e30f}, query.isShadowRay);
            const bool isHit = hit.instance >= 0;
            const rays::RaySurface s = isHit ? native.surfaceAt(hit, query.direction) : rays::RaySurface{};
            const rays::EmitterPoint p =
                native.hasEmitters() ? native.pointOnEmitter(query.random) : rays::EmitterPoint{};
            const auto number = [](auto value) { return static_cast<float>(value); };
            answers.push_back({isHit ? hit.distance : -1, number(hit.triangle), number(s.isFront), number(hit.isSolid),
                               s.normal, s.emitterDensity, s.baseColor, s.alpha, s.emissive, number(s.isVolume),
                               glm::vec4(s.metallic, s.roughness, s.specular, s.transmission), s.absorption, s.ior,
                               p.position, p.density, p.emissive, p.normal.z});
        }
        return answers;
    }

    /// Each row of the target is one answer.
    std::vector<Answer> askShader(RayScene& traced, std::span<const Query> queries) {
        if (program_.empty()) {
            const Shader vertex = Shader::builtin("sheaf/screen/screen.vert"), fragment({"probe", probeShader});
            program_ = renderer->createProgram({&vertex, &fragment});
        }
        std::vector<glm::vec4> numbers;
        for (const Query& query : queries)
            numbers.insert(
                numbers.end(),
                {{query.from - traced.origin(), query.isShadowRay}, {query.direction, 0}, {query.random, 0}});
        const int rows = static_cast<int>(queries.size()), columns = sizeof(Answer) / sizeof(glm::vec4);
        const auto input = renderer->createTexture({3, rows, TextureFormat::Rgba32Float});
        renderer->updateTexture({input}, {}, std::as_bytes(std::span(numbers)));
        const auto output = renderer->createTexture({columns, rows, TextureFormat::Rgba32UInt});
        const auto target = renderer->createTarget({.colors = {{output}}});
        const auto geometry = renderer->createGeometry({});

        const std::span<const Uniform> ofScene = traced.uniforms();
        std::vector<Uniform> uniforms(ofScene.begin(), ofScene.end());
        const Sampler nearest{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::None};
        uniforms.push_back({"queries", SampledTexture{input, renderer->sampler({nearest})}});
        uniforms.push_back({FrameUniforms::blockName, frame_.send(*renderer, {})});
        const DrawRange triangle{3};
        renderer->beginPass({.target = target, .viewport = {0, 0, columns, rows}});
        renderer->draw(
            {program_, geometry, {&triangle, 1}, uniforms, Topology::Triangles, {.depthTest = DepthTest::Always}});
        const auto buffer = renderer->startRead(target, 0);
        std::vector<Answer> answers(queries.size());
        renderer->readBuffer(buffer, std::as_writable_bytes(std::span(answers)));
        return answers;
    }

    std::unique_ptr<IRenderer> renderer = makeRenderer();
    MeshRenderManager manager{*renderer};
    Viewpoint camera;
    DrawList list;
    float time = 0;

private:
    static constexpr const char* probeShader = R"(#include "sheaf/rays/scene.glsl"
        uniform sampler2D queries;
        out uvec4 answer;
        vec4 query(int column) { return texelFetch(queries, ivec2(column, gl_FragCoord.y), 0); }
        void main() {
            RayHit hit = traceRay(Ray(query(0).xyz, query(1).xyz, 0.0, 1e30), query(0).w != 0.0);
            vec4 all[8] = vec4[](vec4(-1), vec4(0), vec4(0), vec4(0), vec4(0), vec4(0), vec4(0), vec4(0));
            if (hit.instance >= 0) {
                RaySurface s = surfaceAt(hit, query(1).xyz);
                all[0] = vec4(hit.distance, hit.triangle, s.isFront, hit.isSolid);
                all[1] = vec4(s.normal, s.emitterDensity);
                all[2] = vec4(s.baseColor, s.alpha);
                all[3] = vec4(s.emissive, s.isVolume);
                all[4] = vec4(s.metallic, s.roughness, s.specular, s.transmission);
                all[5] = vec4(s.absorption, s.ior);
            }
            if (hasEmitters()) {
                EmitterPoint p = pointOnEmitter(query(2).xyz);
                all[6] = vec4(p.position, p.density);
                all[7] = vec4(p.emissive, p.normal.z);
            }
            answer = floatBitsToUint(all[int(gl_FragCoord.x)]);
        })";

    Owned<ProgramId> program_;
    UniformBlock<FrameUniforms> frame_;
};

} // namespace sheaf::test
