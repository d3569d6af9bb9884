#pragma once

#include "scene/animated_properties.hpp"

#include <map>
#include <memory>
#include <unordered_map>

namespace sheaf {

/// What one copy of a model draws in place of a material that its animations drive. In all else it follows the
/// original.
class MaterialCopy final : public IChangeListener {
public:
    explicit MaterialCopy(std::shared_ptr<const Material> original)
        : original_(std::move(original)), material_(std::make_shared<Material>(*original_)) {
        original_->addListener(*this);
    }
    MaterialCopy(const MaterialCopy&) = delete;
    MaterialCopy& operator=(const MaterialCopy&) = delete;
    ~MaterialCopy() { original_->removeListener(*this); }

    [[nodiscard]] const std::shared_ptr<Material>& material() const { return material_; }

    /// `channel` must outlive this. Numbers that are set already cost no frame anything.
    void drive(const MaterialChannel& channel, const PropertyNumbers& numbers) {
        const auto [entry, isNew] = driven_.try_emplace(&channel);
        if (!isNew && entry->second == numbers) return;
        entry->second = numbers;
        setProperty(*material_, channel, numbers);
    }

    void resourceChanged(const IResource& /*original*/) override {
        material_->assign(*original_);
        for (const auto& [channel, numbers] : driven_) setProperty(*material_, *channel, numbers);
    }

private:
    std::shared_ptr<const Material> original_;
    std::shared_ptr<Material> material_;
    std::map<const MaterialChannel*, PropertyNumbers> driven_;
};

/// By their originals.
using MaterialCopies = std::unordered_map<const Material*, MaterialCopy>;

} // namespace sheaf
