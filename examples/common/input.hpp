// Keys and the mouse as plain data, so that a script can stand in for a window.
#pragma once

#include <sheaf/core/math.hpp>

#include <variant>

namespace example {

/// A key by its place on a US keyboard. Letters and digits are their capitals, as in `Key{'W'}`.
enum class Key { Space = ' ', Escape = 256, Enter, Tab, Right = 262, Left, Down, Up };

enum class Button { Left, Right, Middle };

/// The pointer has come to a pixel of the framebuffer, counted from the top left.
struct PointerMoved {
    glm::dvec2 pixel{0};
};

/// A button has gone down or up where the pointer is.
struct ButtonChanged {
    Button button = Button::Left;
    bool isDown = true;
    bool withShift = false;
};

/// The wheel has turned, away from the user if `steps` is positive.
struct WheelTurned {
    double steps = 0;
};

/// A key has gone down, or repeats because it is held.
struct KeyPressed {
    Key key = Key::Space;
    bool isRepeat = false;
};

using Event = std::variant<PointerMoved, ButtonChanged, WheelTurned, KeyPressed>;

} // namespace example
