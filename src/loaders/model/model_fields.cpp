#include "loaders/model/model_fields.hpp"

#include <limits>

namespace sheaf {

void putTransform(Json& object, const Transform& transform) {
    const Transform usual;
    const auto& [basis, translation] = transform;
    if (basis != usual.basis) object["Basis"] = floatsJson({&basis[0].x, 9});
    if (translation != usual.translation) object["Translation"] = {translation.x, translation.y, translation.z};
}

Transform readTransform(const JsonValue& object) {
    Transform transform;
    if (const JsonValue basis = object["Basis"]) basis.reals({&transform.basis[0].x, 9});
    transform.translation = object["Translation"].vector(transform.translation);
    return transform;
}

std::vector<float> readFloats(const JsonValue& list) {
    std::vector<float> numbers;
    for (const JsonValue& item : list.items()) numbers.push_back(item.real());
    return numbers;
}

std::uint32_t readCount(const JsonValue& field) {
    return static_cast<std::uint32_t>(field.integer(0, std::numeric_limits<std::uint32_t>::max()));
}

ModelIndex readIndex(const JsonValue& field) {
    return field ? ModelIndex(readCount(field)) : std::nullopt;
}

} // namespace sheaf
