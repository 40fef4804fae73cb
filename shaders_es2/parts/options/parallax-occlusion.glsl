// Parallax occlusion: finds the crossing between the last two layers.
vec2 parallax(vec2 uv, vec2 shift) {
    vec3 end = march(uv, shift);
    float overshoot = -end.y / max(end.z - end.y, 0.0001);
    return uv + shift * (end.x - overshoot / float(LAYERS));
}
