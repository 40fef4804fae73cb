// YOUR TURN: give the light that reaches every point alike.
vec3 ambientTerm() {
    vec3 intensity = uAmbient;
    return vec3(0.0);
}
