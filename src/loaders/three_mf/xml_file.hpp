#pragma once

#include "loaders/three_mf/xml.hpp"
#include "loaders/zip/zip_archive.hpp"

#include <functional>

namespace sheaf::three_mf {

/// A parsed XML file, which holds its text.
///
/// Nearly all of a model is `<vertex/>` and `<triangle/>`. As a tree they would take five times the memory of their
/// text, and most of the time would go into getting that memory. So each run of them is set aside, with a placeholder
/// in the tree, and is parsed when it is wanted and then forgotten.
class XmlFile {
public:
    /// Throws if it is not XML, or if its tree would pass the budget.
    XmlFile(ZipArchive::Buffer text, ExpansionBudget& budget);

    [[nodiscard]] Element root() const { return document_.document_element(); }
    /// The one way to the children of `<vertices>` and `<triangles>`. It works once for each list.
    void takeChildren(Element list, const std::function<void(Element child)>& use);

private:
    struct Run {
        /// In the text.
        std::size_t start = 0, size = 0;
        /// In the outline, where its placeholder ends.
        std::size_t placeholderEnd = 0;
        bool isTaken = false;
    };

    void makeOutline();
    void takeRun(Run& run, const std::function<void(Element child)>& use);

    ZipArchive::Buffer text_;
    std::vector<Run> runs_;
    /// The text with placeholders for the runs.
    std::string outline_;
    pugi::xml_document document_;
};

} // namespace sheaf::three_mf
