#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// Nearly every change to a ZIP file breaks a checksum, so the fuzzer changes the files, and this packs them.
namespace sheaf::fuzz {

inline std::uint32_t checksumOf(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            remainders[byte] = byte;
            for (int bit = 0; bit < 8; ++bit)
                remainders[byte] = remainders[byte] >> 1 ^ (remainders[byte] & 1) * 0xEDB88320;
        }
        return remainders;
    }();
    std::uint32_t sum = ~0U;
    for (const char byte : bytes) sum = sum >> 8 ^ table[(sum ^ byte) & 0xFF];
    return ~sum;
}

/// A number in so many bytes, the lowest first.
inline std::string field(std::uint64_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i, value >>= 8) bytes += static_cast<char>(value);
    return bytes;
}

/// Packs the files of an input: the one called `name`, then one more after each line of the form `--- NAME`. A file
/// called *.zip is packed in turn, from all the rest. What is a ZIP file already stays as it is, so that the structure
/// of one is fuzzed too.
inline std::string zipInput(std::string_view input, std::string_view name, int depth = 0) {
    if (input.starts_with("PK")) return std::string(input);
    constexpr std::string_view separator = "\n--- ";
    std::string entries, contents;
    for (std::size_t count = 1;; ++count) {
        const bool isArchive = name.ends_with(".zip") && depth < 3;
        const std::size_t end = isArchive ? std::string_view::npos : input.find(separator);
        const std::string file = isArchive ? zipInput(input, "a.txt", depth + 1) : std::string(input.substr(0, end));
        // Every other file is deflated, as one block that holds it as it is.
        const bool isDeflated = count % 2 == 0 && file.size() < 65536;
        const std::string stored = isDeflated ? '\1' + field(file.size(), 2) + field(~file.size(), 2) + file : file;
        const std::string facts = field(20, 4) + field(isDeflated ? 8 : 0, 6) + field(checksumOf(file), 4) +
                                  field(stored.size(), 4) + field(file.size(), 4) + field(name.size(), 4);
        contents.append("PK\1\2").append(field(20, 2) + facts + field(0, 10) + field(entries.size(), 4)).append(name);
        entries.append("PK\3\4").append(facts).append(name).append(stored);
        if (end == std::string_view::npos)
            return entries + contents + "PK\5\6" + field(0, 4) + field(count, 2) + field(count, 2) +
                   field(contents.size(), 4) + field(entries.size(), 6);
        input.remove_prefix(end + separator.size());
        name = input.substr(0, input.find('\n'));
        input.remove_prefix(std::min(name.size() + 1, input.size()));
    }
}

} // namespace sheaf::fuzz
