#pragma once

#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

/// Compiles and links the stages into `program`. Errors name the files and lines that the text came from.
void buildProgram(const Device& device, GLuint program, const ProgramDescription& stages);

} // namespace sheaf::gl
