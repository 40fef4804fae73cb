//! Seeded random scenes. `LIGHTLAB_SEEDS=0..5000` runs the tests that use them over other seeds.

use glam::{Vec2, Vec3};
use lightlab::assets::Assets;
use lightlab::scene::*;
use lightlab::stage::Stage;
use quad_rand::RandGenerator;
use std::ops::Range;

const MODEL: &str = "tent.obj";
const TENT: &str = "v -1 0 1\nv 1 0 1.2\nv 0.9 0 -1\nv -1.1 0 -1\nv 0.1 1.5 0\nvt 0 0\nvt 1 0\nvt 0.5 1\n\
                    f 1/1 2/2 5/3\nf 2/2 3/1 5/3\nf 3/1 4/2 5/3\nf 4/2 1/1 5/3\n";

pub fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("LIGHTLAB_SEEDS") else { return 0..count };
    let (first, end) = range.split_once("..").expect("LIGHTLAB_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Stages random scenes, whose one model is not on the disk.
pub struct Stager(Assets);

impl Stager {
    pub fn new() -> Self {
        let mut assets = Assets::default();
        assets.files.add(MODEL, Vec::from(TENT).into()).unwrap();
        Self(assets)
    }

    pub fn stage(&mut self, scene: &Scene) -> Stage {
        Stage::new(scene, &mut self.0, None).unwrap()
    }
}

/// Every truncation, then `count` files with up to three bytes changed or replaced by one of `pieces`.
pub fn damaged(clean: &[u8], pieces: &[&str], count: usize) -> Vec<Vec<u8>> {
    let dice = Dice::new(1);
    let mutate = |_| {
        let mut bytes = clean.to_vec();
        for _ in 0..=dice.below(3) {
            let at = dice.below(bytes.len());
            let replacement = match dice.below(4) {
                0 => vec![dice.below(256) as u8],
                1 => vec![dice.pick(clean)],
                _ => dice.pick(pieces).into(),
            };
            bytes.splice(at..=at, replacement);
        }
        bytes
    };
    (0..clean.len()).map(|length| clean[..length].to_vec()).chain((0..count).map(mutate)).collect()
}

pub struct Dice(RandGenerator);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let generator = RandGenerator::new();
        generator.srand(seed);
        Self(generator)
    }

    pub fn below(&self, end: usize) -> usize {
        self.0.rand() as usize % end
    }

    pub fn one_in(&self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn between(&self, low: f32, high: f32) -> f32 {
        self.0.gen_range(low, high)
    }

    pub fn pick<T: Clone>(&self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn word<T: Word>(&self) -> T {
        self.pick(T::ALL)
    }

    fn some<T: Word>(&self, keep: impl Fn() -> bool) -> Vec<T> {
        T::ALL.iter().copied().filter(|_| keep()).collect()
    }

    fn vector(&self, low: f32, high: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(low, high)))
    }

    fn direction(&self) -> Vec3 {
        self.vector(-1.0, 1.0).normalize()
    }

    /// A scene that someone might set up, across every key but `shader` and `guide`.
    pub fn scene(&self) -> Scene {
        let mut scene = self.side();
        if self.one_in(5) {
            scene.set_right_side(&self.side());
        }
        scene
    }

    /// The same, with no split view.
    pub fn side(&self) -> Scene {
        let object = self.object();
        let centre = object.position;
        let distance = object.radius * self.pick(&[1.5, 3.0, 3.0, 4.0, 6.0]);
        let mut scene = Scene {
            lesson: lessons::all()[self.below(lessons::all().len())].id.clone(),
            shading: self.pick(&[Shading::Flat, Shading::Vertex, Shading::Pixel, Shading::Pixel]),
            highlight: self.word(),
            terms: self.some(|| !self.one_in(6)),
            gamma: self.one_in(3),
            precision: if self.one_in(6) { Precision::Medium } else { Precision::Auto },
            background: self.vector(0.0, 1.0),
            mistakes: self.some(|| self.one_in(12)),
            camera: Camera {
                position: centre + self.direction() * distance,
                target: centre + self.vector(-0.3, 0.3) * object.radius,
                fov: self.between(25.0, 80.0),
            },
            lights: Vec::from_iter((0..self.pick(&[0, 1, 1, 1, 2, 2, 3, 4])).map(|_| self.light(&object))),
            material: self.material(),
            springs: Springs {
                count: if self.one_in(6) { 1 + self.below(12) as u32 } else { 0 },
                stiffness: self.between(0.1, 100.0),
                damping: self.between(0.0, 2.0),
                size: self.between(0.3, 0.6),
                seed: self.0.rand(),
            },
            view: View {
                channel: if self.one_in(4) { self.word() } else { Channel::Lit },
                wireframe: self.one_in(12),
                divider: self.between(0.0, 1.0),
                difference: self.one_in(4),
            },
            object,
            ..Scene::default()
        };
        self.add_effects(&mut scene);
        scene.validate().unwrap();
        scene
    }

    fn add_effects(&self, scene: &mut Scene) {
        let material = &mut scene.material;
        (material.roughness, material.metallic) = (self.between(0.2, 1.0), self.between(0.0, 1.0));
        (material.toon, material.bump, material.fresnel) = (self.one_in(6), self.one_in(4), self.one_in(2));
        (material.reflectivity, material.transparency) = (self.between(0.0, 0.6), self.between(0.0, 0.6));
        (material.bands, material.ior) = (2 + (4.0 * material.roughness) as u32, 1.1 + material.reflectivity);
        (material.rim, material.outline) = (0.4 * material.metallic, 0.5 * material.transparency);
        // A ray that a map has bent magnifies the least difference in filtering.
        if self.one_in(4) && material.normal_map == Source::None && !material.bump {
            scene.environment = Source::Surroundings(self.word());
        }
        if self.one_in(5) {
            let mut prop = Object { model: Source::None, ..self.object() };
            prop.radius = 0.5 * scene.object.radius;
            prop.position = scene.object.position + self.direction() * 1.5 * scene.object.radius;
            scene.props.push(Prop::new(prop, self.material()));
        }
        scene.lights.iter_mut().for_each(|light| light.shadow = self.one_in(6));
        let (bias, soft) = (self.between(2.0, 4.0), self.one_in(2));
        scene.shadows = Shadows { resolution: if soft { 256 } else { 512 }, bias, soft };
    }

    fn object(&self) -> Object {
        let mirror = Vec3::from([(); 3].map(|()| if self.one_in(6) { -1.0 } else { 1.0 }));
        Object {
            shape: self.word(),
            model: if self.one_in(8) {
                Source::File(FileRef {
                    id: Some(lightlab::assets::content_id(TENT.as_ref())),
                    ..MODEL.into()
                })
            } else {
                Source::None
            },
            radius: self.between(0.3, 3.0),
            segments: 4 + self.below(40) as u32,
            position: self.vector(-3.0, 3.0),
            rotation: self.vector(-360.0, 360.0),
            scale: self.vector(0.5, 1.5) * mirror,
        }
    }

    fn light(&self, object: &Object) -> Light {
        let out = self.direction();
        let inner_cone = self.between(0.0, 40.0);
        Light {
            kind: self.word(),
            position: object.position + out * object.radius * self.between(0.5, 5.0),
            direction: (self.vector(-0.3, 0.3) - out) * self.between(0.1, 10.0),
            ambient: self.vector(0.0, 0.2),
            diffuse: self.vector(0.0, 1.0),
            specular: self.vector(0.0, 1.0),
            attenuation: if self.one_in(3) {
                Vec3::new(self.between(0.5, 1.5), self.between(0.0, 0.2), self.between(0.0, 0.1))
            } else {
                Light::NO_ATTENUATION
            },
            inner_cone,
            outer_cone: inner_cone + self.between(0.0, 30.0),
            ..Light::default()
        }
    }

    fn material(&self) -> Material {
        let has_maps = self.one_in(2);
        let map = || if has_maps && !self.one_in(3) { Source::BuiltIn(self.word()) } else { Source::None };
        Material {
            pattern: self.word(),
            color: self.vector(0.2, 1.0),
            specular: self.vector(0.2, 1.0),
            tinted_highlight: self.one_in(2),
            shininess: self.between(-1.0, 8.0).exp2(),
            diffuse_map: map(),
            specular_map: map(),
            normal_map: map(),
            height_map: map(),
            tiling: Vec2::new(self.between(0.2, 1.5), self.between(0.5, 1.5)),
            directx_green: self.one_in(3),
            parallax: self.word(),
            parallax_scale: self.between(0.0, 0.08),
            displace: self.one_in(5),
            ..Material::default()
        }
    }

    /// A valid scene in which some numbers lie at an end of their range, or coincide.
    pub fn extreme_side(&self) -> Scene {
        loop {
            let mut scene = self.side();
            self.push_to_extremes(&mut scene);
            if scene.validate().is_ok() {
                return scene;
            }
        }
    }

    fn push_to_extremes(&self, scene: &mut Scene) {
        let push = |value: &mut f32, ends: &[f32]| {
            if self.one_in(4) {
                *value = self.pick(ends);
            }
        };
        let push_all = |vector: &mut Vec3, ends: &[f32]| {
            if self.one_in(4) {
                *vector = Vec3::from([(); 3].map(|()| self.pick(ends)));
            }
        };
        let (places, intensities) = ([-1e6, 0.0, 0.0, 1e-22, 1e-3, 1.0, 1e6], [0.0, 100.0]);
        let Scene { camera, object, material, springs, lights, .. } = scene;
        push_all(&mut object.position, &places);
        push_all(&mut object.rotation, &[-1e6, 0.0, 90.0, 1e6]);
        push_all(&mut object.scale, &[-1e4, 1e-3, 1.0, 1e4]);
        push(&mut object.radius, &[1e-3, 1e4]);
        push_all(&mut camera.position, &places);
        camera.target = object.position;
        push(&mut camera.fov, &[0.1, 179.0]);
        push_all(&mut material.color, &intensities);
        push_all(&mut material.specular, &intensities);
        push(&mut material.shininess, &[0.0, 50_000.0]);
        push(&mut material.tiling.x, &[0.01, 1000.0]);
        push(&mut material.tiling.y, &[0.01, 1000.0]);
        push(&mut material.parallax_scale, &[0.0, 1.0]);
        push(&mut springs.size, &[0.01, 2.0]);
        push(&mut springs.damping, &[0.0, 20.0]);
        for light in lights {
            let on_the_pole = object.matrix().transform_point3(Vec3::Y * object.radius);
            light.position = self.pick(&[light.position, camera.position, object.position, on_the_pole]);
            push_all(&mut light.position, &places);
            push_all(&mut light.direction, &[-1e6, 0.0, 2e-6, 1.0]);
            Term::ALL.iter().for_each(|&term| push_all(light.intensity(term), &intensities));
            push_all(&mut light.attenuation, &[0.0, 1e-30, 1000.0]);
            push(&mut light.inner_cone, &[0.0, 180.0]);
            push(&mut light.outer_cone, &[light.inner_cone, 180.0]);
        }
    }
}

#[test]
fn random_scenes_vary_every_key_but_the_shader_and_the_guide() {
    let tables = Vec::from_iter((0..100).map(|seed| toml::Table::try_from(Dice::new(seed).scene()).unwrap()));
    let varies = |pick: &dyn Fn(&toml::Table) -> Option<&toml::Value>| {
        let values = Vec::from_iter(tables.iter().filter_map(pick));
        values.iter().any(|value| *value != values[0])
    };
    for (key, value) in &toml::Table::try_from(Scene::default()).unwrap() {
        if ["version", "shader", "guide"].contains(&key.as_str()) {
            continue;
        }
        assert!(varies(&|table| table.get(key)), "{key}");
        for name in value.get(0).unwrap_or(value).as_table().iter().flat_map(|table| table.keys()) {
            assert!(varies(&|table| table[key].get(0).unwrap_or(&table[key]).get(name)), "{key}.{name}");
        }
    }
}
