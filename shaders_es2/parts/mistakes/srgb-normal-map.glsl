// MISTAKE: a normal map holds directions, not colours.
vec3 normalTexel(vec2 uv) {
    return decodeSrgb(texture2D(uNormalMap, uv).rgb);
}
