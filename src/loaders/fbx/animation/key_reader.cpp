#include "loaders/fbx/animation/key_reader.hpp"

#include <cmath>

namespace sheaf::fbx {
namespace {

/// The bits of `KeyAttrFlags`.
namespace key_flag {
constexpr std::int64_t constant = 0x2, cubic = 0x8;
constexpr std::int64_t constantNext = 0x100; ///< With `constant`. With `cubic` it is `automatic`.
constexpr std::int64_t automatic = 0x100, tension = 0x200, clamp = 0x1000, clampProgressive = 0x4000;
constexpr std::int64_t leavingWeighted = 0x1000000, arrivingWeighted = 0x2000000;
} // namespace key_flag

/// `data` is two slopes, and then two weights in 16 bits each.
Key keyFromFlags(std::int64_t flags, std::span<const float> data) {
    Key key{.given = {data[0], data[1], data[2]}};
    if (flags & key_flag::constant) key.way = flags & key_flag::constantNext ? Key::Way::HoldNext : Key::Way::Hold;
    if (!(flags & key_flag::cubic)) return key;

    key.way = Key::Way::Cubic;
    if (flags & key_flag::tension) {
        key.slopes = Key::Slopes::Tension;
        return key;
    }
    if (flags & key_flag::automatic) {
        key.slopes = flags & key_flag::clamp ? Key::Slopes::Clamped : Key::Slopes::Spline;
        if (flags & key_flag::clampProgressive) key.slopes = Key::Slopes::Bounded;
    }
    const auto weights = std::bit_cast<std::uint32_t>(data[2]);
    if (flags & key_flag::leavingWeighted) key.leavingWeight = static_cast<float>(weights & 0xFFFF) / 9999;
    if (flags & key_flag::arrivingWeighted) key.arrivingWeight = static_cast<float>(weights >> 16) / 9999;
    return key;
}

/// FBX 6 follows a key's time and value with a capital letter, and then with small letters and numbers:
///
///     L    C,s    C,n    U,a,n    U,s,SLOPE,SLOPE,n    U,b,SLOPE,SLOPE,a,WEIGHT,WEIGHT    U,t,TENSION,CONTINUITY,BIAS
Key keyFromLetters(std::span<const Value> words) {
    const auto letterAt = [&](std::size_t i) { return i < words.size() ? words[i].integer : 0; };
    const auto numberAt = [&](std::size_t i) { return i < words.size() ? static_cast<float>(words[i].number) : 0; };
    if (letterAt(0) == 'C') return {.way = letterAt(1) == 'n' ? Key::Way::HoldNext : Key::Way::Hold};
    if (letterAt(0) != 'U') return {};

    Key key{.way = Key::Way::Cubic, .given = {numberAt(2), numberAt(3), numberAt(4)}};
    if (letterAt(1) != 's' && letterAt(1) != 'b') {
        key.slopes = letterAt(1) == 't' ? Key::Slopes::Tension : Key::Slopes::Bounded;
        return key;
    }
    const std::int64_t weighted = letterAt(4); // All, the right, or the left.
    if (weighted == 'a' || weighted == 'r') key.leavingWeight = numberAt(5);
    if (weighted == 'a' || weighted == 'l') key.arrivingWeight = numberAt(weighted == 'a' ? 6 : 5);
    return key;
}

/// With finite slopes, and weights that keep time from running backwards.
Key tamed(Key key) {
    std::ranges::replace_if(key.given, [](float number) { return !std::isfinite(number); }, 0.0f);
    for (float* weight : {&key.leavingWeight, &key.arrivingWeight}) *weight = *weight > 0 ? std::min(*weight, 1.0f) : 0;
    return key;
}

Extrapolation readExtrapolation(const Record& record) {
    const std::int64_t letter = record.child("Type").value().integer;
    if (letter != 'K' && letter != 'R' && letter != 'M' && letter != 'A') return {};
    Extrapolation extrapolation{static_cast<Extrapolation::Kind>(letter)};
    if (const Value count = record.child("Repetition").value(); count.kind == Value::Kind::Number && count.integer >= 0)
        extrapolation.repetitions = static_cast<double>(count.integer);
    return extrapolation.repetitions == 0 && extrapolation.repeats() ? Extrapolation() : extrapolation;
}

} // namespace

KeyReader::KeyReader(const Document& document) : document_(&document) {
    // From FBX 7.7 on, a file may choose a coarser clock. 127 is the usual one.
    const Record& clock = document.root().child("FBXHeaderExtension").child("OtherFlags").child("TCDefinition");
    if (clock.exists() && clock.value().integer != 127) ticksPerSecond_ = 141'120'000;
}

std::optional<KeyCurve> KeyReader::read(const Record& curve) const {
    document_->budget().spend(curve.children.size(), sizeof(Key));
    std::vector<Key> keys = curve.child("Key").exists() ? readList(curve.child("Key")) : readArrays(curve);
    std::erase_if(keys, [](const Key& key) { return !std::isfinite(key.time) || !std::isfinite(key.value); });
    if (keys.empty()) return {};
    if (!std::ranges::is_sorted(keys, {}, &Key::time)) std::ranges::sort(keys, {}, &Key::time);
    return KeyCurve(std::move(keys), readExtrapolation(curve.child("Pre-Extrapolation")),
                    readExtrapolation(curve.child("Post-Extrapolation")));
}

std::vector<float> KeyReader::readAttributeData(const Record& data) const {
    if (data.encoding != Encoding::Text || document_->version() < 7200) return data.numbers<float>(document_->budget());
    // Later text files write the bits of each float as a whole number.
    std::vector<float> floats;
    for (const std::int64_t bits : data.numbers<std::int64_t>(document_->budget()))
        floats.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    return floats;
}

std::vector<Key> KeyReader::readArrays(const Record& curve) const {
    ExpansionBudget& budget = document_->budget();
    const auto times = curve.child("KeyTime").numbers<double>(budget);
    const auto values = curve.child("KeyValueFloat").numbers<float>(budget);
    if (times.size() != values.size())
        fail(ErrorCode::InvalidData, "a curve has ", times.size(), " times and ", values.size(), " values");

    // Each set of attributes serves a run of keys.
    const auto runs = curve.child("KeyAttrRefCount").numbers<std::int32_t>(budget);
    const auto flags = curve.child("KeyAttrFlags").numbers<std::int64_t>(budget);
    const std::vector<float> data = readAttributeData(curve.child("KeyAttrDataFloat"));
    budget.spend(times.size(), sizeof(Key));
    std::vector<Key> keys;
    keys.reserve(times.size());
    for (std::size_t run = 0; run < std::min({runs.size(), flags.size(), data.size() / 4}); ++run) {
        const std::size_t count = std::min<std::size_t>(std::max(runs[run], 0), times.size() - keys.size());
        keys.insert(keys.end(), count, tamed(keyFromFlags(flags[run], std::span(data).subspan(4 * run, 4))));
    }
    keys.resize(times.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i].time = seconds(times[i]);
        keys[i].value = values[i];
    }
    return keys;
}

std::vector<Key> KeyReader::readList(const Record& list) const {
    document_->budget().spend(list.valueBytes.size(), sizeof(Key));
    std::vector<Key> keys;
    std::vector<Value> pending;
    const auto addKey = [&](std::size_t wordCount) {
        Key& key = keys.emplace_back(tamed(keyFromLetters(std::span(pending).subspan(2, wordCount - 2))));
        key.time = seconds(pending[0].number);
        key.value = static_cast<float>(pending[1].number);
        pending.erase(pending.begin(), pending.begin() + static_cast<std::ptrdiff_t>(wordCount));
    };
    ValueReader words(list);
    for (Value word = words.next(); word.kind != Value::Kind::Missing; word = words.next()) {
        // A key is complete when the capital letter of the next comes, after that one's time and value.
        const bool isCapital = word.kind == Value::Kind::Letter && word.integer >= 'A' && word.integer <= 'Z';
        if (isCapital && pending.size() >= 5) addKey(pending.size() - 2);
        pending.push_back(word);
    }
    if (pending.size() >= 3) addKey(pending.size());
    return keys;
}

} // namespace sheaf::fbx
