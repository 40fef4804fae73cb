// The attributes and uniforms that Lightlab supplies, and the built-in varyings.
// A light's uniforms end in 2, 3 or 4 for the later lights.

attribute vec3 aPosition; // object space
attribute vec3 aNormal; // object space
attribute vec2 aTexCoor;
attribute vec2 aSecondTexCoor; // for a model's maps that are laid out apart
attribute vec4 aTangent; // along growing u; w is the handedness
attribute vec4 aTint; // a model's vertex colour
attribute vec2 aCorner; // of the square around a sphere, -1 to 1
attribute vec4 aSphere; // centre and radius, object space

uniform mat4 uMVPMatrix; // object space to clip space
uniform mat4 uMMatrix; // object space to world space
uniform mat3 uNormalMatrix; // the inverse transpose of uMMatrix
uniform mat4 uVPMatrix; // world space to clip space
uniform mat4 uVMatrix; // world space to eye space
uniform mat3 uRotation; // the turn in uMMatrix
uniform float uMirror; // -1 if uMMatrix mirrors, else 1
uniform float uFacing; // -1 while the backs of faces are drawn, else 1
uniform float uR; // the object's radius
uniform vec3 uCamera; // the eye, world space
uniform vec3 uSpringsCamera; // uCamera, for the vertex stage
uniform vec3 uAmbient; // all the lights together
uniform vec3 uLightLocation; // world space
uniform vec3 uLightDirection; // unit, back along the beam
uniform vec3 uDiffuse; // the light's colour for this term
uniform vec3 uSpecular; // the light's colour for this term
uniform vec3 uAttenuation; // constant, linear, quadratic
uniform vec2 uCone; // 1 - cos of the inner and outer angle
uniform float uShininess; // higher gives a smaller highlight
uniform vec3 uColor; // the surface, or its even checker cells
uniform vec3 uCheckerColor; // the odd checker cells
uniform vec3 uShine; // the material's specular colour
uniform vec2 uTiling;
uniform float uParallaxScale; // the depth of black, in tiles
uniform float uHeightStep; // one texel of the height map, in uv
uniform float uNormalScale; // the strength of the normal map
uniform float uRoughness; // 0 is polished, 1 is matt
uniform float uMetallic; // 1 for a metal, 0 for anything else
uniform float uBands; // the steps of scattered light
uniform float uRim; // the brightness of the rim
uniform float uOutline; // ink where N.V is less than this
uniform float uReflectivity; // the share that is mirrored
uniform float uTransparency; // the share of the rest that is seen through
uniform float uIor; // the index of refraction
uniform vec3 uEmission; // light of the surface's own
uniform float uCutoff; // a hole where alpha is less than this
uniform mat4 uSpecularPlace; // where the specular map is read
uniform mat4 uNormalPlace; // where the normal map is read
uniform mat4 uEmissivePlace; // where the emissive map is read
uniform mat4 uMetalRoughPlace; // where the roughness map is read
uniform mat4 uShadowMatrix; // world space to (u w, v w, depth, w) in the shadow map
uniform float uShadowTexel; // a texel's size where w is 1
uniform float uShadowRange; // the distance that a depth of 1 stands for
uniform mat4 uCloseMatrix; // as uShadowMatrix, for the close map
uniform float uCloseTexel; // as uShadowTexel, for the close map
uniform mat4 uBlocker; // the box of a large or thin wall
uniform float uClearance; // a ray starts this far above its surface
uniform float uShadowBias; // in texels
uniform float uShadowStep; // one texel, in uv
uniform sampler2D uDiffuseMap;
uniform sampler2D uSpecularMap;
uniform sampler2D uNormalMap;
uniform sampler2D uHeightMap;
uniform sampler2D uEmissiveMap;
uniform sampler2D uMetalRoughMap;
uniform sampler2D uShadowMap;
uniform sampler2D uCloseMap;
uniform samplerCube uShadowCube;
uniform samplerCube uEnvironment;

varying vec3 vPosition; // world space
varying vec3 vObjectPosition;
varying vec3 vNormal; // world space
varying vec4 vTangent; // world space; w is the handedness
varying vec2 vTexCoor;
varying vec2 vSecondTexCoor;
varying vec2 vFace; // -1 to 1 across a square face
varying vec4 vTint;
varying vec3 vCell; // position, in checker cells
varying vec3 vAmbient; // ambient light at the vertex
varying vec3 vDiffuse; // diffuse light at the vertex
varying vec3 vSpecular; // specular light at the vertex
varying vec3 vDisc; // from the middle of a sphere's outline, in outline radii
varying vec4 vAxis; // unit, from the centre to the eye; w is radius / distance
varying vec4 vSphere; // centre and radius, world space
