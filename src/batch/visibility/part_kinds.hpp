#pragma once

#include "batch/parts/batch_table.hpp"
#include "batch/visibility/visible_set.hpp"

namespace sheaf {

/// Finishes a cull: lists the kinds of part that it found, and counts the blended instances that need no order among
/// the solid ones.
void sortOutKinds(BatchTable& batches, VisibleSet& visible);

} // namespace sheaf
