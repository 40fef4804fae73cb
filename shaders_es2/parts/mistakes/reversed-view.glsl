// MISTAKE: this points from the eye to the surface.
vec3 toEye(vec3 position) {
    return unit(position - uCamera);
}
