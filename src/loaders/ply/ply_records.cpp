#include "loaders/ply/ply_records.hpp"

#include "loaders/common/byte_order.hpp"

namespace sheaf {

void PlyRecords::begin(const PlyElement& element) {
    std::uint64_t leastBytes = 0;
    for (const PlyProperty& property : element.properties)
        leastBytes += byteOrder_ ? byteSize(property.countType.value_or(property.type)) : (property.countType ? 0 : 2);
    if (!element.properties.empty() && element.count > (bytesLeft() + 1) / std::max<std::uint64_t>(leastBytes, 1))
        fail(ErrorCode::InvalidData, "the header promises ", element.count, " of element \"", nameToUtf8(element.name),
             "\" but only ", bytesLeft(), " bytes are left; the download may be incomplete");
    element_ = &element;
    read_ = 0;
    numbers_.resize(element.properties.size());
    lists_.resize(element.properties.size());
}

PlyRecords::Column PlyRecords::find(std::initializer_list<std::string_view> names, bool isList) const {
    for (const std::string_view name : names) {
        for (std::size_t i = 0; i < element_->properties.size(); ++i) {
            const PlyProperty& property = element_->properties[i];
            if (property.countType.has_value() == isList && equalIgnoringCase(property.name, name)) return i;
        }
    }
    return {};
}

bool PlyRecords::next() {
    if (read_ == element_->count || numbers_.empty()) return false;
    ++read_;
    if (!byteOrder_ && !scanner_.skipToWord())
        scanner_.failExpecting(concat(nameToUtf8(element_->name), ' ', read_, " of ", element_->count));
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        const PlyProperty& property = element_->properties[i];
        if (!property.countType) {
            numbers_[i] = read(property.type);
        } else if (i + 1 == numbers_.size() && !byteOrder_ && !scanner_.hasWord()) {
            lists_[i].clear(); // Blender once declared a list that it did not write.
        } else {
            readList(property, lists_[i]);
        }
    }
    if (!byteOrder_) scanner_.nextLine();
    return true;
}

void PlyRecords::readList(const PlyProperty& property, std::vector<double>& list) {
    const double count = read(*property.countType);
    if (!(count >= 0 &&
          count * static_cast<double>(byteOrder_ ? byteSize(property.type) : 2) <= static_cast<double>(bytesLeft())))
        failHere("a list of ", count, " does not fit in the rest of the file; the download may be incomplete");
    list.resize(static_cast<std::size_t>(count));
    for (double& value : list) value = read(property.type);
}

double PlyRecords::readText() {
    scanner_.skipToWord(); // Long lists may be wrapped.
    return scanner_.number();
}

double PlyRecords::readBinary(PlyType type) {
    const auto take = [&]<class T>(T /*type*/) {
        if (bytes_.size() < sizeof(T)) failHere("the file ends here; the download may be incomplete");
        const T value = readNumber<T>(bytes_.data(), *byteOrder_);
        bytes_.remove_prefix(sizeof(T));
        return static_cast<double>(value);
    };
    switch (type) {
    case PlyType::Int8: return take(std::int8_t());
    case PlyType::UInt8: return take(std::uint8_t());
    case PlyType::Int16: return take(std::int16_t());
    case PlyType::UInt16: return take(std::uint16_t());
    case PlyType::Int32: return take(std::int32_t());
    case PlyType::UInt32: return take(std::uint32_t());
    case PlyType::Int64: return take(std::int64_t());
    case PlyType::UInt64: return take(std::uint64_t());
    case PlyType::Float32: return take(float());
    case PlyType::Float64: break;
    }
    return take(double());
}

} // namespace sheaf
