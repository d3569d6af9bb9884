// OpenSceneGraph with shared geometry and state, a grid of groups for culling, and fixed-function lighting.
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

#include "workload.hpp"

static osg::Matrixf toOsg(const glm::mat4& m) {
    return osg::Matrixf(&m[0][0]);
}

static osg::Vec3Array* toOsg(const std::vector<glm::vec3>& values) {
    return new osg::Vec3Array(values.size(), reinterpret_cast<const osg::Vec3*>(values.data()));
}

int main(int argc, char** argv) {
    const Workload work(argc, argv);
    std::vector<osg::ref_ptr<osg::Geometry>> meshes;
    for (const auto& geometry : work.geometries) {
        auto& mesh = meshes.emplace_back(new osg::Geometry);
        mesh->setVertexArray(toOsg(geometry.positions));
        mesh->setNormalArray(toOsg(geometry.normals), osg::Array::BIND_PER_VERTEX);
        mesh->addPrimitiveSet(
            new osg::DrawElementsUShort(GL_TRIANGLES, geometry.indices.begin(), geometry.indices.end()));
        mesh->setUseDisplayList(false);
        mesh->setUseVertexBufferObjects(true);
    }
    std::vector<osg::ref_ptr<osg::StateSet>> states;
    for (const Surface& surface : work.surfaces) {
        auto* material = new osg::Material;
        material->setDiffuse(osg::Material::FRONT, {surface.color.r, surface.color.g, surface.color.b, 1});
        states.emplace_back(new osg::StateSet)->setAttribute(material);
    }
    osg::ref_ptr<osg::Group> root = new osg::Group;
    root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    root->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    std::map<std::pair<int, int>, osg::Group*> cells;
    std::vector<osg::MatrixTransform*> nodes;
    for (const Object& object : work.objects) {
        auto*& cell = cells[{std::floor(object.pose.position.x / 32), std::floor(object.pose.position.z / 32)}];
        if (!cell) root->addChild(cell = new osg::Group);
        auto* node = nodes.emplace_back(new osg::MatrixTransform(toOsg(object.pose.matrix())));
        node->addChild(meshes[object.geometry]);
        node->setStateSet(states[object.surface]);
        cell->addChild(node);
    }

    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setReleaseContextAtEndOfFrameHint(false);
    viewer.setUpViewInWindow(0, 0, work.width, work.height);
    viewer.setSceneData(root);
    viewer.setLightingMode(osg::View::SKY_LIGHT);
    viewer.getLight()->setPosition({-work.sunDirection.x, -work.sunDirection.y, -work.sunDirection.z, 0});
    osg::Camera* camera = viewer.getCamera();
    camera->setClearColor({0, 0, 0, 1});
    camera->setProjectionMatrixAsPerspective(work.fovDegrees, float(work.width) / work.height, work.nearPlane,
                                             work.farPlane);
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    struct FinishWithoutPresenting : osg::GraphicsContext::SwapCallback {
        void swapBuffersImplementation(osg::GraphicsContext*) override { glFinish(); }
    };
    camera->getGraphicsContext()->setSwapCallback(new FinishWithoutPresenting);
    viewer.realize();

    work.run("osg", [&](int frame) {
        for (int i : work.moving) nodes[i]->setMatrix(toOsg(work.poseAt(i, frame).matrix()));
        camera->setViewMatrix(toOsg(glm::inverse(work.cameraAt(frame).matrix())));
        viewer.frame();
    });
    if (!work.imagePath.empty()) {
        std::vector<unsigned char> pixels(4 * work.width * work.height);
        glReadPixels(0, 0, work.width, work.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        work.saveImage(pixels.data(), true);
    }
    std::_Exit(0);
}
