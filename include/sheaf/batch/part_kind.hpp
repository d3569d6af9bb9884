#pragma once

#include <cstdint>
#include <optional>

namespace sheaf {

/// The stages in which parts are drawn, in order.
enum class Queue : std::uint8_t {
    Opaque,       ///< Roughly front to back.
    Masked,       ///< The same, for parts with cut-outs.
    Underlay,     ///< Blended, but below everything else that is: shadow catchers.
    Transmissive, ///< Parts that refract what is behind them, back to front.
    Blended,      ///< Back to front. So are solid parts that skip the depth test, unless their order is negative.
};

/// What passes must know of a part in order to draw it at the right time and in the right way.
struct PartKind {
    /// The bits of `traits`.
    enum Trait : unsigned {
        Covers = 1,           ///< It is blended over what is behind it.
        Glows = 2,            ///< It adds light to what is behind it.
        IsLines = 4,          ///< Its mesh has lines.
        SkipsToneMapping = 8, ///< As `Material::setToneMapped` says.
        SkipsDepthTest = 16,  ///< As `DepthOptions` say.
        SkipsDepthWrite = 32, ///< As `DepthOptions` say.
        IsUnlitPoints = 64,   ///< Its mesh has points, which light does not change.
    };

    int order = 0;               ///< Its material's draw order.
    Queue queue = Queue::Opaque; ///< Its stage.
    unsigned traits = 0;         ///< Any of `Trait`.

    /// Compares every field, in order.
    friend auto operator<=>(const PartKind&, const PartKind&) = default;
};

/// Chooses among kinds of part. The default takes all.
struct PartFilter {
    unsigned with = 0;        ///< The traits that a part must have.
    unsigned without = 0;     ///< Those that it must not have.
    std::optional<int> order; ///< The one draw order that counts.

    /// Whether parts of that kind pass.
    [[nodiscard]] bool takes(const PartKind& kind) const {
        return (kind.traits & with) == with && (kind.traits & without) == 0 && order.value_or(kind.order) == kind.order;
    }
    /// The same filter, which also asks for `traits`.
    [[nodiscard]] PartFilter andWith(unsigned traits) const { return {with | traits, without, order}; }
    /// The same filter, which also refuses `traits`.
    [[nodiscard]] PartFilter andWithout(unsigned traits) const { return {with, without | traits, order}; }
};

} // namespace sheaf
