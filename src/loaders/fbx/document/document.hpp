#pragma once

#include <sheaf/resource/load_context.hpp>

#include "loaders/fbx/document/parsers.hpp"
#include "loaders/fbx/document/properties.hpp"

#include <functional>
#include <map>
#include <unordered_map>

namespace sheaf::fbx {

struct Object;

/// The far end of a connection.
struct Link {
    const Object* object;
    /// The property of the target that the source feeds. Empty if it belongs to the target as a whole.
    std::string_view property;
};

/// A node, mesh, material, curve or anything else. A file lists them flat, and then connects each to what uses it.
struct Object {
    const Record* record = nullptr;
    std::string_view kind;    ///< Such as `Model` or `Deformer`.
    std::string_view subtype; ///< Such as `Mesh` or `Cluster`.
    std::string name;
    Properties properties;
    /// What is connected to it, and what it is connected to, in the file's order.
    std::vector<Link> sources, targets;

    /// Those of a kind and, if one is given, of a subtype.
    [[nodiscard]] std::vector<const Object*> sourcesOf(std::string_view wantedKind,
                                                       std::string_view wantedSubtype = {}) const;
    /// The first of those, or null.
    [[nodiscard]] const Object* sourceOf(std::string_view wantedKind, std::string_view wantedSubtype = {}) const;
};

/// A parsed file, and what reading it needs. Safe from several threads.
class Document {
public:
    /// `file` must outlive it.
    Document(std::string_view file, LoadContext& context);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Record& root() const { return tree_.root; }
    [[nodiscard]] std::int64_t version() const { return tree_.version; }
    [[nodiscard]] std::span<const Object> objects() const { return objects_; }
    /// By its number, or in FBX 6 by its class and name. Null if there is none.
    [[nodiscard]] const Object* find(const Value& identity) const;
    /// The unit, the axes and the like.
    [[nodiscard]] const Properties& settings() const { return settings_; }
    /// The program that wrote the file.
    [[nodiscard]] const std::string& creator() const { return creator_; }
    [[nodiscard]] bool isFromBlender() const { return creator_.find("Blender") != std::string::npos; }
    /// Whether that program works in linear colours. Those of the others are taken as sRGB.
    [[nodiscard]] bool hasLinearColors() const { return hasLinearColors_; }

    [[nodiscard]] LoadContext& context() const { return context_; }
    [[nodiscard]] ExpansionBudget& budget() const { return budget_; }
    /// Calls `body` for each number below `count`, on several threads if the work is large enough to gain by it.
    /// `bytes` is how much of the file it reads, if not all.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& body,
                 std::optional<std::size_t> bytes = {}) const;

private:
    void readTemplates();
    void readObjects();
    void readConnections();
    [[nodiscard]] const Properties* templateOf(const Object& object) const;
    [[nodiscard]] std::optional<std::size_t> positionOf(const Value& identity) const;

    LoadContext& context_;
    mutable ExpansionBudget budget_;
    std::size_t fileSize_;
    RecordTree tree_;
    std::string creator_;
    bool hasLinearColors_ = false;
    Properties settings_;
    /// By the kind of object, each with the name of its class, such as `FbxCamera`.
    std::map<std::string_view, std::pair<std::string_view, Properties>> templates_;
    std::vector<Object> objects_;
    std::unordered_map<std::int64_t, std::size_t> byNumber_;
    std::unordered_map<std::string_view, std::size_t> byName_;
};

/// The file's unit, in metres.
[[nodiscard]] double unitOf(const Document& document);
/// What turns the file's axes into Sheaf's.
[[nodiscard]] glm::mat3 axesOf(const Document& document);

/// A string of a record as UTF-8, without the escapes of a text file.
[[nodiscard]] std::string decodeText(std::string_view text, Encoding encoding);

} // namespace sheaf::fbx
