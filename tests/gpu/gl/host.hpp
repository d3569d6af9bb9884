#pragma once

#include "gpu/gl/host_window.hpp"
#include "support/stage.hpp"

#include <cstdlib>

namespace sheaf::test {

/// The functions of the last `Host`, from the application's own copy of glad.
inline GladGLContext gl;

/// An application with a context of its own, on the tier that `SHEAF_GL` names.
class Host {
public:
    Host() { REQUIRE((isEs ? gladLoadGLES2Context : gladLoadGLContext)(&gl, HostWindow::findAny) != 0); }

    [[nodiscard]] static std::unique_ptr<IRenderer> makeRenderer() {
        return createHostRenderer(HostWindow::find,
                                  {.onDriverError = [](std::string_view message) { FAIL_CHECK(message); }});
    }

    /// The stored values of the framebuffer that is bound for reading, from its bottom left.
    [[nodiscard]] static glm::ivec4 pixel(int x, int y) {
        glm::u8vec4 value(0);
        gl.ReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &value.x);
        return value;
    }

    const bool isEs = std::getenv("SHEAF_GL") && std::getenv("SHEAF_GL")[0] == 'e';
    const HostWindow window{isEs};
};

} // namespace sheaf::test
