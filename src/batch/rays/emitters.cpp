#include "batch/rays/emitters.hpp"

#include "batch/rays/table_reader.hpp"

#include <numeric>

namespace sheaf::rays {
namespace {

/// Writes X and Y of the entries by which `chooseByShare` picks in proportion to `powers`, and returns their sum.
double writeShares(std::span<const double> powers, Entry* entries) {
    const double total = std::accumulate(powers.begin(), powers.end(), 0.0);
    double sum = 0;
    for (const double power : powers) {
        sum += power;
        *entries++ = total > 0 ? vec4(sum / total, power / total, 0, 0) : vec4(0);
    }
    return total;
}

/// The mean over `count` points that are spread evenly across a triangle.
float meanRadiance(TableReader& reader, int look, int triangle, const ivec4& corners, int count) {
    // Steps by the plastic number's powers fill a square evenly for any count.
    const vec2 stride(0.7548777f, 0.5698403f);
    float sum = 0;
    for (int i = 0; i < count; ++i) {
        vec2 place = fract(1.f / 3 + stride * static_cast<float>(i));
        if (place.x + place.y > 1) place = 1.f - place;
        sum += dot(reader.texelAt(look, triangle, corners, place).emissive, vec3(1.f / 3));
    }
    return sum / static_cast<float>(count);
}

} // namespace

Glow::Glow(RayTable& table, std::shared_ptr<const Shape> shape, std::shared_ptr<const Look> look)
    : shape_(std::move(shape)), look_(std::move(look)) {
    std::vector<double> powers(shape_->triangleCount());
    table.fit(block_, powers.size());
    TableReader reader(table.entries());
    const int samples = look_->isUniform() ? 1 : std::clamp(16384 / shape_->triangleCount(), 3, 1024);
    for (int triangle = 0; triangle < shape_->triangleCount(); ++triangle) {
        const ivec4 corners = reader.integersAt(shape_->firstTriangle() + triangle);
        const glm::dvec3 a = reader.positionOfVertex(corners.x), b = reader.positionOfVertex(corners.y);
        const glm::dvec3 area = cross(b - a, glm::dvec3(reader.positionOfVertex(corners.z)) - a) / 2.0;
        powers[triangle] = length(area) * meanRadiance(reader, look_->record(), triangle, corners, samples);
        if (powers[triangle] > 0) powerByAxis_ += powers[triangle] * area * area / dot(area, area);
    }
    writeShares(powers, table.edit(block_));
}

float Glow::powerWith(const mat3& basis) const {
    // It is exact for a uniform scale and for faces along the axes. Elsewhere it only has to be near.
    const glm::dvec3 stretch(length(cross(basis[1], basis[2])), length(cross(basis[2], basis[0])),
                             length(cross(basis[0], basis[1])));
    return static_cast<float>(std::min(dot(powerByAxis_, stretch), 1e30));
}

void EmitterList::set(std::uint32_t slot, const Emitter& emitter) {
    if (emitter.power > 0)
        isStale_ |= std::exchange(emitters_[slot], emitter) != emitter;
    else
        isStale_ |= emitters_.erase(slot) > 0;
}

void EmitterList::commit() {
    if (!std::exchange(isStale_, false)) return;
    std::vector<double> powers;
    powers.reserve(emitters_.size());
    for (const auto& [slot, emitter] : emitters_) powers.push_back(emitter.power);
    table_.fit(block_, powers.size());
    Entry* entry = table_.edit(block_);
    power_ = static_cast<float>(writeShares(powers, entry));
    for (const auto& [slot, emitter] : emitters_) {
        entry->words[2] = emitter.instance;
        entry->words[3] = emitter.triangleCount;
        ++entry;
    }
}

} // namespace sheaf::rays
