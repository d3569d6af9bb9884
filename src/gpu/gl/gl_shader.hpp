#pragma once

#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

/// The compiling and linking of a program, which the driver may do in the background.
class ProgramBuild {
public:
    /// Starts on it. The stages are copied, for the sake of errors.
    ProgramBuild(const Device& device, GLuint program, const ProgramDescription& stages);

    /// Whether `finish` would not wait.
    [[nodiscard]] bool isDone() const;
    /// Throws if it has failed. Errors name the files and lines that the text came from.
    void finish() const;
    /// How many the program writes.
    [[nodiscard]] int clipDistances() const { return clipDistances_; }

private:
    struct Stage {
        GLuint object;
        Shader source;
    };

    void attach(GLenum kind, const Shader& shader);

    const Device& device_;
    GLuint program_;
    int clipDistances_ = 0;
    /// From the vertex stage to the fragment stage.
    std::vector<Stage> stages_;
};

} // namespace sheaf::gl
