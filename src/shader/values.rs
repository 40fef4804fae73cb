//! The value of each meaning, in any space and type. The built-in shaders, the user's and the CPU all draw on it.

use super::effects;
use super::inputs::*;
use super::numbers::Numbers;
use crate::assets::Piece;
use crate::glsl::Type;
use crate::scene::{Light, LightKind};
use crate::stage::{Draw, Eye, ShadowKind, Side, BRICK_RED};
use glam::{EulerRot, Mat3, Mat4, Vec2, Vec3, Vec4};

/// A half float ends at 65504, and a difference of two positions must fit.
const FARTHEST: f32 = 30_000.0;

enum Value {
    Number(f32),
    /// A float takes the mean, and a vec4 is opaque.
    Color(Vec3),
    Vector(Vec4),
    Matrix(Mat4),
}

/// One piece of one side, seen from one eye.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    /// The object: the side itself, or one of its props.
    pub side: &'a Side,
    pub whole: &'a Side,
    pub piece: &'a Piece,
    pub eye: &'a Eye,
    /// The near and the far plane.
    pub depth_range: (f32, f32),
    /// −1 for the backs of the piece's faces.
    pub facing: f32,
}

impl<'a> Values<'a> {
    pub fn new(side: &'a Side, piece: &'a Piece, eye: &'a Eye) -> Self {
        Self { side, whole: side, piece, eye, depth_range: side.depth_range(), facing: 1.0 }
    }

    pub fn of_draw(side: &'a Side, draw: Draw, eye: &'a Eye) -> Self {
        Self {
            side: side.object(draw.object),
            facing: draw.facing(),
            ..Self::new(side, &side.piece(draw).0, eye)
        }
    }

    /// `None` for a free input, and for one that differs from vertex to vertex.
    pub fn of(&self, meaning: Meaning, ty: Type) -> Option<Numbers> {
        let value = match meaning {
            Meaning::Free | Meaning::Vertex(_) => return None,
            Meaning::Matrix(matrix) => Value::Matrix(self.matrix(matrix)),
            Meaning::Camera(vector, space) => self.placed(self.of_camera(vector), space),
            Meaning::LampVector(lamp, vector, space) => {
                self.placed(self.lamp_vector(&self.light(lamp), vector), space)
            }
            Meaning::LampValue(lamp, value) => self.of_lamp(lamp, value),
            Meaning::LampKind(lamp, numbers) => Value::Number(numbers[self.light(lamp).kind as usize] as f32),
            Meaning::LampCount(kinds, most) => Value::Number(self.lights(kinds).count().min(most) as f32),
            Meaning::Scene(value) => self.of_scene(value),
            Meaning::Effect(EffectValue::Emission) => Value::Color(self.piece.finish.emission),
            Meaning::Effect(value) => {
                Value::Number(effects::number(value, self.side, self.piece, self.facing))
            }
            Meaning::Shadow(lamp, ShadowValue::Texel) => {
                Value::Number(self.whole.lamp_view(lamp.index, ShadowKind::Flat).texel)
            }
            Meaning::Shadow(lamp, ShadowValue::CloseTexel) => {
                Value::Number(self.whole.lamp_view(lamp.index, ShadowKind::Close).texel)
            }
            Meaning::Blocker(number) => Value::Matrix(self.whole.blocker(number, self.side)),
            Meaning::Shadow(lamp, ShadowValue::Range) => {
                Value::Number(self.whole.lamp_view(lamp.index, ShadowKind::Cube).range)
            }
            Meaning::Shadow(lamp, matrix) => {
                Value::Matrix(effects::lamp_matrix(matrix, lamp, [self.whole, self.side], self.eye))
            }
            Meaning::Place(map) => Value::Matrix(effects::place(self.piece.finish.uv_sources[map as usize])),
            Meaning::Map(map) => Value::Number(map as u8 as f32),
            Meaning::HasMap(map) => Value::Number(
                self.piece.maps.by_slot().get(map as usize).is_some_and(|map| map.is_some()).into(),
            ),
        };
        let width = usize::from(ty.width().unwrap_or(1));
        Some(match value {
            Value::Number(number) => Numbers::new(&[number; 4][..width]),
            Value::Color(color) if width == 1 => Numbers::new(&[color.element_sum() / 3.0]),
            Value::Color(color) => Numbers::new(&color.extend(1.0).to_array()[..width]),
            Value::Vector(vector) => Numbers::new(&vector.to_array()[..width]),
            Value::Matrix(matrix) if ty.columns() == Some(3) => {
                Numbers::new(Mat3::from_mat4(matrix).as_ref())
            }
            Value::Matrix(matrix) => Numbers::new(matrix.as_ref()),
        })
    }

