#include "core/large_array.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/fbx/document/record.hpp"

#include <libdeflate.h>

#include <memory>

// The part of Record that reads arrays, which are nearly all of a large file.
namespace sheaf::fbx {
namespace {

[[noreturn]] void refuseArray(const Record& record, std::string_view fault) {
    fail(ErrorCode::InvalidData, "the array ", record.name, ' ', fault, "; the file is damaged");
}

void inflateArray(const Record& record, std::string_view packed, void* target, std::size_t size) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    if (libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), target, size, nullptr) !=
        LIBDEFLATE_SUCCESS)
        refuseArray(record, "cannot be unpacked");
}

/// `array` is a count, whether the data is deflated, the data's size, and the data.
template <class Stored, class Number>
std::vector<Number> readBinaryArray(const Record& record, std::string_view array, ExpansionBudget& budget) {
    const std::endian order = byteOrderOf(record.encoding);
    const auto count = readNumber<std::uint32_t>(array.data(), order);
    const bool isDeflated = readNumber<std::uint32_t>(array.data() + 4, order) != 0;
    const std::string_view data = array.substr(12);
    const std::uint64_t size = std::uint64_t{count} * sizeof(Stored);
    constexpr std::uint64_t bestDeflateRatio = 1032;
    if (isDeflated ? size > bestDeflateRatio * data.size() : size != data.size())
        refuseArray(record, "does not have as many numbers as it says");
    budget.spend(count, std::max(sizeof(Stored), sizeof(Number)));
    if (count == 0) return {};

    std::vector<Number> numbers = largeArray<Number>(count);
    if (isDeflated && std::is_same_v<Stored, Number> && order == std::endian::native) {
        inflateArray(record, data, numbers.data(), numbers.size() * sizeof(Number));
        return numbers;
    }
    std::vector<char> inflated;
    if (isDeflated) {
        inflated = largeArray<char>(numbers.size() * sizeof(Stored));
        inflateArray(record, data, inflated.data(), inflated.size());
    }
    const char* bytes = isDeflated ? inflated.data() : data.data();
    for (std::size_t i = 0; i < count; ++i)
        numbers[i] = convertNumber<Number>(readNumber<Stored>(bytes + i * sizeof(Stored), order));
    return numbers;
}

template <class Number>
std::vector<Number> readList(const Record& record, const Record& list, ExpansionBudget& budget) {
    budget.spend(list.valueBytes.size(), 1);
    std::vector<Number> numbers;
    ValueReader values(list);
    for (Value value = values.next(); value.kind != Value::Kind::Missing; value = values.next()) {
        if (value.kind != Value::Kind::Number) refuseArray(record, "holds something that is not a number");
        numbers.push_back(std::is_integral_v<Number> ? convertNumber<Number>(value.integer)
                                                     : convertNumber<Number>(value.number));
    }
    return numbers;
}

} // namespace

template <class Number>
std::vector<Number> Record::numbers(ExpansionBudget& budget) const {
    // Text from FBX 7 on reads `Name: *COUNT { a: NUMBERS }`.
    const std::size_t start = valueBytes.find_first_not_of(" \t");
    if (encoding == Encoding::Text && start != std::string_view::npos && valueBytes[start] == '*')
        return readList<Number>(*this, child("a"), budget);

    const Value first = value();
    if (first.kind != Value::Kind::Array) return readList<Number>(*this, *this, budget);
    switch (first.integer) {
    case 'i': return readBinaryArray<std::int32_t, Number>(*this, first.text, budget);
    case 'l': return readBinaryArray<std::int64_t, Number>(*this, first.text, budget);
    case 'f': return readBinaryArray<float, Number>(*this, first.text, budget);
    case 'd': return readBinaryArray<double, Number>(*this, first.text, budget);
    default: return readBinaryArray<std::uint8_t, Number>(*this, first.text, budget);
    }
}

template std::vector<float> Record::numbers(ExpansionBudget&) const;
template std::vector<double> Record::numbers(ExpansionBudget&) const;
template std::vector<std::int32_t> Record::numbers(ExpansionBudget&) const;
template std::vector<std::int64_t> Record::numbers(ExpansionBudget&) const;

} // namespace sheaf::fbx
