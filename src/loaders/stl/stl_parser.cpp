#include "loaders/stl/stl_parser.hpp"

#include "core/sizes.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/text_scanner.hpp"
#include "loaders/common/triangulator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sheaf {
namespace {

// A binary file is a free header and a count, and then for each facet a normal, three corners and two spare bytes.
constexpr std::size_t labelBytes = 80, headerBytes = 84, facetBytes = 50, cornersOffset = 12, spareOffset = 48;

std::uint64_t declaredFacets(std::string_view file) {
    return readNumber<std::uint32_t>(&file[labelBytes]);
}

/// Programs that stream their output leave the count at 0, and others pad the file.
std::uint64_t countFacets(std::string_view file, LoadContext& context) {
    if (file.size() < headerBytes)
        fail(ErrorCode::InvalidData, "has only ", file.size(), " bytes; the download may be incomplete");
    const std::uint64_t declared = declaredFacets(file), present = (file.size() - headerBytes) / facetBytes;
    if ((file.size() - headerBytes) % facetBytes == 0 && present > 0) {
        if (declared > present)
            context.warn(concat("the header promises ", declared, " facets but there are ", present,
                                "; the download may be incomplete"));
        const bool isPadded =
            declared < present &&
            file.find_first_not_of('\0', toSize(headerBytes + declared * facetBytes)) == std::string_view::npos;
        return isPadded ? declared : present;
    }
    if (declared > present)
        fail(ErrorCode::InvalidData, "the header promises ", declared, " facets but there is room for ", present,
             "; the download may be incomplete");
    return declared;
}

/// The spare bytes may hold five bits a channel. Materialise Magics, whose header has "COLOR=" and a default, puts red
/// lowest and clears the top bit where a facet has a colour. VisCAM and SolidView put blue lowest and set that bit.
void readColors(std::string_view file, std::size_t facets, StlSolid& solid) {
    const std::size_t mark = file.substr(0, labelBytes - 3).find("COLOR=");
    const bool isMagics = mark != std::string_view::npos;
    glm::vec4 usual(0.8f, 0.8f, 0.8f, 1);
    for (int i = 0; isMagics && i < 3; ++i)
        usual[i] = static_cast<float>(static_cast<unsigned char>(file[mark + 6 + i])) / 255;

    const auto spareOf = [&](std::size_t facet) {
        return readNumber<std::uint16_t>(&file[headerBytes + facet * facetBytes + spareOffset]);
    };
    const auto hasColor = [&](std::uint16_t spare) { return (spare >= 0x8000) != isMagics; };
    const auto colorOf = [&](std::uint16_t spare) {
        const glm::vec4 fields = glm::vec4(spare & 31, spare >> 5 & 31, spare >> 10 & 31, 31) / 31.0f;
        return !hasColor(spare) ? usual : (isMagics ? fields : glm::vec4(fields.b, fields.g, fields.r, 1));
    };
    bool anyColor = false, varies = false;
    for (std::size_t facet = 0; facet < facets; ++facet) {
        anyColor |= hasColor(spareOf(facet));
        varies |= spareOf(facet) != spareOf(0);
    }

    if (anyColor && varies) {
        std::vector<glm::vec4> colors(facets);
        for (std::size_t facet = 0; facet < facets; ++facet) colors[facet] = colorOf(spareOf(facet));
        decodeColors(colors);
        solid.mesh.colors.reserve(3 * facets);
        for (const glm::vec4& color : colors) solid.mesh.colors.insert(solid.mesh.colors.end(), 3, color);
    } else if (facets > 0 && (anyColor || isMagics)) {
        glm::vec4 color = spareOf(0) == 0 ? usual : colorOf(spareOf(0)); // Zero throughout is unused, not black.
        decodeColors({&color, 1});
        solid.color = color;
    }
}

class TextParser {
public:
    TextParser(std::string_view text, LoadContext& context) : scanner_(text), context_(context) {}

