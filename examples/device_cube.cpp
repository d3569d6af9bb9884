// A textured mesh through IRenderer alone: device_cube CUBE.mesh CUBE.mat OUT.png
#include <sheaf/sheaf.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>

namespace {

constexpr const char* vertexText = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
uniform mat4 transform;
out vec2 vUv;
void main() {
    vUv = uv;
    gl_Position = transform * vec4(position, 1.0);
})";

constexpr const char* fragmentText = R"(
uniform sampler2D image;
in vec2 vUv;
out vec4 color;
void main() { color = texture(image, vUv); })";

sheaf::Image draw(sheaf::IRenderer& device, const sheaf::MeshData& mesh, const sheaf::Texture& map) {
    const auto positions = device.createBuffer({std::as_bytes(std::span(mesh.positions))});
    const auto uvs = device.createBuffer({std::as_bytes(std::span(mesh.uvs[0]))});
    const auto indices =
        device.createBuffer({.data = std::as_bytes(std::span(mesh.indices)), .role = sheaf::BufferRole::Indices});
    const auto geometry =
        device.createGeometry({.streams = {{positions, {sizeof(glm::vec3), {{.location = 0, .components = 3}}}},
                                           {uvs, {sizeof(glm::vec2), {{.location = 1, .components = 2}}}}},
                               .indices = indices});
    const auto texture = sheaf::createTexture(device, *map.image);
    const sheaf::Shader vertex({"cube.vert", vertexText}), fragment({"cube.frag", fragmentText});
    const auto program = device.createProgram({&vertex, &fragment});

    const auto color = device.createTexture({512, 512});
    const auto depth = device.createTexture({512, 512, sheaf::TextureFormat::Depth32Float});
    const auto target = device.createTarget({{{color}}, {depth}});

    const glm::mat4 transform = glm::perspective(glm::radians(40.f), 1.f, 0.1f, 10.f) *
                                glm::lookAt(glm::vec3(1.6f, 1.3f, 2), glm::vec3(0), glm::vec3(0, 1, 0));
    const sheaf::Uniform uniforms[] = {{"transform", transform},
                                       {"image", sheaf::SampledTexture{texture, device.sampler({map.sampler})}}};
    const sheaf::DrawRange ranges[] = {{.count = static_cast<std::uint32_t>(mesh.indices.size())}};

    device.beginPass({.target = target, .clearColor = glm::vec4(0.05f, 0.05f, 0.07f, 1), .clearDepth = 1});
    device.draw({program, geometry, ranges, uniforms});
    return device.readPixels(target);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 4) throw std::invalid_argument("usage: device_cube CUBE.mesh CUBE.mat OUT.png");

    sheaf::ResourceManager resources;
    sheaf::addBuiltinLoaders(resources);
    const auto mesh = resources.load<sheaf::Mesh>(argv[1]);
    const auto material = resources.load<sheaf::Material>(argv[2]);
    if (material->textures().empty() || !material->textures()[0].image)
        throw std::invalid_argument("the material needs a texture in slot 0");

    resources.save(draw(*sheaf::createHeadlessRenderer(), mesh->data(), material->textures()[0]), argv[3]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
