#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform samplerCube uMap;
varying vec3 vPlace;

void main() {
    gl_FragColor = vec4(textureCube(uMap, vPlace).rgb, 1.0);
}
