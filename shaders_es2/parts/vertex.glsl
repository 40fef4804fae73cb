// From object space to world space.

// Lighting is computed in world space.
vec3 worldPosition() {
    return (uMMatrix * vec4(aPosition, 1.0)).xyz;
}

// N, the unit normal. The inverse transpose keeps it
// perpendicular to a surface that is scaled unevenly.
vec3 worldNormal() {
    return unit(uNormalMatrix * aNormal);
}

vec4 worldTangent() {
    vec3 T = (uMMatrix * vec4(aTangent.xyz, 0.0)).xyz;
    return vec4(unit(T), aTangent.w * uMirror);
}

// The position in checker cells, eight across the object.
vec3 checkerCell() {
    return aPosition * (4.0 / uR);
}

vec3 objectPosition() {
    return aPosition;
}
