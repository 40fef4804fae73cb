#version 120
varying vec3 n;

void main() {
    n = gl_NormalMatrix * gl_Normal;
    gl_FrontColor = gl_Color * gl_FrontLightModelProduct.sceneColor;
    gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    gl_Position = ftransform();
}
