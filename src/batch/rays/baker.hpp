#pragma once

#include "batch/parts/shared_stores.hpp"
#include "batch/programs/gpu_instance.hpp"
#include "batch/programs/shader_blocks.hpp"
#include "batch/rays/records.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf::rays {

/// Runs effects on the device, each job into a rectangle of its own, and reads back what they gave. So rays need no
/// second copy of any effect.
class Baker {
public:
    /// The most that a job may have along a side.
    static constexpr int sheetSide = 1024, sheetTexels = sheetSide * sheetSide;

    struct Vertex {
        [[nodiscard]] static Vertex of(const MeshData& mesh, std::size_t index);

        vec3 position{0};
        vec3 normal{0, 0, 1};
        vec2 uv0{0}, uv1{0};
        vec4 color{1};
        /// In texels from the corner of the job's rectangle.
        vec2 place{0};
    };
    /// One of the fragment shader's outputs over a job's rectangle.
    struct Texels {
        [[nodiscard]] const Entry& at(int x, int y) const { return first[y * stride + x]; }

        const Entry* first;
        int stride;
    };
    struct Job {
        const GpuMaterial* material;
        /// Triangles give shaders/rays/bake.frag's outputs, and points those of bake_vertices.frag.
        Primitive primitive = Primitive::Triangles;
        /// Of the instance.
        Transform world;
        vec4 parameters{0};
        ivec2 size{1};
        /// Whether `take` reads the second output.
        bool needsBoth = false;
        std::function<void(std::vector<Vertex>&)> addVertices;
        std::function<void(const Texels& first, const Texels& second)> take;
    };

    explicit Baker(SharedStores& stores) : stores_(stores) {}

    /// The job that has the material's `displace` move the vertices of `mesh` from `first` on, as many as fit in a
    /// sheet.
    [[nodiscard]] static Job displacing(Job job, MeshData& mesh, std::size_t first);
    /// Waits for the device. It leaves the stores, and so all draw lists, as they are.
    void run(std::vector<Job> jobs, float time);

private:
    /// Jobs that are drawn side by side, and the corner of each.
    struct Sheet {
        std::span<const Job> jobs;
        std::vector<ivec2> corners;
        ivec2 size{0};
    };

    /// Takes as many of the first jobs as fit. They must be in order of falling height.
    [[nodiscard]] static Sheet arrange(std::span<const Job> jobs);
    void bake(const Sheet& sheet, float time);
    void draw(const Sheet& sheet, float time);
    [[nodiscard]] ProgramId programFor(const Job& job);

    SharedStores& stores_;
    std::shared_ptr<const Shader> surfaceEnding_ = std::make_shared<Shader>(Shader::builtin("sheaf/rays/bake.frag"));
    std::shared_ptr<const Shader> vertexEnding_ =
        std::make_shared<Shader>(Shader::builtin("sheaf/rays/bake_vertices.frag"));
    UniformBlock<FrameUniforms> frameBlock_;
    UniformBlock<ViewUniforms> viewBlock_;
    /// They last for one run. The program cache keeps their programs for a while after that.
    std::map<std::tuple<const Effect*, MaterialLayout, Primitive>, CompiledTechnique> techniques_;
};

} // namespace sheaf::rays
