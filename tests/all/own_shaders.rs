//! The user's own GLSL runs as it is, or gets a message with the cause and the line.

use crate::support::{cpu, gl, gpu, pixels_off, scene, square};
use lightlab::render::Renderer;
use lightlab::scene::{lessons, Scene, Source};
use lightlab::shader::{compose, Fault, ShaderStage};
use lightlab::stage::Stage;

/// In the manner of an ES 2.0 tutorial: no #version, comments in Chinese, an unused attribute, an alpha of 0.
pub const VERTEX: &str = include_str!("../fixtures/tutorial.vert");
pub const FRAGMENT: &str = include_str!("../fixtures/tutorial.frag");

fn with_shaders(scene: &Scene, sources: [Option<&str>; 2]) -> Stage {
    let mut scene = scene.clone();
    [scene.shader.vertex, scene.shader.fragment] =
        sources.map(|text| text.map_or(Source::None, |text| Source::inline(text.into())));
    Stage::of(&scene).unwrap()
}

fn fault(vertex: Option<&str>, fragment: &str) -> Fault {
    let stage = with_shaders(&Scene::default(), [vertex, Some(fragment)]);
    Renderer::new(gl()).prepare(&stage.left, false).unwrap_err()
}

#[track_caller]
fn assert_says(fault: &Fault, stage: ShaderStage, line: usize, words: &[&str]) {
    assert_eq!(
        fault.in_code().first().map(|first| (first.stage, first.line)),
        Some((stage, line)),
        "{fault}"
    );
    assert!(words.iter().all(|word| fault.to_string().contains(word)), "{fault}");
}

#[test]
fn a_tutorials_pair_runs_unchanged_and_draws_the_classic_demo() {
    let moved = [
        "object={position=[0.2,0.1,0], rotation=[10,20,30], radius=0.7}",
        "lights.0.position=[1,2,3]",
        "background=[0,0,0.5]",
    ];
    let scene = scene("combined", &moved).with(&["mistakes=unlit-highlight"]).unwrap();
    let theirs = gpu(&with_shaders(&scene, [Some(VERTEX), Some(FRAGMENT)]), &square(128));
    assert!(theirs.pixels().all(|pixel| pixel[3] == 255));
    // Its checker is in mediump, so a cell's edge may move by a pixel.
    assert!(pixels_off(&theirs, &cpu(&Stage::of(&scene).unwrap(), &square(128)), 3) < 40);
}

#[test]
fn every_lessons_own_text_runs_as_the_users_shader() {
    let dialect = Renderer::new(gl()).dialect(false);
    for lesson in lessons::all() {
        let scene = lesson.scene().unwrap().left_side();
        let stage = Stage::of(&scene).unwrap();
        let [vertex, fragment] = compose(&stage.left.pieces[0].1, dialect, [None; 2], &[]);
        for sources in [[Some(&*vertex), Some(&*fragment)], [None, Some(&*fragment)], [Some(&*vertex), None]]
        {
            let off =
                pixels_off(&gpu(&with_shaders(&scene, sources), &square(64)), &gpu(&stage, &square(64)), 1);
            assert!(off <= 2, "{}: {off}", lesson.id);
        }
    }
}

#[test]
fn a_fragment_shader_alone_gets_the_varyings_that_it_names() {
    let show_normal = "precision highp float; varying vec3 vNormal;
        void main() { gl_FragColor = vec4(0.5 * normalize(vNormal) + 0.5, 1.0); }";
    let own = gpu(&with_shaders(&Scene::default(), [None, Some(show_normal)]), &square(64));
    let normals = Stage::of(&scene("combined", &["view.channel=normal"])).unwrap();
    assert!(pixels_off(&own, &cpu(&normals, &square(64)), 1) <= 2);
}

#[test]
fn an_empty_map_slot_reads_as_white_or_as_a_flat_normal() {
    let fragment = "precision mediump float; uniform sampler2D uDiffuseMap, uNormalMap;
        void main() { gl_FragColor = texture2D(uDiffuseMap, vec2(0.5)) * texture2D(uNormalMap, vec2(0.5)); }";
    assert_eq!(
        gpu(&with_shaders(&Scene::default(), [None, Some(fragment)]), &square(9))[(4, 4)].0,
        [128, 128, 255, 255]
    );
}

#[test]
fn an_error_carries_the_line_as_the_user_wrote_it() {
    let broken = "precision mediump float;\nvoid main() {\n    gl_FragColor = colour;\n}\n";
    for preface in ["", "#version 100\n", "// é\n\n#version 100\n", "/* two\nlines */\n", "\r\n\r\n"] {
        let line = preface.lines().count() + 3;
        assert_says(&fault(None, &format!("{preface}{broken}")), ShaderStage::Fragment, line, &["colour"]);
    }
    let unfinished = VERTEX.replace("uniform vec3 uCamera;", "uniform vec3 uCamera");
    assert_says(&fault(Some(&unfinished), FRAGMENT), ShaderStage::Vertex, 5, &["`;`"]);
}

#[test]
fn a_uniform_may_have_another_precision_in_each_stage() {
    let vertex = VERTEX.replace("vPosition = aPosition;", "vPosition = aPosition * uR / uR;");
    let vertex = vertex.replacen("uniform", "uniform float uR; uniform", 1);
    let [shared, apart] = [&vertex, VERTEX]
        .map(|vertex| gpu(&with_shaders(&Scene::default(), [Some(vertex), Some(FRAGMENT)]), &square(64)));
    assert!(pixels_off(&shared, &apart, 3) < 20);
}

#[test]
fn a_varying_that_the_vertex_shader_lacks_is_named() {
    let renamed = FRAGMENT.replace("vSpecular", "vGloss");
    assert_says(&fault(Some(VERTEX), &renamed), ShaderStage::Fragment, 6, &["vGloss"]);
}
