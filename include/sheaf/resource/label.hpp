#pragma once

#include <sheaf/resource/drawable.hpp>
#include <sheaf/resource/text.hpp>

#include <span>
#include <string>

namespace sheaf {

/// How a pinned label hangs on its point.
struct LabelPin {
    glm::vec2 offset{0}; ///< From the point to the text's anchor, in pixels to the right and down.
    /// Of a line in the text's colour from the point to the text, in pixels. 0 is none.
    float leaderWidth = 0;
    /// Whether the whole label goes when the point is hidden, cut away or outside the picture.
    bool hidesWithPoint = false;
};

/// Text in the world, at the origin of its node. All the labels of a frame are one draw, after tone mapping.
class SHEAF_API Label final : public Drawable {
public:
    /// How it stands.
    enum class Kind {
        Pinned, ///< Sized in pixels, and in front of everything.
        Facing, ///< Sized in metres, upright in the picture, and hidden by what is in front.
        Flat,   ///< The same in its node's XY plane, to be read from +Z.
    };

    /// A `Pinned` label.
    [[nodiscard]] static std::shared_ptr<Label> pinned(std::string_view text, const TextStyle& style = {},
                                                       const LabelPin& pin = {});
    /// A `Facing` one, whose `style.size` is `metres`.
    [[nodiscard]] static std::shared_ptr<Label> facing(std::string_view text, float metres, TextStyle style = {});
    /// A `Flat` one, whose `style.size` is `metres`.
    [[nodiscard]] static std::shared_ptr<Label> flat(std::string_view text, float metres, TextStyle style = {});

    /// Of any kind. `text` is UTF-8.
    Label(Kind kind, std::string_view text, const TextStyle& style);

    /// It allocates only for a text that is longer than any before.
    void setText(std::string_view text);
    /// Replaces all of it, the size too.
    void setStyle(const TextStyle& style);
    /// It counts only for a pinned label.
    void setPin(const LabelPin& pin);

    /// As it was made.
    [[nodiscard]] Kind kind() const { return kind_; }
    /// As it was given.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// With its anchor set.
    [[nodiscard]] const TextStyle& style() const { return style_; }
    /// As it was given.
    [[nodiscard]] const LabelPin& pin() const { return pin_; }
    /// From `layOutText`.
    [[nodiscard]] std::span<const PlacedGlyph> glyphs() const { return glyphs_; }
    /// From `layOutText`.
    [[nodiscard]] const TextBox& box() const { return box_; }
    /// `box`, with room for the plate, the halo, and glyphs that reach out of their line.
    [[nodiscard]] TextBox reach() const;

    /// Only the point, for a pinned label.
    [[nodiscard]] Bounds bounds() const override;
    /// False.
    [[nodiscard]] bool isPartOfLight() const override { return false; }

private:
    void layOut();

    Kind kind_;
    std::string text_;
    TextStyle style_;
    LabelPin pin_;
    std::vector<PlacedGlyph> glyphs_;
    TextBox box_;
};

} // namespace sheaf
