#pragma once

#include <sheaf/core/bounds.hpp>

#include <nlohmann/json.hpp>

namespace sheaf::cli {

using Json = nlohmann::ordered_json;

inline Json toJson(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Json toJson(const Bounds& bounds) {
    const Bounds shown = bounds.empty() ? Bounds{glm::dvec3(0), glm::dvec3(0)} : bounds;
    return {{"min", toJson(shown.min)}, {"max", toJson(shown.max)}};
}

/// ASCII, whatever bytes the names in it hold. An `indent` of -1 gives one line.
inline std::string format(const Json& json, int indent) {
    return json.dump(indent, ' ', true, Json::error_handler_t::replace) + '\n';
}

} // namespace sheaf::cli
