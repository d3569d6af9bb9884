#pragma once

#include "batch/submission/prepared_list.hpp"
#include "core/hidden.hpp"

#include <sheaf/batch/draw_list.hpp>

namespace sheaf {

struct SHEAF_HIDDEN DrawList::State {
    VisibleSet visible;
    PreparedList prepared;
    /// Which manager was culled, and how many changes it had seen.
    std::uint64_t source = 0, sourceRevision = 0;
};

} // namespace sheaf
