// MISTAKE: so much bias takes the point through what should shade it.
vec3 lifted(vec3 position, vec3 away, vec3 L, float texelSize) {
    return position + L * (30.0 * uShadowBias * texelSize);
}
