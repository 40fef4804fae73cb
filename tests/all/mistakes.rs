//! Each mistake does just what its name says, on both renderers, and its exhibit shows it.

use crate::lighting::squashed_sphere;
use crate::maps::UP_AND_OUT;
use crate::patch::{at, Patch, FLAT, TILTED_UP};
use crate::support::{cpu, on_both, pixels_off, scene, square};
use glam::Vec3;
use lightlab::scene::{MapSlot, Mistake, Word};
use lightlab::shader::{compose, Dialect};
use lightlab::stage::Stage;

fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.angle_between(b).to_degrees()
}

#[test]
fn unlit_highlight_leaks_83_levels() {
    let patch = Patch::new(at(95.0), at(-75.0)).with(&["terms=specular", "mistakes=unlit-highlight"]);
    patch.assert_grey(83.0 / 255.0);
    patch.with(&["shading=vertex"]).assert_grey(83.0 / 255.0);
}

#[test]
fn no_normal_matrix_is_37_degrees_off() {
    let wrong = squashed_sphere().with(&["mistakes=no-normal-matrix"]);
    wrong.assert_normal(Vec3::new(0.894, 0.447, 0.0));
    let [right, wrong] = [squashed_sphere(), wrong].map(|patch| patch.reading().shaded.normal);
    assert!((degrees_between(right, wrong) - 36.87).abs() < 0.02);
}

#[test]
fn unnormalized_normal_is_short_between_vertices() {
    // Halfway along an edge that spans 45°.
    let patch =
        Patch::new(at(22.5), at(22.5)).with(&["object={shape='sphere', segments=8, rotation=[0,0,0]}"]);
    patch.assert_grey(1.0);
    patch.with(&["mistakes=unnormalized-normal"]).assert_grey(22.5f32.to_radians().cos());
}

#[test]
fn reversed_view_lights_as_if_seen_from_the_opposite_side() {
    // −V is at 140°, so H is at 70°.
    let settings = ["terms=specular", "material.shininess=1", "mistakes=reversed-view"];
    Patch::new(at(0.0), at(-40.0)).with(&settings).assert_grey(0.7 * 70f32.to_radians().cos());
}

#[test]
fn light_in_object_space_ignores_the_objects_position() {
    let settings = ["lights.0={kind='point', position=[3,0,4]}", "object.position=[3,0,0]"];
    for shading in ["shading=vertex", "shading=pixel"] {
        let patch = Patch::new(Vec3::Z, Vec3::Z).with(&settings).with(&[shading]).looking_at(Vec3::X * 3.0);
        patch.assert_grey(1.0);
        patch.with(&["mistakes=light-in-object-space"]).assert_grey(0.8);
    }
}

#[test]
fn flipped_green_turns_full_light_to_none() {
    let patch = Patch::new(UP_AND_OUT, Vec3::Z).with_texel(MapSlot::Normal, TILTED_UP);
    patch.with(&["mistakes=flipped-green"]).assert_grey(0.0);
}

#[test]
fn a_wrongly_read_normal_map_tilts_a_flat_surface() {
    for (mistake, normal, tilt) in [
        ("mistakes=undecoded-normal-map", Vec3::new(0.502, 0.502, 1.0), 35.4),
        ("mistakes=srgb-normal-map", Vec3::new(-0.568, -0.568, 1.0), 38.8),
    ] {
        let patch = Patch::new(Vec3::Z, Vec3::Z).with(&[mistake]).with_texel(MapSlot::Normal, FLAT);
        patch.assert_normal(normal.normalize());
        assert!((degrees_between(patch.reading().shaded.normal, Vec3::Z) - tilt).abs() < 0.05);
    }
}

#[test]
fn half_float_highlight_jumps_30_levels_at_shininess_256() {
    let settings = ["terms=specular", "lights.0.specular=[1,1,1]", "material.shininess=256", "camera.fov=20"];
    let largest_jumps = |mistakes| {
        on_both(&Patch::new(Vec3::Z, Vec3::Z).with(&settings).with(&[mistakes]).scene, 201).map(
            |(_, picture)| (1..201).map(|x| picture[(x, 100)][0].abs_diff(picture[(x - 1, 100)][0])).max(),
        )
    };
    assert_eq!(largest_jumps("mistakes=half-float-highlight"), [Some(30); 2]);
    assert!(largest_jumps("mistakes=[]").iter().all(|jump| *jump <= Some(3)));
}

#[test]
fn an_exhibit_is_right_on_the_left_and_plainly_wrong_on_the_right() {
    for &mistake in Mistake::ALL {
        let scene = mistake.scene().unwrap();
        assert_eq!(
            (&scene.mistakes[..], &scene.right_side().unwrap().mistakes[..]),
            (&[][..], &[mistake][..])
        );
        let [split, right] =
            [&scene, &scene.left_side()].map(|scene| cpu(&Stage::of(scene).unwrap(), &square(200)));
        // A hundredth of the picture, by a step that anyone sees.
        let wrong = pixels_off(&split, &right, 12);
        assert!(wrong > 400, "{mistake:?} spoils only {wrong} pixels");
    }
}

#[test]
fn a_mistake_is_in_the_shader_only_when_switched_on() {
    for &mistake in Mistake::ALL {
        let stage = Stage::of(&mistake.scene().unwrap()).unwrap();
        let dialect = Dialect { highp: true, smooth_edges: true };
        let texts = stage.sides().map(|side| compose(&side.pieces[0].1, dialect, [None; 2], &[]).concat());
        assert_eq!(Vec::from_iter(texts.map(|text| text.matches("MISTAKE").count())), [0, 1], "{mistake:?}");
    }
}

#[test]
fn the_mistakes_lesson_opens_on_the_first_exhibit() {
    assert_eq!(scene("mistakes", &[]), Mistake::ALL[0].scene().unwrap());
}
