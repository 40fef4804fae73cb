//! The GPU renderer on lesser devices, in tiles, and over time.

use crate::random::{seeds, Dice, Stager};
use crate::support::{
    assert_only_es2_calls, cpu, gl, gpu, lightlab, on_both, pixels_off, run, scene, square,
};
use glam::{UVec2, Vec2};
use lightlab::error::Blame;
use lightlab::gl::{Gl, Limit};
use lightlab::reference;
use lightlab::render::Renderer;
use lightlab::scene::Source;
use lightlab::shader::compose;
use lightlab::stage::{Lens, Stage};
use std::process::Command;

fn limited(limit: Limit, value: usize) -> Gl {
    gl().restricted(|device| device.limits[limit as usize] = value)
}

/// The least that ES 2.0 promises, but for a renderbuffer larger than 1×1.
fn least_device() -> Gl {
    gl().restricted(|device| {
        device.limits = Limit::ALL.map(|limit| match limit {
            Limit::TextureSize | Limit::RenderbufferSize => 64,
            Limit::VertexUniformVectors => 128,
            Limit::FragmentUniformVectors => 16,
            _ => 8,
        });
        (device.highp, device.derivatives, device.instancing) = (false, false, false);
    })
}

#[test]
fn the_four_demos_fit_the_least_device() {
    let mut renderer = Renderer::new(least_device());
    for lesson in ["ambient", "diffuse", "specular", "combined"] {
        let stage = Stage::of(&scene(lesson, &[])).unwrap();
        let [_, fragment] = compose(&stage.left.pieces[0].1, renderer.dialect(true), [None; 2], &[]);
        assert!(!fragment.contains("highp") && !fragment.contains("#extension"), "{fragment}");
        let drawn = renderer.picture(&stage, &square(150), 1).unwrap();
        assert!(pixels_off(&drawn, &cpu(&stage, &square(150)), 3) <= 30, "{lesson}");
    }
}

#[test]
fn a_trace_shows_no_call_outside_es_2_and_no_error() {
    let folder = tempfile::tempdir().unwrap();
    let product = lightlab();
    let mut trace = Command::new("apitrace");
    trace.current_dir(&folder).envs(product.get_envs().filter_map(|(name, value)| Some((name, value?))));
    trace.args(["trace", "--api", "egl", "-o", "calls"]).arg(product.get_program());
    trace.args("render parallax -o out.png --size 16x16 --renderer gpu".split(' '));
    for setting in ["view={wireframe=true, difference=true}", "compare.springs.count=5"] {
        trace.args(["--set", setting]);
    }
    let outcome = run(trace.env("MESA_DEBUG", "1"));
    assert!(outcome.status == 0 && !outcome.stderr.contains("GL_INVALID"), "{outcome:?}");

    assert!(assert_only_es2_calls(&folder.path().join("calls")).contains("glDrawElements"));
}

#[test]
fn the_windows_checker_is_smoothed_as_many_samples_would() {
    let mut scene =
        scene("ambient", &["lights.0.ambient=[1,1,1]", "camera.fov=20", "object.rotation=[10,20,30]"]);
    let stage = Stage::of(&scene).unwrap();
    let dialect = Renderer::new(gl()).dialect(true);
    assert!(dialect.smooth_edges);
    let [_, fragment] = compose(&stage.left.pieces[0].1, dialect, [None; 2], &[]);
    scene.shader.fragment = Source::inline(fragment);
    let ideal = reference::picture(&stage, &square(100), 64).unwrap();
    let [hard, smooth] =
        [stage, Stage::of(&scene).unwrap()].map(|stage| pixels_off(&gpu(&stage, &square(100)), &ideal, 32));
    assert!(hard > 300 && smooth < hard / 10, "{hard} and {smooth}");
}

