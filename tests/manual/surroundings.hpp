#pragma once

// What the manual's examples take for granted.
#include <sheaf/cad/cad_loaders.hpp>
#include <sheaf/sheaf.hpp>

#include <iostream>

extern sheaf::Engine engine;
extern sheaf::ResourceManager resources;
extern sheaf::Scene scene, hud;
extern sheaf::Camera camera, rearCamera;
extern std::shared_ptr<sheaf::Image> mirror;
extern sheaf::RenderSettings settings;
extern sheaf::NodeId car;
extern sheaf::Transform where, elsewhere;
extern std::shared_ptr<sheaf::Mesh> mesh;
extern std::shared_ptr<sheaf::Material> material, grass;
extern std::vector<sheaf::PlacedLight> lights;
extern glm::dmat4 worldToCamera;
extern int x, y, width, height;
extern float scale;
extern double secondsSinceLastFrame;

void (*glfwGetProcAddress(const char* name))();
void* getProcAddress(const char* name);
void showBar(float share);
sheaf::MeshData parseHeights(std::string_view text);
