//! Toons, bump maps and mirrors.

use super::{assert_middle, lesson, wall};
use crate::import::files::{plain_png, rgb_png};
use crate::support::{cpu, folder_with, gpu, on_both, pixels_off, square};
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use lightlab::reference::probe::at_pixel;
use lightlab::stage::Stage;
use std::collections::BTreeSet;

#[test]
fn a_toon_has_only_its_bands_and_ink_at_its_edge() {
    let settings = "terms=diffuse background=0,0,1 lights.0={diffuse=[1,1,1],position=[0,0,3]} material={pattern='plain',toon=true,bands=4,rim=0,outline=0}";
    for (name, picture) in on_both(&lesson("combined", settings), 96) {
        let quarters = picture.pixels().map(|pixel| f32::from(pixel[0]) / 255.0 * 4.0);
        assert!(quarters.clone().all(|quarters| (quarters - quarters.round()).abs() < 0.02), "{name}");
        assert_eq!(BTreeSet::from_iter(quarters.map(|quarters| quarters.round() as u8)).len(), 5, "{name}");
    }
    // The middle pixel meets this ball 60° from its front, where N·V is 0.5.
    let turned = |keys: &str| {
        let ball = "object={radius=0.8,segments=360,position=[0.6928,0,0]}";
        lesson(
            "combined",
            &format!("{ball} terms=ambient material={{pattern='plain',toon=true,rim=0.3,{keys}}}"),
        )
    };
    for (outline, level) in [(0.2, 0.15), (0.4, 0.45), (0.55, 0.0)] {
        assert_middle(&turned(&format!("outline={outline}")), Vec3::splat(level));
    }
}

#[test]
fn a_flat_toon_is_inked_along_its_edges_however_it_is_turned() {
    // An outline of 0.6 starts 0.8 of the way out, as it does on a ball, and the rim at 0.6.
    for (outwards, level) in [(0.5, 0.15), (0.7, 0.45), (0.9, 0.0)] {
        for turn in [0, 70] {
            let place = format!("object={{radius=1,rotation=[90,{turn},0],position=[0,{outwards},0]}}");
            let toon = "terms=ambient material={toon=true,rim=0.3,outline=0.6}";
            assert_middle(&wall(&format!("{place} {toon}")), Vec3::splat(level));
        }
    }
}

#[test]
fn a_flat_height_map_changes_nothing_and_a_ramp_leans_the_normal_down_it() {
    let ramps = [|x: u32, _: u32| x, |_, y| 63 - y]
        .map(|rise| rgb_png(&RgbImage::from_fn(64, 64, |x, y| Rgb([4 * rise(x, y) as u8; 3]))));
    let folder = folder_with(&[
        ("flat.png", plain_png([90; 3])),
        ("right.png", ramps[0].clone()),
        ("up.png", ramps[1].clone()),
    ]);
    let bumped = |name: &str, more: &str| {
        let map = folder.path().join(name);
        wall(&format!(
            "material={{bump=true,parallax='none',parallax_scale=0.75}} material.height_map={} {more}",
            map.display()
        ))
    };
    for ((_, flat), (name, plain)) in on_both(&bumped("flat.png", ""), 24).iter().zip(&on_both(&wall(""), 24))
    {
        assert_eq!(pixels_off(flat, plain, 1), 0, "{name}");
    }
    // The surface rises by 0.75 across one tile, so N is (−3, 0, 4) / 5.
    assert_middle(&bumped("right.png", "view.channel=normal"), Vec3::new(0.2, 0.5, 0.9));
    assert_middle(&bumped("up.png", "view.channel=normal"), Vec3::new(0.5, 0.2, 0.9));
}

#[test]
fn the_bump_map_agrees_with_the_normal_map_of_the_same_relief() {
    let scene = lesson("bump-map", "");
    let [bump, normal] =
        [false, true].map(|on_right| gpu(&Stage::of(&scene.side(on_right)).unwrap(), &square(512)));
    assert!(pixels_off(&bump, &normal, 25) < 512 * 512 / 100);
}

#[test]
fn a_mirror_shows_the_panorama_along_its_ray() {
    // Its quarters are centred on +Z, −X, −Z and +X. The top is white.
    let colors = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(1.0, 1.0, 0.0)];
    let panorama = RgbImage::from_fn(128, 64, |x, y| {
        Rgb((if y < 12 { Vec3::ONE } else { colors[(x as usize + 16) / 32 % 4] } * 255.0)
            .as_uvec3()
            .to_array()
            .map(|level| level as u8))
    });
    let folder = folder_with(&[("around.png", rgb_png(&panorama))]);
    let mirror = |more: &str| {
        wall(&format!(
            "environment={} lights=[] material.reflectivity=1 {more}",
            folder.path().join("around.png").display()
        ))
    };
    assert_middle(&mirror(""), colors[0]);
    assert_middle(&mirror("object.rotation=[90,45,0]"), colors[3]);
    assert_middle(&mirror("object.rotation=[90,-45,0]"), colors[1]);
    assert_middle(&mirror("object.rotation=[45,0,0]"), Vec3::ONE);
    assert_middle(&mirror("object.position=[9,0,0]"), colors[2]);
    assert_middle(&mirror("mistakes=reversed-ray"), colors[2]);
    assert_middle(
        &mirror("material={reflectivity=0.25,transparency=1}"),
        0.25 * colors[0] + 0.75 * colors[2],
    );
    // Seen from +X, a mirror that faces the eye shows +X. In eye space that ray is +Z.
    let from_the_side = "camera.position=[3,0,0] object.rotation=[90,90,0]";
    assert_middle(&mirror(from_the_side), colors[3]);
    assert_middle(&mirror(&format!("{from_the_side} mistakes=ray-in-eye-space")), colors[0]);
}

#[test]
fn refraction_obeys_snell_and_the_mirrored_share_schlick() {
    let glass = wall("environment=studio object.rotation=[90,60,0] material={reflectivity=0.04,fresnel=true,transparency=1,ior=1.5}");
    let stage = Stage::of(&glass).unwrap();
    let reading = at_pixel(&stage.left, &square(9), Vec2::splat(4.5)).unwrap();
    let reflection = reading.shaded.reflection.unwrap();
    let inside = reflection.refracted_ray.angle_between(-reading.shaded.normal);
    assert!((1.5 * inside.sin() - 60f32.to_radians().sin()).abs() < 1e-3, "{inside}");
    assert!((reflection.mirrored_share - (0.04 + 0.96 / 32.0)).abs() < 1e-4);
    assert_eq!(pixels_off(&gpu(&stage, &square(9)), &cpu(&stage, &square(9)), 8), 0);
}
