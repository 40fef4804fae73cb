#version 100
attribute vec3 aPosition;
uniform mat4 uMVPMatrix;

void main() {
    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);
    // A little nearer than the surface, or the two would fight for each pixel.
    gl_Position.z -= 0.01 * gl_Position.w;
}
