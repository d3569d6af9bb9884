#include "loaders/assimp/damage.hpp"

#include "loaders/assimp/inflate.hpp"
#include "loaders/common/byte_order.hpp"

#include <algorithm>
#include <iomanip>

namespace sheaf {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

template <class... Parts>
[[noreturn]] void failAsCut(const Parts&... parts) {
    fail(ErrorCode::InvalidData, "the file ends ", parts..., "; it is incomplete, so download or export it again");
}

/// Where the last line starts whose first word is `keyword`, which is in lower case.
std::optional<std::size_t> lastLineWith(std::string_view text, std::string_view keyword) {
    for (std::size_t end = text.size(); end > 0;) {
        const std::size_t start = text.find_last_of("\r\n", end - 1) + 1;
        if (TextScanner(text.substr(start, end - start)).acceptKeyword(keyword)) return start;
        end = start == 0 ? 0 : start - 1;
    }
    return std::nullopt;
}

/// Some exporters leave out EOF, and others the last ENDSEC.
void checkDxf(std::string_view text) {
    if (text.starts_with("AutoCAD Binary") || lastLineWith(text, "eof")) return;
    const auto section = lastLineWith(text, "section");
    if (!section) return; // Not a DXF at all, which Assimp will say.
    if (lastLineWith(text, "endsec") < section || !lastLineWith(text, "entities")) failAsCut("before ENDSEC and EOF");
}

/// A header, the counts of vertices and faces, and a line for each. A face starts with its count of corners.
void checkOff(std::string_view text) {
    TextScanner scanner(text, TextScanner::Syntax::Wavefront);
    const auto [vertices, faces, hasPlainPositions] = readOffHeader(scanner);
    for (std::int64_t line = 0; static_cast<double>(line) < vertices + faces; ++line) {
        if (!scanner.skipToWord())
            failAsCut("after ", line, " of the ", std::fixed, std::setprecision(0), vertices + faces,
                      " lines of vertices and faces that it promises");
        if (static_cast<double>(line + 1) < vertices + faces) scanner.nextLine();
    }
    const double lastNumbers = faces > 0 ? scanner.tryNumber().value_or(0) : 3;
    for (std::int64_t number = 0; vertices > 0 && static_cast<double>(number) < lastNumbers; ++number)
        if (!scanner.tryNumber()) failAsCut("inside its last line");
}

void checkBraces(std::string_view text) {
    std::ptrdiff_t depth = 0;
    bool isQuoted = false;
    for (const char c : text) {
        if (c == '"' || c == '\n') isQuoted = c == '"' && !isQuoted;
        if (!isQuoted) depth += (c == '{') - (c == '}');
    }
    if (depth > 0) failAsCut("inside a block");
}

/// Each `opening` line must be followed by a `closing` one.
void checkLastSection(std::string_view text, std::string_view opening, std::string_view closing) {
    if (lastLineWith(text, closing) < lastLineWith(text, opening))
        failAsCut("inside its last \"", opening, "\" section");
}

void checkEndMark(std::string_view text, std::string_view startMark, std::string_view endMark) {
    if (text.substr(0, 4096).find(startMark) != nowhere && text.rfind(endMark) == nowhere)
        failAsCut("before \"", endMark, '"');
}

/// Half-Life's header gives the size of the file.
void checkMdl(std::string_view bytes) {
    constexpr std::size_t sizeField = 72;
    if (!bytes.starts_with("IDST") || bytes.size() < sizeField + 4 || readNumber<std::uint32_t>(&bytes[4]) != 10)
        return;
    if (const auto size = readNumber<std::uint32_t>(&bytes[sizeField]); size > bytes.size())
        failAsCut("after ", bytes.size(), " of its ", size, " bytes");
}

/// Assimp never gets past anything but a digit there, and stores a zero for each try.
void checkColladaIndices(std::string_view text) {
    const std::size_t first = text.find("<library_geometries"), last = text.rfind("</library_geometries");
    const auto isOfANumber = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 0 && c <= ' ') || c == '-' || c == '+';
    };
    for (std::size_t at = text.find('<', first); at < last; at = text.find('<', at + 1)) {
        if (text.substr(at).starts_with("<!--")) at = text.find("-->", at);
        if (at == nowhere) return;
        if (!text.substr(at).starts_with("<p>")) continue;
        const auto other = std::find_if_not(text.begin() + at + 3, text.end(), isOfANumber);
        if (other == text.end() || *other == '<' || *other == '&') continue;
        TextScanner scanner(text);
        scanner.rewindTo(other - text.begin());
        scanner.failHere('"', nameToUtf8(text.substr(scanner.offset(), 1)), "\" stands among the indices of a mesh");
    }
}

/// Assimp 5 aborts on a wrong checksum, and Assimp 6 ignores it.
void checkArchive(std::string_view bytes, const Limits& limits) {
    if (const auto entry = findDamagedZipEntry(bytes, limits.decodedBytes))
        fail(ErrorCode::InvalidData, '"', nameToUtf8(*entry),
             "\" in the archive is damaged; download or export it again");
}

} // namespace

OffHeader readOffHeader(TextScanner& scanner) {
    scanner.skipToWord();
    const std::size_t start = scanner.offset();
    const std::string_view header = scanner.word();
    const std::size_t keyword = header.find("OFF");
    // The counts may follow the keyword with no blank between.
    scanner.rewindTo(keyword == nowhere ? start : start + keyword + 3);
    const auto nextNumber = [&] { return scanner.skipToWord() ? scanner.tryNumber().value_or(0) : 0; };
    if (header.find("nOFF") != nowhere) nextNumber();
    const double vertices = nextNumber(), faces = nextNumber();
    scanner.nextLine();
    return {vertices, faces, keyword == nowhere || header.substr(0, keyword).find_first_of("4n") == nowhere};
}

void refuseIfDamaged(std::string_view extension, const FileData& file, const Limits& limits) {
    const std::string_view text = file.text();
    if (text.starts_with("PK")) return checkArchive(text, limits);
    if (extension == ".ac" || extension == ".acc" || extension == ".ac3d") checkLastSection(text, "object", "kids");
    if (extension == ".ase" || extension == ".ask" || extension == ".md5mesh") checkBraces(text);
    if (extension == ".cob") checkEndMark(text, "Caligari", "END ");
    if (extension == ".dae") checkColladaIndices(text);
    if (extension == ".dxf") checkDxf(text);
    if (extension == ".ifc") checkEndMark(text, "ISO-10303-21", "END-ISO-10303-21");
    if (extension == ".mdl") checkMdl(text);
    if (extension == ".off") checkOff(text);
    if (extension == ".smd") checkLastSection(text, "triangles", "end");
    if (extension == ".x3d") checkEndMark(text, "<X3D", "</X3D");
}

} // namespace sheaf
