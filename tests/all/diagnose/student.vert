// A shader as a student might write it, sharing no text with Lightlab's. The tests break it a line at a time.
uniform mat4 uMVPMatrix, uMMatrix;
uniform mat3 uNormalMatrix;
attribute vec3 aPosition, aNormal;
attribute vec4 aTangent;
attribute vec2 aTexCoor;
varying vec3 local, world, normal, cornerDiffuse, cornerSpecular;
varying vec4 tangent;
varying vec2 uv;
LIGHT

void main() {
    local = aPosition;
    world = vec3(uMMatrix * vec4(aPosition, 1.0));
    normal = normalize(uNormalMatrix * aNormal);
    tangent = vec4(normalize(vec3(uMMatrix * vec4(aTangent.xyz, 0.0))), aTangent.w);
    uv = aTexCoor;
    light(normal, cornerDiffuse, cornerSpecular);
    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);
}
