//! Shadow maps against rays that are cast at exact shapes.

use super::lesson;
use crate::support::{cpu, gl, gpu, square, with_renderer, PLAIN};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use lightlab::reference::custom::Floats;
use lightlab::reference::{picture_in, probe::at_pixel};
use lightlab::scene::{LightKind, Scene};
use lightlab::shader::compose;
use lightlab::stage::{Eye, ShadowKind, Stage};

const SIDE: u32 = 64;
const BALL: Vec3 = Vec3::new(0.0, 0.6, 0.0);
const RADIUS: f32 = 0.5;

/// A red ball over a green floor, under a lamp so strong that all it reaches is at full level.
pub fn ball_over_floor(lamp: &str) -> Scene {
    let floor = "props=[{shape='plane',radius=3,segments=4,material={pattern='plain',color=[0,1,0]}}]";
    let ball = "object={radius=0.5,segments=48,position=[0,0.6,0]} material={pattern='plain',color=[1,0,0]}";
    let lamp = format!("lights=[{{diffuse=[40,40,40],inner_cone=50,outer_cone=50,shadow=true,{lamp}}}]");
    lesson("combined", &format!("{floor} {ball} {lamp} terms=diffuse shading=pixel camera.position=[0,3,2]"))
}

/// How far a ray passes outside the ball.
fn clearance(from: Vec3, way: Vec3) -> f32 {
    (from + way * (BALL - from).dot(way).max(0.0)).distance(BALL) - RADIUS
}

/// Each pixel that shows the floor, and whether the lamp reaches it. Those at an edge are left out.
pub fn floor_pixels(scene: &Scene, margin: f32) -> Vec<([u32; 2], bool)> {
    let (eye, light) = (Eye::new(&scene.camera, &square(SIDE)), scene.lights[0]);
    let judge = |[x, y]: [u32; 2]| {
        let sight = eye.ray(Vec2::new(x as f32, y as f32) + 0.5).normalize();
        let point = eye.position - sight * (eye.position.y / sight.y);
        let to_light =
            if light.kind == LightKind::Directional { -light.direction } else { light.position - point }
                .normalize();
        let is_in_cone =
            light.kind != LightKind::Spot || to_light.angle_between(-light.direction) < 49f32.to_radians();
        let passes_by = clearance(point, to_light);
        (clearance(eye.position, sight) > 0.03 && passes_by.abs() > margin && is_in_cone)
            .then_some(([x, y], passes_by > 0.0))
    };
    let pixels = Vec::from_iter((0..SIDE * SIDE).filter_map(|at| judge([at % SIDE, at / SIDE])));
    assert!(pixels.iter().filter(|(_, is_lit)| !is_lit).count() > 100, "the shadow is out of sight");
    pixels
}

pub fn wrong_pixels(picture: &RgbaImage, floor: &[([u32; 2], bool)]) -> usize {
    floor.iter().filter(|&&([x, y], is_lit)| picture[(x, y)][1] != if is_lit { 255 } else { 0 }).count()
}

const LAMPS: [(&str, ShadowKind); 5] = [
    ("kind='directional',direction=[1,-1,0.3]", ShadowKind::Flat),
    ("kind='directional',direction=[1,-0.25,0.3]", ShadowKind::Flat),
    ("position=[-30,40,-10]", ShadowKind::Flat),
    ("kind='spot',position=[-1,2,-0.5],direction=[1,-2,0.5]", ShadowKind::Flat),
    ("position=[-0.5,0.9,0]", ShadowKind::Cube),
];

#[test]
fn each_kind_of_lamp_casts_the_shadow_that_rays_do() {
    for ((lamp, kind), soft) in LAMPS.into_iter().zip([true, false].into_iter().cycle()) {
        let mut scene = ball_over_floor(lamp);
        scene.shadows.soft = soft;
        let (stage, floor) = (Stage::of(&scene).unwrap(), floor_pixels(&scene, 0.03));
        assert_eq!(stage.left.shadow_kinds, [kind], "{lamp}");
        assert_eq!(
            [gpu(&stage, &square(SIDE)), cpu(&stage, &square(SIDE))].map(|it| wrong_pixels(&it, &floor)),
            [0; 2],
            "{lamp}"
        );
        for &([x, y], is_lit) in floor.iter().step_by(400) {
            let reading = at_pixel(&stage.left, &square(SIDE), Vec2::new(x as f32, y as f32) + 0.5).unwrap();
            assert_eq!((reading.clear_rays[0], reading.pin.object), (Some(is_lit), 1), "{lamp}");
        }
    }
}

