#include "loaders/three_mf/xml_file.hpp"

#include <utility>

namespace sheaf::three_mf {
namespace {

constexpr unsigned parseOptions = pugi::parse_escapes | pugi::parse_cdata | pugi::parse_embed_pcdata;
/// The tree of a run of this many bytes stays in the processor's cache.
constexpr std::size_t longestRun = 32 << 10;
constexpr std::string_view placeholder = "sheaf-run";

/// `markup` goes from one `<` to the next.
bool isMeshElement(std::string_view markup) {
    if (!markup.starts_with("<vertex ") && !markup.starts_with("<triangle ")) return false;
    while (static_cast<unsigned char>(markup.back()) <= ' ') markup.remove_suffix(1);
    return markup.ends_with("/>");
}

/// The size of the run that `text` starts with, or 0.
std::size_t sizeOfRun(std::string_view text) {
    text = text.substr(0, longestRun);
    std::size_t size = 0;
    for (;;) {
        const std::size_t next = text.find('<', size + 1);
        if (next == std::string_view::npos || !isMeshElement(text.substr(size, next - size))) return size;
        size = next;
    }
}

void checkParsed(const pugi::xml_parse_result& result, std::size_t offset) {
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result)
        fail(ErrorCode::InvalidData, "the XML is broken at byte ", offset, " (", result.description(),
             "); export it again");
}

} // namespace

XmlFile::XmlFile(ZipArchive::Buffer text, ExpansionBudget& budget) : text_(std::move(text)) {
    makeOutline();
    constexpr std::uint64_t bytesPerNodeOrAttribute = 8 * sizeof(void*);
    budget.spend(std::ranges::count_if(outline_, [](char c) { return c == '<' || c == '='; }), bytesPerNodeOrAttribute);
    const pugi::xml_parse_result result = document_.load_buffer_inplace(outline_.data(), outline_.size(), parseOptions);

    const auto inOutline = static_cast<std::size_t>(result.offset);
    std::size_t inText = inOutline;
    for (const Run& run : runs_)
        if (run.placeholderEnd <= inOutline) inText = run.start + run.size + (inOutline - run.placeholderEnd);
    checkParsed(result, inText);
}

void XmlFile::makeOutline() {
    const std::string_view text(text_.bytes.get(), text_.size);
    std::size_t copied = 0;
    for (std::size_t at = text.find('<'); at != std::string_view::npos;) {
        const std::size_t size = sizeOfRun(text.substr(at));
        if (size == 0) {
            at = text.find('<', at + 1);
            continue;
        }
        outline_.append(text.substr(copied, at - copied));
        outline_.append("<").append(placeholder).append(" n='").append(std::to_string(runs_.size())).append("'/>");
        runs_.push_back({at, size, outline_.size()});
        copied = at += size;
    }
    outline_.append(text.substr(copied));
}

void XmlFile::takeChildren(Element list, const std::function<void(Element child)>& use) {
    for (const Element child : list.children()) {
        if (child.name() != placeholder)
            use(child);
        else if (const std::size_t number = child.attribute("n").as_uint(); number < runs_.size())
            takeRun(runs_[number], use);
    }
}

void XmlFile::takeRun(Run& run, const std::function<void(Element child)>& use) {
    if (std::exchange(run.isTaken, true)) return;
    pugi::xml_document elements;
    const auto result = elements.load_buffer_inplace(&text_.bytes[static_cast<std::ptrdiff_t>(run.start)], run.size,
                                                     parseOptions, pugi::encoding_utf8);
    checkParsed(result, run.start + result.offset);
    for (Element element = elements.first_child(); element; element = element.next_sibling()) use(element);
}

} // namespace sheaf::three_mf
