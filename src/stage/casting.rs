//! How each object casts its shadow, and what each map must cover.
//!
//! A shadow is blurred over a texel or two, which lets light under a thin wall, and under anything if the map spans
//! much more than the camera sees. So some planes and cubes are also tested exactly, as blockers, and whatever else is
//! large or far apart gets a second map, of the part that the camera looks at.

use super::Side;
use crate::features::HAS_TOOLS;
use crate::glsl::{self, Storage};
use crate::scene::{Channel, Light, LightKind, Mistake, Setting, Shadows, Shape};
use glam::{Mat3, Mat4, Vec3};

/// In distances of the eye: a plane this wide has its edges far out of sight.
const VAST: f32 = 4.0;
/// In radii of the focus: an object that reaches this far cannot be seen whole.
const LARGE: f32 = 2.0;
/// In its own reach: light gets under a cube that is thinner.
const THIN: f32 = 0.05;
/// In radii of the focus: this far from a thin object, its map takes over.
const CONTACT: f32 = 0.06;

/// As far as a half float goes.
const ENDLESS: f32 = 60_000.0;

#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub radius: f32,
}

impl Side {
    /// What fills the frame at the camera's target. It grows in steps, so that a map outlasts an orbit.
    pub(super) fn focus(&self) -> Ball {
        let camera = &self.scene.camera;
        let half_frame = camera.distance() * (camera.fov.to_radians() / 2.0).tan();
        Ball { centre: camera.target, radius: ((2.0 * (1.2 * half_frame).log2()).ceil() / 2.0).exp2() }
    }

    /// A ray to a lamp starts this far above its surface, to be clear of rounding.
    pub fn ray_clearance(&self) -> f32 {
        0.001 * self.focus().radius
    }

