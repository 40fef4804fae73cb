//! Pairs in other conventions draw what the reference's own lighting draws.

use super::{pair, shaded, with_meaningless_names};
use crate::support::{cpu, gl, gpu, pixels_off, scene, square};
use image::RgbaImage;
use lightlab::glsl::{FaultKind, Limit};
use lightlab::render::Renderer;
use lightlab::scene::Scene;
use lightlab::shader::Fault;
use lightlab::stage::Stage;

/// Squashed, turned, moved and seen from off every axis, so that no two spaces agree.
fn revealing(settings: &[&str]) -> Scene {
    let base = [
        "shading=pixel",
        "material={pattern='plain', tinted_highlight=false, color=[0.9,0.6,0.3], specular=[0.3,0.5,0.7], shininess=20}",
        "object={segments=24, position=[0.2,0.1,-0.1], rotation=[20,30,40], scale=[1,0.6,0.8]}",
        "camera.position=[1,1.2,2.5]",
        "lights.0={position=[-1,2,2.5], direction=[1.3,-1.7,-2.4], diffuse=[0.7,0.8,0.6], specular=[0.9,0.6,0.5]}",
    ];
    scene("combined", &[&base, settings].concat())
}

fn draw(scene: &Scene) -> RgbaImage {
    gpu(&Stage::of(scene).unwrap(), &square(64))
}

#[track_caller]
fn assert_draws_the_scene(texts: &[String; 2], scene: &Scene, tolerance: u8) {
    let wanted = cpu(&Stage::of(scene).unwrap(), &square(64));
    assert!(wanted.pixels().filter(|pixel| pixel[0] > 60).count() > 100, "the scene is too dark to tell");
    let off = pixels_off(&draw(&shaded(scene, texts)), &wanted, tolerance);
    assert!(off <= 12, "{off} pixels are off:\n{}", texts[1]);
}

#[test]
fn pairs_of_every_convention_draw_the_scene_whatever_their_names() {
    let maps = [
        "material={color=[1,1,1], diffuse_map='tiles', normal_map='tiles'}",
        "object.scale=[1,1,1]",
        "terms=diffuse",
        "lights.0.kind=directional",
    ];
    let cases: [(&str, &[&str], u8); 5] = [
        ("world", &["lights.1={position=[3,-1,1], diffuse=[0.1,0.2,0.9], attenuation=[0.5,0.1,0.05]}"], 3),
        ("eye", &[], 3),
        ("eye", &["lights.0.kind=directional"], 3),
        ("rows", &["lights.0={kind='spot', inner_cone=6, outer_cone=12}"], 3),
        ("mapped", &maps, 12),
    ];
    for (name, settings, tolerance) in cases {
        for texts in [pair(name), with_meaningless_names(&pair(name))] {
            assert_draws_the_scene(&texts, &revealing(settings), tolerance);
        }
    }
}

#[test]
fn colours_in_bytes_and_a_scaled_shininess_draw_the_same_scene() {
    let [vertex, fragment] = pair("eye");
    let mut scaled = fragment.clone();
    for (name, scale) in [("u_exponent", "* 128.0"), ("u_diffuseProduct", "/ 255.0")] {
        let at = scaled.rfind(name).unwrap();
        scaled.replace_range(at..at + name.len(), &format!("({name} {scale})"));
    }
    assert_draws_the_scene(&[vertex, scaled], &revealing(&[]), 3);
}

#[test]
fn a_point_beyond_a_shadow_maps_far_plane_is_lit() {
    let fragment = "uniform sampler2DShadow depths; void main() { gl_FragColor = shadow2D(depths, vec3(0.5, 0.5, 3.0)); }";
    assert_eq!(draw(&shaded(&revealing(&[]), &["", fragment]))[(32, 32)].0, [255; 4]);
}

#[test]
fn a_lone_fragment_shader_of_another_convention_gets_a_vertex_shader() {
    for name in ["world", "eye"] {
        let [_, fragment] = pair(name);
        assert_draws_the_scene(&[String::new(), fragment], &revealing(&[]), 3);
    }
}

