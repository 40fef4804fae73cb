#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform samplerCube uMap;
varying vec3 vPlace;

// Longitude runs across the square, and latitude up it.
void main() {
    vec2 angles = (vPlace.xy - 0.5) * vec2(6.2831853, 3.1415927);
    vec3 ray = vec3(sin(angles.x) * cos(angles.y), sin(angles.y), -cos(angles.x) * cos(angles.y));
    gl_FragColor = vec4(textureCube(uMap, ray).rrr, 1.0);
    if (clamp(vPlace.xy, 0.0, 1.0) != vPlace.xy) discard;
}
