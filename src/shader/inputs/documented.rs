//! Lightlab's own names, which the built-in shaders use and `docs/shaders.md` lists.

use super::meaning::{Space::*, *};
use crate::glsl::Type;

const fn matrix(from: Space, to: Space) -> Meaning {
    Meaning::Matrix(Matrix::between(from, to))
}

const NAMES: [(&str, Type, Meaning); 35] = [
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
];

/// A lamp's names end in 2, 3 or 4 for the later lamps.
pub fn documented(name: &str) -> Option<(Type, Meaning)> {
    let stem = name.strip_suffix(['2', '3', '4']).unwrap_or(name);
    let &(_, ty, meaning) = NAMES.iter().find(|known| known.0 == stem)?;
    match name[stem.len()..].parse::<usize>() {
        Ok(number) => meaning.lamp().map(|_| (ty, meaning.of_later_lamp(number - 1))),
        Err(_) => Some((ty, meaning)),
    }
}
