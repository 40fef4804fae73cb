// MISTAKE: a texel holds 0 to 1, so this can never point along -T or -B.
vec3 unpackNormal(vec3 texel) {
    return texel;
}
