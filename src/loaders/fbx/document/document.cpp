#include "loaders/fbx/document/document.hpp"

#include <sheaf/core/parallel.hpp>

#include "loaders/common/text_scanner.hpp"

#include <glm/matrix.hpp>

namespace sheaf::fbx {
namespace {

/// Text files write `Class::name`, and binary ones the name, the bytes 0 and 1, and the class.
std::string_view withoutClass(std::string_view name, Encoding encoding) {
    if (encoding != Encoding::Text) return name.substr(0, name.find('\0'));
    const std::size_t colons = name.find("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

bool isSourceOf(const Link& link, std::string_view kind, std::string_view subtype) {
    return link.property.empty() && link.object->kind == kind && (subtype.empty() || link.object->subtype == subtype);
}

} // namespace

std::string decodeText(std::string_view text, Encoding encoding) {
    if (encoding != Encoding::Text) return nameToUtf8(text);
    constexpr std::pair<std::string_view, char> escapes[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    std::string plain;
    while (!text.empty()) {
        const auto* escape =
            std::ranges::find_if(escapes, [&](const auto& each) { return text.starts_with(each.first); });
        const bool isEscape = escape != std::end(escapes);
        plain += isEscape ? escape->second : text.front();
        text.remove_prefix(isEscape ? escape->first.size() : 1);
    }
    return nameToUtf8(plain);
}

double unitOf(const Document& document) {
    const double centimeters = document.settings().number("UnitScaleFactor", 1);
    return centimeters > 0 ? centimeters / 100 : 0.01;
}

glm::mat3 axesOf(const Document& document) {
    const auto axis = [&](const std::string& name, int usual) {
        glm::vec3 direction(0);
        direction[std::clamp(document.settings().integer(name, usual), 0, 2)] =
            document.settings().number(name + "Sign") < 0 ? -1 : 1;
        return direction;
    };
    glm::mat3 axes(axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2));
    if (glm::determinant(axes) == 0) { // Some files give the up axis alone.
        axes[0] = axes[1].x == 0 ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
        axes[2] = glm::cross(axes[0], axes[1]);
    }
    return glm::transpose(axes);
}

std::vector<const Object*> Object::sourcesOf(std::string_view wantedKind, std::string_view wantedSubtype) const {
    std::vector<const Object*> found;
    for (const Link& link : sources)
        if (isSourceOf(link, wantedKind, wantedSubtype)) found.push_back(link.object);
    return found;
}

const Object* Object::sourceOf(std::string_view wantedKind, std::string_view wantedSubtype) const {
    for (const Link& link : sources)
        if (isSourceOf(link, wantedKind, wantedSubtype)) return link.object;
    return nullptr;
}

Document::Document(std::string_view file, LoadContext& context)
    : context_(context), budget_(context.limits(), file.size()), fileSize_(file.size()),
      tree_(isBinaryFbx(file) ? parseBinary(file, context.limits()) : parseText(file, context.limits())) {
    if (version() > 0 && version() < 6000)
        fail(ErrorCode::Unsupported, "this is FBX ", version() / 1000,
             ", and Sheaf reads 6 and 7; export it again as a newer version");
    for (const std::string_view section : {"Objects", "Connections"})
        if (!root().child(section).exists())
            fail(ErrorCode::InvalidData, "has no ", section, " section; the download may be incomplete");

    // Blender's FBX 6 claims in its header to come from Autodesk's library, and then tells the truth.
    const Record& header = root().child("FBXHeaderExtension");
    const Record& creator = root().child("Creator").exists() ? root().child("Creator") : header.child("Creator");
    creator_ = decodeText(creator.value().text, root().encoding);
    const Record& sceneInfo = header.child("SceneInfo");
    const Properties about(sceneInfo.exists() ? sceneInfo : root().child("Objects").child("SceneInfo"));
    const bool managesColors =
        about.text("LastSaved|ApplicationName") == "Maya" && about.text("LastSaved|ApplicationVersion") >= "2016";
    hasLinearColors_ = isFromBlender() || managesColors;

    const Record& settings = root().child("GlobalSettings");
    settings_ = Properties(settings.exists() ? settings : root().child("Objects").child("GlobalSettings"));
    readTemplates();
    readObjects();
    readConnections();
}

void Document::forEach(std::size_t count, const std::function<void(std::size_t)>& body,
                       std::optional<std::size_t> bytes) const {
    const auto step = [&](std::size_t i) {
        context_.stopIfCancelled();
        body(i);
    };
    if (bytes.value_or(fileSize_) > 200'000) return parallelFor(count, step);
    for (std::size_t i = 0; i < count; ++i) step(i);
}

void Document::readTemplates() {
    for (const Record& definition : root().child("Definitions").children)
        if (const Record& values = definition.child("PropertyTemplate"); values.exists())
            templates_.try_emplace(definition.value().text, values.value().text, Properties(values));
}

const Properties* Document::templateOf(const Object& object) const {
    const auto found = templates_.find(object.kind);
    if (found == templates_.end()) return nullptr;
    // Lights, cameras and bones are all attributes, and only one of those classes gets a template.
    const auto& [className, properties] = found->second;
    return object.kind != "NodeAttribute" || className.ends_with(object.subtype) ? &properties : nullptr;
}

void Document::readObjects() {
    const std::vector<Record>& records = root().child("Objects").children;
    objects_.reserve(records.size());
    for (const Record& record : records) {
        ValueReader values(record);
        const Value identity = values.next();
        const bool isNumbered = identity.kind == Value::Kind::Number;
        if (isNumbered) byNumber_.try_emplace(identity.integer, objects_.size());
        if (identity.kind == Value::Kind::Text) byName_.try_emplace(identity.text, objects_.size());

        Object& object = objects_.emplace_back(Object{&record, record.name});
        const Value name = isNumbered ? values.next() : identity;
        object.name = decodeText(withoutClass(name.text, record.encoding), record.encoding);
        object.subtype = values.next().text;
        object.properties = Properties(record, templateOf(object));
    }
}

/// `C: "OP", SOURCE, TARGET, "property"`. The two letters say whether each end is an object or one of its properties.
void Document::readConnections() {
    for (const Record& connection : root().child("Connections").children) {
        ValueReader values(connection);
        const std::string_view ends = values.next().text;
        if (ends != "OO" && ends != "OP") continue;
        const auto source = positionOf(values.next());
        const auto target = positionOf(values.next());
        if (!source || !target) continue; // The scene's root is not among the objects.
        const std::string_view property = ends == "OP" ? values.next().text : std::string_view();
        objects_[*source].targets.push_back({&objects_[*target], property});
        objects_[*target].sources.push_back({&objects_[*source], property});
    }
}

std::optional<std::size_t> Document::positionOf(const Value& identity) const {
    const auto lookUp = [](const auto& map, const auto& key) {
        const auto found = map.find(key);
        return found != map.end() ? std::optional(found->second) : std::nullopt;
    };
    return identity.kind == Value::Kind::Number ? lookUp(byNumber_, identity.integer) : lookUp(byName_, identity.text);
}

const Object* Document::find(const Value& identity) const {
    const auto position = positionOf(identity);
    return position ? &objects_[*position] : nullptr;
}

} // namespace sheaf::fbx
