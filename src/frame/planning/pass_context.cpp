#include "core/text.hpp"
#include "frame/planning/pass_runner.hpp"

namespace sheaf {
namespace {

Attachments holdingOnly(const PassTexture& texture) {
    return traitsOf(texture.shape.format).isDepth() ? Attachments{.depth = texture} : Attachments{.colors = {texture}};
}

/// Moves a picture by `shift`, of which 2 is its whole width or height.
glm::dmat4 shifted(glm::dmat4 projection, const glm::dvec2& shift) {
    for (int column = 0; column < 4; ++column) projection[column] += glm::dvec4(shift * projection[column].w, 0, 0);
    return projection;
}

} // namespace

PassTexture PassContext::input(TextureName name) const {
    for (const auto& [known, texture] : runner_.inputs_)
        if (known == name) return texture;
    fail(ErrorCode::InvalidArgument, "pass \"", runner_.step().pass->name(), "\" has not declared that it reads \"",
         name.text, '"');
}

bool PassContext::hasInput(TextureName name) const {
    return std::ranges::any_of(runner_.inputs_, [&](const auto& input) { return input.first == name; });
}

PassTexture PassContext::output(TextureName name) const {
    return runner_.textureOf(runner_.outputOfStep(name));
}

bool PassContext::isNeeded(TextureName name) const {
    return runner_.outputOfStep(name).lastStep > runner_.stepIndex_;
}

std::optional<PassTexture> PassContext::previous(TextureName name) const {
    const TextureShape& shape = runner_.outputOfStep(name).shape;
    for (const ViewStorage::Kept& kept : runner_.job_->storage.history)
        if (kept.name == name.text && kept.texture.shape == shape) return kept.texture;
    return std::nullopt;
}

PassTexture PassContext::scratch(const TextureShape& shape) const {
    const PassTexture texture = runner_.pool_.take(runner_.withRealSize(shape), false);
    runner_.scratch_.push_back(texture.texture);
    return texture;
}

TargetId PassContext::targetOf(const PassTexture& texture) const {
    return runner_.job_->storage.textures.targetFor(renderer, holdingOnly(texture));
}

void PassContext::begin(const Attachments& attachments) {
    renderer.beginPass({.target = runner_.job_->storage.textures.targetFor(renderer, attachments),
                        .viewport = attachments.viewport,
                        .clearColor = attachments.clearColor,
                        .clearDepth = attachments.clearDepth,
                        .zeroToOneDepth = renderer.capabilities().zeroToOneDepth,
                        .clearStencil = attachments.clearStencil,
                        .loadColor = attachments.loadColor,
                        .storeDepth = attachments.storeDepth});
    drawnShape_ = (attachments.colors[0].texture ? attachments.colors[0] : attachments.depth).shape;
    if (attachments.viewport.width > 0) drawnShape_.size = {attachments.viewport.width, attachments.viewport.height};
}

void PassContext::copy(const PassTexture& from, const PassTexture& to) {
    const TargetId source = targetOf(from);
    renderer.copy(source, targetOf(to), traitsOf(from.shape.format).isDepth() ? Aspect::Depth : Aspect::Color);
}

void PassContext::setUniform(const Uniform& uniform) {
    runner_.stepUniforms_.insert(runner_.stepUniforms_.begin(), uniform);
}

DrawPass PassContext::scenePass(DrawPass::Kind kind) const {
    const bool isColor = kind == DrawPass::Kind::Color, isCut = !settings.sectionPlanes.empty();
    const bool zeroToOne = renderer.capabilities().zeroToOneDepth;
    const glm::dvec2 shift = kind == DrawPass::Kind::Data ? glm::dvec2(0) : 2.0 * glm::dvec2(jitter) / glm::dvec2(size);
    DrawPass pass{.kind = kind,
                  .defines = (isColor ? runner_.colorDefines_ : runner_.shapeDefines_).text(),
                  .view = camera.viewMatrix(),
                  .projection = shifted(camera.projection(zeroToOne), shift),
                  .wireframe = isColor && settings.wireframe,
                  .size = drawnShape_.size,
                  .samples = drawnShape_.samples,
                  .colorFormat = drawnShape_.format,
                  .cullsHidden = settings.occlusionCulling && !isCut,
                  .pixelScale =
                      settings.pixelRatio * static_cast<float>(drawnShape_.size.x) / static_cast<float>(settings.width),
                  .exposure = settings.exposure,
                  .storesLight = storesLight,
                  .uniforms = runner_.stepUniforms_};
    if (isColor && runner_.step().drawsLit) pass.lightDefines = runner_.lightDefines_.text();
    if (kind != DrawPass::Kind::Prepass && kind != DrawPass::Kind::Data) return pass;

    const ViewMotion& motion = runner_.job_->motion;
    pass.motion = &motion.instances;
    if (const std::optional<View>& before = frame.previousView ? frame.previousView : motion.camera) {
        Frustum frustum = Frustum::of(*before, settings);
        // Motion across the picture does not depend on the clip planes.
        frustum.fitDepth(1, 2);
        pass.previousViewProjection = shifted(frustum.projection(zeroToOne), shift) * frustum.viewMatrix();
    }
    return pass;
}

void PassContext::endJitter() {
    runner_.hasJitter_ = false;
}

void PassContext::trackMotion() {
    runner_.job_->motion.isInUse = true;
}

void PassContext::drawScene(const DrawPass& pass) {
    runner_.job_->storage.slices.draw(manager, pass);
}

void PassContext::drawScreen(const ScreenShader& shader, std::span<const Uniform> uniforms, const RenderState& state) {
    std::vector<Uniform>& all = runner_.drawUniforms_;
    all.assign({{"farDepth", renderer.capabilities().zeroToOneDepth ? 0 : -1}});
    all.insert(all.end(), uniforms.begin(), uniforms.end());
    all.insert(all.end(), runner_.stepUniforms_.begin(), runner_.stepUniforms_.end());
    runner_.screen_.draw(shader, all, state);
}

void PassContext::fill(const PassTexture& texture, const ScreenShader& shader, std::initializer_list<Uniform> uniforms,
                       BlendMode blend) {
    begin({.colors = {texture}, .loadColor = blend == BlendMode::Replace ? Contents::Discard : Contents::Keep});
    drawScreen(shader, uniforms, {.depthTest = DepthTest::Always, .writeDepth = false, .blend = blend});
}

void PassContext::feedShading(const Uniform& uniform) {
    runner_.feed(uniform);
}

void PassContext::defineForShading(std::string_view macro, std::size_t value) {
    runner_.lightDefines_.add(macro, value);
}

void PassContext::defineForSurfaces(std::string_view macro, std::size_t value) {
    runner_.colorDefines_.add(macro, value);
}

std::shared_ptr<void>& PassContext::viewSlot(std::type_index type) const {
    return runner_.job_->storage.passStates.slot(runner_.step().pass, type);
}

std::shared_ptr<void>& PassContext::deviceSlot(std::type_index type) const {
    return runner_.deviceStates_[type];
}

} // namespace sheaf
