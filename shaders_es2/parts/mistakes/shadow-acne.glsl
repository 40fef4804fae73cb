// MISTAKE: with no bias, the surface shades itself.
vec3 lifted(vec3 position, vec3 away, vec3 L, float texelSize) {
    return position; /* not lifted by uShadowBias */
}
