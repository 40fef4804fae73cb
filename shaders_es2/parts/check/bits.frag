// Measures a float's significand; a default precision is put before this text.
// Column n is lit if 1 + 2^-n is still more than 1. uOne and uSame are both 1, which the compiler
// cannot know, so it cannot cancel them.
uniform float uOne;
uniform float uSame;

void main() {
    float column = floor(gl_FragCoord.x);
    float small = uOne;
    for (int n = 0; n < 32; n++) {
        if (float(n) >= column) break;
        small *= 0.5;
    }
    float sum = uOne + small;
    gl_FragColor = vec4(vec3(sum > uSame ? 1.0 : 0.0), 1.0);
}
