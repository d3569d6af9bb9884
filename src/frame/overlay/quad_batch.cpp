#include "frame/overlay/quad_batch.hpp"

#include "core/text.hpp"

#include <cstring>

namespace sheaf {
namespace {

VertexLayout screenQuadLayout() {
    constexpr ComponentType floats = ComponentType::Float32;
    constexpr std::size_t plane = offsetof(ScreenQuad, plane);
    return {sizeof(ScreenQuad),
            {{0, 4, floats, offsetof(ScreenQuad, box)},
             {1, 3, floats, plane + offsetof(QuadPlane, origin)},
             {2, 3, floats, plane + offsetof(QuadPlane, across)},
             {3, 3, floats, plane + offsetof(QuadPlane, up)},
             {4, 2, ComponentType::UInt16, offsetof(ScreenQuad, kind)},
             {5, 4, floats, offsetof(ScreenQuad, color)},
             {6, 4, floats, offsetof(ScreenQuad, first)},
             {7, 4, floats, offsetof(ScreenQuad, second)},
             {8, 4, floats, offsetof(ScreenQuad, hiding)}}};
}

/// Halves go the same way on both sides of 0, so that tiles agree.
float nearestPixel(float pixels) {
    return std::floor(pixels + 0.5f);
}

/// The nearest length that is a whole number of pixels, unless there are none to fit.
float fittedToPixels(float ems, float pixelsInAnEm) {
    return pixelsInAnEm > 0 ? nearestPixel(ems * pixelsInAnEm) / pixelsInAnEm : ems;
}

/// Small text is stretched a little, so that the tops of capitals and digits are as sharp as their feet.
float stretchOfText(const Font& font, float pixelsInAnEm) {
    const float height = font.metrics().capitalHeight * pixelsInAnEm;
    return height > 5 && height < 24 ? nearestPixel(height) / height : 1;
}

float heldCornerRadius(float radius, const glm::vec2& size) {
    return std::min({radius, size.x / 2, size.y / 2});
}

} // namespace

QuadBatch& QuadBatch::start(const PassContext& context) {
    auto& batch = context.deviceState<QuadBatch>();
    if (!batch.glyphs_) {
        batch.instances_ = context.renderer.createBuffer(
            {.size = sizeof(ScreenQuad), .usage = BufferUsage::Dynamic, .role = BufferRole::Vertices});
        batch.geometry_ = context.renderer.createGeometry({.instanceLayout = screenQuadLayout()});
        batch.glyphs_.emplace(context.renderer);
    }
    batch.glyphs_->makeRoom();
    batch.quads_.clear();
    batch.runs_.assign(1, {});
    batch.setLook(glm::vec4(1), {});
    return batch;
}

void QuadBatch::setLook(const glm::vec4& tint, const QuadHiding& hiding) {
    tint_ = tint;
    hiding_ = hiding;
}

glm::vec4 QuadBatch::stored(const glm::vec4& color) const {
    const glm::vec4 tinted = color * tint_;
    return glm::vec4(glm::vec3(tinted), 1) * std::clamp(tinted.a, 0.f, 1.f);
}

void QuadBatch::addText(const SetText& text, const QuadPlane& plane) {
    addLayers(text, plane, 0);
}

void QuadBatch::addText(const SetText& text, const glm::vec2& anchor, float size) {
    if (size == 0) return;
    addLayers(text, {{nearestPixel(anchor.x), nearestPixel(anchor.y), 0}, {size, 0, 0}, {0, size, 0}}, size);
}

void QuadBatch::addLayers(const SetText& text, const QuadPlane& plane, float pixelsInAnEm) {
    if (text.glyphs.empty()) return;
    const TextStyle& style = text.style;
    if (style.plate.color.a > 0) {
        glm::vec4 box(text.box.low - style.plate.padding, text.box.high + style.plate.padding);
        for (int side = 0; side < 4; ++side) box[side] = fittedToPixels(box[side], pixelsInAnEm);
        addShape(plane, box, {.color = style.plate.color, .cornerRadius = style.plate.cornerRadius});
    }
    // All halos come first, or each would cover some of the glyph before it.
    addGlyphs(text, plane, pixelsInAnEm, style.halo.color, style.boldness / 2 + style.halo.width);
    addGlyphs(text, plane, pixelsInAnEm, style.color, style.boldness / 2);
}

void QuadBatch::addGlyphs(const SetText& text, const QuadPlane& plane, float pixelsInAnEm, const glm::vec4& color,
                          float growth) {
    ScreenQuad quad{.plane = plane, .kind = ScreenQuad::Kind::Glyph, .color = stored(color), .hiding = hiding_};
    if (quad.color.a == 0) return;
    const std::shared_ptr<const Font>& font = text.style.chosenFont();
    GlyphTable::Glyphs& known = glyphs_->glyphsOf(font);
    quad.plane.up *= stretchOfText(*font, pixelsInAnEm);
    for (const auto& [id, origin] : text.glyphs) {
        const GlyphTable::Glyph& glyph = glyphs_->find(known, *font, id);
        if (glyph.first == glyph.end) continue;
        const float radius = glyph.penRadius + growth;
        quad.box = glyph.box + glm::vec4(-radius, -radius, radius, radius);
        quad.plane.origin = plane.at({origin.x, fittedToPixels(origin.y, pixelsInAnEm)});
        quad.first = {glyph.first, glyph.end, glyph.penRadius == 0, radius};
        quads_.push_back(quad);
    }
}

void QuadBatch::addShape(const QuadPlane& plane, const glm::vec4& box, const ShapeStyle& style) {
    const glm::vec2 size(box.z - box.x, box.w - box.y);
    if (size.x <= 0 || size.y <= 0) return;
    // The gradient runs from the first corner that it meets to the last.
    const float angle = glm::radians(style.gradientDegrees);
    const glm::vec2 direction(std::cos(angle), -std::sin(angle));
    const glm::vec2 rise = direction / glm::dot(glm::abs(direction), size);
    quads_.push_back({.box = box,
                      .plane = plane,
                      .kind = ScreenQuad::Kind::Shape,
                      .color = stored(style.color),
                      .first = {heldCornerRadius(style.cornerRadius, size), style.strokeWidth, rise},
                      .second = stored(style.endColor.value_or(style.color)),
                      .hiding = hiding_});
}

void QuadBatch::addLine(std::span<const glm::vec2> points, const LineStyle& style) {
    const float radius = style.width / 2;
    const std::size_t last = points.size() - 1;
    const bool isLoop = last >= 3 && points.front() == points.back();
    for (std::size_t i = 0; i < std::max<std::size_t>(last, 1); ++i) {
        const glm::vec2 from = points[i], to = points[std::min(i + 1, last)];
        const glm::vec2 before = i > 0 ? points[i - 1] : isLoop ? points[last - 1] : from;
        const glm::vec2 after = i + 1 < last ? points[i + 2] : isLoop ? points[1] : to;
        const float length = glm::distance(from, to);
        const glm::vec2 along = length > 0 ? (to - from) / length : glm::vec2(1, 0);
        quads_.push_back({.box = {-radius, -radius, length + radius, radius},
                          .plane = {{from, 0}, {along, 0}, {-along.y, along.x, 0}},
                          .kind = ScreenQuad::Kind::Line,
                          .color = stored(style.color),
                          .first = {from, to},
                          .second = {before, after},
                          .hiding = hiding_});
    }
}

void QuadBatch::addSprite(const QuadPlane& plane, const glm::vec2& size, const Image& image, const ImageLayer& layer,
                          const SpriteStyle& style) {
    if (size.x <= 0 || size.y <= 0) return;
    if (runs_.back().images && runs_.back().images != layer.array) runs_.push_back({quads_.size()});
    runs_.back().images = layer.array;

    const glm::vec2 whole(image.width(), image.height());
    const PixelArea source = style.source.value_or(PixelArea{{0, 0}, whole});
    glm::vec2 bottomLeft = (source.corner + glm::vec2(0, source.size.y)) / whole;
    glm::vec2 topRight = (source.corner + glm::vec2(source.size.x, 0)) / whole;
    if (style.isMirrored) std::swap(bottomLeft.x, topRight.x);
    if (!layer.isTopRowFirst) {
        bottomLeft.y = 1 - bottomLeft.y;
        topRight.y = 1 - topRight.y;
    }

    std::uint16_t flags = 0;
    if (style.isSmooth) flags |= ScreenQuad::isSmooth;
    if (layer.isPremultiplied) flags |= ScreenQuad::isPremultiplied;
    // Compressed blocks lack these channels on the device too.
    if (image.format().channels % 2 == 1) flags |= ScreenQuad::isOpaque;
    if (image.format().channels == 1) flags |= ScreenQuad::isGrey;
    quads_.push_back({.box = {-size / 2.f, size / 2.f},
                      .plane = plane,
                      .kind = ScreenQuad::Kind::Sprite,
                      .flags = flags,
                      .color = stored(style.tint),
                      .first = {bottomLeft, topRight},
                      .second = {heldCornerRadius(style.cornerRadius, size), layer.layer, 0, 0},
                      .hiding = hiding_});
}

ProgramId QuadBatch::programFor(IRenderer& renderer, std::string_view defines) {
    if (const auto known = programs_.find(defines); known != programs_.end()) return known->second;
    const Shader vertex({"quads", concat(defines, "#include \"sheaf/overlay/quad.vert\"\n")});
    const Shader fragment({"quads", concat(defines, "#include \"sheaf/overlay/quad.frag\"\n")});
    return programs_.emplace(defines, renderer.createProgram({&vertex, &fragment})).first->second;
}

void QuadBatch::draw(PassContext& context, std::string_view defines) {
    IRenderer& renderer = context.renderer;
    // Also with nothing in view, so that warming up compiles it.
    const ProgramId program = programFor(renderer, defines);
    if (quads_.empty()) return;
    const std::span<const std::byte> bytes = std::as_bytes(std::span(quads_));
    std::memcpy(renderer.mapBuffer(instances_, bytes.size()).data(), bytes.data(), bytes.size());
    renderer.unmapBuffer(instances_);

    const PassTexture color = context.output(FrameTexture::color);
    uniforms_.assign({{"spriteImages"}, {"glyphTable", glyphs_->upload()}, {"targetSize", color.shape.size}});
    const std::span<const Uniform> ofPass = context.scenePass(DrawPass::Kind::Shape).uniforms;
    uniforms_.insert(uniforms_.end(), ofPass.begin(), ofPass.end());
    constexpr Sampler unfiltered{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::Nearest};

    context.begin({.colors = {color}});
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const std::size_t first = runs_[run].first, end = run + 1 < runs_.size() ? runs_[run + 1].first : quads_.size();
        const DrawRange range{.count = 4,
                              .instanceCount = static_cast<std::uint32_t>(end - first),
                              .firstInstance = static_cast<std::uint32_t>(first)};
        uniforms_[0].value = SampledTexture{runs_[run].images, renderer.sampler({unfiltered})};
        renderer.draw({.program = program,
                       .geometry = geometry_,
                       .ranges = {&range, 1},
                       .uniforms = uniforms_,
                       .topology = Topology::TriangleStrip,
                       .state = {.cull = CullMode::None,
                                 .depthTest = DepthTest::Always,
                                 .writeDepth = false,
                                 .blend = BlendMode::PremultipliedAlpha},
                       .instances = instances_});
    }
}

} // namespace sheaf
