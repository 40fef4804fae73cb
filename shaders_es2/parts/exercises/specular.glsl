// YOUR TURN: Blinn's highlight, 0 to 1. N is the normal,
// L points to the light and V to the eye. Fade it in with
// smoothstep as N.L goes from 0 to 0.1.
float specularTerm(vec3 N, vec3 L, vec3 V) {
    float power = uShininess;
    return 0.0;
}
