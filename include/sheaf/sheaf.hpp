#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/core/color.hpp>
#include <sheaf/core/error.hpp>
#include <sheaf/engine/engine.hpp>
#include <sheaf/frame/frame_renderer.hpp>
#include <sheaf/frame/overlay.hpp>
#include <sheaf/frame/pass.hpp>
#include <sheaf/geometry/primitives.hpp>
#include <sheaf/geometry/processing.hpp>
#include <sheaf/geometry/simplification.hpp>
#include <sheaf/gpu/headless.hpp>
#include <sheaf/gpu/host_context.hpp>
#include <sheaf/gpu/image_upload.hpp>
#include <sheaf/gpu/uniform_block.hpp>
#include <sheaf/loaders/builtin_loaders.hpp>
#include <sheaf/resource/color_map.hpp>
#include <sheaf/resource/decal.hpp>
#include <sheaf/resource/helper_parts.hpp>
#include <sheaf/resource/label.hpp>
#include <sheaf/resource/particle_emitter.hpp>
#include <sheaf/resource/resource_manager.hpp>
#include <sheaf/resource/ribbon.hpp>
#include <sheaf/scene/camera_controller.hpp>
#include <sheaf/scene/scene.hpp>
#include <sheaf/scene/subject.hpp>

/// Everything in Sheaf. Start with `Engine` and `Scene`.
namespace sheaf {}
