// YOUR TURN: give the share of the beam that the surface catches, from 0 to 1.
// N is the unit normal, and L the unit vector to the light.
float diffuseTerm(vec3 N, vec3 L) {
    return 0.0;
}
