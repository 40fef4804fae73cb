uniform vec3 uCamera, uLightLocation, uDiffuse, uSpecular;
uniform float uShininess;

void light(vec3 n, out vec3 diffuse, out vec3 specular) {
    vec3 l = normalize(uLightLocation - world);
    vec3 e = normalize(uCamera - world);
    float c = PHONG ? dot(reflect(-l, n), e) : dot(n, normalize(l + e));
    float t = clamp(10.0 * dot(n, l), 0.0, 1.0);
    diffuse = uDiffuse * max(0.0, dot(n, l));
    specular = uSpecular * pow(max(c, 1e-9), uShininess) * t * t * (3.0 - 2.0 * t);
}
