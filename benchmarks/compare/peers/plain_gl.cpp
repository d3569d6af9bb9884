// Hand-written OpenGL. It shades at full detail, so its picture is the reference. This is the classic loop: cull, group
// by material, one draw call per object. With BENCH_INSTANCED set, plain_gl_instanced.cpp draws instead.
#include <numeric>

#include "plain_gl_common.hpp"

static const char* vertexSource = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 viewProjection, model;
out vec3 worldPosition, worldNormal;
void main() {
    worldPosition = (model * vec4(position, 1)).xyz;
    worldNormal = mat3(model) * normal;  // Enough here: only boxes are scaled unevenly, along their own axes.
    gl_Position = viewProjection * vec4(worldPosition, 1);
})";

void drawOneByOne(const Workload& work) {
    const GLuint program =
        useProgram(vertexSource, std::string("#version 330 core\nuniform vec4 surface;") + shadingSource);
    const GLint modelSlot = glGetUniformLocation(program, "model"),
                surfaceSlot = glGetUniformLocation(program, "surface");
    std::vector<GLuint> arrays(work.geometries.size());
    std::ranges::transform(work.geometries, arrays.begin(), upload);
    std::vector<glm::mat4> models;
    std::vector<float> radii;
    for (const Object& object : work.objects) {
        models.push_back(object.pose.matrix());
        radii.push_back(radiusOf(work, object));
    }
    std::vector<int> order(models.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return std::pair(work.objects[i].surface, work.objects[i].geometry); });

    work.run("plain-gl", [&](int frame) {
        for (int i : work.moving) models[i] = work.poseAt(i, frame).matrix();
        const Frustum frustum = beginFrame(work, frame, program);
        int surface = -1, geometry = -1;
        for (int i : order) {
            if (frustum.misses(models[i][3], radii[i])) continue;
            const Object& object = work.objects[i];
            if (surface != object.surface)
                glUniform4fv(surfaceSlot, 1, &work.surfaces[surface = object.surface].color.r);
            if (geometry != object.geometry) glBindVertexArray(arrays[geometry = object.geometry]);
            glUniformMatrix4fv(modelSlot, 1, GL_FALSE, &models[i][0][0]);
            glDrawElements(GL_TRIANGLES, GLsizei(work.geometries[geometry].indices.size()), GL_UNSIGNED_INT, nullptr);
        }
        glFinish();
    });
}

int main(int argc, char** argv) try {
    const Workload work(argc, argv);
    openTarget();
    (std::getenv("BENCH_INSTANCED") ? drawInstanced : drawOneByOne)(work);
    if (!work.imagePath.empty()) {
        std::vector<unsigned char> pixels(4 * work.width * work.height);
        glReadPixels(0, 0, work.width, work.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        work.saveImage(pixels.data(), true);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
