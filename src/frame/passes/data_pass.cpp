#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/data_drawer.hpp"

namespace sheaf {

/// Draws the data outputs, which are never supersampled.
class DataPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "data"; }

    void declare(PassPlan& plan) const override {
        const TextureShape shape{TextureFormat::Rgba32UInt, {plan.settings.width, plan.settings.height}};
        for (const TextureName output : {BuiltinTexture::identities, BuiltinTexture::normals, BuiltinTexture::motion})
            plan.creates(output, shape);
    }

    void run(PassContext& context) override {
        // An output that is needed brings those before it, since a target can have no gaps.
        const bool needsMotion = context.isNeeded(BuiltinTexture::motion);
        Attachments attachments{.colors = {context.output(BuiltinTexture::identities)}};
        if (needsMotion || context.isNeeded(BuiltinTexture::normals))
            attachments.colors[1] = context.output(BuiltinTexture::normals);
        if (needsMotion) {
            attachments.colors[2] = context.output(BuiltinTexture::motion);
            context.trackMotion();
        }
        context.viewState<DataDrawer>().draw(context, Frustum::of(context.frame.view, context.settings), attachments);
    }
};

template std::shared_ptr<IPass> makePass<DataPass>();

} // namespace sheaf
