#version 100
precision mediump float;
uniform vec3 uWireframeColor;

void main() {
    gl_FragColor = vec4(uWireframeColor, 1.0);
}
