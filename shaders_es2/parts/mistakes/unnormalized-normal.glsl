// MISTAKE: between the corners this is shorter than 1.
vec3 interpolatedNormal() {
    return vNormal;
}
