#version 330 core
out vec4 color;
//@
#define MOST_LAMPS_0 4
#define SATURATE_0(x) clamp(x, 0.0, 1.0)

const float PI_0 = 3.14159265;
const vec2 TAPS_0[4] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1));

struct Lamp_0 {
    int kind;
    vec3 position;
    vec3 direction;
    vec3 color;
    float range;
    vec2 cone;
};

struct Material_0 {
    vec3 albedo;
    float metallic;
    float roughness;
};

in Surface_0 {
    vec3 point;
    vec2 uv;
    mat3 frame;
} surface_0;

uniform Lamp_0 lamps_0[MOST_LAMPS_0];
uniform int lampCount_0;
uniform vec3 eye_0;
uniform mat4 toShadow_0;
uniform float exposure_0 = 1.0;
uniform float depthScale_0 = 0.05;
uniform sampler2D albedoMap_0;
uniform sampler2D normalMap_0;
uniform sampler2D detailMap_0;
uniform sampler2D shadowMap_0;

// Steps into the surface until the ray is below the height map.
vec2 displaced_0(vec2 uv, vec3 toEye) {
    float layers = mix(32, 8, abs(toEye.z));
    vec2 stride = toEye.xy / toEye.z * depthScale_0 / layers;
    float depth = 0;
    float found = texture(detailMap_0, uv).a;
    while (depth < found) {
        uv -= stride;
        depth += 1 / layers;
        found = texture(detailMap_0, uv).a;
    }
    return uv;
}

Material_0 materialAt_0(vec2 uv) {
    vec3 detail = texture(detailMap_0, uv).rgb;
    vec3 albedo = pow(texture(albedoMap_0, uv).rgb, vec3(2.2));
    return Material_0(albedo, detail.b, max(detail.g, 0.04));
}

vec3 normalAt_0(vec2 uv) {
    vec3 texel = texture(normalMap_0, uv).xyz * 2 - 1;
    return normalize(surface_0.frame * texel);
}

/* The share of the microfacets
   that face the half vector. */
float distribution_0(float nh, float roughness) {
    float a2 = pow(roughness, 4);
    float d = nh * nh * (a2 - 1) + 1;
    return a2 / (PI_0 * d * d);
}

float visibility_0(float nv, float nl, float roughness) {
    float a = roughness * roughness;
    float v = nl * (nv * (1 - a) + a);
    float l = nv * (nl * (1 - a) + a);
    return 0.5 / max(v + l, 1e-4);
}

vec3 fresnel_0(vec3 f0, float vh) {
    return f0 + (1 - f0) * pow(1 - vh, 5);
}

float unshadowed_0(float nl) {
    vec4 clip = toShadow_0 * vec4(surface_0.point, 1);
    vec3 at = clip.xyz / clip.w * 0.5 + 0.5;
    if (at.z > 1)
        return 1.0;
    vec2 texel = 1.0 / textureSize(shadowMap_0, 0);
    float bias = max(0.01 * (1 - nl), 0.001);
    float sum = 0;
    for (int i = 0; i < TAPS_0.length(); ++i) {
        float nearest = texture(shadowMap_0, at.xy + TAPS_0[i] * texel).r;
        sum += at.z - bias > nearest ? 0.0 : 1.0;
    }
    return sum / TAPS_0.length();
}

// What reaches the point, and from where.
vec3 arriving_0(Lamp_0 lamp, out vec3 l) {
    vec3 offset = lamp.position - surface_0.point;
    float distance = length(offset);
    float fade = 1;
    l = offset / distance;
    switch (lamp.kind) {
    case 0:
        l = -normalize(lamp.direction);
        break;
    case 2:
        fade = smoothstep(lamp.cone.y, lamp.cone.x, dot(-l, normalize(lamp.direction)));
    default:
        fade *= SATURATE_0(1 - pow(distance / lamp.range, 4)) / (distance * distance);
    }
    return lamp.color * fade;
}

vec3 reflected_0(Material_0 material, vec3 n, vec3 v, vec3 l) {
    vec3 h = normalize(v + l);
    float nl = SATURATE_0(dot(n, l)), nv = abs(dot(n, v));
    vec3 f0 = mix(vec3(0.04), material.albedo, material.metallic);
    vec3 f = fresnel_0(f0, SATURATE_0(dot(v, h)));
    float d = distribution_0(SATURATE_0(dot(n, h)), material.roughness);
    vec3 specular = f * d * visibility_0(nv, nl, material.roughness);
    vec3 diffuse = (1 - f) * (1 - material.metallic) * material.albedo / PI_0;
    return (diffuse + specular) * nl;
}

vec3 toneMapped_0(vec3 light) {
    light *= exposure_0;
    light = light / (light + 1);
    int cell = (int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y)) % 4;
    return pow(light, vec3(1 / 2.2)) + (cell - 1.5) / 1020;
}

vec3 shade_0() {
    vec3 v = normalize(eye_0 - surface_0.point);
    vec2 uv = displaced_0(surface_0.uv, normalize(v * surface_0.frame));
    Material_0 material = materialAt_0(uv);
    vec3 n = normalAt_0(uv);

    vec3 sum = 0.03 * material.albedo;
    for (int i = 0; i < lampCount_0; i++) {
        vec3 l;
        vec3 light = arriving_0(lamps_0[i], l);
        if (i == 0) {
            light *= unshadowed_0(dot(n, l)); // only the first lamp has a shadow map
        }
        sum += light * reflected_0(material, n, v, l);
    }
    return toneMapped_0(sum);
}
//@

void main() {
    color = vec4(0, 0, 0, 1);
//@
    color.rgb += shade_0();
//@
}
