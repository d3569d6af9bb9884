#include "loaders/ply/ply_body.hpp"

#include "core/sizes.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/topology.hpp"
#include "loaders/ply/ply_records.hpp"

#include <sheaf/resource/color_map.hpp>

#include <algorithm>

namespace sheaf {
namespace {

using Column = PlyRecords::Column;

/// The colour of each record of the current element, if it has one.
class ColorReader {
public:
    ColorReader(const PlyRecords& records, const PlyElement& element)
        : records_(records), red_(records.findNumber({"red", "diffuse_red", "r", "f_dc_0"})),
          green_(records.findNumber({"green", "diffuse_green", "g", "f_dc_1"})),
          blue_(records.findNumber({"blue", "diffuse_blue", "b", "f_dc_2"})),
          alpha_(records.findNumber({"alpha", "diffuse_alpha", "a"})) {
        if (!red_ || !green_ || !blue_) return;
        property_ = &element.properties[*red_];
        isSplat_ = property_->name == "f_dc_0";
        colors_.reserve(toSize(element.count));
    }

    void read() {
        if (!property_) return;
        glm::dvec3 color(records_.number(red_), records_.number(green_), records_.number(blue_));
        // A Gaussian splat's colour is the constant term of its spherical harmonics.
        if (isSplat_) color = glm::min(0.5 + 0.28209479 * color, 1.0);
        // Some programs declare bytes as signed.
        if (property_->type == PlyType::Int8) color = glm::mod(color, 256.0);
        colors_.emplace_back(color, records_.number(alpha_));
    }

    std::vector<glm::vec4> finish() {
        if (property_)
            decodeColors(colors_, property_->type != PlyType::Float32 && property_->type != PlyType::Float64);
        return std::move(colors_);
    }

private:
    const PlyRecords& records_;
    Column red_, green_, blue_, alpha_;
    const PlyProperty* property_ = nullptr;
    bool isSplat_ = false;
    std::vector<glm::vec4> colors_;
};

/// The vertices' first property that is a measurement for a colour map to show. CloudCompare names its own "scalar_".
Column findScalar(const PlyRecords& records, const PlyElement& vertices) {
    for (std::size_t i = 0; i < vertices.properties.size(); ++i) {
        const PlyProperty& property = vertices.properties[i];
        if (!property.countType && equalIgnoringCase(property.name.substr(0, 7), "scalar_")) return i;
    }
    return records.findNumber({"scalar", "quality", "intensity"});
}

class BodyReader {
public:
    BodyReader(const PlyHeader& header, PlyRecords& records, const LoadContext& context)
        : header_(header), records_(records), context_(context) {}

    PlyBody read() && {
        const auto first = [&](std::string_view name) -> const PlyElement* {
            const auto found = std::ranges::find_if(
                header_.elements, [&](const PlyElement& e) { return equalIgnoringCase(e.name, name); });
            return found == header_.elements.end() ? nullptr : &*found;
        };
        const PlyElement *vertices = first("vertex"), *faces = first("face"), *strips = first("tristrips"),
                         *edges = first("edge");
        if (!vertices || vertices->count == 0)
            fail(ErrorCode::InvalidData, "has no vertices; the export may have been empty");
        vertexCount_ = static_cast<double>(vertices->count);

        // What follows the last element that is drawn need not be intact.
        const auto drawn = {vertices, faces, strips, edges};
        const PlyElement* last = std::max(drawn, std::less());
        for (const PlyElement* element = header_.elements.data(); element <= last; ++element) {
            records_.begin(*element);
            if (element == vertices) readVertices(*element);
            if (element == faces) readFaces(*element);
            if (element == strips) readStrips(*element);
            if (element == edges) readEdges();
            while (records_.next()) {
            }
        }
        return std::move(body_);
    }

private:
    void readVertices(const PlyElement& element) {
        const Column x = records_.findNumber({"x"}), y = records_.findNumber({"y"}), z = records_.findNumber({"z"});
        const Column nx = records_.findNumber({"nx", "normal_x"}), ny = records_.findNumber({"ny", "normal_y"}),
                     nz = records_.findNumber({"nz", "normal_z"});
        const Column u = records_.findNumber({"s", "u", "texture_u", "texture_s"}),
                     v = records_.findNumber({"t", "v", "texture_v", "texture_t"});
        const Column scalar = findScalar(records_, element);
        if (!x || !y) fail(ErrorCode::InvalidData, "the vertices have no x and y properties");
        checkMeshSize(element.count, context_);

        MeshData& mesh = body_.vertices;
        ColorReader colors(records_, element);
        std::vector<glm::dvec3> positions;
        positions.reserve(toSize(element.count));
        if (nx && ny && nz) mesh.normals.reserve(toSize(element.count));
        std::vector<float> scalars;
        if (scalar) scalars.reserve(toSize(element.count));
        while (records_.next()) {
            positions.emplace_back(records_.number(x), records_.number(y), records_.number(z));
            if (nx && ny && nz)
                mesh.normals.emplace_back(records_.number(nx), records_.number(ny), records_.number(nz));
            if (u && v) mesh.uvs[0].emplace_back(records_.number(u), records_.number(v));
            if (scalar) scalars.push_back(static_cast<float>(records_.number(scalar)));
            colors.read();
        }
        mesh.colors = colors.finish();
        body_.origin = narrow(positions, mesh.positions);
        // Many programs write such a property whether it is in use or not.
        if (std::ranges::adjacent_find(scalars, std::not_equal_to()) != scalars.end()) setScalars(mesh, scalars);
    }

