//! A meaning as a key and as a sentence, and the meanings that a type can hold.

use super::meaning::*;
use crate::glsl::{Base, Sampler, Scalar, Type};

/// Lamps that a scene can have.
const LAMPS: usize = 4;
const PLACES: [Space; 3] = [Space::Object, Space::World, Space::Eye];

impl Kinds {
    /// Such as "point or spot lamp".
    fn name(self, between: &str, before_lamp: &str) -> String {
        let words = [(Self::POINT, "point"), (Self::DIRECTIONAL, "directional"), (Self::SPOT, "spot")];
        let chosen = Vec::from_iter(words.iter().filter(|(kind, _)| self.contains(*kind)).map(|pair| pair.1));
        if self == Self::ANY {
            return "lamp".into();
        }
        format!("{}{before_lamp}lamp", chosen.join(between))
    }
}

impl Meaning {
    /// What `shader.inputs.NAME` is set to, such as `lamp1-position-eye`.
    pub fn key(self) -> String {
        let of = |lamp: Lamp| format!("{}{}", lamp.among.name("-", "-"), lamp.index + 1);
        match self {
            Self::Vertex(part) => part.key().into(),
            Self::Matrix(Matrix { from, to, for_normals, for_rows }) => format!(
                "{}{}-to-{}{}",
                if for_normals { "normals-" } else { "" },
                from.key(),
                to.key(),
                if for_rows { "-transposed" } else { "" }
            ),
            Self::Camera(vector, space) => format!("camera-{}-{}", vector.key(), space.key()),
            Self::LampVector(lamp, vector, space) => format!("{}-{}-{}", of(lamp), vector.key(), space.key()),
            Self::LampValue(lamp, value) => format!("{}-{}", of(lamp), value.key()),
            Self::LampKind(lamp, [point, directional, spot]) => {
                format!("{}-kind-{point}-{directional}-{spot}", of(lamp))
            }
            Self::LampCount(kinds, most) if most < LAMPS => {
                format!("{}-count-to-{most}", kinds.name("-", "-"))
            }
            Self::LampCount(kinds, _) => format!("{}-count", kinds.name("-", "-")),
            Self::Scene(value) => value.key().into(),
            Self::Effect(value) => value.key().into(),
            Self::Shadow(lamp, value) => format!("{}-{}", of(lamp), value.key()),
            Self::Blocker(index) => format!("blocker{}", index + 1),
            Self::Map(map) => format!("{}-map", map.key()),
            Self::Place(map) => format!("{}-map-place", map.key()),
            Self::HasMap(map) => format!("has-{}-map", map.key()),
            Self::Free => "free".into(),
        }
    }

    /// Such as "lamp 1's position, in eye space".
    pub fn sentence(self) -> String {
        let of = |lamp: Lamp| format!("{} {}'s", lamp.among.name(" or ", " "), lamp.index + 1);
        match self {
            Self::Vertex(part) => part.phrase().into(),
            Self::Matrix(matrix) => matrix.sentence(),
            Self::Camera(vector, space) => format!("{}, in {}", vector.phrase(), space.phrase()),
            Self::LampVector(lamp, vector, space) => {
                format!("{} {}, in {}", of(lamp), vector.phrase(), space.phrase())
            }
            Self::LampValue(lamp, value) => format!("{} {}", of(lamp), value.phrase()),
            Self::LampKind(lamp, [point, directional, spot]) => {
                format!(
                    "{} kind: {point} for point, {directional} for directional, {spot} for spot",
                    of(lamp)
                )
            }
            Self::LampCount(kinds, _) => format!("the number of {}s", kinds.name(" or ", " ")),
            Self::Scene(value) => value.phrase().into(),
            Self::Effect(value) => value.phrase().into(),
            Self::Shadow(lamp, value) => format!("{} {}", of(lamp), value.phrase()),
            Self::Blocker(index) => format!("the box of large or thin wall {}", index + 1),
            Self::Map(map) => map.phrase().into(),
            Self::Place(map) => format!("the matrix that says where the {} map is read", map.key()),
            Self::HasMap(map) => format!("whether the material has a {} map", map.key()),
            Self::Free => "a value for you to set".into(),
        }
    }

