#include "frame/passes/data_drawer.hpp"

namespace sheaf {

void DataDrawer::draw(PassContext& context, const Frustum& part, Attachments attachments) {
    Viewpoint viewpoint = part.viewpoint(context.frame.view, context.settings);
    viewpoint.forData = true;
    context.manager.cull(viewpoint, list_);
    Frustum camera = Frustum::of(context.frame.view, context.settings);
    camera.fitDepth(list_.summary().bounds.min.z, list_.summary().farthest);
    slices_.cull(context.manager, camera, viewpoint, list_);

    attachments.depth = context.scratch({TextureFormat::Depth32Float, attachments.colors[0].shape.size});
    attachments.clearColor = glm::vec4(0);
    attachments.clearDepth = 0;
    attachments.storeDepth = Contents::Discard;
    context.begin(attachments);

    DrawPass pass = context.scenePass(DrawPass::Kind::Data);
    pass.projection = camera.projection(context.renderer.capabilities().zeroToOneDepth);
    // Shadow catchers never count.
    for (const auto& [first, last] : {std::pair(Queue::Opaque, Queue::Masked), {Queue::Transmissive, Queue::Blended}}) {
        pass.firstQueue = first;
        pass.lastQueue = last;
        slices_.draw(context.manager, pass);
    }
}

} // namespace sheaf
