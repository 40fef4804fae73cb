// A flat face has one N.V all over, so its outline follows its edges.
// This is what N.V would be on a ball, as far out from the middle.
float inwards(vec3 N, vec3 V) {
    float outwards = max(abs(vFace.x), abs(vFace.y));
    return sqrt(max(1.0 - outwards * outwards, 0.0));
}
