// How many times denser an x-rayed surface looks than where it faces the eye, as a thin shell does at grazing angles.
float xrayDensity(vec3 normal, vec3 toEye) {
    float grazing = 1.0 - min(abs(dot(normal, toEye)), 1.0);
    return 1.0 + 3.0 * grazing * grazing;
}
