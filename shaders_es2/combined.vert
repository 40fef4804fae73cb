#version 100

// Ambient, diffuse and specular light, computed per vertex. Use it with combined.frag.
//
// The Blinn-Phong model adds three terms:
//
//     I = ambient + diffuse * max(N.L, 0) + specular * max(N.H, 0) ^ shininess
//
// N is the surface's normal, L points to the lamp, V to the eye, and H is halfway
// between L and V. All are unit vectors, so a dot product is a cosine.
//
// The demo's values:
//     uR              0.8, for a sphere of that radius at the origin
//     uCamera         (0, 0, 3)
//     uLightLocation  (-2, 1.5, 3)
//     uAmbient        (0.15, 0.15, 0.15)
//     uDiffuse        (0.8, 0.8, 0.8)
//     uSpecular       (0.7, 0.7, 0.7)
//     uShininess      50

attribute vec3 aPosition; // object space
attribute vec3 aNormal; // object space

uniform mat4 uMVPMatrix; // object space to clip space
uniform mat4 uMMatrix; // object space to world space
uniform mat3 uNormalMatrix; // the inverse transpose of uMMatrix
uniform float uR; // the object's radius
uniform vec3 uCamera; // the eye, world space
uniform vec3 uAmbient; // all the lights together
uniform vec3 uLightLocation; // world space
uniform vec3 uDiffuse; // the light's colour for this term
uniform vec3 uSpecular; // the light's colour for this term
uniform float uShininess; // higher gives a smaller highlight

varying vec3 vCell; // position, in checker cells
varying vec3 vAmbient; // ambient light at the vertex
varying vec3 vDiffuse; // diffuse light at the vertex
varying vec3 vSpecular; // specular light at the vertex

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

// V, the unit vector from the surface to the eye.
vec3 toEye(vec3 position) {
    return unit(uCamera - position);
}

// Light that has bounced everywhere: the same from every side.
vec3 ambientTerm() {
    return uAmbient;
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

// The cosine between A and B, to the power of the shininess.
// The test is needed: pow() is undefined for a negative base.
float lobe(vec3 A, vec3 B) {
    float cosine = dot(A, B);
    return cosine > 0.0 ? pow(cosine, uShininess) : 0.0;
}

// Blinn-Phong: brightest where the normal N meets H,
// the direction halfway between L and V.
float highlight(vec3 N, vec3 L, vec3 V) {
    vec3 H = unit(L + V);
    return lobe(N, H);
}

// The highlight, faded out where the surface turns from the
// light, so that none shows on the dark side.
float specularTerm(vec3 N, vec3 L, vec3 V) {
    return highlight(N, L, V) * smoothstep(0.0, 0.1, dot(N, L));
}

// The position in checker cells, eight across the object.
vec3 checkerCell() {
    return aPosition * (4.0 / uR);
}

void main() {
    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);
    vec3 position = worldPosition();
    vec3 N = worldNormal();
    vec3 V = toEye(position);

    vec3 ambient = ambientTerm();
    vec3 L = unit(toLight(uLightLocation, position));
    vec3 diffuse = uDiffuse * diffuseTerm(N, L);
    vec3 specular = uSpecular * specularTerm(N, L, V);

    // These are interpolated across each triangle.
    vCell = checkerCell();
    vAmbient = ambient;
    vDiffuse = diffuse;
    vSpecular = specular;
}
