// What lets sheaf/points/disc.glsl choose a pixel's samples. It must come before any statement.
#if defined(GL_ARB_sample_shading)
#extension GL_ARB_sample_shading : enable
#elif defined(GL_OES_sample_variables)
#extension GL_OES_sample_variables : enable
#endif
