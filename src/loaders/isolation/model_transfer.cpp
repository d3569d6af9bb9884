#include "loaders/isolation/model_transfer.hpp"

#include "core/large_array.hpp"

#include <type_traits>

namespace sheaf {
namespace {

/// Walks a value, and sends or fills in each part of it. One walk serves both ways, so they cannot disagree, and it
/// names every field of a struct, so one that is added does not compile until it is named here too.
class Transfer {
public:
    enum class Way { Out, In };

    Transfer(Connection& connection, Way way, double mostBytes = 0)
        : connection_(connection), isReceiving_(way == Way::In), mostBytes_(mostBytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (walk(values), ...);
    }

private:
    template <class Element>
    void walkBytes(std::span<Element> elements) {
        if (isReceiving_)
            connection_.receive(std::as_writable_bytes(elements));
        else
            connection_.send(std::as_bytes(elements));
    }
    /// Returns the count of the sender's.
    std::size_t walkCount(std::size_t count, std::size_t bytesEach) {
        walk(count);
        if (isReceiving_ && static_cast<double>(count) * static_cast<double>(bytesEach) > mostBytes_)
            throw Connection::Closed();
        return count;
    }

    template <class Value>
        requires std::is_trivially_copyable_v<Value>
    void walk(Value& value) {
        walkBytes(std::span(&value, 1));
    }
    void walk(std::string& text) {
        text.resize(walkCount(text.size(), 1));
        walkBytes(std::span(text));
    }
    template <class Element>
    void walk(std::vector<Element>& array) {
        const std::size_t count = walkCount(array.size(), sizeof(Element));
        if (isReceiving_) {
            array.reserve(count);
            touchPages(array.data(), count * sizeof(Element));
            array.resize(count);
        }
        if constexpr (std::is_trivially_copyable_v<Element>) {
            walkBytes(std::span(array));
            // The receiver gets these pages next, so the model never takes its memory twice.
            if (!isReceiving_) discardPages(array.data(), count * sizeof(Element));
        } else {
            for (Element& element : array) walk(element);
        }
    }
    template <class Key, class Value>
    void walk(std::map<Key, Value>& map) {
        std::vector<std::pair<Key, Value>> entries(map.begin(), map.end());
        entries.resize(walkCount(entries.size(), sizeof(Value)));
        for (auto& [key, value] : entries) (*this)(key, value);
        map = {entries.begin(), entries.end()};
    }

    /// Sends the `contents` of something the first time, and after that only its number. Null is nothing.
    template <class Shared, class Contents>
    void walkShared(Shared& shared, const void* identity, std::vector<Shared>& seen, const Contents& contents) {
        std::size_t number = identity ? numbers_.try_emplace(identity, seen.size()).first->second : SIZE_MAX;
        walk(number);
        if (number == SIZE_MAX) return;
        if (number == seen.size()) {
            contents();
            seen.push_back(shared);
        }
        shared = seen.at(number);
    }
    void walk(FileData& file) {
        if (!isReceiving_) {
            walkCount(file.bytes.size(), 1);
            return connection_.send(file.bytes);
        }
        std::vector<std::byte> bytes;
        walk(bytes);
        file = FileData::from(std::move(bytes));
    }
    void walk(std::optional<FileData>& file) {
        walkShared(file, file ? file->bytes.data() : nullptr, files_, [&] { walk(file ? *file : file.emplace()); });
    }
    void walk(std::shared_ptr<Image>& image) {
        walkShared(image, image.get(), images_, [&] {
            ImageFormat format = image ? image->format() : ImageFormat();
            FileData pixels{image ? image->pixels() : std::span<const std::byte>()};
            (*this)(format, pixels);
            if (isReceiving_) image = std::make_shared<Image>(format, pixels.bytes, pixels.owner);
        });
    }
    void walk(std::shared_ptr<Mesh>& mesh) {
        walkShared(mesh, mesh.get(), meshes_, [&] {
            MeshData data = mesh ? mesh->takeData() : MeshData();
            walk(data);
            if (isReceiving_) mesh = std::make_shared<Mesh>(std::move(data));
        });
    }

