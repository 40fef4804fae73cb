#version 100
attribute vec2 aCorner;
varying vec2 vTexCoor;

void main() {
    gl_Position = vec4(aCorner, 0.0, 1.0);
    vTexCoor = 0.5 * aCorner + 0.5;
}
