#pragma once

#include "reply.hpp"

#include <sheaf/cad/cad_loaders.hpp>

namespace sheaf::cad {

enum class Format { Step, Iges };

/// Runs sheaf-cad-reader on a file. If it refuses the file, crashes, or passes the limits, that is an `Error`.
[[nodiscard]] Reply runReader(Format format, std::string_view text, const CadOptions& options, LoadContext& context);

} // namespace sheaf::cad
