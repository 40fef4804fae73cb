//! The tables of names that a shader may use without declaring them.

use crate::glsl::source::Stage;
use crate::glsl::tree::{Special, Storage};

pub struct Group {
    /// The only stage that has them.
    pub stage: Option<Stage>,
    pub storage: Storage,
    /// For each type, a line that has it and then the names.
    pub lines: &'static str,
}

const fn group(stage: Option<Stage>, storage: Storage, lines: &'static str) -> Group {
    Group { stage, storage, lines }
}

const VERTEX: Option<Stage> = Some(Stage::Vertex);
const FRAGMENT: Option<Stage> = Some(Stage::Fragment);

/// The length of every array below.
pub const ARRAY_LENGTH: u32 = 8;

pub const GLSL: &[Group] = &[
    group(VERTEX, Storage::Special(Special::Position), "vec4 gl_Position"),
    group(VERTEX, Storage::Special(Special::PointSize), "float gl_PointSize"),
    group(FRAGMENT, Storage::Special(Special::FragCoord), "vec4 gl_FragCoord"),
    group(FRAGMENT, Storage::Special(Special::FrontFacing), "bool gl_FrontFacing"),
    group(FRAGMENT, Storage::Special(Special::PointCoord), "vec2 gl_PointCoord"),
    group(FRAGMENT, Storage::Output, "vec4 gl_FragColor"),
    // There are no clip planes or back colours, so what is written to these goes nowhere.
    group(
        VERTEX,
        Storage::Global,
        "vec4 gl_ClipVertex gl_BackColor gl_BackSecondaryColor\nfloat[] gl_ClipDistance",
    ),
    group(
        VERTEX,
        Storage::Attribute,
        "vec4 gl_Vertex gl_Color gl_SecondaryColor gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2
        vec4 gl_MultiTexCoord3 gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 gl_MultiTexCoord7
        vec3 gl_Normal
        float gl_FogCoord",
    ),
    group(None, Storage::Varying, "vec4 gl_FrontColor gl_FrontSecondaryColor\nfloat gl_FogFragCoord"),
    group(
        None,
        Storage::Uniform,
        "mat4 gl_ModelViewMatrix gl_ProjectionMatrix gl_ModelViewProjectionMatrix
        mat4 gl_ModelViewMatrixInverse gl_ProjectionMatrixInverse gl_ModelViewProjectionMatrixInverse
        mat4 gl_ModelViewMatrixTranspose gl_ProjectionMatrixTranspose gl_ModelViewProjectionMatrixTranspose
        mat4 gl_ModelViewMatrixInverseTranspose gl_ProjectionMatrixInverseTranspose
        mat4 gl_ModelViewProjectionMatrixInverseTranspose
        mat4[] gl_TextureMatrix
        mat3 gl_NormalMatrix
        float gl_NormalScale
        gl_LightSourceParameters[] gl_LightSource
        gl_MaterialParameters gl_FrontMaterial gl_BackMaterial
        gl_LightModelParameters gl_LightModel
        gl_LightModelProducts gl_FrontLightModelProduct gl_BackLightModelProduct
        gl_LightProducts[] gl_FrontLightProduct gl_BackLightProduct
        gl_FogParameters gl_Fog
        gl_DepthRangeParameters gl_DepthRange",
    ),
];

pub const THREE_JS: &[Group] = &[
    group(VERTEX, Storage::Attribute, "vec3 position normal color\nvec2 uv\nvec4 tangent"),
    group(VERTEX, Storage::Uniform, "mat4 modelMatrix modelViewMatrix projectionMatrix\nmat3 normalMatrix"),
    group(None, Storage::Uniform, "mat4 viewMatrix\nvec3 cameraPosition"),
];

/// glmark2 makes these constants. As uniforms they can follow the lamp.
pub const GLMARK2: &[Group] =
    &[group(None, Storage::Uniform, "vec4 LightSourcePosition MaterialDiffuse\nvec3 LightSourceHalfVector")];

/// The fields of a struct of legacy OpenGL, as lines.
pub fn fields(name: &str) -> Option<&'static str> {
    Some(match name {
        "gl_LightSourceParameters" => {
            "vec4 ambient diffuse specular position halfVector
            vec3 spotDirection
            float spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation"
        }
        "gl_MaterialParameters" => "vec4 emission ambient diffuse specular\nfloat shininess",
        "gl_LightModelParameters" => "vec4 ambient",
        "gl_LightModelProducts" => "vec4 sceneColor",
        "gl_LightProducts" => "vec4 ambient diffuse specular",
        "gl_FogParameters" => "vec4 color\nfloat density start end scale",
        "gl_DepthRangeParameters" => "float near far diff",
        _ => return None,
    })
}

/// The built-in constants: the least that OpenGL ES 2.0 allows, or else legacy OpenGL.
pub fn constant(name: &str) -> Option<i32> {
    Some(match name {
        "gl_InstanceID" | "gl_InstanceIndex" | "gl_MaxVertexTextureImageUnits" => 0,
        "gl_MaxDrawBuffers" => 1,
        "gl_MaxLights" | "gl_MaxTextureCoords" => ARRAY_LENGTH as i32,
        "gl_MaxVertexAttribs" | "gl_MaxVaryingVectors" | "gl_MaxTextureImageUnits" => 8,
        "gl_MaxCombinedTextureImageUnits" => 8,
        "gl_MaxFragmentUniformVectors" => 16,
        "gl_MaxVertexUniformVectors" => 128,
        _ => return None,
    })
}

/// Each type and name in some lines.
pub fn entries(lines: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = lines.split('\n').filter_map(|line| line.trim_start().split_once(' '));
    lines.flat_map(|(ty, names)| names.split(' ').map(move |name| (ty, name)))
}

/// The group and the type of a name.
pub fn find(groups: &'static [Group], name: &str) -> Option<(&'static Group, &'static str)> {
    groups.iter().find_map(|group| Some((group, entries(group.lines).find(|&(_, it)| it == name)?.0)))
}
