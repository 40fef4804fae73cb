// YOUR TURN: Blinn's highlight, 0 to 1. N is the normal,
// L points to the light and V to the eye. There is none
// where the surface faces away from the light.
float specularTerm(vec3 N, vec3 L, vec3 V) {
    float power = uShininess;
    return 0.0;
}
