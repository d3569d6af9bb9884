#include "loaders/mesh/mesh_loader.hpp"

#include <sheaf/resource/save_context.hpp>

#include "core/large_array.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sheaf {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied to and from the file as they are");

constexpr std::uint32_t positionBit = 1, normalBit = 2, colorBit = 4, uvBit = 8;
constexpr std::uint32_t tangentBit = 16, secondUvBit = 32, alphaBit = 64;
constexpr std::uint32_t linesBit = 1 << 16, pointsBit = 1 << 17;
constexpr std::uint32_t knownBits = (2 * alphaBit - 1) | linesBit | pointsBit;

/// Calls `visit(bit, array, first, count)` for each attribute in the file's order. The file holds `count` floats of
/// each element of `array`, from its component `first` on.
template <class Data, class Visit>
void forEachAttribute(Data& mesh, const Visit& visit) {
    visit(positionBit, mesh.positions, 0, 3);
    visit(normalBit, mesh.normals, 0, 3);
    visit(colorBit, mesh.colors, 0, 3);
    visit(uvBit, mesh.uvs[0], 0, 2);
    visit(tangentBit, mesh.tangents, 0, 4);
    visit(secondUvBit, mesh.uvs[1], 0, 2);
    visit(alphaBit, mesh.colors, 3, 1);
}

std::size_t vertexBytes(std::uint32_t bits) {
    const MeshData none;
    std::size_t bytes = 0;
    forEachAttribute(none, [&](std::uint32_t bit, const auto& /*array*/, int /*first*/, int count) {
        if ((bits & bit) != 0) bytes += sizeof(float) * count;
    });
    return bytes;
}

/// Takes a file's sections in order, and refuses any that the file is too short for.
class Sections {
public:
    explicit Sections(std::span<const std::byte> bytes) : rest_(bytes) {}

    [[nodiscard]] std::span<const std::byte> take(std::uint64_t size, std::string_view what) {
        if (size > rest_.size())
            fail(ErrorCode::InvalidData, what, " would take ", size, " bytes but only ", rest_.size(),
                 " are left; the file is incomplete, or is another program's kind of .mesh");
        const std::span<const std::byte> section = rest_.first(static_cast<std::size_t>(size));
        rest_ = rest_.subspan(section.size());
        return section;
    }

    [[nodiscard]] std::uint32_t takeNumber(std::string_view what) {
        std::int32_t number = 0;
        std::memcpy(&number, take(sizeof number, what).data(), sizeof number);
        if (number < 0) fail(ErrorCode::InvalidData, what, " cannot be ", number);
        return static_cast<std::uint32_t>(number);
    }

    [[nodiscard]] std::size_t left() const { return rest_.size(); }

private:
    std::span<const std::byte> rest_;
};

void checkBits(std::uint32_t bits) {
    const auto has = [&](std::uint32_t bit) { return (bits & bit) != 0; };
    if (has(~knownBits))
        fail(ErrorCode::Unsupported, "the attribute bits are ", bits, ", of which ", bits & ~knownBits,
             " are unknown; the file is from a newer Sheaf, or is another program's kind of .mesh");
    if (!has(positionBit) || (has(alphaBit) && !has(colorBit)) || (has(linesBit) && has(pointsBit)))
        fail(ErrorCode::InvalidData, "the attribute bits cannot be ", bits,
             ": positions are required, alpha needs colours, and lines exclude points");
}

/// Calls `copy(at, value)` for each float of each vertex, with its offset in the file's vertices and its place in
/// `mesh`. It goes block by block, which keeps both in the cache, and calls `prepare(array, end)` before each block.
template <class Data, class Prepare, class Copy>
void interleave(Data& mesh, std::uint32_t bits, std::size_t vertexCount, const Prepare& prepare, const Copy& copy) {
    constexpr std::size_t blockSize = 512;
    const std::size_t stride = vertexBytes(bits);
    for (std::size_t start = 0; start < vertexCount; start += blockSize) {
        const std::size_t end = std::min(start + blockSize, vertexCount);
        std::size_t offset = 0;
        forEachAttribute(mesh, [&](std::uint32_t bit, auto& array, int first, int count) {
            if ((bits & bit) == 0) return;
            prepare(array, end);
            auto* elements = array.data();
            for (std::size_t i = start; i < end; ++i)
                for (int component = 0; component < count; ++component)
                    copy(i * stride + offset + sizeof(float) * component, (&elements[i].x)[first + component]);
            offset += sizeof(float) * count;
        });
    }
}

