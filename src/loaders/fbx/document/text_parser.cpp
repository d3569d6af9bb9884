#include "loaders/common/text_scanner.hpp"
#include "loaders/fbx/document/parsers.hpp"

#include <array>

namespace sheaf::fbx {
namespace {

/// The characters that give a text its shape. All else is names and values.
constexpr auto isPunctuation = [] {
    std::array<bool, 256> table{};
    for (const unsigned char c : std::string_view(":{}\";")) table[c] = true;
    return table;
}();

/// Values may run over many lines, so a record ends only where a brace or the next `Name:` comes.
class TextParser {
public:
    TextParser(std::string_view file, const Limits& limits) : file_(file), limits_(limits) {}

    Record parse() {
        Record root;
        open_ = {&root};
        for (; offset_ < file_.size(); ++offset_) {
            const char c = file_[offset_];
            if (!isPunctuation[static_cast<unsigned char>(c)]) continue;
            switch (c) {
            case '"': skipString(); break;
            case ';': offset_ = std::min(file_.find_first_of("\r\n", offset_), file_.size() - 1); break;
            case ':': beginRecord(); break;
            case '{': openBlock(); break;
            default: closeBlock(); break;
            }
            afterPunctuation_ = offset_ + 1;
        }
        const Record* unfinished = open_.size() > 1 ? open_.back() : current_;
        if (unfinished)
            fail(ErrorCode::InvalidData, "ends inside ", unfinished->name, "; the download may be incomplete");
        return root;
    }

private:
    [[noreturn]] void refuse(std::string_view fault) const {
        TextScanner scanner(file_);
        scanner.rewindTo(offset_);
        scanner.failHere(fault);
    }

    void skipString() {
        const std::size_t end = file_.find('"', offset_ + 1);
        if (end == std::string_view::npos) refuse("a string has no end; the download may be incomplete");
        offset_ = end;
    }

    void endValues(std::size_t end) {
        if (current_) current_->valueBytes = file_.substr(valuesStart_, end - valuesStart_);
        current_ = nullptr;
    }

    void beginRecord() {
        const auto isBlank = [&](std::size_t place) { return static_cast<unsigned char>(file_[place]) <= ' '; };
        std::size_t end = offset_;
        while (end > afterPunctuation_ && isBlank(end - 1)) --end;
        std::size_t start = end;
        while (start > afterPunctuation_ && !isBlank(start - 1)) --start;
        if (start == end) refuse("a colon has no name before it");
        endValues(start);
        current_ = &open_.back()->children.emplace_back(Record{file_.substr(start, end - start)});
        valuesStart_ = offset_ + 1;
    }

    void openBlock() {
        if (!current_) refuse("a { has no name before it");
        open_.push_back(current_);
        checkNesting(open_.size(), limits_);
        endValues(offset_);
    }

    void closeBlock() {
        if (open_.size() == 1) refuse("a } closes nothing");
        endValues(offset_);
        open_.pop_back();
    }

    std::string_view file_;
    const Limits& limits_;
    std::size_t offset_ = 0, afterPunctuation_ = 0, valuesStart_ = 0;
    std::vector<Record*> open_;
    Record* current_ = nullptr; ///< The record whose values are being passed.
};

} // namespace

bool isTextFbx(std::string_view file) {
    const std::string_view start = file.substr(0, 1024);
    return start.starts_with("; FBX ") || start.starts_with("FBXHeaderExtension:") ||
           (start.starts_with(';') && start.find("\nFBXHeaderExtension:") != std::string_view::npos);
}

RecordTree parseText(std::string_view file, const Limits& limits) {
    RecordTree tree{TextParser(file, limits).parse()};
    tree.version = tree.root.child("FBXHeaderExtension").child("FBXVersion").value().integer;
    return tree;
}

} // namespace sheaf::fbx
