#pragma once

#include "frame/planning/defines.hpp"
#include "frame/planning/pass_timer.hpp"
#include "frame/planning/schedule.hpp"
#include "frame/planning/screen_drawer.hpp"
#include "frame/planning/view_storage.hpp"

#include <map>

namespace sheaf {

/// Has passes declare themselves, and runs those that are needed with the textures that they asked for.
class PassRunner {
public:
    /// One frame's work.
    struct Job {
        const FrameFacts& facts;
        ViewStorage& storage;
        ViewMotion& motion;
        std::span<const std::shared_ptr<IPass>> passes;
        /// The textures that the frame is for. They last until the view's next frame.
        std::span<const TextureName> results;
        /// Null times nothing.
        PassTimer* timer;
        /// False for a step of refinement that more runs follow.
        bool endsFrame = true;
    };

    explicit PassRunner(IRenderer& renderer) : renderer_(renderer) {}

    void run(const Job& job);
    /// One of the last job's results. It has no texture if the job did not ask for it.
    [[nodiscard]] PassTexture result(TextureName name) {
        const Schedule::Resource* resource = schedule_.find(name);
        return resource && resource->lastStep == Schedule::Resource::afterTheFrame ? resource->texture : PassTexture();
    }

private:
    friend class PassPlan;
    friend class PassContext;

    void runStep();
    /// Gives the step its inputs, and the outputs that are needed.
    void beginStep(PassContext& context);
    void endStep();
    /// It replaces one of the same name.
    void feed(const Uniform& uniform);
    void keepHistory();

    [[nodiscard]] const Schedule::Step& step() const { return schedule_.steps()[stepIndex_]; }
    /// The resource of that name that the running step writes. It throws if there is none.
    [[nodiscard]] Schedule::Resource& outputOfStep(TextureName name);
    /// Takes a texture for the resource if it has none.
    PassTexture textureOf(Schedule::Resource& resource);
    [[nodiscard]] TextureShape withRealSize(TextureShape shape) const;

    IRenderer& renderer_;
    TexturePool pool_{renderer_};
    ScreenDrawer screen_{renderer_};
    std::map<std::type_index, std::shared_ptr<void>> deviceStates_;

    // Of the running job.
    const Job* job_ = nullptr;
    Schedule schedule_;
    Defines shapeDefines_, colorDefines_, lightDefines_;
    bool hasJitter_ = false;
    /// The frame's block, and what passes have fed to shading.
    std::vector<Uniform> frameUniforms_;

    // Of the running step.
    int stepIndex_ = 0;
    std::vector<std::pair<TextureName, PassTexture>> inputs_;
    std::vector<TextureId> scratch_;
    /// Its own and then the frame's, so that its own win.
    std::vector<Uniform> stepUniforms_;
    std::vector<Uniform> drawUniforms_;
};

} // namespace sheaf
