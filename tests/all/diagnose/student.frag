precision highp float;
uniform vec3 uAmbient, uColor;
uniform float uR;
uniform sampler2D uNormalMap;
varying vec3 local, world, normal, cornerDiffuse, cornerSpecular;
varying vec4 tangent;
varying vec2 uv;
LIGHT

void main() {
    vec3 n = normalize(normal);
    if (BUMPY) {
        vec3 t = normalize(tangent.xyz);
        vec3 texel = texture2D(uNormalMap, uv).rgb;
        vec3 tilt = texel * 2.0 - 1.0;
        n = normalize(mat3(t, tangent.w * cross(n, t), n) * tilt);
    }
    vec3 diffuse = cornerDiffuse, specular = cornerSpecular;
    if (PER_PIXEL) light(n, diffuse, specular);

    vec3 cell = floor((local + uR) * 4.0 / uR);
    bool red = CHECKED && mod(cell.x + cell.y + cell.z, 2.0) > 0.5;
    vec3 paint = red ? vec3(0.678, 0.231, 0.129) : uColor;
    gl_FragColor = vec4(paint * (uAmbient + diffuse + specular), 1.0);
}
