#include "loaders/obj/obj_parser.hpp"

#include "loaders/common/mesh_repair.hpp"
#include "loaders/common/text_scanner.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

namespace sheaf {
namespace {

/// Statements that belong to free-form geometry, or that change nothing in a picture of polygons.
constexpr std::string_view harmlessKeywords[] = {
    "",     "vp",         "cstype",    "deg",   "bmat",  "step",   "curv2", "parm",     "trim",
    "hole", "scrv",       "sp",        "end",   "con",   "mg",     "bevel", "c_interp", "d_interp",
    "lod",  "shadow_obj", "trace_obj", "ctech", "stech", "maplib", "usemap"};

/// ZBrush writes its painted colours in comments: eight hexadecimal digits a vertex, of which the first two are a mask.
std::vector<glm::vec4> readPolypaint(std::string_view text) {
    constexpr std::string_view mark = "#MRGB ";
    std::vector<glm::vec4> colors;
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at)) {
        for (at += mark.size(); at + 8 <= text.size(); at += 8) {
            std::uint32_t bits = 0;
            const char* digits = text.data() + at;
            if (std::from_chars(digits, digits + 8, bits, 16).ptr != digits + 8) break;
            colors.emplace_back(glm::vec3(bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0f, 1);
        }
    }
    return colors;
}

/// Elements may come before the data that they name, so their indices are checked at the end.
struct HighestIndex {
    const char* what;
    std::int64_t value = 0;
    std::size_t offset = 0;
};

class ObjParser {
public:
    ObjParser(std::string_view text, LoadContext& context)
        : scanner_(text, TextScanner::Syntax::Wavefront), context_(context) {}

    ObjFile parse() && {
        for (; scanner_.skipToWord(); scanner_.nextLine()) readStatement(scanner_.word());
        checkMeshSize(std::max({file_.positions.size(), file_.uvs.size(), file_.normals.size()}), context_);
        finishColors();
        if (firstUnknown_ && file_.isRecognized) context_.warn(*firstUnknown_);
        if (hasFreeForm_ && file_.groups.empty())
            fail(ErrorCode::Unsupported, "has only free-form curves and surfaces; export it as polygons");
        if (hasFreeForm_) context_.warn("free-form curves and surfaces are left out; export them as polygons");
        if (file_.groups.empty())
            addPointCloud();
        else
            checkIndices();
        return std::move(file_);
    }

private:
    void readStatement(std::string_view keyword) {
        // Files that were joined end to end have a byte-order mark inside.
        if (keyword.starts_with("\xEF\xBB\xBF")) keyword.remove_prefix(3);
        if (keyword == "v")
            readPosition();
        else if (keyword == "f" || keyword == "fo")
            readElement(Primitive::Triangles);
        else if (keyword == "vt")
            readUv();
        else if (keyword == "vn")
            readNormal();
        else if (keyword == "l")
            readElement(Primitive::Lines);
        else if (keyword == "p")
            readElement(Primitive::Points);
        else
            return readSetting(keyword);
        file_.isRecognized = true;
    }

    void readSetting(std::string_view keyword) {
        if (keyword == "s") {
            readSmoothing();
        } else if (keyword == "o" || keyword == "g") {
            const std::string_view name = scanner_.restOfLine();
            groupName_ = keyword == "o" ? GroupName(name, {}) : GroupName(groupName_.first, name);
            group_.reset();
        } else if (keyword == "usemtl") {
            const std::string_view name = scanner_.restOfLine();
            const auto [entry, isNew] =
                materialOf_.try_emplace(name, static_cast<std::uint32_t>(file_.materials.size()));
            if (isNew) file_.materials.push_back(name);
            material_ = entry->second;
        } else if (keyword == "mtllib") {
            file_.libraries.push_back(scanner_.restOfLine());
        } else if (keyword == "curv" || keyword == "surf") {
            hasFreeForm_ = true;
        } else if (!firstUnknown_ && std::ranges::find(harmlessKeywords, keyword) == std::end(harmlessKeywords)) {
            firstUnknown_ = concat("line ", scanner_.lineNumber(), ": \"", nameToUtf8(keyword.substr(0, 20)),
                                   "\" is not an OBJ statement and is skipped");
        }
    }

    void readSmoothing() {
        const std::string_view group = scanner_.word();
        if (group == "0" || equalIgnoringCase(group, "off"))
            smoothing_ = ObjElement::flat;
        else
            smoothing_ =
                smoothingOf_.try_emplace(group, static_cast<std::uint32_t>(smoothingOf_.size() + 1)).first->second;
    }

