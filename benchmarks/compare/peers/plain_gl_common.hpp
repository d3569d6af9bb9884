// What both modes of the plain OpenGL peer share.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include "workload.hpp"

// The glTF metallic-roughness model. What comes before it declares `surface`: the colour and the roughness.
inline const char* shadingSource = R"(
uniform vec3 eye, toSun;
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

inline void openTarget() {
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

inline GLuint useProgram(const std::string& vertex, const std::string& fragment) {
    const GLuint program = glCreateProgram();
    for (auto [stage, source] : {std::pair{GL_VERTEX_SHADER, vertex.c_str()}, {GL_FRAGMENT_SHADER, fragment.c_str()}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

struct Frustum {
    [[nodiscard]] bool misses(const glm::vec4& center, float radius) const {
        return std::ranges::any_of(planes, [&](glm::vec4 plane) { return glm::dot(plane, center) < -radius; });
    }

    std::array<glm::vec4, 6> planes;
};

/// Clears the picture, and sets the camera and the sun.
inline Frustum beginFrame(const Workload& work, int frame, GLuint program) {
    const Pose camera = work.cameraAt(frame);
    const glm::mat4 viewProjection =
        glm::perspective(glm::radians(work.fovDegrees), float(work.width) / float(work.height), work.nearPlane,
                         work.farPlane) *
        glm::inverse(camera.matrix());
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(uniform("viewProjection"), 1, GL_FALSE, &viewProjection[0][0]);
    glUniform3fv(uniform("eye"), 1, &camera.position.x);
    glUniform3f(uniform("toSun"), -work.sunDirection.x, -work.sunDirection.y, -work.sunDirection.z);

    const glm::mat4 rows = glm::transpose(viewProjection);
    Frustum frustum{};
    for (int p = 0; p < 6; ++p) {
        frustum.planes[p] = rows[3] + (p % 2 ? -1.f : 1.f) * rows[p / 2];
        frustum.planes[p] /= glm::length(glm::vec3(frustum.planes[p]));
    }
    return frustum;
}

inline float radiusOf(const Workload& work, const Object& object) {
    const glm::vec3 scale = object.pose.scale;
    return work.geometries[object.geometry].radius * std::max({scale.x, scale.y, scale.z});
}

/// A new vertex array, which is left bound.
inline GLuint upload(const Geometry& geometry) {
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

void drawOneByOne(const Workload& work);
void drawInstanced(const Workload& work);
