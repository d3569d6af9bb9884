#include "batch/programs/program_cache.hpp"

namespace sheaf {

std::shared_ptr<ProgramCache::Program> ProgramCache::acquire(const Shader& vertex, const Shader& fragment,
                                                             const Shader* geometry) {
    const std::string key = vertex.text() + '\0' + fragment.text() + '\0' + (geometry ? geometry->text() : "");
    return programs_.acquire(key, renderer_, ProgramDescription{&vertex, &fragment, geometry});
}

void ProgramCache::check(Program& program) const {
    if (program.isChecked) return;
    static_cast<void>(renderer_.uniforms(program.id));
    program.isChecked = true;
}

void ProgramCache::retire(std::shared_ptr<Program> program, const std::shared_ptr<const Effect>& effect) {
    retired_.push_front({std::move(program)});
    if (effect) retired_.front().effect = effect;
}

void ProgramCache::dropRetired() {
    constexpr std::size_t mostKept = 32;
    // Oldest first, so that of a program that was retired twice the later entry stays.
    for (auto entry = retired_.end(); entry != retired_.begin();) {
        --entry;
        const bool isHeldElsewhere = entry->program.use_count() > 1;
        if (isHeldElsewhere || (entry->effect && entry->effect->expired())) entry = retired_.erase(entry);
    }
    while (retired_.size() > mostKept) retired_.pop_back();
}

} // namespace sheaf
