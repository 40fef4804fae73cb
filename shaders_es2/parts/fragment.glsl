// The surface at one pixel. src/reference/surface.rs computes the same on the CPU.

// Interpolation shortens a unit vector, so normalise it again.
vec3 interpolatedNormal() {
    return unit(vNormal);
}

vec3 objectPosition() {
    return vObjectPosition;
}

// A 3D checkerboard: a cell is odd if the sum of its x, y and z
// indices is. The clamp keeps a ball's poles out of a ninth cell.
vec3 checker(vec3 cell) {
    float odd = mod(dot(floor(clamp(cell, -3.5, 3.5)), vec3(1.0)), 2.0);
    return mix(uColor, uCheckerColor, odd);
}

// A model may give a map coordinates of its own. The first two columns
// mix both sets into u and v, and the third is the offset.
vec2 placed(mat4 place, vec2 uv) {
    return (vec4(uv, vSecondTexCoor) * place).xy + place[2].xy;
}

vec3 normalTexel(vec2 uv) {
    return texture2D(uNormalMap, uv).rgb;
}

// A texel holds 0 to 1, a direction -1 to 1.
vec3 unpackNormal(vec3 texel) {
    return 2.0 * texel - 1.0;
}

// From tangent space to world space.
vec3 bend(vec3 n, vec3 T, vec3 B, vec3 N) {
    return unit(n.x * T + n.y * B + n.z * N);
}

// White is high, so black is the deepest.
float depthAt(vec2 uv) {
    return 1.0 - texture2D(uHeightMap, uv).r;
}

// A bump map: the normal leans down the height map's slope.
// fract() keeps the small steps within a half float's reach.
vec3 bumpNormal(vec2 uv) {
    vec2 here = fract(uv);
    vec2 right = vec2(uHeightStep, 0.0);
    vec2 up = vec2(0.0, -uHeightStep);
    vec2 fall = vec2(depthAt(here + right) - depthAt(here - right), depthAt(here + up) - depthAt(here - up));
    return vec3(fall * (uParallaxScale / (2.0 * uHeightStep)), 1.0);
}

// The change in uv along the view ray, down to the greatest depth.
// B points towards smaller v. The 0.2 limits it at grazing angles.
vec2 fullShift(vec3 V, vec3 T, vec3 B, vec3 N) {
    return vec2(-dot(V, T), dot(V, B)) * (uParallaxScale / max(dot(V, N), 0.2));
}

// WebGL1 takes only loops of a constant length.
const int LAYERS = 32;

// Steps along the view ray until it is under the surface. Returns that
// depth, and the ray's height above the surface there and one step earlier.
vec3 march(vec2 uv, vec2 shift) {
    float depth = 0.0;
    float above = depthAt(uv);
    float before = 1.0;
    for (int layer = 0; layer < LAYERS; layer++) {
        if (above <= 0.0) break;
        depth += 1.0 / float(LAYERS);
        before = above;
        above = depthAt(uv + shift * depth) - depth;
    }
    return vec3(depth, above, before);
}

vec3 decodeSrgb(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 encodeSrgb(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    vec3 curve = 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * c, curve, step(0.0031308, c));
}

// -1 to 1 becomes black to white.
vec3 showDirection(vec3 v) {
    return 0.5 * v + 0.5;
}

// Grey where the light arrives, blue where it is behind the surface.
vec3 showCosine(float cosine) {
    return vec3(max(cosine, 0.0)) + vec3(0.0, 0.2, 0.6) * max(-cosine, 0.0);
}

// Magenta where the sum is more than the screen can show.
vec3 showClipping(vec3 color) {
    float brightest = max(color.r, max(color.g, color.b));
    return brightest > 1.0 ? vec3(1.0, 0.0, 1.0) : vec3(0.6 * brightest);
}