#[test]
fn a_vast_floor_and_wall_change_no_shadow() {
    let wall = "props.1={shape='plane',radius=300,segments=4,position=[0,0,-4],rotation=[90,0,0]}";
    for lamp in ["position=[-0.5,0.9,0]", "position=[-2,3,0]", "kind='directional',direction=[1,-1,-0.1]"] {
        for more in [&["props.0.radius=60"][..], &["props.0.radius=2000"], &["props.0.radius=300", wall]] {
            let scene = ball_over_floor(lamp).with(more).unwrap();
            let (stage, floor) = (Stage::of(&scene).unwrap(), floor_pixels(&scene, 0.03));
            let pictures = [gpu(&stage, &square(SIDE)), cpu(&stage, &square(SIDE))];
            assert_eq!(pictures.map(|it| wrong_pixels(&it, &floor)), [0; 2], "{lamp} {more:?}");
        }
    }
}

#[test]
fn the_exhibit_of_acne_spoils_a_twentieth_of_the_picture() {
    let exhibit = lightlab::scene::Mistake::ShadowAcne.scene().unwrap();
    let [right, wrong] = [false, true].map(|it| gpu(&Stage::of(&exhibit.side(it)).unwrap(), &square(SIDE)));
    assert!(crate::support::pixels_off(&right, &wrong, 30) > (SIDE * SIDE / 20) as _);
}

#[test]
fn the_shadows_hold_in_real_half_floats() {
    for (lamp, _) in LAMPS {
        let scene = ball_over_floor(lamp).with(&["precision=mediump"]).unwrap();
        let mut stage = Stage::of(&scene).unwrap();
        stage.left.shader =
            compose(&stage.left.pieces[0].1, PLAIN, [None; 2], &[]).map(|text| Some(text.into()));
        let picture = picture_in(Some(Floats::NoHighp), &stage, &square(SIDE), 1).unwrap();
        assert_eq!(wrong_pixels(&picture, &floor_pixels(&scene, 0.03)), 0, "{lamp}");
    }
}

#[test]
fn a_convex_object_has_no_acne_at_any_size_or_resolution_unless_the_bias_goes() {
    for (shape, radius, resolution) in
        [("sphere", 0.8, 1024), ("cube", 0.01, 64), ("cube", 500.0, 2048), ("plane", 3.0, 256)]
    {
        let [near, far] = [2.0 * radius, 4.0 * radius];
        let settings = format!(
            "object={{shape='{shape}',radius={radius},rotation=[40,25,0]}} camera.position=[0,0,{far}] shading=pixel \
             lights.0.position=[-{near},{near},{far}] shadows.resolution={resolution}"
        );
        let drawn = |more: &str| {
            gpu(&Stage::of(&lesson("diffuse", &format!("{settings} {more}"))).unwrap(), &square(SIDE))
        };
        let spoilt = |more: &str| {
            crate::support::pixels_off(&drawn(""), &drawn(&format!("lights.0.shadow=true {more}")), 6)
        };
        assert_eq!([spoilt(""), spoilt("shadows.soft=false")], [0; 2], "{settings}");
        assert!(spoilt("mistakes=shadow-acne") > 200 && spoilt("shadows.bias=0") > 200, "{settings}");
    }
}

#[test]
fn a_shadow_touches_the_wall_that_casts_it_unless_the_bias_is_far_too_large() {
    let exhibit = lightlab::scene::Mistake::DetachedShadow.scene().unwrap();
    // On the floor, a hundredth of the wall's height in front of it.
    let foot = Eye::new(&exhibit.camera, &square(2000)).project(Vec3::new(0.0, 0.0, -0.264)).unwrap();
    let too_large = exhibit.side(false).with(&["shadows.bias=70"]).unwrap();
    let lit = [exhibit.side(false), exhibit.side(true), too_large].map(|scene| {
        let stage = Stage::of(&scene.with(&["terms=diffuse", "shadows.resolution=1024"]).unwrap()).unwrap();
        with_renderer(|renderer| renderer.colors_at(&stage.left, &square(2000), foot)).unwrap()[0][0] > 0
    });
    assert_eq!(lit, [false, true, true]);
}

#[test]
fn a_moved_lamp_or_object_moves_the_shadow_and_leaves_no_old_map() {
    let objects = Vec::from_iter([0.0, 0.4, 0.8].map(|x| {
        let scene = ball_over_floor(&format!("position=[{},3,-1]", x - 2.0));
        let picture = gpu(&Stage::of(&scene).unwrap(), &square(SIDE));
        assert_eq!(wrong_pixels(&picture, &floor_pixels(&scene, 0.03)), 0);
        with_renderer(|renderer| renderer.gl().counts.live_objects.get())
    }));
    assert_eq!((objects[1], gl().take_error()), (objects[2], None));
}

#[test]
fn a_mapped_wall_shades_itself_from_a_lamp_behind_it() {
    let scene =
        lesson("normal-map", "compare={} terms=diffuse lights.0.shadow=true lights.0.position=[-2,0,-0.5]");
    for (renderer, picture) in crate::support::on_both(&scene, SIDE) {
        assert!(picture.pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]), "{renderer}");
    }
}
