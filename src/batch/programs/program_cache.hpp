#pragma once

#include "batch/storage/shared_cache.hpp"

#include <sheaf/gpu/renderer.hpp>
#include <sheaf/resource/effect.hpp>

#include <list>

namespace sheaf {

/// Programs by their source text. Each takes megabytes in a driver, so it goes with its last user, except that the
/// latest few stay for the next model.
class ProgramCache {
public:
    struct Program {
        Program(IRenderer& renderer, const ProgramDescription& description) : id(renderer.startProgram(description)) {}

        Owned<ProgramId> id;
        /// Whether it is known to have compiled.
        bool isChecked = false;
    };

    explicit ProgramCache(IRenderer& renderer) : renderer_(renderer) {}

    /// The driver may still be compiling it.
    std::shared_ptr<Program> acquire(const Shader& vertex, const Shader& fragment, const Shader* geometry = nullptr);
    [[nodiscard]] bool isCompiled(const Program& program) const {
        return program.isChecked || renderer_.isCompiled(program.id);
    }
    /// Waits for the driver, and throws if the program has an error.
    void check(Program& program) const;
    /// Keeps a program for a while, but for no longer than the `effect` whose code it has, if it has any.
    void retire(std::shared_ptr<Program> program, const std::shared_ptr<const Effect>& effect);
    /// Call between frames, so that what one model gives up and the next takes on is not compiled again.
    void dropRetired();

private:
    struct Retired {
        std::shared_ptr<Program> program;
        std::optional<std::weak_ptr<const Effect>> effect;
    };

    IRenderer& renderer_;
    SharedCache<std::string, Program> programs_;
    /// The latest first.
    std::list<Retired> retired_;
};

} // namespace sheaf
