#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D uMap;
varying vec3 vPlace;

void main() {
    gl_FragColor = vec4(texture2D(uMap, vPlace.xy).rrr, 1.0);
    if (clamp(vPlace.xy, 0.0, 1.0) != vPlace.xy) discard;
}
