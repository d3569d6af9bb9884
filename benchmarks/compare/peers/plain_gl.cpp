// The classic hand-written loop: cull, group by material, one draw call per object.
// It shades with the glTF metallic-roughness model at full detail, so its picture is the reference.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <numeric>

#include "workload.hpp"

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

static const char* fragmentSource = R"(#version 330 core
uniform vec3 eye, toSun;
uniform vec4 surface;
in vec3 worldPosition, worldNormal;
out vec4 color;
void main() {
    const float pi = 3.14159265, sunLux = 3.0;
    vec3 n = normalize(worldNormal), v = normalize(eye - worldPosition), h = normalize(v + toSun);
    float nl = max(dot(n, toSun), 0.0), nv = max(dot(n, v), 1e-4), nh = max(dot(n, h), 0.0);
    float a2 = pow(surface.a, 4.0), d = nh * nh * (a2 - 1.0) + 1.0;
    float visibility = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
    float fresnel = 0.04 + 0.96 * pow(1.0 - clamp(dot(v, h), 0.0, 1.0), 5.0);
    color = vec4(mix(surface.rgb / pi, vec3(visibility * a2 / (pi * d * d)), fresnel) * nl * sunLux, 1);
})";

static void openTarget() {
    EGLDeviceEXT device;
    EGLint found;
    reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &found);
    const EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, version));
    GLuint target, buffers[2];
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glCreateRenderbuffers(2, buffers);
    glNamedRenderbufferStorage(buffers[0], GL_SRGB8_ALPHA8, Workload::width, Workload::height);
    glNamedRenderbufferStorage(buffers[1], GL_DEPTH_COMPONENT32F, Workload::width, Workload::height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[0]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, buffers[1]);
    glViewport(0, 0, Workload::width, Workload::height);
    for (GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB}) glEnable(feature);
}

static GLuint useProgram() {
    const GLuint program = glCreateProgram();
    for (auto [stage, source] : {std::pair{GL_VERTEX_SHADER, vertexSource}, {GL_FRAGMENT_SHADER, fragmentSource}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

static GLuint upload(const Geometry& geometry) {
    GLuint array, buffers[3];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(3, buffers);
    for (int slot : {0, 1}) {
        const auto& values = slot ? geometry.normals : geometry.positions;
        glBindBuffer(GL_ARRAY_BUFFER, buffers[slot]);
        glBufferData(GL_ARRAY_BUFFER, 12 * std::ssize(values), values.data(), GL_STATIC_DRAW);
        glEnableVertexAttribArray(slot);
        glVertexAttribPointer(slot, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 4 * std::ssize(geometry.indices), geometry.indices.data(), GL_STATIC_DRAW);
    return array;
}

int main(int argc, char** argv) try {
    const Workload work(argc, argv);
    openTarget();
    const GLuint program = useProgram();
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    const GLint modelSlot = uniform("model"), surfaceSlot = uniform("surface");
    std::vector<GLuint> arrays(work.geometries.size());
    std::ranges::transform(work.geometries, arrays.begin(), upload);
    std::vector<glm::mat4> models;
    std::vector<float> radii;
    for (const Object& object : work.objects) {
        const glm::vec3 scale = object.pose.scale;
        models.push_back(object.pose.matrix());
        radii.push_back(work.geometries[object.geometry].radius * std::max({scale.x, scale.y, scale.z}));
    }
    std::vector<int> order(models.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return std::pair(work.objects[i].surface, work.objects[i].geometry); });

    work.run("plain-gl", [&](int frame) {
        for (int i : work.moving) models[i] = work.poseAt(i, frame).matrix();
        const Pose camera = work.cameraAt(frame);
        const glm::mat4 viewProjection =
            glm::perspective(glm::radians(work.fovDegrees), float(work.width) / work.height, work.nearPlane,
                             work.farPlane) *
            glm::inverse(camera.matrix());
        const glm::mat4 rows = glm::transpose(viewProjection);
        glm::vec4 planes[6];
        for (int p = 0; p < 6; ++p) {
            planes[p] = rows[3] + (p % 2 ? -1.f : 1.f) * rows[p / 2];
            planes[p] /= glm::length(glm::vec3(planes[p]));
        }
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4fv(uniform("viewProjection"), 1, GL_FALSE, &viewProjection[0][0]);
        glUniform3fv(uniform("eye"), 1, &camera.position.x);
        glUniform3f(uniform("toSun"), -work.sunDirection.x, -work.sunDirection.y, -work.sunDirection.z);
        int surface = -1, geometry = -1;
        for (int i : order) {
            if (std::ranges::any_of(planes, [&](glm::vec4 plane) { return glm::dot(plane, models[i][3]) < -radii[i]; }))
                continue;
            const Object& object = work.objects[i];
            if (surface != object.surface)
                glUniform4fv(surfaceSlot, 1, &work.surfaces[surface = object.surface].color.r);
            if (geometry != object.geometry) glBindVertexArray(arrays[geometry = object.geometry]);
            glUniformMatrix4fv(modelSlot, 1, GL_FALSE, &models[i][0][0]);
            glDrawElements(GL_TRIANGLES, GLsizei(work.geometries[geometry].indices.size()), GL_UNSIGNED_INT, nullptr);
        }
        glFinish();
    });
    if (!work.imagePath.empty()) {
        std::vector<unsigned char> pixels(4 * work.width * work.height);
        glReadPixels(0, 0, work.width, work.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        work.saveImage(pixels.data(), true);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