MeshData readMesh(std::span<const std::byte> bytes, LoadContext& context) {
    Sections file(bytes);
    const std::uint32_t vertexCount = file.takeNumber("the vertex count");
    const std::uint32_t bits = file.takeNumber("the attribute bits");
    checkBits(bits);
    const auto vertices = file.take(std::uint64_t{vertexCount} * vertexBytes(bits), concat(vertexCount, " vertices"));
    const std::uint32_t indexCount = file.takeNumber("the index count");
    const auto indices = file.take(std::uint64_t{indexCount} * 4, concat(indexCount, " indices"));
    if (std::max(vertexCount, indexCount) > context.limits().meshElements)
        fail(ErrorCode::LimitExceeded, "it has ", vertexCount, " vertices and ", indexCount,
             " indices, and the limit is ", context.limits().meshElements, " (Limits::meshElements)");
    if (file.left() > 0) context.warn(concat("the ", file.left(), " bytes after the indices are ignored"));

    MeshData mesh;
    if ((bits & linesBit) != 0) mesh.primitive = Primitive::Lines;
    if ((bits & pointsBit) != 0) mesh.primitive = Primitive::Points;
    const auto grow = [&]<class Element>(std::vector<Element>& array, std::size_t size) {
        if (array.empty()) reserveLarge(array, vertexCount);
        array.resize(size, Element(1)); // Which leaves colours opaque where the file has no alpha.
    };
    interleave(mesh, bits, vertexCount, grow, [from = vertices.data()](std::size_t at, float& value) {
        std::memcpy(&value, from + at, sizeof value);
    });
    mesh.indices = largeArray<std::uint32_t>(indexCount);
    std::ranges::copy(indices, reinterpret_cast<std::byte*>(mesh.indices.data()));
    return mesh;
}

std::uint32_t bitsOf(const MeshData& mesh) {
    std::uint32_t bits = positionBit;
    forEachAttribute(mesh, [&](std::uint32_t bit, const auto& array, int /*first*/, int /*count*/) {
        if (!array.empty()) bits |= bit;
    });
    if (std::ranges::all_of(mesh.colors, [](const glm::vec4& color) { return color.a == 1; })) bits &= ~alphaBit;
    if (mesh.primitive == Primitive::Lines) bits |= linesBit;
    if (mesh.primitive == Primitive::Points) bits |= pointsBit;
    return bits;
}

std::vector<std::byte> writeMesh(const MeshData& mesh) {
    if (std::max(mesh.positions.size(), mesh.indices.size()) > std::numeric_limits<std::int32_t>::max())
        fail(ErrorCode::Unsupported, "the mesh has more vertices or indices than the format can count; split it");
    const std::uint32_t bits = bitsOf(mesh);
    const std::size_t verticesEnd = 8 + mesh.positions.size() * vertexBytes(bits);
    auto file = largeArray<std::byte>(verticesEnd + 4 + 4 * mesh.indices.size());
    const auto put = [to = file.data()](std::size_t at, auto value) { std::memcpy(to + at, &value, sizeof value); };
    put(0, static_cast<std::uint32_t>(mesh.positions.size()));
    put(4, bits);
    interleave(
        mesh, bits, mesh.positions.size(), [](const auto& /*array*/, std::size_t /*end*/) {},
        [&](std::size_t at, const float& value) { put(8 + at, std::bit_cast<std::uint32_t>(value)); });
    put(verticesEnd, static_cast<std::uint32_t>(mesh.indices.size()));
    std::ranges::copy(std::as_bytes(std::span(mesh.indices)), file.data() + verticesEnd + 4);
    return file;
}

class MeshLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Mesh); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        // The format has no signature. These are what else is found under its name: OGRE's, and a Git LFS pointer.
        const std::string_view start = data.text().substr(0, 32);
        return canSave(extension) && start.find("[MeshSerializer") == std::string_view::npos &&
               !start.starts_with("version https:");
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        return std::make_shared<Mesh>(readMesh(data.bytes, context));
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override { return extension == ".mesh"; }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        const MeshData& mesh = static_cast<const Mesh&>(resource).data();
        if (!mesh.influences.empty()) context.drop("a mesh's joint weights");
        if (!mesh.morphTargets.empty()) context.drop("a mesh's morph targets");
        return writeMesh(mesh);
    }
};

} // namespace

std::shared_ptr<const IResourceLoader> makeMeshLoader() {
    return std::make_shared<MeshLoader>();
}

} // namespace sheaf
