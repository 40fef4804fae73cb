//! The probe tells the truth about the picture, and its pin stays on the surface.

use crate::random::{seeds, Dice, Stager};
use crate::support::{cpu, gap, gpu, scene, square};
use glam::{Vec2, Vec3};
use lightlab::color::to_bytes;
use lightlab::reference::probe::{at_pixel, Pin, Reading};
use lightlab::scene::{Object, Source};
use lightlab::stage::Stage;

const SIDE: u32 = 200;
const SPOT: Vec2 = Vec2::new(121.5, 83.5);

fn stage(lesson: &str, settings: &[&str]) -> Stage {
    Stage::of(&scene(lesson, settings)).unwrap()
}

fn tap(stage: &Stage, pixel: Vec2) -> Reading {
    at_pixel(&stage.left, &square(SIDE), pixel).unwrap()
}

fn follow(pin: Pin, stage: &Stage) -> (Reading, Option<Vec2>) {
    pin.read(&stage.left, &square(SIDE)).unwrap()
}

#[test]
fn it_gives_the_colour_of_every_pixel_of_the_reference_picture() {
    let (mut stager, lens) = (Stager::new(), square(16));
    for seed in seeds(150) {
        let mut scene = Dice::new(seed).side();
        scene.view.wireframe = false;
        scene.environment = Source::None;
        if scene.view.channel == lightlab::scene::Channel::ShadowMap {
            continue;
        }
        // The picture takes a map's level of detail from a 2×2 block of pixels, and the probe from the point.
        for (_, map) in scene.sources().into_iter().filter(|(key, _)| key.ends_with("_map")) {
            *map = Source::None;
        }
        let stage = stager.stage(&scene);
        for (x, y, drawn) in cpu(&stage, &lens).enumerate_pixels() {
            let reading = at_pixel(&stage.left, &lens, Vec2::new(x as f32, y as f32) + 0.5);
            let color = reading.map_or(scene.background, |reading| reading.shaded.color);
            assert_eq!(to_bytes(color), drawn.0, "seed {seed} at {x},{y}");
        }
    }
}

#[test]
fn it_agrees_with_the_gpu_on_maps_and_on_both_sides_of_a_split() {
    for lesson in ["maps", "normal-map", "gamma"] {
        let (stage, lens) = (stage(lesson, &[]), square(600));
        let drawn = gpu(&stage, &lens);
        for (x, y) in (0..600).step_by(23).flat_map(|x| (0..600).step_by(23).map(move |y| (x, y))) {
            let pixel = Vec2::new(x as f32, y as f32) + 0.5;
            let reading = at_pixel(stage.side_at(&lens, pixel.x), &lens, pixel);
            let color = to_bytes(reading.map_or(Vec3::ZERO, |reading| reading.shaded.color));
            assert!(gap(color, drawn.get_pixel(x, y).0) <= 3, "{lesson} at {x},{y}");
        }
    }
}

#[test]
fn its_vectors_are_those_of_the_true_sphere() {
    let reading = tap(&stage("combined", &["shading=pixel", "object.segments=512"]), SPOT);
    let (eye, lamp) = (Vec3::new(0.0, 0.0, 3.0), Vec3::new(-2.0, 1.5, 3.0));
    let sight = Vec3::new(0.215, 0.165, -1.0 / 20f32.to_radians().tan()).normalize();
    let along = -eye.dot(sight);
    let point = eye + sight * (along - (along * along - 9.0 + 0.64).sqrt());
    let (n, l) = (point / 0.8, (lamp - point).normalize());
    let beam = reading.beams[0];
    for (found, expected) in [
        (reading.position, point),
        (reading.shaded.normal, n),
        (reading.to_eye, -sight),
        (beam.to_light, l),
        (beam.half_or_reflected, (l - sight).normalize()),
        (beam.diffuse, Vec3::splat(0.8 * n.dot(l))),
    ] {
        assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
    }
}

#[test]
fn under_per_vertex_shading_the_corners_blend_to_the_point() {
    let reading = tap(&stage("combined", &[]), SPOT);
    let corners = reading.corners.unwrap();
    assert!(corners
        .iter()
        .all(|corner| (corner.position.length() - 0.8).abs() < 1e-5 && corner.weight >= 0.0));
    let position: Vec3 = corners.iter().map(|corner| corner.position * corner.weight).sum();
    let diffuse: Vec3 = corners.iter().map(|corner| corner.light.diffuse * corner.weight).sum();
    assert!(position.abs_diff_eq(reading.position, 1e-5));
    assert!(diffuse.abs_diff_eq(reading.shaded.light.diffuse, 1e-5));
}

#[test]
fn a_pin_stays_put_while_the_lamp_and_the_view_move() {
    let first = tap(&stage("combined", &[]), SPOT);
    let (moved, pixel) =
        follow(first.pin, &stage("combined", &["lights.0.position=[3,0,1]", "camera.position=[2,1,2]"]));
    assert!(moved.position.abs_diff_eq(first.position, 1e-4));
    assert!(moved.beams[0]
        .to_light
        .abs_diff_eq((Vec3::new(3.0, 0.0, 1.0) - first.position).normalize(), 1e-4));
    assert!(pixel.is_some_and(|pixel| pixel.distance(SPOT) > 10.0));

    let (hidden, pixel) = follow(first.pin, &stage("combined", &["camera.position=[0,0,-3]"]));
    assert!(hidden.position.abs_diff_eq(first.position, 1e-4));
    assert_eq!(pixel, None);
}

#[test]
fn a_pin_moves_with_any_object_seen_from_anywhere() {
    let (mut stager, mut checked) = (Stager::new(), 0);
    for seed in seeds(300) {
        let dice = Dice::new(seed);
        let (mut scene, other) = (dice.side(), dice.side());
        scene.props.clear();
        let before = stager.stage(&scene);
        let Some(first) = at_pixel(&before.left, &square(SIDE), SPOT) else { continue };
        scene.camera = other.camera;
        let Object { position, rotation, scale, radius, .. } = other.object;
        scene.object = Object { position, rotation, scale, radius, ..scene.object };
        let after = stager.stage(&scene);
        let growth = if scene.springs.count > 0 { 1.0 } else { after.left.radius / before.left.radius };
        let local = before.left.matrix.inverse().transform_point3(first.position) * growth;
        let (found, expected) =
            (follow(first.pin, &after).0.position, after.left.matrix.transform_point3(local));
        assert!(found.distance(expected) < 0.01 * radius, "seed {seed}: {found} is not {expected}");
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn a_pin_keeps_to_its_side_when_the_mesh_changes() {
    let meshes = ["object.segments=4", "object.segments=256", "object.shape=cube"];
    for (from, to) in meshes.iter().flat_map(|from| meshes.map(|to| (from, to))) {
        let first = tap(&stage("combined", &[from]), SPOT);
        let (now, pixel) = follow(first.pin, &stage("combined", &[to]));
        assert!(now.position.distance(first.position) < 0.8, "{from} to {to}: {}", now.position);
        assert!(pixel.is_some(), "{from} to {to}");
    }
}

#[test]
fn a_pin_rides_its_sphere_through_a_crowd() {
    let mut stage = stage("springs", &["springs.count=200", "springs.size=1.5"]);
    let first = tap(&stage, SPOT);
    for _ in 0..40 {
        stage.advance(0.1);
        let (now, _) = follow(first.pin, &stage);
        assert_eq!(now.pin.sphere, first.pin.sphere);
        assert!(now.shaded.normal.abs_diff_eq(first.shaded.normal, 2e-3));
    }
}