    /// Every meaning that has a key, with lamps counted among these kinds.
    pub(super) fn all(among: Kinds) -> Vec<Self> {
        let mut all = vec![Self::Free];
        all.extend(VertexPart::ALL.iter().map(|&part| Self::Vertex(part)));
        for (for_normals, for_rows) in [(false, false), (true, false), (false, true), (true, true)] {
            for &from in Space::ALL {
                let ends = Space::ALL.iter().filter(|&&to| to != from);
                let ends = ends.filter(|&&to| !for_normals || (from < to && to != Space::Clip));
                all.extend(ends.map(|&to| Self::Matrix(Matrix { from, to, for_normals, for_rows })));
            }
        }
        for &vector in CameraVector::ALL {
            all.extend(PLACES.map(|space| Self::Camera(vector, space)));
        }
        all.extend(SceneValue::ALL.iter().map(|&value| Self::Scene(value)));
        all.extend(EffectValue::ALL.iter().map(|&value| Self::Effect(value)));
        all.extend(ShadowValue::ALL.iter().map(|&value| Self::Shadow(Lamp::FIRST, value)));
        all.extend((0..=crate::limits::PROPS).map(Self::Blocker));
        for lamp in (0..LAMPS).map(|index| Lamp { among, index }) {
            for &vector in LampVector::ALL {
                all.extend(PLACES.map(|space| Self::LampVector(lamp, vector, space)));
            }
            all.extend(LampValue::ALL.iter().map(|&value| Self::LampValue(lamp, value)));
            all.extend([[0, 1, 2], [1, 0, 2], [1, 2, 3], [2, 1, 3]].map(|codes| Self::LampKind(lamp, codes)));
        }
        all.extend((1..=LAMPS).rev().map(|most| Self::LampCount(among, most)));
        all.extend(Map::ALL.iter().map(|&map| Self::Map(map)));
        all.extend(Map::ALL[..=Map::Height as usize].iter().map(|&map| Self::HasMap(map)));
        all.extend([Map::Specular, Map::Normal, Map::Emissive, Map::MetalRough].map(Self::Place));
        all
    }

    pub fn from_key(key: &str) -> Option<Self> {
        (1..=Kinds::ANY.0)
            .rev()
            .flat_map(|kinds| Self::all(Kinds(kinds)))
            .find(|meaning| meaning.key() == key)
    }

    /// Whether an input of this type can hold it. A float holds the mean of a colour.
    pub fn fits(self, ty: Type, is_attribute: bool) -> bool {
        let width = ty.width().filter(|_| ty.scalar() == Some(Scalar::Float)).unwrap_or(0);
        let is_color = matches!(width, 1 | 3 | 4);
        let is_number = ty.width() == Some(1);
        let is_quantity = is_number && ty != Type::BOOL;
        let is_transform = matches!(ty.columns(), Some(3 | 4));
        match self {
            Self::Free => !matches!(ty.base, Base::Sampler(_)),
            Self::Vertex(part) => {
                let is_flat = matches!(
                    part,
                    VertexPart::Position | VertexPart::Uv | VertexPart::SecondUv | VertexPart::Corner
                );
                is_attribute && width >= if is_flat { 2 } else { 3 }
            }
            Self::Matrix(_) | Self::Scene(SceneValue::Rotation) => is_transform,
            Self::LampVector(_, LampVector::Homogeneous, _) => width == 4,
            Self::Camera(..) | Self::LampVector(..) | Self::LampValue(_, LampValue::Attenuation) => {
                width >= 3
            }
            Self::LampValue(_, LampValue::Cone) => width == 2,
            Self::LampValue(_, LampValue::On) | Self::HasMap(_) => is_number,
            Self::LampValue(_, value) if value <= LampValue::Power => is_color,
            Self::LampValue(..) => width == 1,
            Self::LampKind(..) => is_number,
            Self::LampCount(..) => is_quantity,
            Self::Scene(value) if value <= SceneValue::Specular => is_color,
            Self::Scene(SceneValue::Tiling) => matches!(width, 1 | 2),
            Self::Scene(SceneValue::Resolution) => ty.width() >= Some(2),
            Self::Scene(SceneValue::Translation | SceneValue::Angles | SceneValue::Scale) => width >= 3,
            Self::Scene(_) => is_quantity,
            Self::Effect(EffectValue::Emission) => is_color,
            Self::Effect(_)
            | Self::Shadow(_, ShadowValue::Texel | ShadowValue::CloseTexel | ShadowValue::Range) => {
                width == 1
            }
            Self::Shadow(..) | Self::Blocker(_) | Self::Place(_) => ty.columns() == Some(4),
            Self::Map(Map::Environment) => ty == Type::SAMPLER_CUBE,
            Self::Map(Map::Shadow | Map::Shadow2 | Map::Shadow3 | Map::Shadow4) => {
                matches!(ty.base, Base::Sampler(_))
            }
            Self::Map(Map::White | Map::Grey | Map::Black) => matches!(ty.base, Base::Sampler(_)),
            Self::Map(_) => matches!(ty.base, Base::Sampler(Sampler::Flat | Sampler::Shadow)),
        }
    }
}

impl Matrix {
    fn sentence(self) -> String {
        use Space::*;
        let name = match (self.from.min(self.to), self.from.max(self.to)) {
            _ if self.for_normals => "normal",
            (Object, World) => "model",
            (Object, Eye) => "model-view",
            (Object, _) => "model-view-projection",
            (World, Eye) => "view",
            (World, _) => "view-projection",
            _ => "projection",
        };
        format!(
            "the {}{name} matrix, from {} to {}{}",
            if self.from > self.to { "inverse " } else { "" },
            self.from.phrase(),
            self.to.phrase(),
            if self.for_rows { ", transposed" } else { "" }
        )
    }
}
