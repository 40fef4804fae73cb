#version 100

// Ambient light, computed per vertex. Use it with ambient.frag.
//
// Ambient light has bounced around the scene and arrives equally from every side:
//
//     I = ambient
//
// It depends on neither the lamp's position nor the eye's, so the object looks flat.
//
// The demo's values:
//     uR              0.8, for a sphere of that radius at the origin
//     uAmbient        (0.15, 0.15, 0.15)

attribute vec3 aPosition; // object space

uniform mat4 uMVPMatrix; // object space to clip space
uniform float uR; // the object's radius
uniform vec3 uAmbient; // all the lights together

varying vec3 vCell; // position, in checker cells
varying vec3 vAmbient; // ambient light at the vertex

// Light that has bounced everywhere: the same from every side.
vec3 ambientTerm() {
    return uAmbient;
}

// The position in checker cells, eight across the object.
vec3 checkerCell() {
    return aPosition * (4.0 / uR);
}

void main() {
    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);

    vec3 ambient = ambientTerm();

    // These are interpolated across each triangle.
    vCell = checkerCell();
    vAmbient = ambient;
}
