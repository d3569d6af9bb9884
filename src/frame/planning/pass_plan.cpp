#include "frame/planning/pass_runner.hpp"

namespace sheaf {

bool PassPlan::has(TextureName name) const {
    return runner_.schedule_.find(name) != nullptr;
}

TextureShape PassPlan::shapeOf(TextureName name) const {
    return runner_.schedule_.require(name).shape;
}

void PassPlan::reads(TextureName name) {
    runner_.schedule_.use(Schedule::Access::Reads, name);
}

void PassPlan::readsSamples(TextureName name) {
    runner_.schedule_.use(Schedule::Access::ReadsSamples, name);
}

void PassPlan::changes(TextureName name) {
    runner_.schedule_.use(Schedule::Access::Changes, name);
}

void PassPlan::creates(TextureName name, const TextureShape& shape) {
    runner_.schedule_.create(name, runner_.withRealSize(shape), false);
}

void PassPlan::keeps(TextureName name, const TextureShape& shape) {
    runner_.schedule_.create(name, runner_.withRealSize(shape), true);
}

void PassPlan::feedsShading() {
    runner_.schedule_.currentStep().feedsShading = true;
}

void PassPlan::drawsLit() {
    runner_.schedule_.currentStep().drawsLit = true;
}

void PassPlan::runsAlways() {
    runner_.schedule_.currentStep().runs = true;
}

void PassPlan::prepare(const ScreenShader& shader) {
    if (renderer.capabilities().backgroundCompiles) runner_.screen_.programFor(shader);
}

} // namespace sheaf
