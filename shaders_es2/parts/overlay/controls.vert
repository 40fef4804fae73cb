#version 100
attribute vec2 aPosition; // points, from the top left
attribute vec2 aTexCoor;
attribute vec4 aColor;
uniform vec2 uSize;
varying vec2 vTexCoor;
varying vec4 vColor;

void main() {
    gl_Position = vec4((2.0 * aPosition / uSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    vTexCoor = aTexCoor;
    vColor = aColor;
}