#[test]
fn a_lone_vertex_shader_of_another_convention_asks_for_the_other_stage() {
    let [vertex, _] = pair("world");
    let stage = Stage::of(&shaded(&revealing(&[]), &[&*vertex, ""])).unwrap();
    let fault = Renderer::new(gl()).prepare(&stage.left, false).unwrap_err();
    assert!(
        fault.wants_other_stage()
            && matches!(&fault, Fault::NeedsFragment(names) if names.contains(&"vNormal".into()))
    );
}

#[test]
fn every_type_of_input_reaches_the_driver() {
    let vertex = "#version 330\nin vec3 a; in vec4 color; in mat4 instance; uniform mat4 mvp; out vec4 tone;
        void main() { tone = color; gl_Position = mvp * instance * vec4(a, 1); }";
    let fragment = "#version 330\nin vec4 tone; uniform ivec2 i; uniform bvec2 b; uniform mat2 m; uniform vec3 color;
        uniform samplerCube sky; uniform sampler2D image; out vec4 o; void main() {
        o = vec4(tone.r * color.r, (m * vec2(i)).x * float(b.y), 0.5 * step(0.1, texture(sky, vec3(1)).b) / textureSize(image, 0).x, 1); }";
    let settings = ["shader.inputs={color=[0.6,0,0], i=[1,2], b=[0,1], m=[0,0,0.4,0]}"];
    let picture = draw(&shaded(&scene("combined", &settings), &[vertex, fragment]));
    assert_eq!(picture[(32, 32)].0, [92, 204, 128, 255]);
}

#[test]
fn the_wireframe_follows_the_users_vertex_shader() {
    let vertex =
        "attribute vec3 p; uniform mat4 mvp; void main() { gl_Position = mvp * vec4(0.4 * p, 1.0); }";
    let texts = [vertex, "void main() { gl_FragColor = vec4(0.0); }"];
    let lit = |wireframe: &str| {
        let picture = draw(&shaded(&scene("combined", &[wireframe, "object.segments=8"]), &texts));
        Vec::from_iter(
            picture.enumerate_pixels().filter(|(.., pixel)| pixel[2] > 0).map(|(x, ..)| x.abs_diff(32)),
        )
    };
    // The whole sphere is 24 pixels in radius.
    assert!(lit("view.wireframe=false").is_empty());
    assert!((8..=11).contains(&lit("view.wireframe=true").into_iter().max().unwrap()));
}

#[test]
fn mediump_acts_on_the_users_shader() {
    let fragment = "precision highp float; uniform float big;
        void main() { float sum = big + fract(gl_FragCoord.x); gl_FragColor = vec4(sum - floor(sum)); }";
    let red = |precision: &str| {
        draw(&shaded(&scene("combined", &[precision, "shader.inputs.big=4096"]), &["", fragment]))[(32, 32)]
            [0]
    };
    // A half float's steps at 4096 are 4 apart.
    assert!(red("precision=auto").abs_diff(128) <= 1);
    assert_eq!(red("precision=mediump"), 0);
}

#[test]
fn an_endless_loop_is_refused_before_the_driver_sees_it() {
    let fragment = "precision highp float; uniform float pace;\nvoid main() { float x = 0.0;\nwhile (x < 1.0) x += pace;\ngl_FragColor = vec4(x); }";
    let counted = gl();
    let mut renderer = Renderer::new(counted.clone());
    let mut prepare = |pace: &str| {
        let stage = Stage::of(&shaded(&scene("combined", &[pace]), &["", fragment])).unwrap();
        renderer.prepare(&stage.left, false)
    };
    let built = counted.counts.programs_built.get();
    let fault = prepare("shader.inputs.pace=0").unwrap_err();
    assert_eq!((fault.in_code()[0].kind, fault.in_code()[0].line), (FaultKind::Limit(Limit::LoopPasses), 3));
    assert_eq!(counted.counts.programs_built.get(), built);
    assert_eq!(prepare("shader.inputs.pace=0.25"), Ok(()));
}
