//! Lightlab's own names, which the built-in shaders use and `docs/shaders.md` lists.

use super::meaning::{Space::*, *};
use crate::glsl::Type;
use crate::limits::LIGHTS;

const fn matrix(from: Space, to: Space) -> Meaning {
    Meaning::Matrix(Matrix::between(from, to))
}

const NAMES: &[(&str, Type, Meaning)] = &[
    ("aPosition", Type::VEC3, Meaning::Vertex(VertexPart::Position)),
    ("aNormal", Type::VEC3, Meaning::Vertex(VertexPart::Normal)),
    ("aTexCoor", Type::VEC2, Meaning::Vertex(VertexPart::Uv)),
    ("aTangent", Type::VEC4, Meaning::Vertex(VertexPart::HandedTangent)),
    ("aCorner", Type::VEC2, Meaning::Vertex(VertexPart::Corner)),
    ("aSphere", Type::VEC4, Meaning::Vertex(VertexPart::Sphere)),
    ("uMVPMatrix", Type::MAT4, matrix(Object, Clip)),
    ("uMMatrix", Type::MAT4, matrix(Object, World)),
    ("uVPMatrix", Type::MAT4, matrix(World, Clip)),
    ("uVMatrix", Type::MAT4, matrix(World, Eye)),
    ("uMVMatrix", Type::MAT4, matrix(Object, Eye)),
    ("uPMatrix", Type::MAT4, matrix(Eye, Clip)),
    ("uNormalMatrix", Type::MAT3, Meaning::Matrix(Matrix::normals(World))),
    ("uRotation", Type::MAT3, Meaning::Scene(SceneValue::Rotation)),
    ("uMirror", Type::FLOAT, Meaning::Scene(SceneValue::Mirror)),
    ("uR", Type::FLOAT, Meaning::Scene(SceneValue::Radius)),
    ("uCamera", Type::VEC3, Meaning::Camera(CameraVector::Position, World)),
    ("uSpringsCamera", Type::VEC3, Meaning::Camera(CameraVector::ExactPosition, World)),
    ("uAmbient", Type::VEC3, Meaning::Scene(SceneValue::Ambient)),
    ("uLightLocation", Type::VEC3, Meaning::LampVector(Lamp::FIRST, LampVector::Position, World)),
    ("uLightDirection", Type::VEC3, Meaning::LampVector(Lamp::FIRST, LampVector::Towards, World)),
    ("uDiffuse", Type::VEC3, Meaning::LampValue(Lamp::FIRST, LampValue::Diffuse)),
    ("uSpecular", Type::VEC3, Meaning::LampValue(Lamp::FIRST, LampValue::Specular)),
    ("uAttenuation", Type::VEC3, Meaning::LampValue(Lamp::FIRST, LampValue::Attenuation)),
    ("uCone", Type::VEC2, Meaning::LampValue(Lamp::FIRST, LampValue::Cone)),
    ("uShininess", Type::FLOAT, Meaning::Scene(SceneValue::Shininess)),
    ("uColor", Type::VEC3, Meaning::Scene(SceneValue::Color)),
    ("uCheckerColor", Type::VEC3, Meaning::Scene(SceneValue::CheckerColor)),
    ("uShine", Type::VEC3, Meaning::Scene(SceneValue::Specular)),
    ("uTiling", Type::VEC2, Meaning::Scene(SceneValue::Tiling)),
    ("uParallaxScale", Type::FLOAT, Meaning::Scene(SceneValue::ParallaxScale)),
    ("uDiffuseMap", Type::SAMPLER_2D, Meaning::Map(Map::Diffuse)),
    ("uSpecularMap", Type::SAMPLER_2D, Meaning::Map(Map::Specular)),
    ("uNormalMap", Type::SAMPLER_2D, Meaning::Map(Map::Normal)),
    ("uHeightMap", Type::SAMPLER_2D, Meaning::Map(Map::Height)),
    ("aTint", Type::VEC4, Meaning::Vertex(VertexPart::Color)),
    ("uEmission", Type::VEC3, Meaning::Effect(EffectValue::Emission)),
    ("uFacing", Type::FLOAT, Meaning::Effect(EffectValue::Facing)),
    ("uNormalScale", Type::FLOAT, Meaning::Effect(EffectValue::NormalScale)),
    ("uCutoff", Type::FLOAT, Meaning::Effect(EffectValue::Cutoff)),
    ("uHeightStep", Type::FLOAT, Meaning::Effect(EffectValue::HeightStep)),
    ("uRoughness", Type::FLOAT, Meaning::Effect(EffectValue::Roughness)),
    ("uMetallic", Type::FLOAT, Meaning::Effect(EffectValue::Metallic)),
    ("uBands", Type::FLOAT, Meaning::Effect(EffectValue::Bands)),
    ("uRim", Type::FLOAT, Meaning::Effect(EffectValue::Rim)),
    ("uOutline", Type::FLOAT, Meaning::Effect(EffectValue::Outline)),
    ("uReflectivity", Type::FLOAT, Meaning::Effect(EffectValue::Reflectivity)),
    ("uTransparency", Type::FLOAT, Meaning::Effect(EffectValue::Transparency)),
    ("uIor", Type::FLOAT, Meaning::Effect(EffectValue::Ior)),
    ("uShadowBias", Type::FLOAT, Meaning::Effect(EffectValue::ShadowBias)),
    ("uShadowStep", Type::FLOAT, Meaning::Effect(EffectValue::ShadowStep)),
    ("uClearance", Type::FLOAT, Meaning::Effect(EffectValue::Clearance)),
    ("uShadowMatrix", Type::MAT4, Meaning::Shadow(Lamp::FIRST, ShadowValue::Lookup)),
    ("uShadowTexel", Type::FLOAT, Meaning::Shadow(Lamp::FIRST, ShadowValue::Texel)),
    ("uShadowRange", Type::FLOAT, Meaning::Shadow(Lamp::FIRST, ShadowValue::Range)),
    ("uCloseMatrix", Type::MAT4, Meaning::Shadow(Lamp::FIRST, ShadowValue::CloseLookup)),
    ("uCloseTexel", Type::FLOAT, Meaning::Shadow(Lamp::FIRST, ShadowValue::CloseTexel)),
    ("uCloseMap", Type::SAMPLER_2D, Meaning::Map(Map::Close)),
    ("uBlocker", Type::MAT4, Meaning::Blocker(0)),
    ("aSecondTexCoor", Type::VEC2, Meaning::Vertex(VertexPart::SecondUv)),
    ("uSpecularPlace", Type::MAT4, Meaning::Place(Map::Specular)),
    ("uNormalPlace", Type::MAT4, Meaning::Place(Map::Normal)),
    ("uEmissivePlace", Type::MAT4, Meaning::Place(Map::Emissive)),
    ("uMetalRoughPlace", Type::MAT4, Meaning::Place(Map::MetalRough)),
    ("uEmissiveMap", Type::SAMPLER_2D, Meaning::Map(Map::Emissive)),
    ("uMetalRoughMap", Type::SAMPLER_2D, Meaning::Map(Map::MetalRough)),
    ("uShadowMap", Type::SAMPLER_2D, Meaning::Map(Map::Shadow)),
    ("uShadowCube", Type::SAMPLER_CUBE, Meaning::Map(Map::Shadow)),
    ("uEnvironment", Type::SAMPLER_CUBE, Meaning::Map(Map::Environment)),
];

/// The names of later lamps and blockers end in their number.
pub fn documented(name: &str) -> Option<(Type, Meaning)> {
    let stem = name.strip_suffix(|last| ('2'..='8').contains(&last)).unwrap_or(name);
    let &(_, ty, meaning) = NAMES.iter().find(|known| known.0 == stem)?;
    let Ok(number) = name[stem.len()..].parse::<usize>() else { return Some((ty, meaning)) };
    let later = match meaning {
        Meaning::Blocker(_) => Meaning::Blocker(number - 1),
        _ if number > LIGHTS => return None,
        Meaning::Map(map @ (Map::Shadow | Map::Close)) => Meaning::Map(Map::ALL[map as usize + number - 1]),
        _ => meaning.lamp().map(|_| meaning.of_later_lamp(number - 1))?,
    };
    Some((ty, later))
}
