#pragma once

#include <imgui.h>

namespace sheaf::cli {

/// `names` has one for each value of the enumeration, each ended by a zero. Returns whether the user chose one.
template <class Choice>
bool choose(const char* label, Choice& value, const char* names) {
    int number = static_cast<int>(value);
    if (!ImGui::Combo(label, &number, names)) return false;
    value = static_cast<Choice>(number);
    return true;
}

} // namespace sheaf::cli
