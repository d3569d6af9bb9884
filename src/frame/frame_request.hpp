#pragma once

#include "frame/planning/view_storage.hpp"
#include "frame/views/refiner.hpp"

namespace sheaf {

/// The arguments of one call of a `FrameRenderer`.
struct FrameRequest {
    MeshRenderManager& manager;
    const Frame& frame;
    const RenderSettings& settings;
    const Destination* destination = nullptr;
    /// Only its margin and its overview are set.
    WholePicture whole{};
};

/// Works out what the passes of one run must know. It culls for the camera into `storage`, unless that is null.
[[nodiscard]] FrameFacts findFacts(const FrameRequest& request, const Refiner::Run& run, ViewStorage* storage);

} // namespace sheaf
