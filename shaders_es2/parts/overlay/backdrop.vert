#version 100
attribute vec2 aCorner;
uniform mat4 uPlaces; // from a corner of the screen to what lies there
varying vec3 vPlace;

void main() {
    gl_Position = vec4(aCorner, 0.0, 1.0);
    vPlace = (uPlaces * gl_Position).xyz;
}
