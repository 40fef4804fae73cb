// MISTAKE: nothing stops the highlight on the side that faces away from the light.
float specularTerm(vec3 N, vec3 L, vec3 V) {
    return highlight(N, L, V);
}
