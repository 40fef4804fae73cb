// MISTAKE: the light is in world space, and this position is not.
vec3 toLight(vec3 light, vec3 position) {
    return light - objectPosition();
}
