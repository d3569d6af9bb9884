// An application's own stb_image and glad, which Sheaf must neither clash with nor call.
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): the libraries name these.
extern "C" {

#define OWN_FUNCTION(name)                                                                                             \
    void name() {                                                                                                      \
        std::abort();                                                                                                  \
    }

OWN_FUNCTION(gladLoadGLContext)
OWN_FUNCTION(gladLoadGLContextUserPtr)
OWN_FUNCTION(gladLoadGLES2Context)
OWN_FUNCTION(gladLoadGLES2ContextUserPtr)
OWN_FUNCTION(stbi_load_from_memory)
OWN_FUNCTION(stbi_load_from_callbacks)
OWN_FUNCTION(stbi_info_from_memory)
OWN_FUNCTION(stbi_image_free)
}
// NOLINTEND(readability-identifier-naming)
