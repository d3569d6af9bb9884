#include "gpu/gl/contexts/context.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace sheaf::gl {

GetProcAddress::Function findUnlistedFunction([[maybe_unused]] const char* name) {
#ifdef _WIN32
    // wglGetProcAddress knows only what came after OpenGL 1.1.
    const HMODULE library = GetModuleHandleW(L"opengl32.dll");
    return library ? reinterpret_cast<GetProcAddress::Function>(::GetProcAddress(library, name)) : nullptr;
#else
    return nullptr;
#endif
}

} // namespace sheaf::gl