    /// The focus, if there are none.
    pub(super) fn ball_around<'a>(&self, objects: impl IntoIterator<Item = &'a Self>) -> Ball {
        let ball = |object: &Self| Ball { centre: object.scene.object.position, radius: object.reach() };
        let join = |a: Ball, b: Ball| {
            let (way, apart) = ((b.centre - a.centre).normalize_or_zero(), a.centre.distance(b.centre));
            let (low, high) = ((-a.radius).min(apart - b.radius), a.radius.max(apart + b.radius));
            Ball { centre: a.centre + way * (low + high) / 2.0, radius: (high - low) / 2.0 }
        };
        objects.into_iter().map(ball).reduce(join).unwrap_or_else(|| self.focus())
    }

    /// The mistakes are those of one plain map, so nothing may make up for them.
    pub(super) fn exhibits_shadow_map(&self) -> bool {
        [Mistake::ShadowAcne, Mistake::DetachedShadow].iter().any(|it| self.scene.mistakes.contains(it))
    }

    /// Whether it is a plane whose shadow falls on nothing that can be seen.
    fn casts_in_vain(&self, object: &Self, light: &Light) -> bool {
        self.hides_its_shadow(object, light) || self.is_under_all(object, light)
    }

    /// A floor or a wall that reaches far out of sight, and is lit from the eye's side.
    pub(super) fn hides_its_shadow(&self, object: &Self, light: &Light) -> bool {
        let (camera, plane) = (&self.scene.camera, &object.scene.object);
        let half_width = plane.radius * plane.scale.x.abs().min(plane.scale.z.abs());
        object.lit_face(light).is_some_and(|up| up.dot(camera.position - plane.position) > 0.0)
            && half_width > VAST * camera.distance().max(object.clearance(camera.position))
    }

    /// A plane that has every other object on the lamp's side.
    fn is_under_all(&self, floor: &Self, light: &Light) -> bool {
        floor.lit_face(light).is_some_and(|up| {
            self.objects().all(|other| {
                let height = up.dot(other.scene.object.position - floor.scene.object.position);
                std::ptr::eq(other, floor) || height >= 0.999 * other.extent(up)
            })
        })
    }

    /// A plane's normal on the side of the lamp.
    fn lit_face(&self, light: &Light) -> Option<Vec3> {
        let plane = &self.scene.object;
        let is_parallel = light.kind == LightKind::Directional;
        let to_lamp = if is_parallel { -light.direction } else { light.position - plane.position };
        let normal = plane.orientation() * Vec3::Y;
        (plane.shape == Shape::Plane && self.is_convex()).then(|| normal * normal.dot(to_lamp).signum())
    }

    /// Whether it is a blocker whose whole shadow is worked out exactly.
    fn needs_no_map(&self, index: usize) -> bool {
        self.blockers.contains(&index) && self.is_large(self.object(index))
    }

    fn is_large(&self, object: &Self) -> bool {
        object.reach() > LARGE * self.focus().radius
    }

    pub(super) fn find_blockers(&self) -> Vec<usize> {
        let is_blocker = |&index: &usize| {
            let object = self.object(index);
            self.scene.lights.iter().any(|light| light.shadow && !self.casts_in_vain(object, light))
                && object.is_convex()
                && object.scene.object.shape != Shape::Sphere
                && (self.is_large(object) || object.half_size().min_element() < THIN * object.reach())
        };
        let can_shade = !self.props.is_empty() && !self.exhibits_shadow_map();
        let mut blockers =
            Vec::from_iter((0..=self.props.len()).filter(|index| can_shade && is_blocker(index)));
        if let Some(own) = self.shader[1].as_deref().filter(|_| HAS_TOOLS && !blockers.is_empty()) {
            blockers.truncate(self.blockers_read_by(own));
        }
        blockers
    }

    /// How many a user's fragment shader reads, from the first on: by their names, or by a setting.
    fn blockers_read_by(&self, text: &str) -> usize {
        let Ok(shader) = glsl::read(text, glsl::Stage::Fragment) else { return 0 };
        let reads =
            |name: &str| shader.find(Storage::Uniform, name).is_some_and(|uniform| shader[uniform].reached);
        let is_read = |&number: &usize| {
            let name = if number == 1 { "uBlocker".into() } else { format!("uBlocker{number}") };
            let setting = Setting::Meaning(format!("blocker{number}"));
            reads(&name) || self.scene.shader.inputs.iter().any(|(name, it)| *it == setting && reads(name))
        };
        (1..).take_while(is_read).count()
    }

    /// One of the `blockers`, as `unblocked` in GLSL takes it. It is all zeros where it cannot shade the object.
    pub fn blocker(&self, number: usize, shaded: &Self) -> Mat4 {
        let blocker = self.blockers.get(number).map(|&index| self.object(index));
        blocker.filter(|&blocker| !std::ptr::eq(blocker, shaded)).map_or(Mat4::ZERO, |blocker| {
            let axes = Mat3::from_quat(blocker.scene.object.orientation());
            let centre = axes.transpose() * blocker.scene.object.position;
            let (low, high) = (centre - blocker.half_size(), centre + blocker.half_size());
            let [x, y, z] = [0, 1, 2].map(|axis| axes.col(axis).extend(low[axis]));
            // Whoever raises the bias wants to see the shadow come loose.
            let contact =
                CONTACT * self.focus().radius * f32::from(self.scene.shadows.bias <= Shadows::SAFE_BIAS);
            Mat4::from_cols(x, y, z, high.extend(if self.is_large(blocker) { ENDLESS } else { contact }))
        })
    }

    /// The objects whose shadows a map must hold.
    pub(super) fn casters(&self, light: &Light) -> Vec<&Self> {
        let is_mapped = |&(index, object): &(usize, &Self)| {
            !(self.hides_its_shadow(object, light) || self.needs_no_map(index))
        };
        self.objects().enumerate().filter(is_mapped).map(|(_, object)| object).collect()
    }

    /// Every mapped shadow has one of these objects at its start or its end, so the map need cover no more. Where all
    /// cast, it leaves out the largest object that cannot shade itself, which is usually a floor.
    pub(super) fn shaded_ball(&self, light: &Light) -> Ball {
        let mut casters = self.casters(light);
        if casters.len() > self.props.len().max(1) {
            let convex = (0..casters.len()).filter(|&index| casters[index].is_convex());
            let largest = convex.max_by(|&a, &b| casters[a].reach().total_cmp(&casters[b].reach()));
            largest.map(|index| casters.remove(index));
        }
        self.ball_around(casters)
    }

    /// The places among `objects` of those that the lamp's maps need not hold.
    pub(super) fn left_out(&self, light: &Light) -> Vec<usize> {
        // With too small a bias, even a plane shades itself.
        let shows_all = self.scene.view.channel == Channel::ShadowMap
            || self.has_custom_shader()
            || self.exhibits_shadow_map()
            || self.scene.shadows.bias < Shadows::SAFE_BIAS;
        let is_needless =
            |index: &usize| self.needs_no_map(*index) || self.casts_in_vain(self.object(*index), light);
        (0..=self.props.len()).filter(|index| !shows_all && is_needless(index)).collect()
    }
}
