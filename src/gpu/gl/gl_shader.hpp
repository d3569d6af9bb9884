#pragma once

#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

/// What the pragmas of a vertex shader say of its outputs.
struct VertexOutputs {
    int clipDistances = 0;
    /// Whether its `flat` values are the same at each corner of a primitive.
    bool isFlatFromAnyVertex = false;
};

/// The compiling and linking of a program, which the driver may do in the background.
class ProgramBuild {
public:
    /// Starts on it. The stages are copied, for the sake of errors.
    ProgramBuild(const Device& device, GLuint program, const ProgramDescription& stages);
    ProgramBuild(const ProgramBuild&) = delete;
    ProgramBuild& operator=(const ProgramBuild&) = delete;
    ~ProgramBuild();

    /// Whether `finish` would not wait.
    [[nodiscard]] bool isDone() const;
    /// Throws if it has failed. Errors name the files and lines that the text came from.
    void finish() const;
    [[nodiscard]] const VertexOutputs& outputs() const { return outputs_; }

private:
    struct Stage {
        GLuint object;
        Shader source;
    };

    void attach(GLenum kind, const Shader& shader);

    const Device& device_;
    GLuint program_;
    VertexOutputs outputs_;
    /// From the vertex stage to the fragment stage.
    std::vector<Stage> stages_;
};

} // namespace sheaf::gl