    /// Whether the scene has this lamp. One that it lacks is black.
    pub fn has(&self, lamp: Lamp) -> bool {
        self.lights(lamp.among).nth(lamp.index).is_some()
    }

    pub fn matrix(&self, matrix: Matrix) -> Mat4 {
        let Matrix { from, to, for_normals, for_rows } = matrix;
        let view =
            || Mat4::from_mat3(self.eye.basis.transpose()) * Mat4::from_translation(-self.eye.position);
        let to_world = |space| match space {
            Space::Object => self.side.matrix,
            Space::Eye => self.eye.to_world(),
            Space::World | Space::Clip => Mat4::IDENTITY,
        };
        let plain = match (from, to) {
            _ if for_normals => {
                let into_world = if from == Space::Object { self.side.normal_matrix } else { Mat3::IDENTITY };
                Mat4::from_mat3(if to == Space::Eye {
                    self.eye.basis.transpose() * into_world
                } else {
                    into_world
                })
            }
            (Space::Clip, Space::Clip) => Mat4::IDENTITY,
            (Space::Clip, _) => self.matrix(Matrix::between(to, from)).as_dmat4().inverse().as_mat4(),
            (_, Space::Clip) => self.eye.to_clip(&to_world(from), self.depth_range),
            (_, Space::Eye) => view() * to_world(from),
            (_, Space::World) => to_world(from),
            (_, Space::Object) => self.side.matrix.inverse() * to_world(from),
        };
        if for_rows {
            plain.transpose()
        } else {
            plain
        }
    }

    /// A point or, with w = 0, a direction of unit length, from world space.
    fn placed(&self, vector: Vec4, space: Space) -> Value {
        if space == Space::World {
            return Value::Vector(vector);
        }
        let moved = self.matrix(Matrix::between(Space::World, space)) * vector;
        Value::Vector(if vector.w == 0.0 { moved.normalize_or_zero() } else { moved })
    }

    fn centre(&self) -> Vec3 {
        self.side.scene.object.position
    }

    /// Draws a very distant point in along the same line, which changes no direction by a visible amount.
    fn within_range(&self, point: Vec3) -> Vec3 {
        if point.distance(self.centre()) <= FARTHEST || self.side.reach() > FARTHEST / 1000.0 {
            return point;
        }
        self.centre() + (point - self.centre()).clamp_length_max(FARTHEST)
    }

    fn of_camera(&self, vector: CameraVector) -> Vec4 {
        match vector {
            CameraVector::Position => self.within_range(self.eye.position).extend(1.0),
            CameraVector::ExactPosition => self.eye.position.extend(1.0),
            CameraVector::Target => self.side.scene.camera.target.extend(1.0),
            CameraVector::Up => self.eye.basis.y_axis.extend(0.0),
            CameraVector::Towards => self.eye.basis.z_axis.extend(0.0),
            CameraVector::Forward => (-self.eye.basis.z_axis).extend(0.0),
        }
    }