    [[nodiscard]] std::uint32_t vertexIndex(double index) const {
        if (!(index >= 0 && index < vertexCount_))
            records_.failHere("names vertex ", index, ", but they are numbered from 0 to ",
                              static_cast<std::uint64_t>(vertexCount_) - 1);
        return static_cast<std::uint32_t>(index);
    }

    [[nodiscard]] Column indexList(const PlyElement& element) const {
        const Column list = records_.findList({"vertex_indices", "vertex_index", "vertex_ids", "vertices"});
        if (!list && element.count > 0)
            fail(ErrorCode::InvalidData, "element \"", element.name, "\" has no list called vertex_indices");
        return list;
    }

    void readFaces(const PlyElement& element) {
        const Column indices = indexList(element), uvs = records_.findList({"texcoord"});
        const Column texture = records_.findNumber({"texnumber"});
        checkMeshSize(element.count, context_);
        ColorReader colors(records_, element);
        body_.faceSizes.reserve(toSize(element.count));
        body_.corners.reserve(toSize(std::min<std::uint64_t>(3 * element.count, records_.bytesLeft())));
        while (records_.next()) {
            const auto corners = records_.list(indices);
            for (const double index : corners) body_.corners.push_back(vertexIndex(index));
            body_.faceSizes.push_back(static_cast<std::uint32_t>(corners.size()));
            colors.read();
            if (const double number = records_.number(texture); texture)
                body_.faceTextures.push_back(number >= 0 && number < UINT32_MAX ? static_cast<std::uint32_t>(number)
                                                                                : UINT32_MAX);
            // A face without a texture has an empty list.
            const auto values = records_.list(uvs);
            for (std::size_t i = 0; uvs && i < 2 * corners.size(); i += 2)
                body_.cornerUvs.push_back(i + 1 < values.size() ? glm::vec2(values[i], values[i + 1]) : glm::vec2(0));
        }
        checkMeshSize(body_.corners.size(), context_);
        body_.faceColors = colors.finish();
    }

    /// -1 starts a new strip.
    void readStrips(const PlyElement& element) {
        const Column indices = indexList(element);
        std::vector<std::uint32_t> strip;
        const auto endStrip = [&] {
            checkMeshSize(body_.stripTriangles.size() + 3 * strip.size(), context_);
            unroll(Topology::TriangleStrip, strip, body_.stripTriangles);
            strip.clear();
        };
        while (records_.next()) {
            for (const double index : records_.list(indices)) {
                if (index == -1)
                    endStrip();
                else
                    strip.push_back(vertexIndex(index));
            }
            endStrip();
        }
    }

    void readEdges() {
        const Column from = records_.findNumber({"vertex1"}), to = records_.findNumber({"vertex2"});
        while (from && to && records_.next())
            for (const Column end : {from, to}) body_.edges.push_back(vertexIndex(records_.number(end)));
    }

    const PlyHeader& header_;
    PlyRecords& records_;
    const LoadContext& context_;
    double vertexCount_ = 0;
    PlyBody body_;
};

} // namespace

PlyBody readPlyBody(const PlyHeader& header, std::string_view file, TextScanner& scanner, const LoadContext& context) {
    PlyRecords records(header, file, scanner);
    return BodyReader(header, records, context).read();
}

} // namespace sheaf