    std::vector<StlSolid> parse() && {
        bool isOpen = false;
        while (scanner_.skipToWord()) {
            const std::string_view keyword = scanner_.word();
            if (equalIgnoringCase(keyword, "vertex")) {
                glm::dvec3& position = positions_.emplace_back();
                for (int axis = 0; axis < 3; ++axis) position[axis] = scanner_.number();
            } else if (equalIgnoringCase(keyword, "endloop") || equalIgnoringCase(keyword, "endfacet") ||
                       equalIgnoringCase(keyword, "facet")) {
                endFacet();
            } else if (equalIgnoringCase(keyword, "solid") || equalIgnoringCase(keyword, "endsolid")) {
                endSolid();
                isOpen = equalIgnoringCase(keyword, "solid");
                name_ = readName();
            }
        }
        if (positions_.size() > closed_) scanner_.failExpecting("the rest of a facet");
        if (isOpen) context_.warn("endsolid is missing; the download may be incomplete");
        endSolid();
        return std::move(solids_);
    }

private:
    /// The rest of the line, unless the whole file is one line.
    std::string_view readName() {
        const std::size_t start = scanner_.offset();
        while (scanner_.hasWord()) {
            const std::string_view word = scanner_.word();
            if (equalIgnoringCase(word, "facet") && scanner_.acceptKeyword("normal")) return {};
        }
        scanner_.rewindTo(start);
        return scanner_.restOfLine();
    }

    void endFacet() {
        const std::size_t size = positions_.size() - closed_;
        if (size == 0) return;
        if (size < 3) scanner_.failHere("a facet has only ", size, " of its 3 vertices");
        checkMeshSize(positions_.size(), context_);
        facetSizes_.push_back(static_cast<std::uint32_t>(size));
        closed_ = positions_.size();
    }

    void endSolid() {
        endFacet();
        if (positions_.empty()) return;
        if (solids_.size() >= context_.limits().nodes)
            fail(ErrorCode::LimitExceeded, "has more than ", context_.limits().nodes, " solids; raise Limits::nodes");
        StlSolid& solid = solids_.emplace_back(StlSolid{name_});
        solid.origin = narrow(positions_, solid.mesh.positions);
        const std::string name = nameToUtf8(name_);
        std::vector<std::uint32_t> polygon;
        std::uint32_t first = 0;
        for (const std::uint32_t size : facetSizes_) {
            polygon.resize(size);
            std::iota(polygon.begin(), polygon.end(), std::exchange(first, first + size));
            triangulate(solid.mesh.positions, polygon, solid.mesh.indices, name, context_);
        }
        positions_ = {};
        facetSizes_ = {};
        closed_ = 0;
    }

    TextScanner scanner_;
    LoadContext& context_;
    std::vector<StlSolid> solids_;
    std::string_view name_;
    std::vector<glm::dvec3> positions_;
    std::vector<std::uint32_t> facetSizes_;
    std::size_t closed_ = 0; ///< How many of the positions belong to finished facets.
};

} // namespace

bool hasBinaryStlSize(std::string_view file) {
    return file.size() > headerBytes && file.size() == headerBytes + declaredFacets(file) * facetBytes;
}

bool isTextStl(std::string_view text) {
    const std::string_view start = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return equalIgnoringCase(start.substr(0, 5), "solid") && !isBinary(text);
}

StlSolid parseBinaryStl(std::string_view file, LoadContext& context) {
    const std::size_t facets = toSize(countFacets(file, context));
    checkMeshSize(3 * facets, context);
    StlSolid solid;
    MeshData& mesh = solid.mesh;
    mesh.positions.reserve(3 * facets);
    for (std::size_t facet = 0; facet < facets; ++facet) {
        const char* bytes = &file[headerBytes + facet * facetBytes + cornersOffset];
        for (int corner = 0; corner < 3; ++corner, bytes += sizeof(glm::vec3))
            mesh.positions.emplace_back(readNumber<float>(bytes), readNumber<float>(bytes + 4),
                                        readNumber<float>(bytes + 8));
    }
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    solid.origin = recenter(mesh.positions);
    readColors(file, facets, solid);
    return solid;
}

std::vector<StlSolid> parseTextStl(std::string_view text, LoadContext& context) {
    return TextParser(text, context).parse();
}

} // namespace sheaf
