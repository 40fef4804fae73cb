//! The spheres on springs obey m·a = −k·(|x| − rest)·x/|x| − c·v.

use crate::support::{cpu, gl, gpu, on_both, pixels_off, scene, square};
use glam::Vec3;
use lightlab::assets::Assets;
use lightlab::physics::{Bob, Swarm, STEP};
use lightlab::scene::Springs;
use lightlab::stage::Stage;
use std::f32::consts::TAU;

fn springs(stiffness: f32, damping: f32) -> Springs {
    Springs { count: 21, stiffness, damping, size: 0.3, seed: 5 }
}

fn energy(bob: Bob, stiffness: f32) -> f32 {
    (bob.mass * bob.velocity.length_squared() + stiffness * (bob.position.length() - bob.rest).powi(2)) / 2.0
}

fn first(swarm: &Swarm) -> Bob {
    swarm.bobs().next().unwrap()
}

fn positions(swarm: &Swarm) -> Vec<Vec3> {
    swarm.bobs().map(|bob| bob.position).collect()
}

#[test]
fn each_sphere_keeps_its_energy_for_ten_undamped_minutes() {
    for stiffness in [0.1, 6.0, 100.0] {
        let mut swarm = Swarm::new(springs(stiffness, 0.0));
        let before = Vec::from_iter(swarm.bobs().map(|bob| energy(bob, stiffness)));
        for second in 1..=600 {
            swarm.advance(1.0);
            for (index, (bob, before)) in swarm.bobs().zip(&before).enumerate() {
                let change = energy(bob, stiffness) / before - 1.0;
                assert!(
                    change.abs() < 0.01,
                    "k = {stiffness}: sphere {index} is {change} off after {second} s"
                );
            }
        }
    }
}

#[test]
fn a_sphere_pulled_so_far_that_it_crosses_the_hub_keeps_its_energy_too() {
    for stiffness in [6.0, 30.0] {
        let mut swarm = Swarm::new(springs(stiffness, 0.0));
        (0..21).for_each(|index| {
            swarm.place(index, Vec3::new(0.48, 0.64, 0.6) * (1.5 + index as f32 / 14.0), Vec3::ZERO)
        });
        let before = Vec::from_iter(swarm.bobs().map(|bob| energy(bob, stiffness)));
        for _ in 0..600 {
            swarm.advance(1.0);
            // The law is softened within a third of a radius of the hub.
            for (bob, before) in swarm.bobs().zip(&before).filter(|(bob, _)| bob.position.length() > 0.34) {
                assert!((energy(bob, stiffness) / before - 1.0).abs() < 0.01, "k = {stiffness}");
            }
        }
    }
}

#[test]
fn the_period_is_two_pi_root_m_over_k() {
    for stiffness in [0.5, 6.0, 100.0] {
        let mut swarm = Swarm::new(springs(stiffness, 0.0));
        let Bob { rest, mass, .. } = first(&swarm);
        swarm.place(0, Vec3::X * (rest + 0.2), Vec3::ZERO);
        let (mut turns, mut steps) = (0, 0);
        while turns < 20 {
            let was_going_out = first(&swarm).velocity.x > 0.0;
            swarm.advance(1.0 / 120.0);
            steps += 1;
            turns += u32::from(was_going_out && first(&swarm).velocity.x <= 0.0);
        }
        let ratio = steps as f32 * STEP / 20.0 / (TAU * (mass / stiffness).sqrt());
        assert!((ratio - 1.0).abs() < 0.002, "k = {stiffness}: {ratio}");
    }
}

#[test]
fn damping_takes_energy_at_the_analytic_rate_and_ends_at_rest() {
    let mut swarm = Swarm::new(springs(50.0, 0.2));
    swarm.place(0, Vec3::X * (first(&swarm).rest + 0.2), Vec3::ZERO);
    let before = first(&swarm);
    swarm.advance(5.0);
    let kept = energy(first(&swarm), 50.0) / energy(before, 50.0);
    assert!((kept / (-0.2 * 5.0 / before.mass).exp() - 1.0).abs() < 0.04, "{kept}");
    assert!(!swarm.is_at_rest());
    swarm.advance(200.0);
    assert!(swarm.is_at_rest());
}

#[test]
fn the_motion_is_the_same_at_any_frame_rate() {
    let after_ten_seconds = |frames: u32| {
        let mut swarm = Swarm::new(springs(6.0, 0.1));
        (0..frames).for_each(|_| swarm.advance(10.0 / f64::from(frames)));
        positions(&swarm)
    };
    for frames in [7, 240, 599, 600, 1440, 10_000] {
        assert_eq!(after_ten_seconds(frames), after_ten_seconds(1), "{frames} frames");
    }
    assert_ne!(after_ten_seconds(0), after_ten_seconds(1));
}

#[test]
fn a_held_sphere_stays_and_swings_back_when_let_go() {
    let mut swarm = Swarm::new(springs(6.0, 0.0));
    swarm.hold(Some((0, Vec3::X * 1.2)));
    swarm.advance(1.0);
    assert_eq!(first(&swarm).position, Vec3::X * 1.2);
    swarm.hold(None);
    swarm.advance(0.2);
    assert!(first(&swarm).position.x < 1.2 && first(&swarm).velocity.x < 0.0);
}

#[test]
fn only_a_new_count_or_seed_restarts_the_swarm() {
    let mut running = Stage::of(&scene("springs", &[])).unwrap();
    let start = running.left.spheres.clone();
    running.advance(1.0);
    let after = |setting, previous| {
        Stage::new(&scene("springs", &[setting]), &mut Assets::default(), previous).unwrap().left.spheres
    };
    assert_eq!(after("springs.stiffness=50", Some(&running)), running.left.spheres);
    assert_eq!(after("springs.seed=2", Some(&running)), after("springs.seed=2", None));
    assert_ne!(after("springs.seed=2", None), start);
}

#[test]
fn a_sphere_on_a_spring_looks_like_a_fine_mesh_in_its_place() {
    let settings = [
        "springs={count=1, size=0.6}",
        "lights.0.position=[-2,2,3]",
        "material.pattern=checker",
        "camera.fov=70",
    ];
    let exact = scene("springs", &settings).with(&["object.rotation=[20,30,40]"]).unwrap();
    let side = Stage::of(&exact).unwrap().left;
    let mut mesh = exact.with(&["springs.count=0", "object.segments=256"]).unwrap();
    mesh.object.position = side.matrix.transform_point3(side.spheres[0].truncate());
    mesh.object.radius *= side.spheres[0].w;
    for ((name, exact), (_, mesh)) in on_both(&exact, 200).into_iter().zip(on_both(&mesh, 200)) {
        assert!(exact.pixels().filter(|pixel| pixel[0] > 60).count() > 1000, "{name}");
        assert!(pixels_off(&exact, &mesh, 3) <= 10, "{name}");
    }
}

#[test]
fn a_swarm_past_one_batch_is_drawn_whole_without_instancing() {
    assert!(!gl().device.instancing, "ES 2.0 has none");
    let stage = Stage::of(&scene("springs", &["springs={count=40000, size=0.25}"])).unwrap();
    let (drawn, reference) = (gpu(&stage, &square(400)), cpu(&stage, &square(400)));
    assert!(pixels_off(&drawn, &reference, 12) < 400 * 400 / 200, "{}", pixels_off(&drawn, &reference, 12));
}
