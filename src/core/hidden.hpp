#pragma once

// For the private state of an exported class, which would otherwise be exported with it.
#ifdef __ELF__
#define SHEAF_HIDDEN [[gnu::visibility("hidden")]]
#else
#define SHEAF_HIDDEN
#endif
