#include "loaders/common/byte_order.hpp"
#include "loaders/fbx/document/parsers.hpp"

namespace sheaf::fbx {
namespace {

/// After the signature come three bytes, of which the last is the byte order, and then the version.
constexpr std::string_view binarySignature = "Kaydara FBX Binary  ";

/// A record starts with three numbers: where it ends, how many values it has, and their size. Then come its name, its
/// values and its children. A record of zeros ends a list.
class BinaryParser {
public:
    BinaryParser(std::string_view file, const Limits& limits) : file_(file), limits_(limits) {}

    RecordTree parse() {
        const std::string_view header = take(binarySignature.size() + 3);
        RecordTree tree;
        tree.root.encoding = encoding_ = header.back() == 0 ? Encoding::LittleEndian : Encoding::BigEndian;
        tree.version = read<std::uint32_t>();
        hasWideOffsets_ = tree.version >= 7500;
        while (readRecord(tree.root, file_.size(), 1)) {
        }
        return tree;
    }

private:
    [[noreturn]] void refuseAsCutShort() const {
        fail(ErrorCode::InvalidData, "ends at byte ", file_.size(),
             ", in the middle of its records; the download may be incomplete");
    }
    std::string_view take(std::uint64_t size) {
        if (size > file_.size() - offset_) refuseAsCutShort();
        const std::string_view bytes = file_.substr(offset_, static_cast<std::size_t>(size));
        offset_ += bytes.size();
        return bytes;
    }
    template <class Number>
    Number read() {
        return readNumber<Number>(take(sizeof(Number)).data(), byteOrderOf(encoding_));
    }
    std::uint64_t readOffset() { return hasWideOffsets_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

    /// Returns false at the end of the list.
    bool readRecord(Record& parent, std::uint64_t parentEnd, std::size_t depth) {
        const std::size_t start = offset_;
        const std::uint64_t end = readOffset();
        readOffset();
        const std::uint64_t valueSize = readOffset();
        const std::string_view name = take(read<std::uint8_t>());
        if (end == 0) return false;
        if (end > file_.size()) refuseAsCutShort();
        if (end > parentEnd || end < offset_ || valueSize > end - offset_)
            fail(ErrorCode::InvalidData, "the record at byte ", start, " has an impossible size; the file is damaged");
        checkNesting(depth, limits_);

        Record& record = parent.children.emplace_back(Record{name, take(valueSize), encoding_});
        while (offset_ < end && readRecord(record, end, depth + 1)) {
        }
        if (offset_ > end)
            fail(ErrorCode::InvalidData, "the record at byte ", start, " runs past its end; the file is damaged");
        offset_ = static_cast<std::size_t>(end);
        return true;
    }

    std::string_view file_;
    const Limits& limits_;
    std::size_t offset_ = 0;
    Encoding encoding_ = Encoding::LittleEndian;
    bool hasWideOffsets_ = false;
};

} // namespace

bool isBinaryFbx(std::string_view file) {
    return file.starts_with(binarySignature);
}

RecordTree parseBinary(std::string_view file, const Limits& limits) {
    return BinaryParser(file, limits).parse();
}

} // namespace sheaf::fbx
