//! Lighting with a known answer, on both renderers. Most are faults that other renderers have shipped.

use crate::patch::{assert_color, at, Patch};
use crate::support::{on_both, pixels_off, scene};
use glam::Vec3;
use lightlab::scene::{Shading, Word};
use std::collections::BTreeSet;
use std::f32::consts::{FRAC_1_SQRT_2, PI};

fn cos(degrees: f32) -> f32 {
    degrees.to_radians().cos()
}

/// The same patch under each shading, and with mediump.
fn in_every_form(patch: Patch) -> impl Iterator<Item = Patch> {
    let forms = ["shading=flat", "shading=vertex", "shading=pixel", "precision=mediump"];
    forms.into_iter().map(move |form| patch.clone().with(&[form]))
}

#[test]
fn each_term_follows_its_formula() {
    for patch in in_every_form(Patch::new(at(50.0), at(-20.0)).with(&["material.shininess=6"])) {
        patch.assert_grey(cos(50.0));
        patch.clone().with(&["terms=ambient"]).assert_grey(0.15);
        // H is at 15°, and R is 30° from V.
        patch.clone().with(&["terms=specular"]).assert_grey(0.7 * cos(15.0).powi(6));
        patch.with(&["terms=specular", "highlight=phong"]).assert_grey(0.7 * cos(30.0).powi(6));
    }
}

#[test]
fn a_negative_cosine_gives_no_highlight() {
    // N·H = −0.9. The mistake takes away the other guard, and 100 makes 0.9^50 visible.
    let behind = at((-0.9f32).acos().to_degrees());
    let settings = ["terms=specular", "mistakes=unlit-highlight", "lights.0.specular=[100,100,100]"];
    in_every_form(Patch::new(behind, behind).with(&settings)).for_each(|patch| patch.assert_grey(0.0));
}

#[test]
fn degenerate_vectors_leave_the_ambient_light() {
    let all = "terms=ambient,diffuse,specular";
    for highlight in ["highlight=blinn", "highlight=phong"] {
        for patch in [
            Patch::new(at(120.0), Vec3::Z).with(&["material.shininess=0"]),
            Patch::new(Vec3::NEG_Z, Vec3::Z).with(&["material.shininess=0"]),
            Patch::new(Vec3::NEG_Z, Vec3::Z).with(&["mistakes=unlit-highlight"]),
        ] {
            in_every_form(patch.with(&[all, highlight])).for_each(|patch| patch.assert_grey(0.15));
        }
    }
}

#[test]
fn a_light_on_the_surface_leaves_the_ambient_light() {
    let floor = [
        "object.shape=plane",
        "material.pattern=plain",
        "lights.0.position=[0,0,0]",
        "background=[0.15,0.15,0.15]",
    ];
    for &shading in Shading::ALL {
        let mut scene = scene("combined", &floor).with(&["camera.position=[0,3,0]"]).unwrap();
        scene.shading = shading;
        for (name, picture) in on_both(&scene, 33) {
            assert!(picture.pixels().all(|pixel| pixel.0 == [38, 38, 38, 255]), "{name}, {shading:?}");
        }
    }
}

#[test]
fn the_highlight_stays_off_the_unlit_side() {
    let patch = Patch::new(at(95.0), at(-75.0)).with(&["terms=specular"]);
    in_every_form(patch).for_each(|patch| patch.assert_grey(0.0));
    // Halfway up the smoothstep, with H on N.
    let angle = 0.05f32.acos().to_degrees();
    Patch::new(at(angle), at(-angle)).with(&["terms=specular"]).assert_grey(0.35);
}

#[test]
fn attenuation_and_the_cone_scale_diffuse_and_specular_but_not_ambient() {
    let lamp = "lights.0={position=[0,0,2], attenuation=[1,0.5,0.5], inner_cone=20, outer_cone=40}";
    let patch = Patch::new(at(30.0), Vec3::Z).with(&[lamp, "terms=ambient,diffuse,specular"]);
    let faded = (1.0 + 0.7) / (1.0 + 0.5 * 2.0 + 0.5 * 4.0);
    let t = (cos(30.0) - cos(40.0)) / (cos(20.0) - cos(40.0));
    for patch in in_every_form(patch) {
        patch.clone().with(&["lights.0.kind=point"]).assert_grey(0.15 + faded);
        patch.with(&["lights.0.kind=spot"]).assert_grey(0.15 + faded * t * t * (3.0 - 2.0 * t));
    }
}

#[test]
fn four_coloured_lights_add_up() {
    let sun =
        |color| format!("{{kind='directional', direction=[0,0,-1], ambient=[0.05,0,0], diffuse={color}}}");
    let suns = ["[0.1,0,0]", "[0,0.2,0]", "[0,0,0.3]", "[0.4,0.4,0.4]"].map(sun).join(",");
    let patch = Patch::new(Vec3::Z, Vec3::Z).with(&[&format!("lights=[{suns}]"), "terms=ambient,diffuse"]);
    in_every_form(patch).for_each(|patch| assert_color(&patch.stage(), Vec3::new(0.7, 0.6, 0.7)));
}

