#pragma once

#include "loaders/json/json_value.hpp"

#include <mutex>

namespace sheaf {

/// An effect that a material file spells out with "Vert" and "Frag", and that is saved the same way.
class InlineEffect final : public Effect {
public:
    using Effect::Effect;
};

/// "VertexShader" and "FragmentShader". As a pair they stand for the unlit effect.
[[nodiscard]] const PlainProgram& builtinProgram();

/// The name of a map that a file knows only by its slot.
[[nodiscard]] std::string slotName(std::size_t slot);

/// Makes the effects of material files that name shaders. Files that agree share one, so that it is compiled once.
class InlineEffects {
public:
    /// Safe from several threads.
    [[nodiscard]] std::shared_ptr<const Effect> read(const JsonValue& file, LoadContext& context);

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<const Effect>> made_;
};

} // namespace sheaf
