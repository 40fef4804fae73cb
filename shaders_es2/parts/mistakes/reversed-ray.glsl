// MISTAKE: reflect() takes the ray as it arrives, and V leaves.
vec3 mirrorRay(vec3 N, vec3 V) {
    return reflect(V, N);
}
