// Shadow maps. src/reference/shadows/ computes the same on the CPU.

uniform mat4 uDepthMatrix; // world space to the depth in the map being drawn

// ES 2.0 has no depth textures, so red holds the depth, rounded up,
// and green what that added.
vec4 packDepth(float depth) {
    float level = 255.0 * clamp(depth, 0.0, 1.0);
    return vec4(ceil(level) / 255.0, ceil(level) - level, vec2(ceil(level) / 255.0));
}

// 1 if nothing in this texel is nearer to the lamp than the point.
float depthTest(vec4 texel, float depth) {
    return step(depth, texel.r - texel.g / 255.0);
}

// The bias. A texel has one depth but covers a slope, so half of the
// slope would shade itself. Lifting the point clears the whole texel.
vec3 lifted(vec3 position, vec3 N, vec3 L, float texelSize) {
    return position + (N + 0.5 * L) * (uShadowBias * texelSize);
}

float filteredTest(sampler2D map, vec3 place) {
    return depthTest(texture2D(map, place.xy), place.z);
}

float filteredCubeTest(samplerCube map, vec3 ray, float texelSize) {
    return depthTest(textureCube(map, ray), min(length(ray), 1.0));
}

// How much of the lamp a point sees, 0 to 1, by a map of one view.
float shadowed(sampler2D map, mat4 toMap, float texelSize, vec3 position, vec3 N, vec3 L) {
    texelSize *= (toMap * vec4(position, 1.0)).w;
    vec4 seen = toMap * vec4(lifted(position, N, L, texelSize), 1.0);
    return filteredTest(map, clamp(vec3(seen.xy / max(seen.w, 0.01), seen.z), 0.0, 1.0));
}

// The same for a lamp among the objects, whose six views hold distances.
float cubeShadowed(samplerCube map, vec3 lamp, float range, float texelSize, vec3 position, vec3 N, vec3 L) {
    texelSize *= length((position - lamp) / range);
    vec3 ray = (lifted(position, N, L, texelSize * range) - lamp) / range;
    return filteredCubeTest(map, ray, texelSize);
}
