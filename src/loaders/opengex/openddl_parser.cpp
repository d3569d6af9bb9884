#include "loaders/opengex/openddl.hpp"
#include "loaders/opengex/openddl_literals.hpp"

#include <algorithm>

namespace sheaf::openddl {
namespace {

bool isLetter(char c) {
    return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

bool isLetterOrDigit(char c) {
    return isLetter(c) || (c >= '0' && c <= '9');
}

/// Whether `c` can be part of a number, a keyword, a reference or base64 data.
bool isInLiteral(char c) {
    return isLetterOrDigit(c) || c == '.' || c == '-' || c == '+' || c == '$' || c == '%';
}

} // namespace

class Parser {
public:
    Parser(Document& document, std::string_view text, std::span<const std::string_view> known, int maxDepth)
        : document_(document), rest_(text), known_(known), maxDepth_(maxDepth) {}

    void parseFile() {
        Structure& root = document_.structures_.emplace_back();
        for (skipSpace(); !rest_.empty(); skipSpace()) parseStructure(&root, 1);
    }

private:
    [[noreturn]] void expected(std::string_view what) const {
        if (rest_.empty())
            fail(ErrorCode::InvalidData, "line ", line_, ": the file ends where ", what,
                 " belongs; it may be incomplete");
        std::string found(rest_.substr(0, std::min<std::size_t>(rest_.find_first_of("\r\n"), 24)));
        std::ranges::replace_if(found, [](char c) { return c < ' ' || c > '~'; }, '?');
        fail(ErrorCode::InvalidData, "line ", line_, ": expected ", what, " but found \"", found, '"');
    }

    /// Moves over text that may span lines.
    std::string_view advance(std::size_t count) {
        const std::string_view passed = rest_.substr(0, count);
        line_ += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
        rest_.remove_prefix(passed.size());
        return passed;
    }

    template <class Predicate>
    std::string_view takeWhile(Predicate belongs) {
        return advance(static_cast<std::size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin()));
    }

    void skipSpace() {
        for (;;) {
            takeWhile([](char c) { return c > 0 && c <= ' '; });
            if (!rest_.starts_with('/')) return;
            if (rest_.starts_with("//")) {
                takeWhile([](char c) { return c != '\n' && c != '\r'; });
            } else if (rest_.starts_with("/*")) {
                const std::size_t end = rest_.find("*/", 2);
                if (end == std::string_view::npos) expected("a comment that ends");
                advance(end + 2);
            } else {
                return;
            }
        }
    }

    bool nextIs(char c) {
        skipSpace();
        return rest_.starts_with(c);
    }

