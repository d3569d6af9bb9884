#include "loaders/ply/ply_header.hpp"

#include <array>

namespace sheaf {
namespace {

PlyType readType(TextScanner& scanner) {
    // In the order of PlyType.
    constexpr std::array<std::array<std::string_view, 2>, 10> names{{{"char", "int8"},
                                                                     {"uchar", "uint8"},
                                                                     {"short", "int16"},
                                                                     {"ushort", "uint16"},
                                                                     {"int", "int32"},
                                                                     {"uint", "uint32"},
                                                                     {"float", "float32"},
                                                                     {"double", "float64"},
                                                                     {"long", "int64"},
                                                                     {"ulong", "uint64"}}};
    const std::size_t start = scanner.offset();
    const std::string_view word = scanner.word();
    for (std::size_t i = 0; i < names.size(); ++i)
        if (equalIgnoringCase(word, names[i][0]) || equalIgnoringCase(word, names[i][1]))
            return static_cast<PlyType>(i);
    scanner.rewindTo(start);
    scanner.failExpecting("a type such as float or uchar");
}

std::optional<std::endian> readFormat(TextScanner& scanner) {
    if (scanner.acceptKeyword("binary_little_endian")) return std::endian::little;
    if (scanner.acceptKeyword("binary_big_endian")) return std::endian::big;
    if (!scanner.acceptKeyword("ascii")) scanner.failExpecting("ascii, binary_little_endian or binary_big_endian");
    return {};
}

PlyElement readElement(TextScanner& scanner) {
    const std::string_view name = scanner.word();
    scanner.hasWord();
    const std::int64_t count = scanner.tryDigits().value_or(-1);
    if (count < 0 || !scanner.atWordEnd()) scanner.failHere("an element needs a name and a count of 0 or more");
    return {name, static_cast<std::uint64_t>(count)};
}

PlyProperty readProperty(TextScanner& scanner) {
    PlyProperty property;
    if (scanner.acceptKeyword("list")) property.countType = readType(scanner);
    property.type = readType(scanner);
    property.name = scanner.word();
    return property;
}

} // namespace

PlyHeader readPlyHeader(std::string_view file, TextScanner& scanner) {
    scanner.skipToWord();
    scanner.nextLine();
    const bool endsLinesWithCr = file.substr(0, scanner.offset()).ends_with('\r');

    PlyHeader header;
    // Lines with no known keyword are comments that lack theirs.
    for (; !scanner.acceptKeyword("end_header"); scanner.nextLine()) {
        if (scanner.atEnd()) scanner.failExpecting("end_header");
        if (scanner.acceptKeyword("format")) {
            header.byteOrder = readFormat(scanner);
        } else if (scanner.acceptKeyword("element")) {
            header.elements.push_back(readElement(scanner));
        } else if (scanner.acceptKeyword("property")) {
            if (header.elements.empty()) scanner.failHere("a property comes before any element");
            header.elements.back().properties.push_back(readProperty(scanner));
        } else if (scanner.acceptKeyword("comment") && scanner.acceptKeyword("texturefile")) {
            header.textureFiles.push_back(unquoted(scanner.restOfLine()));
        }
    }
    // A binary body may begin with any byte, a line feed included, so exactly one line end is skipped.
    scanner.hasWord();
    if (!(scanner.accept('\r') && endsLinesWithCr)) scanner.accept('\n');
    return header;
}

} // namespace sheaf
