#include "batch/instances/xray_materials.hpp"

#include <algorithm>

namespace sheaf {

class XrayMaterials::Shell final : private IChangeListener {
public:
    Shell(std::shared_ptr<Shells> cache, const std::shared_ptr<const Material>& source)
        : cache_(std::move(cache)), source_(source ? source : std::make_shared<Material>()) {
        follow();
        source_->addListener(*this);
    }
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell() { source_->removeListener(*this); }

    [[nodiscard]] Material& material() { return copy_; }

private:
    void resourceChanged(const IResource& /*resource*/) override { follow(); }

    void follow() {
        copy_.assign(*source_);
        // A plain program knows nothing of instances, so it could not turn faint.
        if (source_->effect()->description().program) copy_.setEffect(Effect::pbr());
        // Glass would hide and bend what is inside it.
        const std::vector<EffectParameter>& parameters = copy_.effect()->description().parameters;
        const auto transmission = std::ranges::find(parameters, "TRANSMISSION", &EffectParameter::feature);
        if (transmission != parameters.end()) copy_.set(transmission->name, transmission->defaultValue);
        copy_.setDoubleSided(source_->doubleSided()).setAlphaMode(AlphaMode::Blend);
    }

    /// A cache must outlive its values.
    std::shared_ptr<Shells> cache_;
    std::shared_ptr<const Material> source_;
    Material copy_;
};

std::shared_ptr<Material> XrayMaterials::shellOf(const std::shared_ptr<const Material>& source) {
    if (!shells_) shells_ = std::make_shared<Shells>();
    const std::shared_ptr<Shell> shell = shells_->acquire(source.get(), shells_, source);
    return {shell, &shell->material()};
}

} // namespace sheaf
