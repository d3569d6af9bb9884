#include "frame/planning/pass_runner.hpp"

#include "core/text.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {

IPass::~IPass() = default;

void PassRunner::run(const Job& job) {
    job_ = &job;
    schedule_.clear();
    PassPlan plan(job.facts, *this);
    for (const std::shared_ptr<IPass>& pass : job.passes) {
        schedule_.addStep(pass);
        pass->declare(plan);
    }
    schedule_.settle(job.results);

    ViewStorage& storage = job.storage;
    pool_.beginFrame(storage.textures);
    for (const ViewStorage::Kept& kept : storage.history) pool_.takeAgain(kept.texture.texture);
    defineForScene(job.facts.settings, shapeDefines_, colorDefines_);
    lightDefines_.clear();
    hasJitter_ = true;
    frameUniforms_.assign({{FrameUniforms::blockName, storage.frameBlock.send(renderer_, frameUniformsOf(job.facts))}});

    for (stepIndex_ = 0; stepIndex_ < std::ssize(schedule_.steps()); ++stepIndex_)
        if (step().runs) runStep();

    keepHistory();
    if (!job.endsFrame) return;
    storage.endHistory();
    storage.textures.endFrame(job.facts.size);
    storage.passStates.endFrame();
    screen_.dropOrphans();
}

void PassRunner::runStep() {
    PassContext context(job_->facts, *this);
    if (!hasJitter_) context.jitter = {};
    beginStep(context);
    step().pass->run(context);
    renderer_.endPass();
    endStep();
    if (job_->timer) job_->timer->mark(step().pass->name());
}

void PassRunner::beginStep(PassContext& context) {
    inputs_.clear();
    scratch_.clear();
    stepUniforms_.assign(frameUniforms_.begin(), frameUniforms_.end());
    const std::span<const Schedule::Use> uses = schedule_.usesOf(step());
    for (const Schedule::Use& use : uses) {
        Schedule::Resource& resource = schedule_.resources()[use.resource];
        if (use.writes()) {
            if (resource.lastStep > stepIndex_) textureOf(resource);
            continue;
        }
        PassTexture input = textureOf(resource);
        const auto drawsIntoIt = [&](const Schedule::Use& other) {
            return other.writes() && other.resource == use.resource;
        };
        if (use.access == Schedule::Access::Reads &&
            (input.shape.samples > 1 || std::ranges::any_of(uses, drawsIntoIt))) {
            const PassTexture copy = context.scratch({input.shape.format, input.shape.size});
            context.copy(input, copy);
            input = copy;
        }
        inputs_.emplace_back(resource.name, input);
        context.setUniform({resource.name.text, input});
    }
}

void PassRunner::endStep() {
    for (const TextureId texture : scratch_) pool_.giveBack(texture);
    for (const Schedule::Use& use : schedule_.usesOf(step())) {
        const Schedule::Resource& resource = schedule_.resources()[use.resource];
        if (step().feedsShading && use.access == Schedule::Access::Creates && resource.lastStep > stepIndex_)
            feed({resource.name.text, resource.texture});
    }
    for (const Schedule::Resource& resource : schedule_.resources())
        if (resource.lastStep == stepIndex_) pool_.giveBack(resource.texture.texture);
}

void PassRunner::feed(const Uniform& uniform) {
    const auto known = std::ranges::find(frameUniforms_, uniform.name, &Uniform::name);
    if (known == frameUniforms_.end())
        frameUniforms_.push_back(uniform);
    else
        *known = uniform;
}

void PassRunner::keepHistory() {
    std::vector<ViewStorage::Kept>& history = job_->storage.history;
    for (const Schedule::Resource& resource : schedule_.resources()) {
        if (!resource.isKept || !resource.texture.texture) continue;
        auto kept = std::ranges::find(history, resource.name.text, &ViewStorage::Kept::name);
        if (kept == history.end()) kept = history.insert(kept, {std::string(resource.name.text)});
        kept->texture = resource.texture;
        kept->isFromThisFrame = true;
    }
}

Schedule::Resource& PassRunner::outputOfStep(TextureName name) {
    for (const Schedule::Use& use : schedule_.usesOf(step())) {
        Schedule::Resource& resource = schedule_.resources()[use.resource];
        if (use.writes() && resource.name == name) return resource;
    }
    fail(ErrorCode::InvalidArgument, "pass \"", step().pass->name(), "\" has not declared that it writes \"", name.text,
         '"');
}

PassTexture PassRunner::textureOf(Schedule::Resource& resource) {
    if (!resource.texture.texture)
        resource.texture = pool_.take(resource.shape, resource.lastStep == Schedule::Resource::afterTheFrame);
    return resource.texture;
}

TextureShape PassRunner::withRealSize(TextureShape shape) const {
    if (shape.size == glm::ivec2(0)) shape.size = job_->facts.size;
    return shape;
}

} // namespace sheaf
