#include "loaders/fbx/animation/take_reader.hpp"

#include <cmath>

namespace sheaf::fbx {
namespace {

/// Which number of a property a curve drives: `d|Y` and `Y` are 1. A property with one number has any other name.
int componentOf(std::string_view name) {
    if (name.starts_with("d|")) name.remove_prefix(2);
    return name == "Y" ? 1 : (name == "Z" ? 2 : 0);
}

std::string_view propertyOfTransformChannel(std::string_view name) {
    return name == "T" ? "Lcl Translation" : (name == "R" ? "Lcl Rotation" : (name == "S" ? "Lcl Scaling" : name));
}

/// For a take that states no span of its own.
void fitSpanToKeys(Take& take) {
    float first = std::numeric_limits<float>::max(), last = -first;
    for (const auto& [key, layers] : take.properties) {
        const AnimatedProperty property(take, key.first, key.second);
        for (const KeyCurve* curve : property.curves()) {
            first = std::min(first, curve->firstTime());
            last = std::max(last, curve->lastTime());
        }
    }
    take.begin = first <= last ? first : 0;
    take.end = first <= last ? last : 0;
}

class TakeReader {
public:
    explicit TakeReader(const Document& document) : take{.keys = KeyReader(document)}, document_(document) {}

    void read(const Object& stack);
    void read(const Record& listed);

    Take take;

private:
    void setSpan(double startTicks, double stopTicks);
    void readLayer(const Object& layer, bool isBottom);
    [[nodiscard]] PropertyKeys readCurveNode(const Object& node) const;
    [[nodiscard]] static PropertyKeys readChannel(const Record& channel);

    const Document& document_;
};

void TakeReader::setSpan(double startTicks, double stopTicks) {
    if (!(stopTicks > startTicks)) return;
    take.keys.startClockAt(startTicks);
    take.end = take.keys.seconds(stopTicks);
}

void TakeReader::read(const Object& stack) {
    take.name = stack.name;
    setSpan(stack.properties.number("LocalStart"), stack.properties.number("LocalStop"));
    const std::vector<const Object*> layers = stack.sourcesOf("AnimationLayer");
    const auto isSolo = [](const Object* layer) { return layer->properties.flag("Solo"); };
    const bool hasSolo = std::ranges::any_of(layers, isSolo);
    for (const Object* layer : layers)
        if (!layer->properties.flag("Mute") && (!hasSolo || isSolo(layer) || layer == layers.front()))
            readLayer(*layer, layer == layers.front());
}

void TakeReader::readLayer(const Object& layer, bool isBottom) {
    document_.budget().spend(layer.sources.size(), sizeof(PropertyKeys));
    AnimationLayer mixing; // The bottom layer always replaces the rest pose whole.
    if (!isBottom) {
        const Properties& properties = layer.properties;
        mixing = {.adds = properties.integer("BlendMode") == 0,
                  .composesRotations = properties.integer("RotationAccumulationMode") == 0,
                  .multipliesScales = properties.integer("ScaleAccumulationMode") == 0,
                  .percent = properties.number("Weight", 100)};
        for (const Link& source : layer.sources)
            if (source.property == "Weight") mixing.percentCurve = readCurveNode(*source.object).curves[0];
    }
    for (const Object* node : layer.sourcesOf("AnimationCurveNode")) {
        PropertyKeys keys = readCurveNode(*node);
        keys.layer = mixing;
        for (const Link& target : node->targets)
            if (!target.property.empty()) take.properties[{target.object, target.property}].push_back(keys);
    }
}

PropertyKeys TakeReader::readCurveNode(const Object& node) const {
    document_.budget().spend(node.properties.own().size() + node.sources.size() + node.targets.size(),
                             sizeof(PropertyKeys));
    PropertyKeys result;
    for (const Property& property : node.properties.own())
        if (const auto value = property.vector(); value && property.name.starts_with("d|"))
            result.constants[componentOf(property.name)] = value->x;
    for (const Link& source : node.sources)
        if (source.object->kind == "AnimationCurve")
            result.curves[componentOf(source.property)] = source.object->record;
    return result;
}

void TakeReader::read(const Record& listed) {
    take.name = decodeText(listed.value().text, listed.encoding);
    setSpan(listed.child("LocalTime").value(0).number, listed.child("LocalTime").value(1).number);
    for (const Record& entry : listed.children) {
        const Object* object = entry.name == "Model" ? document_.find(entry.value()) : nullptr;
        if (!object) continue;
        const auto add = [&](const Record& channel, std::string_view property) {
            if (channel.name == "Channel") take.properties[{object, property}] = {readChannel(channel)};
        };
        for (const Record& channel : entry.children) {
            std::string_view name = channel.value().text;
            if (name == "Transform") {
                for (const Record& part : channel.children) add(part, propertyOfTransformChannel(part.value().text));
                continue;
            }
            constexpr std::string_view shapeSuffix = " (Shape)";
            if (name.ends_with(shapeSuffix)) name.remove_suffix(shapeSuffix.size());
            add(channel, name);
        }
    }
}

PropertyKeys TakeReader::readChannel(const Record& channel) {
    PropertyKeys result;
    const auto readComponent = [&](const Record& keys, int component) {
        result.curves[component] = keys.child("Key").exists() ? &keys : nullptr;
        const Value constant = keys.child("Default").value();
        if (constant.kind == Value::Kind::Number && std::isfinite(constant.number))
            result.constants[component] = constant.number;
    };
    readComponent(channel, 0);
    for (const Record& part : channel.children)
        if (part.name == "Channel") readComponent(part, componentOf(part.value().text));
    return result;
}

} // namespace

std::vector<TakeSource> findTakes(const Document& document) {
    std::vector<TakeSource> takes;
    for (const Object& object : document.objects())
        if (object.kind == "AnimationStack") takes.emplace_back(&object);
    if (!takes.empty()) return takes;
    for (const Record& record : document.root().child("Takes").children)
        if (record.name == "Take") takes.emplace_back(&record);
    return takes;
}

Take readTake(const TakeSource& source, const Document& document) {
    TakeReader reader(document);
    std::visit([&](const auto* place) { reader.read(*place); }, source);
    if (!std::isnormal(reader.take.end)) fitSpanToKeys(reader.take);
    return std::move(reader.take);
}

} // namespace sheaf::fbx
