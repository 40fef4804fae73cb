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

// Off the surface, and along it towards the eye: out of any corner.
vec3 intoTheOpen(vec3 position, vec3 N) {
    vec3 V = unit(uCamera - position);
    return N + V - N * dot(N, V);
}

// The bias. A texel has one depth but covers a slope, so half of the
// slope would shade itself. Lifting the point clears the whole texel.
// Any more goes towards the lamp, and loosens the shadow.
vec3 lifted(vec3 position, vec3 away, vec3 L, float texelSize) {
    float needed = min(uShadowBias, 3.5);
    return position + (away * needed + L * (uShadowBias - needed)) * texelSize;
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
    vec4 seen = toMap * vec4(lifted(position, intoTheOpen(position, N), L, texelSize), 1.0);
    vec3 place = clamp(vec3(seen.xy / max(seen.w, 0.01), seen.z), 0.0, 1.0);
    return step(0.0, dot(N, L)) * filteredTest(map, place);
}

// The same for a lamp among the objects, whose six views hold distances.
// A view is two units wide, and has half the resolution.
float cubeShadowed(samplerCube map, vec3 lamp, float range, vec3 position, vec3 N, vec3 L) {
    float texelSize = 4.0 * uShadowStep * length((position - lamp) / range);
    vec3 ray = (lifted(position, intoTheOpen(position, N), L, texelSize * range) - lamp) / range;
    return step(0.0, dot(N, L)) * filteredCubeTest(map, ray, texelSize);
}

// A large scene has a second, finer map of what the camera looks at.
// This is 1 well inside that map, and falls to 0 at its edges.
float closeShare(mat4 toMap, vec3 position) {
    vec4 seen = toMap * vec4(position, 1.0);
    vec3 aside = abs(vec3(seen.xy / max(seen.w, 0.01), seen.z) - 0.5);
    return 1.0 - smoothstep(0.42, 0.48, min(max(aside.x, max(aside.y, aside.z)), 1.0));
}

// Light leaks under a thin or a vast wall in any map, so the ray to the
// lamp is also tested against its box. Three columns are the box's axes,
// with where it starts along each in w. The last is where it ends, and in
// w how far its shadow is followed.
float unblocked(mat4 box, vec3 from, vec3 L, float toLamp) {
    mat3 axes = mat3(box[0].xyz, box[1].xyz, box[2].xyz);
    vec3 way = L * axes;
    way += 0.0002 * step(abs(way), vec3(0.0001));
    vec3 a = (vec3(box[0].w, box[1].w, box[2].w) - from * axes) / way;
    vec3 b = (box[3].xyz - from * axes) / way;
    float enter = max(min(a.x, b.x), max(min(a.y, b.y), min(a.z, b.z)));
    float leave = min(max(a.x, b.x), min(max(a.y, b.y), max(a.z, b.z)));
    float hit = enter > 0.0 ? enter : leave;
    return enter <= leave && hit > 0.0 && hit < min(toLamp, box[3].w) ? 0.0 : 1.0;
}
