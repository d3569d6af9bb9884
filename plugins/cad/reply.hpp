#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

// What the library and sheaf-cad-reader say to each other. The library starts it as
//
//     sheaf-cad-reader PROTOCOL step|iges TOLERANCE DEGREES THREADS BYTES SECONDS
//
// with the file as its standard input, and reads a `Reply` from its standard output once it has ended. The numbers are
// whole, so that no locale changes them: the tolerance and the angle are in millionths, and 0 is no limit.
namespace sheaf::cad {

/// Changes with anything in this file, so that a reader from another release is turned down.
inline constexpr std::uint32_t protocol = 1;
/// The exit status of such a reader.
inline constexpr int wrongProtocol = 2;

/// Linear, with alpha.
using Color = std::optional<glm::vec4>;

/// The faces of a shape that have one colour, or its curves.
struct Patch {
    /// None takes that of the node.
    Color color;
    bool isLines = false;
    std::vector<glm::vec3> positions, normals;
    std::vector<std::uint32_t> indices;
};

/// A part, meshed once however often it is placed. Lengths are in millimetres.
struct Shape {
    std::string name;
    /// What its positions are measured from.
    glm::dvec3 origin{0};
    std::vector<Patch> patches;
};

struct Node {
    std::string name;
    /// An earlier node.
    std::optional<std::uint32_t> parent;
    glm::dmat4 transform{1};
    Color color;
    bool isVisible = true;
    std::optional<std::uint32_t> shape;
    /// The file that holds this part, in an assembly that was saved as many.
    std::string file;
};

enum class Outcome : std::uint8_t { Read, Refused, OutOfMemory, OutOfTime };

struct Reply {
    Outcome outcome = Outcome::Read;
    /// Why it was refused.
    std::string reason;
    std::vector<std::string> warnings;
    std::vector<Shape> shapes;
    std::vector<Node> nodes;
};

/// Walks a reply, and writes or reads each piece of it. One walk serves both ways, so they cannot disagree.
class ReplyFile {
public:
    /// Whether all was written.
    static bool write(Reply reply, std::FILE* file) {
        ReplyFile writer(file, std::nullopt);
        writer.walk(reply);
        return writer.isGood_ && std::fflush(file) == 0;
    }
    /// Nothing unless the file, which has `size` bytes, holds a whole reply.
    static std::optional<Reply> read(std::FILE* file, std::uint64_t size) {
        ReplyFile reader(file, size);
        Reply reply;
        reader.walk(reply);
        return reader.isGood_ ? std::optional(std::move(reply)) : std::nullopt;
    }

private:
    ReplyFile(std::FILE* file, std::optional<std::uint64_t> sizeToRead) : file_(file), sizeToRead_(sizeToRead) {}

    void walkBytes(void* bytes, std::size_t count) {
        if (!isGood_ || count == 0) return;
        isGood_ = (sizeToRead_ ? std::fread(bytes, 1, count, file_) : std::fwrite(bytes, 1, count, file_)) == count;
    }

    template <class Value>
    void walk(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            walkBytes(&value, sizeof value);
        } else {
            std::uint64_t count = value.size();
            walk(count);
            isGood_ = isGood_ && count <= sizeToRead_.value_or(count);
            value.resize(isGood_ ? count : 0);
            if constexpr (std::is_trivially_copyable_v<typename Value::value_type>)
                walkBytes(value.data(), value.size() * sizeof(typename Value::value_type));
            else
                for (auto& element : value) walk(element);
        }
    }
    template <class... Values>
    void walkEach(Values&... values) {
        (walk(values), ...);
    }

    void walk(Patch& patch) { walkEach(patch.color, patch.isLines, patch.positions, patch.normals, patch.indices); }
    void walk(Shape& shape) { walkEach(shape.name, shape.origin, shape.patches); }
    void walk(Node& node) {
        walkEach(node.name, node.parent, node.transform, node.color, node.isVisible, node.shape, node.file);
    }
    void walk(Reply& reply) { walkEach(reply.outcome, reply.reason, reply.warnings, reply.shapes, reply.nodes); }

    std::FILE* file_;
    /// None when writing.
    std::optional<std::uint64_t> sizeToRead_;
    bool isGood_ = true;
};

} // namespace sheaf::cad
