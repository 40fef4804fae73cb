
// Blank lines and comments may come first.
#version 420 core
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 facing;
layout(std140, binding = 0) uniform Camera { mat4 lens; mat4 view; };
uniform mat4 model = mat4(1.0f);
out gl_PerVertex { vec4 gl_Position; };
out Surface { vec3 point; vec3 facing; flat int side; } surface;
invariant gl_Position;

void main() {
    surface.point = (model * vec4(point, 1)).xyz;
    surface.facing = transpose(inverse(mat3(model))) * facing;
    surface.side = point.x > 0 ? 1 : 0;
    gl_Position = lens * view * vec4(surface.point, 1.);
}
