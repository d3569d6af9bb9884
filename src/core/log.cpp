#include <sheaf/core/log.hpp>

#include "core/text.hpp"

#include <cstdio>

namespace sheaf {

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // In UTF-8 the second block of controls is 0xC2 and then 0x80 to 0x9F.
        const bool isHighControl = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
        const int byte = static_cast<unsigned char>(text[isHighControl ? ++i : i]);
        if (byte == '\n')
            result += "\n    ";
        else if (isHighControl || byte < 0x20 || byte == 0x7F)
            result += concat("\\x", std::hex, byte >> 4, byte & 15);
        else
            result += text[i];
    }
    return result;
}

void printWarning(std::string_view message) {
    std::fprintf(stderr, "sheaf: warning: %s\n", printable(message).c_str());
}

} // namespace sheaf
