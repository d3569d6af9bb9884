// comment
#version 300 es
#extension GL_EXT_a : enable
  #  include "lib/A.glsl" // trailing
/* #include "gone.glsl"
*/
#include <sheaf/effects/unlit.glsl>
#line 7
void main() {} \
--- lib/a.glsl
#pragma once
#include "../b.glsl"
#include "../b.glsl"
--- b.glsl
float b;