    fn lights(&self, kinds: Kinds) -> impl Iterator<Item = &'a Light> {
        self.side.scene.lights.iter().filter(move |light| kinds.contains(Kinds(1 << light.kind as u8)))
    }

    fn light(&self, lamp: Lamp) -> Light {
        let dark =
            || Light { ambient: Vec3::ZERO, diffuse: Vec3::ZERO, specular: Vec3::ZERO, ..Light::default() };
        self.lights(lamp.among).nth(lamp.index).cloned().unwrap_or_else(dark)
    }

    /// Every kind of light has both a position and a direction, so that a shader written for one kind shows the others.
    fn lamp_vector(&self, light: &Light, vector: LampVector) -> Vec4 {
        let towards = match light.kind {
            LightKind::Point => (light.position - self.centre()).normalize_or(Vec3::Z),
            _ => -light.direction.normalize(),
        };
        let position = match light.kind {
            LightKind::Directional => self.centre() + towards * FARTHEST,
            _ if light.fades() => light.position,
            _ => self.within_range(light.position),
        };
        match vector {
            LampVector::Homogeneous if light.kind == LightKind::Directional => towards.extend(0.0),
            LampVector::Position | LampVector::Homogeneous => position.extend(1.0),
            LampVector::Towards => towards.extend(0.0),
            LampVector::Travel => (-towards).extend(0.0),
            LampVector::Target => {
                (position - towards * position.distance(self.centre()).max(1.0)).extend(1.0)
            }
            LampVector::Half => (towards + self.eye.basis.z_axis).normalize_or(Vec3::Y).extend(0.0),
        }
    }

    fn color(&self) -> Vec3 {
        self.side.scene.material.color * self.piece.color
    }

    fn of_lamp(&self, lamp: Lamp, value: LampValue) -> Value {
        use LampValue::*;
        let light = self.light(lamp);
        let fading = if light.kind == LightKind::Directional { Vec3::X } else { light.attenuation };
        // Any other lamp shines every way. The two cones differ, since shaders divide by their difference.
        let (inner, outer) = match light.kind {
            LightKind::Spot => (light.inner_cone.min(light.outer_cone - 0.05), light.outer_cone),
            _ => (170.0, 180.0),
        };
        match value {
            Ambient => Value::Color(light.ambient),
            Diffuse => Value::Color(light.diffuse),
            Specular => Value::Color(light.specular),
            AmbientProduct => Value::Color(light.ambient * self.color()),
            DiffuseProduct => Value::Color(light.diffuse * self.color()),
            SpecularProduct => Value::Color(light.specular * self.side.scene.material.specular),
            Power => {
                let d = self.lamp_vector(&light, LampVector::Position).truncate().distance(self.centre());
                let d = d.max(self.side.reach());
                Value::Color(light.diffuse * (d * d / fading.dot(Vec3::new(1.0, d, d * d)).max(0.001)))
            }
            Attenuation => Value::Vector(fading.extend(0.0)),
            Constant => Value::Number(fading.x),
            Linear => Value::Number(fading.y),
            Quadratic => Value::Number(fading.z),
            Cone => flat(light.cone()),
            InnerCosine => Value::Number(inner.to_radians().cos()),
            OuterCosine => Value::Number(outer.to_radians().cos()),
            InnerDegrees => Value::Number(inner),
            OuterDegrees => Value::Number(outer),
            InnerRadians => Value::Number(inner.to_radians()),
            OuterRadians => Value::Number(outer.to_radians()),
            On => Value::Number(self.has(lamp).into()),
        }
    }

    fn of_scene(&self, value: SceneValue) -> Value {
        use SceneValue::*;
        let Self { side, eye, depth_range: (near, far), .. } = *self;
        let (object, material) = (&side.scene.object, &side.scene.material);
        let ambient = || side.scene.lights.iter().map(|light| light.ambient).sum::<Vec3>();
        let on_near_plane = |pixel: Vec2| (pixel - eye.centre) * (near / eye.focal);
        match value {
            Ambient => Value::Color(ambient()),
            AmbientProduct => Value::Color(ambient() * self.color()),
            Color => Value::Color(self.color()),
            CheckerColor => Value::Color(BRICK_RED * self.piece.color),
            Specular => Value::Color(material.specular),
            Shininess => Value::Number(material.shininess),
            Tiling => flat(material.tiling),
            ParallaxScale => Value::Number(material.parallax_scale),
            Rotation => Value::Matrix(Mat4::from_quat(object.orientation())),
            Mirror => Value::Number(side.mirror()),
            Radius => Value::Number(side.radius),
            Translation => Value::Vector(object.position.extend(1.0)),
            Angles => Value::Vector(
                Vec3::from(object.orientation().to_euler(EulerRot::XYZ)).map(f32::to_degrees).extend(0.0),
            ),
            Scale => Value::Vector((object.scale * (object.radius / side.radius)).extend(1.0)),
            Left => Value::Number(on_near_plane(Vec2::ZERO).x),
            Right => Value::Number(on_near_plane(eye.size).x),
            Bottom => Value::Number(-on_near_plane(eye.size).y),
            Top => Value::Number(-on_near_plane(Vec2::ZERO).y),
            Near => Value::Number(near),
            Far => Value::Number(far),
            Resolution => Value::Vector(eye.size.extend(1.0).extend(1.0)),
            Time => Value::Number(self.whole.time as f32),
        }
    }
}

fn flat(pair: Vec2) -> Value {
    Value::Vector(pair.extend(0.0).extend(0.0))
}
