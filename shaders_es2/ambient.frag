#version 100

// Ambient light. Use it with ambient.vert.
//
// The vertex shader has computed the ambient light at each vertex. This one
// multiplies the interpolated light by the surface's colour, a checkerboard.
// For a plain surface, replace checker(vCell) with uColor.
//
// The demo's values:
//     uColor          (1, 1, 1)
//     uCheckerColor   (0.678, 0.231, 0.129)

precision mediump float;

uniform vec3 uColor; // the surface, or its even checker cells
uniform vec3 uCheckerColor; // the odd checker cells

varying vec3 vCell; // position, in checker cells
varying vec3 vAmbient; // ambient light at the vertex

// A 3D checkerboard: a cell is odd if the sum of its x, y and z
// indices is. The clamp keeps a ball's poles out of a ninth cell.
vec3 checker(vec3 cell) {
    float odd = mod(dot(floor(clamp(cell, -3.5, 3.5)), vec3(1.0)), 2.0);
    return mix(uColor, uCheckerColor, odd);
}

void main() {
    vec3 base = checker(vCell);
    // The surface's colour times the light, term by term.
    vec3 color = base * vAmbient;

    gl_FragColor = vec4(color, 1.0);
}
