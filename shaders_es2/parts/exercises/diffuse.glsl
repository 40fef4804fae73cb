// YOUR TURN: the share of the beam that the surface
// catches, 0 to 1. N is the normal, L points to the light.
float diffuseTerm(vec3 N, vec3 L) {
    return 0.0;
}
