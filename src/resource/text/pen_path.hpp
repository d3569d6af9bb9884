#pragma once

#include <sheaf/resource/font.hpp>

#include <string_view>

namespace sheaf {

/// The curves of a path in the built-in font's table. That is a list of commands, with lengths in hundredths of an em
/// and angles in degrees, anticlockwise from the right:
///
///     M x y                  lifts the pen, and puts it down there
///     L x y                  a line
///     C x1 y1 x2 y2 x y      a cubic curve
///     A x y rx ry from to    an arc of the ellipse around (x, y), with the pen lifted to its start
///     O x y rx ry            a whole ellipse
///     D x y                  a dot, a little wider than the pen
///
/// More numbers after a command repeat it, except that those after `M` draw lines.
[[nodiscard]] GlyphShape tracePenPath(std::string_view path);

} // namespace sheaf
