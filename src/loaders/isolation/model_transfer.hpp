#pragma once

#include "loaders/common/imported_model.hpp"
#include "loaders/isolation/connection.hpp"

// Values on their way between a process and its forked child. Both run the same program, so numbers go as they are.
namespace sheaf {

/// These are for `std::string`, `FileData` and `ImportedModel`. What a value shares within itself arrives shared.
/// Sending uses it up, and empties its meshes.
template <class Value>
void sendValue(Connection& to, Value value);
/// Throws `Connection::Closed` if the other end announces an array of more than `mostBytes`.
template <class Value>
[[nodiscard]] Value receiveValue(Connection& from, double mostBytes);

} // namespace sheaf