#[test]
fn a_scene_past_a_devices_limit_names_the_limit() {
    let spots = format!("lights=[{}]", ["{kind='spot', attenuation=[1,1,0]}"; 4].join(","));
    let stage = Stage::of(&scene("parallax", &[&spots])).unwrap();
    for (gl, name) in [
        (least_device(), "GL_MAX_FRAGMENT_UNIFORM_VECTORS is 16"),
        (limited(Limit::VaryingVectors, 3), "GL_MAX_VARYING_VECTORS is 3"),
        (limited(Limit::VertexUniformVectors, 8), "GL_MAX_VERTEX_UNIFORM_VECTORS is 8"),
    ] {
        let error = Renderer::new(gl).picture(&stage, &square(8), 1).unwrap_err();
        assert!(error.blame() == Blame::Job && error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_map_larger_than_the_device_takes_is_shrunk() {
    let stage = Stage::of(&scene("maps", &[])).unwrap();
    let drawn = Renderer::new(limited(Limit::TextureSize, 64)).picture(&stage, &square(48), 1).unwrap();
    assert!(pixels_off(&drawn, &cpu(&stage, &square(48)), 6) <= 5);
}

#[test]
fn a_picture_drawn_in_tiles_has_no_seams() {
    let mut tiled = Renderer::new(limited(Limit::RenderbufferSize, 32));
    let lens = Lens::whole(UVec2::new(150, 110));
    for (lesson, setting) in [
        ("combined", "view.divider=0.5"),
        ("springs", "view.divider=0.5"),
        ("normal-map", "view.divider=0.3"),
        ("gamma", "view.difference=true"),
    ] {
        let stage = Stage::of(&scene(lesson, &[setting])).unwrap();
        for samples in [1, 4] {
            let whole = Renderer::new(gl()).picture(&stage, &lens, samples).unwrap();
            let off = pixels_off(&tiled.picture(&stage, &lens, samples).unwrap(), &whole, 4);
            assert!(off <= 6, "{lesson}, {samples} samples: {off}");
        }
    }
}

#[test]
fn more_samples_smooth_an_edge_without_moving_it() {
    for count in 1..=64 {
        let offsets = Vec::from_iter(Lens::sample_offsets(count));
        assert!(
            offsets.iter().sum::<Vec2>().length() < 1e-3
                && offsets.iter().all(|at| at.abs().max_element() <= 0.5)
        );
    }
    let white =
        scene("ambient", &["object.segments=256", "material.pattern=plain", "lights.0.ambient=[1,1,1]"]);
    let stage = Stage::of(&white).unwrap();
    let radius = 16.0 * (0.8f32 / 3.0).asin().tan() / 20f32.to_radians().tan();
    for picture in
        [Renderer::new(gl()).picture(&stage, &square(32), 16), reference::picture(&stage, &square(32), 16)]
    {
        let levels = Vec::from_iter(picture.unwrap().pixels().map(|pixel| f32::from(pixel[0]) / 255.0));
        assert!(levels.iter().filter(|level| (0.1..0.9).contains(*level)).count() > 40);
        assert!((levels.iter().sum::<f32>() - std::f32::consts::PI * radius * radius).abs() < 1.5);
    }
}

#[test]
fn a_split_view_is_one_scene_left_of_the_divider_and_the_other_right_of_it() {
    let split = scene("gamma", &["view.divider=0.375", "compare.background=[0,0,1]"]);
    let [left, right] = [split.left_side(), split.right_side().unwrap()].map(|side| on_both(&side, 40));
    let difference = on_both(&split.with(&["view.difference=true"]).unwrap(), 40);
    for (index, (name, picture)) in on_both(&split, 40).into_iter().enumerate() {
        for (x, y, pixel) in picture.enumerate_pixels() {
            let [left, right] = [&left, &right].map(|side| side[index].1[(x, y)]);
            assert_eq!(*pixel, if x < 15 { left } else { right }, "{name} at {x},{y}");
            let expected = left[2].abs_diff(right[2]).saturating_mul(4);
            assert!(difference[index].1[(x, y)][2].abs_diff(expected) <= 1, "{name} at {x},{y}");
        }
    }
}

#[test]
fn the_wireframe_shows_no_hidden_line_from_near_or_far() {
    for camera in ["camera.position=[0.3,0.4,3]", "camera.position=[0.3,0.4,1.1]"] {
        let settings =
            [camera, "camera.fov=70", "object={shape='cube', segments=8}", "terms=", "view.wireframe=true"];
        let stage = Stage::of(&scene("combined", &settings)).unwrap();
        // The reference draws only the inner half of an outline, which one sample may miss.
        let pictures = [gpu(&stage, &square(200)), reference::picture(&stage, &square(200), 4).unwrap()];
        let [drawn, expected] = pictures.map(|picture| {
            Vec::from_iter(
                picture
                    .enumerate_pixels()
                    .filter(|(.., pixel)| pixel[2] > 0)
                    .map(|(x, y, _)| UVec2::new(x, y)),
            )
        });
        let strays = |these: &[UVec2], those: &[UVec2]| {
            these.iter().filter(|this| those.iter().all(|that| this.chebyshev_distance(*that) > 2)).count()
        };
        assert!(expected.len() > 300, "{camera}");
        assert_eq!((strays(&drawn, &expected), strays(&expected, &drawn)), (0, 0), "{camera}");
    }
}

#[test]
fn a_slider_compiles_no_shader_and_rebuilds_no_mesh() {
    let (mut stager, counts) = (Stager::new(), gl().counts);
    let mut draw = |settings: &[&str]| {
        gpu(&stager.stage(&scene("parallax", settings)), &square(8));
        (counts.programs_built.get(), counts.static_buffers_filled.get())
    };
    let before = draw(&[]);
    for slider in [
        "lights.0={ambient=[0,0,0], diffuse=[0,0,0], specular=[0,0,0], position=[1,2,3]}",
        "material={shininess=3, color=[1,0,0], parallax_scale=0, tiling=[2,2]}",
        "object={rotation=[1,2,3], scale=[1,0.5,1], position=[0,0.1,0]}",
        "camera={fov=20, position=[1,1,1]}",
        "view.divider=0.9",
    ] {
        assert_eq!(draw(&[slider]), before, "{slider}");
    }
    assert_eq!(draw(&["object.segments=9"]), (before.0, before.1 + 2));
}

#[test]
fn gl_objects_stay_few_and_go_with_the_renderer() {
    let (mut renderer, mut stager) = (Renderer::new(gl()), Stager::new());
    let before = gl().counts.live_objects.get();
    for seed in seeds(60) {
        renderer.picture(&stager.stage(&Dice::new(seed).scene()), &square(4 + seed as u32 % 9), 1).unwrap();
        assert!(gl().counts.live_objects.get() - before < 80);
    }
    drop(renderer);
    assert_eq!(gl().counts.live_objects.get(), before);
}
