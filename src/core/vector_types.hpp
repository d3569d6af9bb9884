#pragma once

// Whether the compiler has GCC's vector types. MSVC takes the plain code beside each use, and SHEAF_WITHOUT_VECTORS
// lets other compilers test that.
#if (defined(__clang__) || __GNUC__ >= 12) && !defined(SHEAF_WITHOUT_VECTORS)
#define SHEAF_HAS_VECTORS
#endif
