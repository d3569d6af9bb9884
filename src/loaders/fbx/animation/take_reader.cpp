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
    for (const auto& [key, layered] : take.properties)
        for (const PropertyCurves& property : layered)
            for (const auto& curve : property.curves) {
                if (!curve) continue;
                first = std::min(first, curve->firstTime());
                last = std::max(last, curve->lastTime());
            }
    take.begin = first <= last ? first : 0;
    take.end = first <= last ? last : 0;
}

} // namespace

TakeReader::TakeReader(const Document& document) : document_(document), keys_(document) {
    for (const Object& object : document.objects())
        if (object.kind == "AnimationStack") stacks_.push_back(&object);
    for (const Record& record : document.root().child("Takes").children)
        if (record.name == "Take") listed_.push_back(&record);
}

Take TakeReader::read(std::size_t index) const {
    Take take;
    if (stacks_.empty())
        readListed(*listed_[index], take);
    else
        readStack(*stacks_[index], take);
    if (!(take.end > take.begin) || !std::isfinite(take.end - take.begin)) fitSpanToKeys(take);
    return take;
}

void TakeReader::readStack(const Object& stack, Take& take) const {
    take.name = stack.name;
    take.begin = keys_.seconds(stack.properties.number("LocalStart"));
    take.end = keys_.seconds(stack.properties.number("LocalStop"));
    const std::vector<const Object*> layers = stack.sourcesOf("AnimationLayer");
    const auto isSolo = [](const Object* layer) { return layer->properties.flag("Solo"); };
    const bool hasSolo = std::ranges::any_of(layers, isSolo);
    for (const Object* layer : layers)
        if (!layer->properties.flag("Mute") && (!hasSolo || isSolo(layer) || layer == layers.front()))
            readLayer(*layer, take);
}

void TakeReader::readLayer(const Object& layer, Take& take) const {
    const Properties& properties = layer.properties;
    AnimationLayer mixing; // The bottom layer always replaces the rest pose whole.
    if (!take.layers.empty()) {
        mixing = {.adds = properties.integer("BlendMode") == 0,
                  .composesRotations = properties.integer("RotationAccumulationMode") == 0,
                  .multipliesScales = properties.integer("ScaleAccumulationMode") == 0,
                  .percent = properties.number("Weight", 100)};
    }
    document_.budget().spend(layer.sources.size(), sizeof(PropertyCurves));
    for (const Link& source : layer.sources) {
        if (source.object->kind != "AnimationCurveNode") continue;
        if (source.property == "Weight" && !take.layers.empty())
            mixing.percentCurve = std::move(readCurveNode(*source.object).curves[0]);
        if (!source.property.empty()) continue;
        document_.budget().spend(source.object->targets.size(), sizeof(Link));
        for (const Link& target : source.object->targets) {
            if (target.property.empty()) continue;
            auto& layered = take.properties[{target.object, target.property}];
            layered.push_back(readCurveNode(*source.object));
            layered.back().layer = take.layers.size();
        }
    }
    take.layers.push_back(std::move(mixing));
}

PropertyCurves TakeReader::readCurveNode(const Object& node) const {
    document_.budget().spend(1 + node.properties.own().size() + node.sources.size(), sizeof(PropertyCurves));
    PropertyCurves result;
    for (const Property& property : node.properties.own())
        if (const auto value = property.vector(); value && property.name.starts_with("d|"))
            result.constants[componentOf(property.name)] = value->x;
    for (const Link& source : node.sources)
        if (source.object->kind == "AnimationCurve")
            result.curves[componentOf(source.property)] = keys_.read(*source.object->record);
    return result;
}

void TakeReader::readListed(const Record& listed, Take& take) const {
    take.name = decodeText(listed.value().text, listed.encoding);
    take.begin = keys_.seconds(listed.child("LocalTime").value(0).number);
    take.end = keys_.seconds(listed.child("LocalTime").value(1).number);
    take.layers.emplace_back();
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

PropertyCurves TakeReader::readChannel(const Record& channel) const {
    PropertyCurves result;
    const auto readComponent = [&](const Record& keys, int component) {
        result.curves[component] = keys_.read(keys);
        const Value constant = keys.child("Default").value();
        if (constant.kind == Value::Kind::Number && std::isfinite(constant.number))
            result.constants[component] = constant.number;
    };
    readComponent(channel, 0);
    for (const Record& part : channel.children)
        if (part.name == "Channel") readComponent(part, componentOf(part.value().text));
    return result;
}

} // namespace sheaf::fbx
