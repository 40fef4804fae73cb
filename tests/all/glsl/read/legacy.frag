#version 120
varying vec3 n;
uniform sampler2D texture;
uniform sampler1D ramp;

void main() {
    gl_LightSourceParameters lamp = gl_LightSource[0];
    float sample = max(dot(normalize(n), lamp.position.xyz), 0.0);
    vec4 flat_part = gl_Color * texture2D(texture, gl_TexCoord[0].st);
    gl_FragData[0] = flat_part + gl_FrontMaterial.diffuse * texture1D(ramp, sample);
}