    /// `x y z`, and then perhaps a weight, or `r g b`, or `r g b a`.
    void readPosition() {
        const std::size_t start = scanner_.offset();
        glm::dvec3 position;
        for (int axis = 0; axis < 3; ++axis)
            position[axis] = scanner_.tryNumber().value_or(std::numeric_limits<double>::quiet_NaN());
        if (!allFinite(glm::vec3(position))) brokenPositions_.emplace(file_.positions.size(), start);

        glm::vec4 color(0);
        int channels = 0;
        for (std::optional<double> value; channels < 4 && (value = scanner_.tryNumber());)
            color[channels++] = static_cast<float>(*value);
        if (channels >= 3) {
            file_.colors.resize(file_.positions.size());
            file_.colors.push_back(color);
        } else if (!uncolored_.empty() && uncolored_.back().second == file_.positions.size()) {
            ++uncolored_.back().second;
        } else {
            uncolored_.emplace_back(file_.positions.size(), file_.positions.size() + 1);
        }
        file_.positions.push_back(position);
    }

    void readUv() {
        const double u = scanner_.number();
        file_.uvs.emplace_back(u, scanner_.hasWord() ? scanner_.number() : 0);
    }

    void readNormal() {
        glm::vec3& normal = file_.normals.emplace_back();
        for (int axis = 0; axis < 3; ++axis) normal[axis] = static_cast<float>(scanner_.number());
    }

    /// Counts from 1, or back from the last that has been read. Exporters write 0 for an attribute that is absent.
    std::uint32_t readIndex(std::size_t count, HighestIndex& highest) {
        const std::int64_t index = scanner_.tryDigits().value_or(0);
        if (index > highest.value) highest = {highest.what, index, scanner_.offset()};
        if (index >= 0) return static_cast<std::uint32_t>(index - 1);
        if (index < -static_cast<std::int64_t>(count))
            scanner_.failHere(highest.what, ' ', index, " is named, but only ", count, " come before this line");
        return static_cast<std::uint32_t>(count + index);
    }

    ObjCorner readCorner() {
        const std::size_t start = scanner_.offset();
        ObjCorner corner;
        corner.position = readIndex(file_.positions.size(), highestPosition_);
        if (scanner_.accept('/')) corner.uv = readIndex(file_.uvs.size(), highestUv_);
        if (scanner_.accept('/')) corner.normal = readIndex(file_.normals.size(), highestNormal_);
        if (corner.position == ObjCorner::none || !scanner_.atWordEnd()) {
            scanner_.rewindTo(start);
            scanner_.failExpecting("a vertex number from 1 up (such as 3 or 3/1/2)");
        }
        return corner;
    }

    void readElement(Primitive primitive) {
        corners_.clear();
        while (scanner_.hasWord()) corners_.push_back(readCorner());
        if (corners_.empty()) return;
        if (corners_.size() < cornerCount(primitive)) {
            if (scanner_.atEnd()) scanner_.failExpecting("another vertex number");
            primitive = corners_.size() == 1 ? Primitive::Points : Primitive::Lines;
        }
        const bool hasNormals =
            std::ranges::none_of(corners_, [](const ObjCorner& c) { return c.normal == ObjCorner::none; });
        ObjBatch& batch = batchFor(
            primitive, hasNormals || (primitive == Primitive::Triangles && smoothing_ != ObjElement::unstated));
        batch.elements.push_back({static_cast<std::uint32_t>(corners_.size()), material_, smoothing_});
        for (const ObjCorner& corner : corners_)
            batch.corners.push_back({corner.position, corner.uv, hasNormals ? corner.normal : ObjCorner::none});
        checkMeshSize(batch.corners.size(), context_);
    }

    ObjBatch& batchFor(Primitive primitive, bool hasNormals) {
        if (!group_) {
            const auto [entry, isNew] = groupOf_.try_emplace(groupName_, file_.groups.size());
            if (isNew) file_.groups.push_back({groupName_.second.empty() ? groupName_.first : groupName_.second});
            if (file_.groups.size() > context_.limits().nodes)
                fail(ErrorCode::LimitExceeded, "has more than ", context_.limits().nodes,
                     " groups; raise Limits::nodes");
            group_ = entry->second;
        }
        std::vector<ObjBatch>& batches = file_.groups[*group_].batches;
        for (ObjBatch& batch : batches)
            if (batch.primitive == primitive && batch.hasNormals == hasNormals) return batch;
        return batches.emplace_back(ObjBatch{primitive, hasNormals});
    }

