// MISTAKE: the model matrix squashes N along with the surface.
vec3 worldNormal() {
    return unit((uMMatrix * vec4(aNormal, 0.0)).xyz); /* not uNormalMatrix */
}
