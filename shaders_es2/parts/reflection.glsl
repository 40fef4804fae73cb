// Mirrors and glass. src/reference/reflection.rs computes the same on the CPU.

// The environment is so far away that only a ray's direction counts.
vec3 environment(vec3 ray) {
    return textureCube(uEnvironment, ray).rgb;
}

// reflect() takes the ray as it arrives, and that is -V.
vec3 mirrorRay(vec3 N, vec3 V) {
    return reflect(-V, N);
}

// Snell's law bends the ray as it enters. Its way out is ignored.
vec3 refractedRay(vec3 N, vec3 V) {
    return refract(-V, N, 1.0 / uIor);
}

// Fresnel: at a grazing angle, everything is a mirror.
float mirroredShare(vec3 N, vec3 V) {
    return mix(uReflectivity, 1.0, grazing(dot(N, V)));
}
