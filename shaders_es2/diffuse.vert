#version 100

// Diffuse (scattered) light, computed per vertex. Use it with diffuse.frag.
//
// A matt surface scatters light equally in every direction, so its brightness
// depends on the lamp's position and not on the eye's:
//
//     I = diffuse * max(N.L, 0)
//
// N is the surface's normal and L points to the lamp. Both are unit vectors, so
// their dot product N.L is the cosine of the angle between them.
//
// The demo's values:
//     uR              0.8, for a sphere of that radius at the origin
//     uLightLocation  (-2, 1.5, 3)
//     uDiffuse        (0.8, 0.8, 0.8)

attribute vec3 aPosition; // object space
attribute vec3 aNormal; // object space

uniform mat4 uMVPMatrix; // object space to clip space
uniform mat4 uMMatrix; // object space to world space
uniform mat3 uNormalMatrix; // the inverse transpose of uMMatrix
uniform float uR; // the object's radius
uniform vec3 uLightLocation; // world space
uniform vec3 uDiffuse; // the light's colour for this term

varying vec3 vCell; // position, in checker cells
varying vec3 vDiffuse; // diffuse light at the vertex

// Lighting is computed in world space.
vec3 worldPosition() {
    return (uMMatrix * vec4(aPosition, 1.0)).xyz;
}

// normalize(), but a zero vector stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-18));
}

// N, the unit normal. The inverse transpose keeps it
// perpendicular to a surface that is scaled unevenly.
vec3 worldNormal() {
    return unit(uNormalMatrix * aNormal);
}

// From the surface to the light. Made unit, it is L.
vec3 toLight(vec3 light, vec3 position) {
    return light - position;
}

// Lambert's law: a surface tilted from the light catches less
// of it, by the cosine N.L, and one that faces away gets none.
float diffuseTerm(vec3 N, vec3 L) {
    return max(dot(N, L), 0.0);
}

// The position in checker cells, eight across the object.
vec3 checkerCell() {
    return aPosition * (4.0 / uR);
}

void main() {
    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);
    vec3 position = worldPosition();
    vec3 N = worldNormal();

    vec3 L = unit(toLight(uLightLocation, position));
    vec3 diffuse = uDiffuse * diffuseTerm(N, L);

    // These are interpolated across each triangle.
    vCell = checkerCell();
    vDiffuse = diffuse;
}
