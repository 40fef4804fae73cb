// MISTAKE: the environment is in world space, and this ray is not.
vec3 mirrorRay(vec3 N, vec3 V) {
    return (uVMatrix * vec4(reflect(-V, N), 0.0)).xyz;
}
