// From object space to world space.

vec3 worldPosition() {
    return (uMMatrix * vec4(aPosition, 1.0)).xyz;
}

// The inverse transpose keeps N upright on a squashed surface.
vec3 worldNormal() {
    return unit(uNormalMatrix * aNormal);
}

vec4 worldTangent() {
    vec3 T = (uMMatrix * vec4(aTangent.xyz, 0.0)).xyz;
    return vec4(unit(T), aTangent.w * uMirror);
}

// Eight cells span the object.
vec3 checkerCell() {
    return aPosition * (4.0 / uR);
}

vec3 objectPosition() {
    return aPosition;
}
