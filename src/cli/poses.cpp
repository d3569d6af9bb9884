#include "poses.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace sheaf::cli {
namespace {

// Parsing and freeing this kind take no stack however deep it is. Copying it does, so it is only ever referred to.
using Value = nlohmann::json;

[[noreturn]] void refuse(const std::string& reason) {
    throw Error(ErrorCode::InvalidData, reason);
}

void expectKeys(const Value& object, const std::string& what, std::initializer_list<std::string_view> known) {
    std::string list;
    for (const std::string_view key : known) list.append(list.empty() ? "" : ", ").append(key);
    if (!object.is_object()) refuse(what + " must be an object, whose keys are " + list);
    const std::string complaint = "\" means nothing in " + what + ", whose keys are " + list;
    for (const auto& item : object.items())
        if (std::ranges::find(known, item.key()) == known.end()) refuse('"' + item.key() + complaint);
}

const Value& member(const Value& object, const std::string& key) {
    if (!object.contains(key)) refuse('"' + key + "\" is missing");
    return object[key];
}

double number(const Value& object, const std::string& key, std::optional<double> usual = {}) {
    if (usual && !object.contains(key)) return *usual;
    if (!member(object, key).is_number()) refuse('"' + key + "\" must be a number");
    return object[key].get<double>();
}

int pixels(const Value& object, const std::string& key, int usual) {
    const double value = number(object, key, usual);
    if (value < 1 || value > 1e9 || value != std::floor(value)) refuse('"' + key + "\" must be a whole number above 0");
    return static_cast<int>(value);
}

bool isListOfNumbers(const Value& list, std::size_t count) {
    return list.is_array() && list.size() == count && std::ranges::all_of(list, &Value::is_number);
}

glm::dvec3 vector(const Value& object, const std::string& key) {
    const Value& list = member(object, key);
    if (!isListOfNumbers(list, 3)) refuse('"' + key + "\" must be a list of 3 numbers");
    return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

glm::dmat4 matrixFromRows(const Value& rows) {
    const auto isRow = [](const Value& row) { return isListOfNumbers(row, 4); };
    if (!rows.is_array() || rows.size() < 3 || rows.size() > 4 || !std::ranges::all_of(rows, isRow))
        refuse("\"worldToCamera\" must be 3 or 4 rows of 4 numbers; it may be transposed");
    glm::dmat4 matrix(1);
    for (int row = 0; row < std::ssize(rows); ++row)
        for (int column = 0; column < 4; ++column) matrix[column][row] = rows[row][column].get<double>();
    return matrix;
}

Camera readAimed(const Value& pose, const RenderRequest& request) {
    expectKeys(pose, "a pose without \"worldToCamera\"", {"eye", "target", "up", "fov", "time"});
    const glm::dvec3 eye = vector(pose, "eye"), target = vector(pose, "target");
    const double fov = number(pose, "fov", request.camera.fovDegrees);
    if (eye == target) refuse(R"("eye" and "target" are the same point)");
    if (fov <= 0 || fov >= 180) refuse("\"fov\" must be between 0 and 180 degrees");

    Camera camera = Camera::lookingAt(eye, target, {.fovDegrees = static_cast<float>(fov)});
    if (!pose.contains("up")) return camera;
    const glm::dvec3 up = vector(pose, "up");
    if (glm::cross(up, target - eye) == glm::dvec3(0)) refuse("\"up\" must point away from the line of sight");
    camera.transform = Transform::lookingAt(eye, target, up);
    return camera;
}

Camera readCalibrated(const Value& pose, const RenderRequest& request) {
    // The last two are for the reader of a picture's JSON file, which is a valid pose.
    expectKeys(pose, "a pose with \"worldToCamera\"",
               {"intrinsics", "worldToCamera", "projection", "time", "K", "objects"});
    const Value& pinhole = member(pose, "intrinsics");
    expectKeys(pinhole, "\"intrinsics\"", {"fx", "fy", "cx", "cy", "width", "height"});
    Camera camera = Camera::fromOpenCv({number(pinhole, "fx"), number(pinhole, "fy"), number(pinhole, "cx"),
                                        number(pinhole, "cy"), pixels(pinhole, "width", request.settings.width),
                                        pixels(pinhole, "height", request.settings.height)},
                                       matrixFromRows(pose["worldToCamera"]));
    if (!pose.contains("projection") || pose["projection"] == "perspective") return camera;
    if (pose["projection"] != "orthographic") refuse(R"("projection" must be "perspective" or "orthographic")");
    camera.lens.projection = Projection::Orthographic;
    return camera;
}

CameraPose readPose(const Value& pose, const RenderRequest& request) {
    CameraPose result{pose.contains("worldToCamera") ? readCalibrated(pose, request) : readAimed(pose, request)};
    if (pose.contains("time")) result.time = number(pose, "time");
    return result;
}

} // namespace

std::vector<CameraPose> readPoses(const RenderRequest& request) {
    const std::string& file = request.sequence.poses;
    std::ifstream stream(toPath(file), std::ios::binary);
    if (!stream) throw Error(ErrorCode::NotFound, file + ": the file of poses cannot be read");
    std::vector<CameraPose> poses;
    std::string place;
    try {
        const Value list = Value::parse(stream, nullptr, true, true);
        for (std::size_t i = 0; i < (list.is_array() ? list.size() : 1); ++i) {
            place = "pose " + std::to_string(i) + ": ";
            poses.push_back(readPose(list.is_array() ? list[i] : list, request));
        }
    } catch (const std::exception& error) {
        throw Error(ErrorCode::InvalidData, file + ": " + place + error.what());
    }
    if (poses.empty()) throw Error(ErrorCode::InvalidData, file + ": the list of poses is empty");
    return poses;
}

} // namespace sheaf::cli
