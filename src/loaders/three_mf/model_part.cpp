#include "loaders/three_mf/model_part.hpp"

#include "core/unicode.hpp"
#include "loaders/three_mf/mesh_reader.hpp"

#include <sheaf/core/parallel.hpp>

#include <set>
#include <utility>

namespace sheaf::three_mf {
namespace {

/// "beamlattice" for http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02, or empty.
std::string_view extensionNamed(std::string_view address) {
    constexpr std::string_view family = "/3dmanufacturing/";
    const std::size_t start = address.find(family);
    if (start == std::string_view::npos) return {};
    address.remove_prefix(start + family.size());
    return address.substr(0, address.find("/20"));
}

void checkRequiredExtensions(Element model) {
    // Triangle sets only name groups of triangles.
    constexpr std::array<std::string_view, 4> known{"core", "material", "production", "trianglesets"};
    const std::vector<std::string_view> words = wordsOf(model.attribute("requiredextensions").value());
    std::set<std::string_view> undeclared(words.begin(), words.end());
    for (const Attribute attribute : model.attributes()) {
        const std::string_view name = attribute.name();
        if (!name.starts_with("xmlns:") || undeclared.erase(withoutPrefix(name)) == 0) continue;
        const std::string address = toUtf8(attribute.value());
        const std::string_view extension = extensionNamed(address);
        if (std::ranges::count(known, extension) > 0) continue;
        fail(ErrorCode::Unsupported, "it requires the extension \"", extension.empty() ? address : extension,
             "\", which Sheaf lacks (", address, "); export it as a plain mesh");
    }
    if (!undeclared.empty())
        fail(ErrorCode::Unsupported, "it requires an extension \"", toUtf8(*undeclared.begin()),
             "\", and does not say which that is");
}

std::optional<double> readUnit(Element model) {
    constexpr std::pair<std::string_view, double> units[] = {
        {"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    const std::string unit = textOf(model, "unit");
    if (unit.empty()) return std::nullopt;
    for (const auto& [name, meters] : units)
        if (equalIgnoringCase(unit, name)) return meters;
    fail(ErrorCode::InvalidData, "the unit \"", unit, "\" is not micron, millimeter, centimeter, inch, foot or meter");
}

/// Twelve numbers: the images of the three axes, and then the translation.
Transform readTransform(Element element) {
    const std::vector<double> numbers = numbersOf(element, "transform");
    if (numbers.empty()) return {};
    if (numbers.size() != 12)
        fail(ErrorCode::InvalidData, "a <", nameOf(element), "> has a transform of ", numbers.size(),
             " numbers, not 12");
    const auto row = [&](std::size_t i) { return glm::dvec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]); };
    return {glm::mat3(row(0), row(1), row(2)), row(3)};
}

bool isCuraModifier(Element object) {
    constexpr std::array<std::string_view, 4> settings{"anti_overhang_mesh", "cutting_mesh", "infill_mesh",
                                                       "support_mesh"};
    return std::ranges::any_of(childrenOf(childOf(object, "metadatagroup"), "metadata"), [&](Element metadata) {
        return std::ranges::count(settings, withoutPrefix(metadata.attribute("name").value())) > 0 &&
               equalIgnoringCase(metadata.text().get(), "true");
    });
}

class PartReader {
public:
    PartReader(XmlFile& xml, const Package& package, PartIndex index, const LoadContext& context)
        : xml_(xml), package_(package), index_(index), context_(context) {}

    [[nodiscard]] ModelPart read(bool isRoot) const {
        const Element model = xml_.root();
        if (nameOf(model) != "model") fail(ErrorCode::InvalidData, "it is not a 3MF <model>");
        checkRequiredExtensions(model);
        const Element resources = childOf(model, "resources");
        ModelPart part{.metersPerUnit = readUnit(model), .properties = Properties::read(resources, package_.budget())};
        for (const Element metadata : childrenOf(model, "metadata"))
            part.metadata[textOf(metadata, "name")] = toUtf8(metadata.text().get());
        for (const Element object : childrenOf(resources, "object")) {
            const ResourceId id = wholeOf(object, "id");
            if (!part.objects.try_emplace(id, readObject(object, id, part.properties)).second)
                fail(ErrorCode::InvalidData, "two objects have the id ", id);
        }
        if (isRoot) part.build = readPlacements(childOf(model, "build"), "item");
        return part;
    }

private:
    [[nodiscard]] SourceObject readObject(Element object, ResourceId id, const Properties& properties) const try {
        return {.name = textOf(object, "name"),
                .mesh = readMesh(xml_, object, properties, context_),
                .components = readPlacements(childOf(object, "components"), "component"),
                .isModifier = isCuraModifier(object),
                .hasBeams = !childOf(childOf(object, "mesh"), "beamlattice").empty()};
    } catch (const Error& error) {
        fail(error.code(), "object ", id, ": ", error.what());
    }

    [[nodiscard]] std::vector<Placement> readPlacements(Element list, std::string_view name) const {
        std::vector<Placement> placements;
        for (const Element element : childrenOf(list, name)) {
            const std::string path = textOf(element, "path");
            const std::optional<PartIndex> part = path.empty() ? index_ : package_.find(path, index_);
            if (!part) fail(ErrorCode::InvalidData, "it needs \"", path, "\", which is not in the package");
            placements.push_back({*part, wholeOf(element, "objectid"), readTransform(element)});
        }
        return placements;
    }

    XmlFile& xml_;
    const Package& package_;
    PartIndex index_;
    const LoadContext& context_;
};

/// Gives each part that `part` names, and that is new, an empty place in `parts`, and lists it in `unread`.
void addNamedParts(const ModelPart& part, ModelParts& parts, std::vector<PartIndex>& unread) {
    const auto add = [&](const Placement& placement) {
        if (parts.try_emplace(placement.part).second) unread.push_back(placement.part);
    };
    std::ranges::for_each(part.build, add);
    for (const auto& [id, object] : part.objects) std::ranges::for_each(object.components, add);
}

} // namespace

ModelParts readModelParts(const Package& package, PartIndex root, const LoadContext& context) {
    ModelParts parts;
    parts.try_emplace(root);
    std::vector unread{root};
    while (!unread.empty()) {
        const std::vector<PartIndex> reading = std::exchange(unread, {});
        parallelFor(reading.size(), [&](std::size_t i) {
            context.stopIfCancelled();
            const PartIndex index = reading[i];
            package.readXml(index, [&](XmlFile& xml) {
                parts.at(index) = PartReader(xml, package, index, context).read(index == root);
            });
        });
        for (const PartIndex index : reading) addNamedParts(parts.at(index), parts, unread);
    }
    return parts;
}

} // namespace sheaf::three_mf
