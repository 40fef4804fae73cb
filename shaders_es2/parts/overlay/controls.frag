#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D uImage;
varying vec2 vTexCoor;
varying vec4 vColor;

void main() {
    gl_FragColor = vColor * texture2D(uImage, vTexCoor);
}
