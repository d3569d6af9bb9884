#include "batch/software/software_paths.hpp"

#include "batch/software/cpu_mipmaps.hpp"
#include "batch/software/flush_plan.hpp"
#include "batch/software/sifted_drawer.hpp"
#include "core/at_end.hpp"
#include "core/text.hpp"
#include "gpu/raw_srgb.hpp"

#include <cstdlib>

namespace sheaf {
namespace {

class SoftwarePaths final : public DriverPaths {
public:
    explicit SoftwarePaths(IRenderer& renderer) : DriverPaths(renderer), rawSrgb_(dynamic_cast<IRawSrgb*>(&renderer)) {}

    /// Anisotropic filtering is very slow.
    [[nodiscard]] int anisotropy() const override { return 1; }
    /// BC7 is decoded anew for each texel that is read, and ETC2 and ASTC only once.
    [[nodiscard]] TextureChoices textureChoices() const override {
        return {.makeMipmaps = makeMipmapsOnCpu, .transcodesToBc7 = false};
    }
    /// Pixels cost far more than ranges, and the sieve hides more when each instance is in its place.
    [[nodiscard]] DrawOrder::Slicing slicing() const override {
        return renderer_.capabilities().multiDraw ? DrawOrder::Slicing::Fine : DrawOrder::Slicing::None;
    }

    /// Both sides of a branch are run, so whether to tone-map is settled when the program is compiled.
    [[nodiscard]] DriverGlsl glslFor(const DrawPass& pass) const override {
        if (pass.kind != DrawPass::Kind::Color) return {};
        DriverGlsl glsl{"#include \"sheaf/software/reads.glsl\"\n", "#define SHEAF_STORES_LIGHT false\n"};
        if (pass.storesLight) glsl.output = "#define SHEAF_STORES_LIGHT true\n";
        if (shadersEncode(pass)) glsl.output = "#include \"sheaf/software/srgb_output.glsl\"\n";
        return glsl;
    }

    /// A shader's rays wait for each other, and read the hierarchy one number at a time.
    [[nodiscard]] bool tracesNatively() const override { return true; }

    void beginList(const ListInPass& list) override {
        std::uint64_t indices = 0;
        for (const DrawOrder::Draw& draw : list.order.draws())
            if (draw.batch->isIn(list.pass)) indices += countIndices(list.order.rangesOf(draw));
        flushes_ = {indices, list.order.items().size()};
        encodes_ = shadersEncode(list.pass);
        sifted_.begin(list);
    }
    [[nodiscard]] bool mayJoin(const Batch& batch) const override { return !sifted_.takes(batch); }
    void draw(const DrawCall& call, const Batch& batch) override {
        // Blending needs the device to decode and encode.
        const bool storesRaw = encodes_ && !batch.technique->traits().blends;
        if (storesRaw) rawSrgb_->storeRawSrgb(true);
        const AtEnd end([&] {
            if (storesRaw) rawSrgb_->storeRawSrgb(false);
        });
        if (sifted_.takes(batch))
            sifted_.draw(call, batch, flushes_);
        else
            drawWithFlushes(call);
    }
    void endList() override { sifted_.end(); }

private:
    /// The driver encodes sRGB slowly, and again for each sample.
    [[nodiscard]] bool shadersEncode(const DrawPass& pass) const {
        const bool isOrdinaryPicture = pass.kind == DrawPass::Kind::Color && !pass.storesLight && !pass.fragment &&
                                       !pass.blend && pass.colorFormat == TextureFormat::Srgb8Alpha8;
        return isOrdinaryPicture && rawSrgb_ && rawSrgb_->canStoreRawSrgb();
    }

    void drawWithFlushes(DrawCall call) {
        const std::span<const DrawRange> all = call.ranges;
        std::size_t first = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const bool isFlushDue = flushes_.advance(countIndices(all.subspan(i, 1)));
            if (!isFlushDue && i + 1 < all.size()) continue;
            call.ranges = all.subspan(first, i + 1 - first);
            first = i + 1;
            renderer_.draw(call);
            if (isFlushDue) renderer_.flush();
        }
    }

    IRawSrgb* rawSrgb_;
    bool encodes_ = false;
    FlushPlan flushes_;
    SiftedDrawer sifted_{renderer_};
};

std::optional<bool> wantedByEnvironment() {
    const char* variable = std::getenv("SHEAF_SOFTWARE_PATHS");
    const std::string_view value = variable ? variable : "";
    if (value.empty()) return std::nullopt;
    if (value != "0" && value != "1")
        fail(ErrorCode::InvalidArgument, "SHEAF_SOFTWARE_PATHS is \"", value, "\"; it must be 0 or 1");
    return value == "1";
}

} // namespace

std::unique_ptr<DriverPaths> chooseDriverPaths(IRenderer& renderer, std::optional<bool> wanted) {
    if (!wanted) wanted = wantedByEnvironment();
    if (wanted.value_or(renderer.capabilities().software)) return std::make_unique<SoftwarePaths>(renderer);
    return std::make_unique<DriverPaths>(renderer);
}

} // namespace sheaf