#[test]
fn gamma_decodes_the_base_and_not_the_light() {
    // 0.5 decodes to 0.214, and half of that encodes to 0.361.
    let patch = Patch::new(at(60.0), Vec3::Z).with(&["gamma=true", "material.color=[0.5,0.5,0.5]"]);
    in_every_form(patch).for_each(|patch| patch.assert_grey(0.361));
}

#[test]
fn normals_go_through_the_inverse_transpose() {
    squashed_sphere().assert_normal(Vec3::new(0.447, 0.894, 0.0));
}

/// The point whose normal was (1, 1, 0)/√2 before a scale of (2, 1, 1).
pub fn squashed_sphere() -> Patch {
    let sphere = "object={shape='sphere', radius=1, segments=64, rotation=[0,0,0], scale=[2,1,1]}";
    Patch::new(Vec3::Z, Vec3::new(0.6, 0.8, 0.0))
        .with(&[sphere])
        .looking_at(Vec3::new(2.0, 1.0, 0.0) * FRAC_1_SQRT_2)
}

#[test]
fn a_mirrored_shape_is_lit_from_outside() {
    for shape in ["sphere", "cube", "torus"] {
        let settings =
            ["shading=pixel", "material.pattern=plain", "camera.position=[1,2,2.5]", "object.segments=128"];
        let plain = scene("combined", &settings).with(&[&format!("object.shape={shape}")]).unwrap();
        for mirror in ["object.scale=[-1,1,1]", "object.scale=[-1,-1,1]", "object.scale=[-1,-1,-1]"] {
            for ((name, plain), (_, mirrored)) in
                on_both(&plain, 64).into_iter().zip(on_both(&plain.with(&[mirror]).unwrap(), 64))
            {
                assert!(pixels_off(&plain, &mirrored, 3) <= 2, "{name}, {shape}, {mirror}");
            }
        }
    }
}

#[test]
fn a_sphere_past_16_bit_indices_is_whole() {
    let white = ["object.segments=512", "material.pattern=plain", "lights.0.ambient=[1,1,1]"];
    for camera in ["camera.position=[0,0,3]", "camera.position=[0,0,-3]"] {
        for (name, picture) in on_both(&scene("ambient", &white).with(&[camera]).unwrap(), 200) {
            let radius = 100.0 * (0.8f32 / 3.0).asin().tan() / (PI / 9.0).tan();
            for (x, y, pixel) in picture.enumerate_pixels() {
                let outside = (x as f32 - 99.5).hypot(y as f32 - 99.5) - radius;
                assert!(outside.abs() < 0.1 || (outside < 0.0) == (pixel[0] == 255), "{name} at {x},{y}");
            }
        }
    }
}

#[test]
fn the_ambient_demo_is_opaque_and_has_two_colours() {
    for (name, picture) in on_both(&scene("ambient", &[]), 64) {
        let colors = BTreeSet::from_iter(picture.pixels().map(|pixel| pixel.0));
        assert_eq!(colors, [[0, 0, 0, 255], [26, 9, 5, 255], [38, 38, 38, 255]].into(), "{name}");
    }
}

#[test]
fn a_face_on_a_cell_boundary_takes_the_cell_inside() {
    // The cells are (4, 3, 4) under the plane, and (4, 7, 4) under the cube's top: both odd.
    let in_one_cell =
        ["terms=ambient", "lights.0.ambient=[1,1,1]", "material.pattern=checker", "object.rotation=[0,0,0]"];
    for (shape, height) in [("object.shape=plane", 0.0), ("object.shape=cube", 0.8)] {
        let patch = Patch::new(Vec3::Y, Vec3::new(0.3, 0.9, 0.2)).with(&in_one_cell).with(&[shape]);
        for (name, picture) in on_both(&patch.looking_at(Vec3::new(0.1, height, 0.1)).scene, 32) {
            assert!(picture.pixels().all(|pixel| pixel.0 == [173, 59, 33, 255]), "{name}, {shape}");
        }
    }
}

#[test]
fn a_camera_straight_above_its_target_has_x_to_the_right() {
    for camera in ["camera.position=[0,3,0]", "camera.position=[0,-3,0]"] {
        let scene = scene("diffuse", &[camera, "lights.0.position=[9,0,0]", "material.pattern=plain"]);
        for (name, picture) in on_both(&scene, 40) {
            assert!(
                picture.get_pixel(31, 20)[0] > 100 && picture.get_pixel(9, 20)[0] == 0,
                "{name}, {camera}"
            );
        }
    }
}
