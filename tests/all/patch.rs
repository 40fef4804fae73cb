//! One point of a white surface, lit and seen from chosen directions, for tests with a known answer.

use crate::support::{cpu, gpu, scene, square};
use glam::Vec3;
use image::{Rgba, RgbaImage};
use lightlab::assets::Assets;
use lightlab::lab::export::write_png;
use lightlab::reference::probe::{self, Reading};
use lightlab::scene::{Channel, MapSlot, Scene, Source};
use lightlab::stage::Stage;

/// Leans 45° up the image.
pub const TILTED_UP: [u8; 3] = [128, 218, 218];
pub const FLAT: [u8; 3] = [128, 128, 255];
const SIDE: u32 = 9;

/// So many degrees from +Z towards +X.
pub fn at(degrees: f32) -> Vec3 {
    Vec3::new(degrees.to_radians().sin(), 0.0, degrees.to_radians().cos())
}

#[derive(Clone)]
pub struct Patch {
    pub scene: Scene,
    assets: Assets,
}

impl Patch {
    /// The origin, on a plane with N = +Z and T = +X, under a sun. Only its diffuse light is on, at 1.
    pub fn new(to_light: Vec3, to_eye: Vec3) -> Self {
        let mut scene = scene(
            "combined",
            &[
                "shading=pixel",
                "terms=diffuse",
                "background=[0,1,0]",
                "camera.fov=1",
                "lights.0={kind='directional', diffuse=[1,1,1]}",
                "object={shape='plane', segments=4, rotation=[90,0,0]}",
                "material.pattern=plain",
            ],
        );
        scene.lights[0].direction = -to_light;
        scene.camera.position = 3.0 * to_eye;
        Self { scene, assets: Assets::default() }
    }

    pub fn with(self, settings: &[&str]) -> Self {
        Self { scene: self.scene.with(settings).unwrap(), ..self }
    }

    pub fn with_map(mut self, slot: MapSlot, image: &RgbaImage) -> Self {
        let (name, mut png) = (format!("{slot:?}.png"), Vec::new());
        write_png(&mut png, image, None).unwrap();
        *self.scene.material.map(slot) = Source::File(self.assets.files.add(&name, png.into()).unwrap());
        self
    }

    pub fn with_texel(self, slot: MapSlot, [r, g, b]: [u8; 3]) -> Self {
        self.with_map(slot, &RgbaImage::from_pixel(2, 2, Rgba([r, g, b, 255])))
    }

    /// Moves the camera so that it sees `point` from the same direction.
    pub fn looking_at(mut self, point: Vec3) -> Self {
        let camera = &mut self.scene.camera;
        camera.position += point - camera.target;
        camera.target = point;
        self
    }

    pub fn stage(&self) -> Stage {
        Stage::new(&self.scene, &mut self.assets.clone(), None).unwrap()
    }

    pub fn reading(&self) -> Reading {
        probe::at_pixel(&self.stage().left, &square(1), glam::Vec2::splat(0.5)).unwrap()
    }

    #[track_caller]
    pub fn assert_grey(&self, intensity: f32) {
        assert_color(&self.stage(), Vec3::splat(intensity));
    }

    /// N, by the probe and by both renderers' view of it.
    #[track_caller]
    pub fn assert_normal(&self, expected: Vec3) {
        let normal = self.reading().shaded.normal;
        assert!(normal.abs_diff_eq(expected, 0.006), "N is {normal}, not {expected}");
        let mut patch = self.clone();
        patch.scene.view.channel = Channel::Normal;
        assert_color(&patch.stage(), expected * 0.5 + 0.5);
    }
}

/// Both renderers give this colour in the middle, to the nearest level or the next.
#[track_caller]
pub fn assert_color(stage: &Stage, expected: Vec3) {
    for (name, picture) in [("GPU", gpu(stage, &square(SIDE))), ("CPU", cpu(stage, &square(SIDE)))] {
        let [r, g, b, _] = picture.get_pixel(SIDE / 2, SIDE / 2).0.map(f32::from);
        let (found, expected) = (Vec3::new(r, g, b), expected * 255.0);
        assert!(found.abs_diff_eq(expected, 1.2), "the {name} gives {found}, not {expected}");
    }
}
