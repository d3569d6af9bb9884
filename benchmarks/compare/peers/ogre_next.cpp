// Ogre-Next as its manual recommends: v2 Items, static nodes where nothing moves, HLMS PBS.
#include <Compositor/OgreCompositorManager2.h>
#include <Ogre.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreHlmsUnlit.h>
#include <OgreImage2.h>
#include <OgreItem.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreSubMesh2.h>
#include <OgreTextureBox.h>
#include <OgreTextureGpuManager.h>
#include <OgreWindow.h>
#include <Vao/OgreVaoManager.h>

#include "workload.hpp"

using namespace Ogre;

static Vector3 toOgre(glm::vec3 v) {
    return {v.x, v.y, v.z};
}
static Quaternion toOgre(glm::quat q) {
    return {q.w, q.x, q.y, q.z};
}

template <class Shaders>
static Shaders* registerShaders(Root& root) {
    const auto open = [](const String& folder) {
        return ArchiveManager::getSingleton().load(OGRE_MEDIA "/" + folder, "FileSystem", true);
    };
    String data;
    StringVector folders;
    Shaders::getDefaultPaths(data, folders);
    ArchiveVec libraries;
    for (const auto& folder : folders) libraries.push_back(open(folder));
    auto* shaders = OGRE_NEW Shaders(open(data), &libraries);
    shaders->setDebugOutputPath(false, false);
    root.getHlmsManager()->registerHlms(shaders);
    return shaders;
}

static MeshPtr upload(const ::Geometry& geometry, const String& name, VaoManager& vaos) {
    std::vector<glm::vec3> vertices;
    for (size_t i = 0; i < geometry.positions.size(); ++i)
        vertices.insert(vertices.end(), {geometry.positions[i], geometry.normals[i]});
    std::vector<uint16> indices(geometry.indices.begin(), geometry.indices.end());
    const VertexElement2Vec layout{{VET_FLOAT3, VES_POSITION}, {VET_FLOAT3, VES_NORMAL}};
    auto* vao = vaos.createVertexArrayObject(
        {vaos.createVertexBuffer(layout, geometry.positions.size(), BT_IMMUTABLE, vertices.data(), false)},
        vaos.createIndexBuffer(IndexBufferPacked::IT_16BIT, indices.size(), BT_IMMUTABLE, indices.data(), false),
        OT_TRIANGLE_LIST);
    MeshPtr mesh = MeshManager::getSingleton().createManual(name, "General");
    SubMesh* part = mesh->createSubMesh();
    part->mVao[VpNormal].push_back(vao);
    part->mVao[VpShadow].push_back(vao);
    mesh->_setBounds(Aabb(Vector3::ZERO, Vector3(geometry.radius)), false);
    mesh->_setBoundingSphereRadius(geometry.radius);
    return mesh;
}

int main(int argc, char** argv) {
    const Workload work(argc, argv);
    (new LogManager)->createLog("ogre", true, false, true);
    Root& root = *new Root("", "", "");
    root.loadPlugin(OGRE_PLUGINS "/RenderSystem_GL3Plus.so", false, nullptr);
    RenderSystem* system = root.getAvailableRenderers().front();
    root.setRenderSystem(system);
    root.initialise(false);
    root.createRenderWindow("bench", 16, 16, false);
    registerShaders<HlmsUnlit>(root);
    auto* pbs = registerShaders<HlmsPbs>(root);

    const int workers = work.objects.size() > 50000 ? 2 : 0; // Measured: threads pay only on the largest scenes.
    SceneManager* scene = root.createSceneManager(ST_GENERIC, workers);
    Camera* camera = scene->createCamera("camera");
    camera->setFOVy(Degree(work.fovDegrees));
    camera->setNearClipDistance(work.nearPlane);
    camera->setFarClipDistance(work.farPlane);
    camera->setAspectRatio(float(work.width) / work.height);
    Light* sun = scene->createLight();
    scene->getRootSceneNode()->createChildSceneNode()->attachObject(sun);
    sun->setType(Light::LT_DIRECTIONAL);
    sun->setDirection(toOgre(work.sunDirection));
    sun->setPowerScale(3);

    TextureGpu* target = system->getTextureGpuManager()->createTexture(
        "target", GpuPageOutStrategy::Discard, TextureFlags::RenderToTexture, TextureTypes::Type2D);
    target->setResolution(work.width, work.height);
    target->setPixelFormat(PFG_RGBA8_UNORM_SRGB);
    target->scheduleTransitionTo(GpuResidency::Resident);
    root.getCompositorManager2()->createBasicWorkspaceDef("main", ColourValue::Black);
    root.getCompositorManager2()->addWorkspace(scene, target, camera, "main", true);

    std::vector<HlmsPbsDatablock*> materials;
    for (const Surface& surface : work.surfaces) {
        const String name = "material" + std::to_string(materials.size());
        materials.push_back(static_cast<HlmsPbsDatablock*>(pbs->createDatablock(name, name, {}, {}, {})));
        materials.back()->setWorkflow(HlmsPbsDatablock::MetallicWorkflow);
        materials.back()->setMetalness(0);
        materials.back()->setDiffuse(toOgre(surface.color));
        materials.back()->setRoughness(surface.roughness);
    }
    std::vector<MeshPtr> meshes;
    for (const auto& geometry : work.geometries)
        meshes.push_back(upload(geometry, "mesh" + std::to_string(meshes.size()), *system->getVaoManager()));
    std::vector<SceneNode*> nodes;
    for (const Object& object : work.objects) {
        const auto kind = object.moves ? SCENE_DYNAMIC : SCENE_STATIC;
        Item* item = scene->createItem(meshes[object.geometry], kind);
        item->setDatablock(materials[object.surface]);
        SceneNode* node = scene->getRootSceneNode(kind)->createChildSceneNode(kind, toOgre(object.pose.position),
                                                                              toOgre(object.pose.rotation));
        node->setScale(toOgre(object.pose.scale));
        node->attachObject(item);
        nodes.push_back(node);
    }

    work.run("ogre-next", [&](int frame) {
        for (int i : work.moving) nodes[i]->setPosition(toOgre(work.poseAt(i, frame).position));
        camera->setPosition(toOgre(work.cameraAt(frame).position));
        camera->setOrientation(toOgre(work.cameraAt(frame).rotation));
        root.renderOneFrame();
        glFinish();
    });
    if (!work.imagePath.empty()) {
        Image2 image;
        image.convertFromTexture(target, 0, 0);
        work.saveImage(static_cast<unsigned char*>(image.getData(0).data), false);
    }
    std::_Exit(0);
}
