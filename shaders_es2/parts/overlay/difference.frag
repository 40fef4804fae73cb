#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D uLeft;
uniform sampler2D uRight;
uniform float uGain;
varying vec2 vTexCoor;

void main() {
    vec3 difference = texture2D(uLeft, vTexCoor).rgb - texture2D(uRight, vTexCoor).rgb;
    gl_FragColor = vec4(uGain * abs(difference), 1.0);
}
