#pragma once

#include "reply.hpp"

#include <sheaf/resource/load_context.hpp>

namespace sheaf::cad {

/// Makes the materials, loads the parts that lie in other files, and finishes the model.
[[nodiscard]] std::shared_ptr<Model> buildModel(Reply reply, UpAxis upAxis, LoadContext& context);

} // namespace sheaf::cad
