#pragma once

#include "batch/programs/shader_blocks.hpp"
#include "frame/game_effects/effect_facts.hpp"
#include "frame/planning/defines.hpp"

#include <sheaf/frame/pass.hpp>
#include <sheaf/gpu/uniform_block.hpp>

#include <list>

namespace sheaf {

/// Blends particles or ribbons into the scene, with the camera, lights, fog and section planes that its parts have.
/// It keeps their programs, so it belongs in `deviceState`.
class EffectDrawer {
public:
    /// The names must last as long as the drawer.
    struct Shaders {
        std::string_view vertex, fragment; ///< Files in sheaf/game_effects.
        std::string_view defines;          ///< Lines of GLSL.
    };
    struct Options {
        /// The shaders get the frame's lights, and the macro `LIT`.
        bool isLit = false;
        /// Some of what is drawn is `Lighting::Additive`.
        bool addsLight = false;
        /// It counts if the pass reads `EffectTexture::paneDepth`.
        PaneSide side = PaneSide::InFront;
    };

    /// Call it after `PassContext::begin`. It sets the call's program, state and uniforms.
    void draw(PassContext& context, const Shaders& shaders, const Options& options, DrawCall call,
              std::initializer_list<Uniform> uniforms);

private:
    struct Compiled {
        std::string_view fragment;
        std::string defines;
        Owned<ProgramId> id;
    };

    ProgramId programFor(IRenderer& renderer, const Shaders& shaders, std::string_view defines);

    /// The latest to be used comes first.
    std::list<Compiled> programs_;
    UniformBlock<ViewUniforms> viewBlock_;
    Defines defines_;
    std::vector<Uniform> uniforms_;
};

} // namespace sheaf