    void finishColors() {
        if (file_.colors.empty()) return;
        file_.colors.resize(file_.positions.size());
        decodeColors(file_.colors);
        for (const auto& [first, end] : uncolored_)
            std::ranges::fill(std::span(file_.colors).subspan(first, end - first), glm::vec4(1));
    }

    void addPointCloud() {
        if (file_.positions.size() == brokenPositions_.size()) {
            if (!brokenPositions_.empty()) failAtPosition(brokenPositions_.begin()->second);
            return;
        }
        if (!brokenPositions_.empty()) {
            scanner_.rewindTo(brokenPositions_.begin()->second);
            context_.warn(concat(brokenPositions_.size(),
                                 " points have no finite position and are left out, the first on line ",
                                 scanner_.lineNumber()));
        }
        ObjBatch& batch = batchFor(Primitive::Points, file_.normals.size() == file_.positions.size());
        for (std::uint32_t i = 0; i < file_.positions.size(); ++i)
            if (!brokenPositions_.contains(i))
                batch.corners.push_back({i, ObjCorner::none, batch.hasNormals ? i : ObjCorner::none});
        batch.elements.push_back({static_cast<std::uint32_t>(batch.corners.size()), material_});
    }

    void checkIndices() {
        // Exporters that were told to leave UVs or normals out may still number them.
        const bool dropUvs = file_.uvs.empty() && highestUv_.value > 0;
        const bool dropNormals = file_.normals.empty() && highestNormal_.value > 0;
        checkHighest(highestPosition_, file_.positions.size());
        if (!dropUvs) checkHighest(highestUv_, file_.uvs.size());
        if (!dropNormals) checkHighest(highestNormal_, file_.normals.size());
        if (!dropUvs && !dropNormals && brokenPositions_.empty()) return;

        for (ObjGroup& group : file_.groups) {
            for (ObjBatch& batch : group.batches) {
                for (ObjCorner& corner : batch.corners) {
                    if (dropUvs) corner.uv = ObjCorner::none;
                    if (dropNormals && std::exchange(corner.normal, ObjCorner::none) != ObjCorner::none)
                        batch.hasNormals = false;
                    if (brokenPositions_.contains(corner.position)) failAtPosition(brokenPositions_[corner.position]);
                }
            }
        }
    }

    void checkHighest(const HighestIndex& highest, std::size_t count) {
        if (static_cast<std::uint64_t>(highest.value) <= count) return;
        scanner_.rewindTo(highest.offset);
        scanner_.failHere(highest.what, ' ', highest.value, " is named, but the file has ", count,
                          "; it may be incomplete, so export it again");
    }

    [[noreturn]] void failAtPosition(std::size_t offset) {
        scanner_.rewindTo(offset);
        scanner_.failExpecting("three finite numbers");
    }

    using GroupName = std::pair<std::string_view, std::string_view>; ///< From `o` and from `g`.

    TextScanner scanner_;
    LoadContext& context_;
    ObjFile file_;

    GroupName groupName_;
    std::optional<std::size_t> group_; ///< Unset until an element needs it, so that empty groups make no nodes.
    std::uint32_t material_ = 0, smoothing_ = ObjElement::unstated;
    std::map<GroupName, std::size_t> groupOf_;
    std::map<std::string_view, std::uint32_t> materialOf_, smoothingOf_;

    std::vector<ObjCorner> corners_;
    HighestIndex highestPosition_{"vertex"}, highestUv_{"texture coordinate"}, highestNormal_{"normal"};
    /// Where in the text each unusable position stands. It does harm only if an element names it.
    std::map<std::size_t, std::size_t> brokenPositions_;
    std::vector<std::pair<std::size_t, std::size_t>> uncolored_; ///< Runs of positions.
    bool hasFreeForm_ = false;
    std::optional<std::string> firstUnknown_; ///< Its warning.
};

} // namespace

ObjFile parseObj(std::string_view text, LoadContext& context) {
    ObjFile file = ObjParser(text, context).parse();
    if (auto painted = readPolypaint(text); file.colors.empty() && painted.size() == file.positions.size()) {
        decodeColors(painted);
        file.colors = std::move(painted);
    }
    return file;
}

} // namespace sheaf
