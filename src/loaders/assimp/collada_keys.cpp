#include "loaders/assimp/collada_document.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// Adds a source like that of `input` with other rows, and has `input` use it. Other samplers may share the old one.
void replaceSource(ColladaDocument& document, pugi::xml_node input, const std::string& numbers, std::size_t rows,
                   std::size_t stride, ExpansionBudget& budget) {
    const pugi::xml_node sampler = input.parent();
    const pugi::xml_node oldAccessor = document.target(input).child("technique_common").child("accessor");
    const std::string sourceId = document.newId(), arrayId = document.newId();
    pugi::xml_node source = sampler.parent().insert_child_before("source", sampler);
    setAttribute(source, "id", sourceId);
    setAttribute(input, "source", '#' + sourceId);

    const pugi::xml_node array = source.append_child("float_array");
    setAttribute(array, "id", arrayId);
    setAttribute(array, "count", std::to_string(rows * stride));
    array.text() = numbers.c_str();

    pugi::xml_node accessor = source.append_child("technique_common").append_child("accessor");
    setAttribute(accessor, "source", '#' + arrayId);
    setAttribute(accessor, "count", std::to_string(rows));
    setAttribute(accessor, "stride", std::to_string(stride));
    // Assimp takes a key's width from these.
    for (const pugi::xml_node parameter : oldAccessor.children("param")) {
        const std::string type = parameter.attribute("type").value();
        budget.spend(1, type.size() + 256);
        setAttribute(accessor.append_child("param"), "type", type);
    }
}

void repairSampler(ColladaDocument& document, pugi::xml_node sampler, ExpansionBudget& budget) {
    const pugi::xml_node kindList = document.target(inputOf(sampler, "INTERPOLATION")).child("Name_array");
    budget.spend(std::string_view(kindList.child_value()).size(), 1);
    const std::vector<std::string_view> kinds = wordsOf(kindList);
    if (std::ranges::find(kinds, "STEP") == kinds.end()) return;
    const pugi::xml_node input = inputOf(sampler, "INPUT"), output = inputOf(sampler, "OUTPUT");
    ColladaSource times = document.read(document.target(input), budget);
    ColladaSource values = document.read(document.target(output), budget);
    if (times.rows < 2 || values.rows != times.rows) return;

    std::string newTimes, newValues;
    std::size_t keys = 0;
    const auto addKey = [&](double time, std::size_t row) {
        budget.spend(values.stride + 1, sizeof(double));
        appendFloat(newTimes, time);
        for (const double value : values.row(row)) appendFloat(newValues, value);
        ++keys;
    };
    for (std::size_t key = 0; key < times.rows; ++key) {
        const double time = times.row(key)[0];
        addKey(time, key);
        // Some exporters name the kind once for all keys.
        if (key + 1 == times.rows || kinds[std::min(key, kinds.size() - 1)] != "STEP") continue;
        // The jump is over just before the next key, so that Assimp's rounding of times cannot put it after.
        const double next = times.row(key + 1)[0], moment = 2e-6 * std::max(std::abs(next), next - time);
        if (!(next - time > 3 * moment)) continue;
        addKey(next - 2 * moment, key);
        addKey(next - moment, key + 1);
    }
    replaceSource(document, input, newTimes, keys, 1, budget);
    replaceSource(document, output, newValues, keys, values.stride, budget);
    document.isChanged = true;
}

} // namespace

void repairColladaKeys(ColladaDocument& document, ExpansionBudget& budget) {
    for (const pugi::xml_node sampler : elementsNamed(document.root(), "sampler"))
        repairSampler(document, sampler, budget);
}

} // namespace sheaf