    void walk(MeshData& mesh) {
        auto& [positions, normals, tangents, uvs, colors, influences, morphTargets, indices, primitive] = mesh;
        (*this)(positions, normals, tangents, uvs[0], uvs[1], colors, influences, morphTargets, indices, primitive);
    }
    void walk(MorphTarget& target) {
        auto& [name, positions, normals, tangents] = target;
        (*this)(name, positions, normals, tangents);
    }
    void walk(MeshPart& part) {
        // Its materials are made on arrival.
        [[maybe_unused]] auto& [mesh, material, firstIndex, indexCount, drawDistance, variants, levels] = part;
        (*this)(mesh, firstIndex, indexCount, drawDistance, levels);
    }
    void walk(DetailLevel& level) {
        auto& [mesh, error] = level;
        (*this)(mesh, error);
    }
    void walk(GeometryObject& geometry) {
        auto& [name, parts] = geometry;
        (*this)(name, parts);
    }
    void walk(ModelNode& node) {
        auto& [name, parent, transform, geometry, light, camera, flags, skin, stack, morphWeights] = node;
        (*this)(name, parent, transform, geometry, light, camera, flags, skin, stack, morphWeights);
    }
    void walk(Skin& skin) {
        auto& [name, joints] = skin;
        (*this)(name, joints);
    }
    void walk(TransformStack& stack) {
        auto& [outer, steps] = stack;
        (*this)(outer, steps);
    }
    void walk(AnimationChannel& channel) {
        auto& [node, target, index, curve] = channel;
        auto& [interpolation, times, arrivingTimes, leavingTimes, values, arriving, leaving] = curve;
        (*this)(node, target, index, interpolation, times, arrivingTimes, leavingTimes, values, arriving, leaving);
    }
    void walk(Animation& animation) {
        // Materials are made on arrival, so no channel can name one yet.
        [[maybe_unused]] auto& [name, begin, end, channels, materialChannels] = animation;
        (*this)(name, begin, end, channels);
    }
    void walk(ModelData& model) {
        auto& [name, nodes, geometries, lights, cameras, variants, metadata, skins, stacks, animations] = model;
        (*this)(name, nodes, geometries, lights, cameras, variants, metadata, skins, stacks, animations);
    }
    void walk(SourceMap& map) {
        auto& [request, texture, strength] = map;
        auto& [image, sampler, uvSet, transform, missingFile] = texture;
        // The reference is from the model itself, which is all that the child has.
        (*this)(request.file.name, request.embedded, image, sampler, uvSet, transform, missingFile, strength);
    }
    void walk(SourceMaterial& material) {
        auto& [name, shading, color, tints, opacity, emissive, specular, power, physical, maps, blends, sides] =
            material;
        (*this)(name, shading, color, tints, opacity, emissive, specular, power, physical, maps, blends, sides);
    }
    void walk(ImportedModel& imported) {
        auto& [model, materials, partMaterials, convention] = imported;
        (*this)(model, materials, partMaterials, convention);
    }

    Connection& connection_;
    bool isReceiving_;
    double mostBytes_;
    std::map<const void*, std::size_t> numbers_;
    std::vector<std::optional<FileData>> files_;
    std::vector<std::shared_ptr<Image>> images_;
    std::vector<std::shared_ptr<Mesh>> meshes_;
};

} // namespace

template <class Value>
void sendValue(Connection& to, Value value) {
    Transfer(to, Transfer::Way::Out)(value);
}

template <class Value>
Value receiveValue(Connection& from, double mostBytes) {
    Value value{};
    Transfer(from, Transfer::Way::In, mostBytes)(value);
    return value;
}

template void sendValue(Connection&, std::string);
template void sendValue(Connection&, FileData);
template void sendValue(Connection&, ImportedModel);
template std::string receiveValue(Connection&, double);
template FileData receiveValue(Connection&, double);
template ImportedModel receiveValue(Connection&, double);

} // namespace sheaf
