// Rays are traced by a fragment shader on a GPU, and by C++ where the driver is software. What both need is written
// once, in files that are GLSL 3.30, GLSL ES 3.00, and also C++ when they are included in the body of a class that sees
// GLM's names (batch/rays/shader_language.hpp). Such a file keeps to these rules:
//
// - Float literals end in f, and integers become floats only through float().
// - There are no swizzles: write vec3(v) and v.x.
// - There are no `out` or `inout` parameters: return a struct, made as Name(a, b).
// - `?:` does not choose between structs, which WebGL refuses.
// - There are no uniforms and no #include lines. Each side supplies the functions that read data, and includes the
//   files in order.
//
// Besides GLSL's own functions, they may use pi, square, largest and safeNormalize.
#include "sheaf/frame.glsl"