    bool accept(char c) {
        if (!nextIs(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void expect(char c) {
        if (!accept(c)) expected(std::string{'\'', c, '\''});
    }

    std::string_view identifier(std::string_view what) {
        skipSpace();
        if (rest_.empty() || !isLetter(rest_[0])) expected(what);
        return takeWhile(isLetterOrDigit);
    }

    std::string_view optionalName() {
        if (!nextIs('$') && !nextIs('%')) return {};
        const char* start = advance(1).data();
        if (rest_.empty() || !isLetter(rest_[0])) expected("a name");
        return {start, takeWhile(isLetterOrDigit).size() + 1};
    }

    /// From the quote that is next to its partner, both included.
    std::string_view quoted() {
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != rest_[0]) end += rest_[end] == '\\' ? 2 : 1;
        if (end >= rest_.size()) expected("a string that ends");
        return advance(end + 1);
    }

    std::string string() {
        if (!nextIs('"')) expected("a string");
        std::string result;
        while (nextIs('"')) {
            const std::string_view piece = quoted();
            appendUnescaped(piece.substr(1, piece.size() - 2), result);
        }
        return result;
    }

    /// Any literal but a string, as written.
    std::string_view literal() {
        skipSpace();
        const char* start = rest_.data();
        std::size_t length = takeWhile(isInLiteral).size();
        if (rest_.starts_with('\'')) length += quoted().size();
        if (length == 0) expected("a value");
        return {start, length};
    }

    double number(DataType type) {
        skipSpace();
        const std::string_view before = rest_;
        if (const std::optional<double> value = parseNumber(literal(), type)) return *value;
        rest_ = before;
        if (type == DataType::Bool) expected("true or false");
        expected(type == DataType::Integer ? "a whole number" : "a number");
    }

    /// Items with commas between them, up to `close`. Returns how many there were.
    template <class ParseItem>
    std::size_t list(char close, const ParseItem& parseItem) {
        std::size_t count = 0;
        for (; !accept(close); ++count) {
            if (count > 0 && !accept(',')) expected(concat("',' or '", close, '\''));
            parseItem();
        }
        return count;
    }

    void parseValue(Structure& into) {
        switch (into.type) {
        case DataType::String: into.strings.push_back(string()); break;
        case DataType::Reference: into.strings.emplace_back(literal()); break;
        case DataType::Type: identifier("a type"); break;
        case DataType::Base64: takeWhile([](char c) { return c != ',' && c != '}'; }); break;
        default: into.numbers.push_back(number(into.type));
        }
    }

    /// What follows the type of a list of data. Only the first in a structure is kept.
    void parseData(DataType type, Structure* owner) {
        Structure discarded;
        Structure& into = owner && owner->type == DataType::None ? *owner : discarded;
        into.type = type;
        const auto values = [&] { return list('}', [&] { parseValue(into); }); };
        if (!accept('[')) {
            optionalName();
            expect('{');
            values();
            return;
        }
        const double width = number(DataType::Integer);
        if (width < 1 || width > 0x1p31) fail(ErrorCode::InvalidData, "line ", line_, ": no array has size ", width);
        into.width = static_cast<std::size_t>(width);
        expect(']');
        const bool hasStates = accept('*');
        optionalName();
        expect('{');
        list('}', [&] {
            if (hasStates && !nextIs('{')) identifier("a state or '{'");
            expect('{');
            if (const std::size_t count = values(); count != into.width)
                fail(ErrorCode::InvalidData, "line ", line_, ": a subarray has ", count, " values, not ", into.width);
        });
    }

    Property property() {
        const std::string_view key = identifier("a property");
        if (!accept('=')) return {key, "true"};
        if (nextIs('"')) return {key, string()};
        // Base64 data has two characters more than any other literal, and no OpenGEX property takes it.
        std::string value(nextIs('/') ? "" : literal());
        if (!rest_.starts_with("//") && !rest_.starts_with("/*"))
            value += takeWhile([](char c) { return isInLiteral(c) || c == '/' || c == '='; });
        return {key, std::move(value)};
    }

    Structure& keep(Structure&& parsed, Structure& parent) {
        Structure& structure = document_.structures_.emplace_back(std::move(parsed));
        structure.parent = &parent;
        parent.children.push_back(&structure);
        if (structure.name.empty()) return structure;
        const Structure* scope = structure.name.starts_with('%') ? &parent : nullptr;
        const auto [entry, isNew] = document_.names_.try_emplace({scope, structure.name}, &structure);
        if (!isNew) structure.reject("is named ", structure.name, ", as is that on line ", entry->second->line);
        return structure;
    }

    /// `parent` is null inside a structure that is left out.
    void parseStructure(Structure* parent, int depth) {
        const std::string_view word = identifier(depth == 1 ? "a structure" : "a structure or '}'");
        if (const DataType type = parseDataType(word); type != DataType::None) return parseData(type, parent);
        if (depth > maxDepth_)
            fail(ErrorCode::LimitExceeded, "line ", line_, ": structures are nested more than ", maxDepth_,
                 " deep (Limits::nesting)");
        Structure parsed{.identifier = word, .line = line_};
        parsed.name = optionalName();
        if (accept('(')) list(')', [&] { parsed.properties.push_back(property()); });
        // Properties are searched once for every reference to their structure.
        constexpr std::size_t mostProperties = 256;
        if (parsed.properties.size() > mostProperties) parsed.reject("has over ", mostProperties, " properties");
        expect('{');
        const bool wanted = parent && std::ranges::find(known_, word) != known_.end();
        Structure* structure = wanted ? &keep(std::move(parsed), *parent) : nullptr;
        while (!accept('}')) parseStructure(structure, depth + 1);
    }

    Document& document_;
    std::string_view rest_;
    std::span<const std::string_view> known_;
    int maxDepth_;
    std::size_t line_ = 1;
};

Document::Document(std::string_view text, std::span<const std::string_view> known, int maxDepth) {
    Parser(*this, text, known, maxDepth).parseFile();
}

} // namespace sheaf::openddl
