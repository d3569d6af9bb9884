// OpenGL 4.5 as an expert writes it for this scene: all meshes in one buffer, objects sorted by mesh once, a tight loop
// that culls their spheres, and one indirect multi-draw from buffers that stay mapped. Only what moves is written
// again.
#include <numeric>

#include "plain_gl_common.hpp"

namespace {

const char* instancedVertexSource = R"(#version 450 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uint object;
struct Placed { mat3x4 rows; vec4 surface; };
layout(std430, binding = 0) readonly buffer Objects { Placed objects[]; };
uniform mat4 viewProjection;
out vec3 worldPosition, worldNormal;
flat out vec4 surface;
void main() {
    Placed placed = objects[object];
    worldPosition = vec4(position, 1) * placed.rows;
    worldNormal = vec4(normal, 0) * placed.rows;
    surface = placed.surface;
    gl_Position = viewProjection * vec4(worldPosition, 1);
})";

struct Placed {
    glm::mat3x4 rows;
    Surface surface;
};

struct Command {
    GLuint indexCount, instanceCount, firstIndex, baseVertex, firstInstance;
};

/// Every frame ends with glFinish, so one copy is enough where a game would go round three.
template <class T>
T* mapForGood(GLenum target, std::size_t count, GLuint& buffer) {
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto bytes = static_cast<GLsizeiptr>(count * sizeof(T));
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferStorage(target, bytes, nullptr, access);
    return static_cast<T*>(glMapBufferRange(target, 0, bytes, access));
}

/// Returns how to draw each mesh.
std::vector<Command> uploadTogether(const std::vector<Geometry>& geometries) {
    Geometry all;
    std::vector<Command> commands;
    for (const Geometry& geometry : geometries) {
        commands.push_back(
            {GLuint(geometry.indices.size()), 0, GLuint(all.indices.size()), GLuint(all.positions.size()), 0});
        all.positions.insert(all.positions.end(), geometry.positions.begin(), geometry.positions.end());
        all.normals.insert(all.normals.end(), geometry.normals.begin(), geometry.normals.end());
        all.indices.insert(all.indices.end(), geometry.indices.begin(), geometry.indices.end());
    }
    upload(all);
    return commands;
}

/// A coordinate at a time and with no branch, so that the compiler tests several at once.
struct Spheres {
    explicit Spheres(std::size_t count) : x(count), y(count), z(count), radius(count), clearance(count) {}

    void cull(const Frustum& frustum) {
        const std::array<glm::vec4, 6> planes = frustum.planes;
        for (std::size_t i = 0; i < x.size(); ++i) {
            float least = 1;
            for (const glm::vec4& plane : planes)
                least = std::min(least, plane.x * x[i] + plane.y * y[i] + plane.z * z[i] + plane.w);
            clearance[i] = least + radius[i];
        }
    }

    std::vector<float> x, y, z, radius;
    /// After `cull`, negative for those that are out of view.
    std::vector<float> clearance;
};

} // namespace

void drawInstanced(const Workload& work) {
    const GLuint program =
        useProgram(instancedVertexSource, std::string("#version 450 core\nflat in vec4 surface;") + shadingSource);
    const std::vector<Command> meshes = uploadTogether(work.geometries);
    const std::size_t count = work.objects.size();

    GLuint buffer = 0;
    auto* placed = mapForGood<Placed>(GL_SHADER_STORAGE_BUFFER, count, buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    auto* commands = mapForGood<Command>(GL_DRAW_INDIRECT_BUFFER, meshes.size(), buffer);
    auto* visible = mapForGood<GLuint>(GL_ARRAY_BUFFER, count + 1, buffer);
    glEnableVertexAttribArray(2);
    glVertexAttribIPointer(2, 1, GL_UNSIGNED_INT, 0, nullptr);
    glVertexAttribDivisor(2, 1);

    // Each mesh's objects take neighbouring slots, up to its entry in `ends`.
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return std::pair(work.objects[i].geometry, i); });
    std::vector<GLuint> slots(count), ends(meshes.size());
    Spheres spheres(count);
    const auto place = [&](GLuint slot, const Pose& pose) {
        placed[slot].rows = glm::transpose(glm::mat4x3(pose.matrix()));
        spheres.x[slot] = pose.position.x;
        spheres.y[slot] = pose.position.y;
        spheres.z[slot] = pose.position.z;
    };
    for (GLuint slot = 0; slot < count; ++slot) {
        const Object& object = work.objects[order[slot]];
        slots[order[slot]] = slot;
        ends[object.geometry] = slot + 1;
        place(slot, object.pose);
        placed[slot].surface = work.surfaces[object.surface];
        spheres.radius[slot] = radiusOf(work, object);
    }

    work.run("instanced-gl", [&](int frame) {
        for (int i : work.moving) place(slots[i], work.poseAt(i, frame));
        spheres.cull(beginFrame(work, frame, program));
        GLuint slot = 0, visibleCount = 0;
        GLsizei commandCount = 0;
        for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
            Command command = meshes[mesh];
            command.firstInstance = visibleCount;
            for (; slot < ends[mesh]; ++slot) {
                visible[visibleCount] = slot;
                visibleCount += spheres.clearance[slot] >= 0 ? 1 : 0;
            }
            command.instanceCount = visibleCount - command.firstInstance;
            if (command.instanceCount > 0) commands[commandCount++] = command;
        }
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr, commandCount, 0);
        glFinish();
    });
}
