#version 330 core
//@
in vec3 position_0;
in vec3 normal_0;
in vec4 tangent_0;
in vec2 uv_0;
in vec2 joint_0;

uniform mat4 model_0;
uniform mat4 view_0;
uniform mat4 projection_0;
uniform mat4 bones_0[8];

out Surface_0 {
    vec3 point;
    vec2 uv;
    mat3 frame;
} surface_0;

// The frame whose columns are the tangent, the bitangent and the normal.
mat3 frameOf_0(mat4 toWorld) {
    mat3 forNormals = transpose(inverse(mat3(toWorld)));
    vec3 n = normalize(forNormals * normal_0);
    vec3 t = normalize(mat3(toWorld) * tangent_0.xyz);
    t = normalize(t - n * dot(n, t));
    return mat3(t, cross(n, t) * tangent_0.w, n);
}

vec4 place_0() {
    mat4 skin = bones_0[int(joint_0.x)] * joint_0.y + mat4(1.0f) * (1 - joint_0.y);
    mat4 toWorld = model_0 * skin;
    vec4 point = toWorld * vec4(position_0, 1);
    surface_0.point = point.xyz;
    surface_0.uv = uv_0;
    surface_0.frame = frameOf_0(toWorld);
    return projection_0 * view_0 * point;
}
//@

void main() {
    gl_Position = vec4(0);
//@
    gl_Position += place_0();
//@
}
