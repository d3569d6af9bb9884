#include <sheaf/cad/cad_loaders.hpp>

#include "loader/model_builder.hpp"
#include "loader/reader_process.hpp"

namespace sheaf {
namespace cad {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The header of a file in STEP's syntax, or empty.
std::string_view stepHeader(std::string_view text) {
    text = text.substr(0, 16384);
    const std::size_t start = text.find("ISO-10303-21");
    const bool startsSo = start == text.find_first_not_of(" \t\r\n") || text.starts_with("/*");
    return start != nowhere && startsSo ? text.substr(0, text.find("ENDSEC")) : std::string_view();
}

/// IFC is written in STEP's syntax, and only its schema tells it apart.
bool isIfc(std::string_view text) {
    const std::string_view header = stepHeader(text);
    return header.find("'IFC", header.find("FILE_SCHEMA")) != nowhere;
}

/// Whether it is the first line of one of these sections: 72 columns of data, the section's letter, and the number 1.
bool isIgesLine(std::string_view line, std::string_view sections) {
    line = line.substr(0, 80);
    line = line.substr(0, line.find_first_of("\r\n"));
    if (line.size() < 74 || sections.find(line[72]) == nowhere) return false;
    const std::string_view number = line.substr(73);
    return number.find_first_not_of(" 01") == nowhere && number.find('1') != nowhere;
}

std::optional<Format> formatOf(std::string_view text) {
    if (!stepHeader(text).empty() && !isIfc(text)) return Format::Step;
    if (isIgesLine(text, "SG")) return Format::Iges;
    return std::nullopt;
}

/// OpenCASCADE reads what there is of such a file, or finds nothing in it, and neither tells the cause.
bool isCutShort(Format format, std::string_view text) {
    if (format == Format::Step) return text.rfind("END-ISO-10303-21") == nowhere;
    for (std::size_t at = text.rfind('T'); at != nowhere && at >= 72; at = text.rfind('T', at - 1))
        if (text[at - 72] == 'S' && isIgesLine(text.substr(at - 72), "T")) return false;
    return true;
}

class CadLoader final : public IResourceLoader {
public:
    explicit CadLoader(CadOptions options) : options_(std::move(options)) {}

    [[nodiscard]] std::type_index resourceType() const override { return typeid(Model); }

    [[nodiscard]] bool canLoad(std::string_view extension, const FileData& data) const override {
        if (extension == ".ifc" || isIfc(data.text())) return false;
        return extension == ".step" || extension == ".stp" || extension == ".iges" || extension == ".igs" ||
               formatOf(data.text());
    }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        const std::string_view text = data.text();
        const std::optional<Format> format = formatOf(text);
        if (!format)
            throw Error(ErrorCode::InvalidData,
                        "it starts neither as STEP nor as IGES does; if it is packed, unpack it");
        if (isCutShort(*format, text))
            throw Error(ErrorCode::InvalidData, "the file ends early; the download may be incomplete");
        return buildModel(runReader(*format, text, options_, context), options_.upAxis, context);
    }

private:
    CadOptions options_;
};

} // namespace
} // namespace cad

void addCadLoaders(ResourceManager& resources, const CadOptions& options) {
    if (!(options.tolerance >= 1e-6 && options.tolerance <= 1))
        throw Error(ErrorCode::InvalidArgument, "CadOptions::tolerance must be from 0.000001 to 1");
    if (!(options.angleDegrees >= 1 && options.angleDegrees <= 90))
        throw Error(ErrorCode::InvalidArgument, "CadOptions::angleDegrees must be from 1 to 90");
    resources.addLoader(std::make_shared<cad::CadLoader>(options));
}

} // namespace sheaf
