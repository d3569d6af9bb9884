// How the stages get at a material's entries and the direction to the eye. sheaf/software/reads.glsl has another way.
vec4 materialEntry(int first, int entry) { return tableEntry(materialTable, first + entry); }

#ifdef FRAGMENT_STAGE
vec3 fragmentToEye(vec3 position) { return directionToEye(position); }
#else
void passOnToFragments(int firstMaterialEntry, vec3 position) {}
#endif
