//! The CPU against Mesa, within the device check's tolerances.

use super::{ball, fragment, with_shader, VERTEX};
use crate::glsl::programs;
use crate::random::{seeds, Dice, Stager};
use crate::support::{cpu, gl, gpu, pixels_off, scene, square, PLAIN};
use glam::UVec2;
use lightlab::judge::check::{allowance, Comparison};
use lightlab::reference::{custom::Floats, picture_in};
use lightlab::scene::{lessons, Channel, Mistake, Scene, Source, Word};
use lightlab::shader::compose;
use lightlab::stage::{Lens, Stage};

/// An odd height, because a GPU counts its quads from the bottom.
const SIZE: UVec2 = UVec2::new(96, 81);

#[track_caller]
fn agree(stage: &Stage, what: &str) {
    let (lens, (tolerance, strays)) = (Lens::whole(SIZE), allowance(stage, &gl().device));
    let Comparison { wrong, worst, .. } = Comparison::new(&gpu(stage, &lens), &cpu(stage, &lens), tolerance);
    // The check's picture has four times the side.
    assert!(wrong <= strays / 4, "{what}: {wrong} pixels, up to {worst}");
}

/// Each side by itself, with its built-in GLSL as the user's.
fn as_users(scene: &Scene) -> Vec<Stage> {
    let (mut stager, mut stages) = (Stager::new(), Vec::new());
    for side in stager.stage(scene).sides() {
        let [vertex, fragment] = compose(&side.pieces[0].1, PLAIN, [None; 2], &[]);
        stages.push(stager.stage(&with_shader(side.scene.clone(), [&vertex, &fragment])));
    }
    stages
}

#[test]
fn on_the_glsl_of_every_lesson_and_mistake() {
    let lessons = lessons::all().iter().map(|lesson| lesson.scene().unwrap());
    for scene in lessons.chain(Mistake::ALL.iter().map(|mistake| mistake.scene().unwrap())) {
        as_users(&scene).iter().for_each(|stage| agree(stage, &scene.to_link()));
    }
}

#[test]
fn on_the_glsl_of_every_channel_and_of_every_lesson_in_mediump() {
    let channels = Channel::ALL.iter().map(|channel| format!("view.channel={}", channel.name()));
    let in_channel =
        |setting: String| ["combined", "parallax", "springs"].map(|it| scene(it, &[&setting, "compare={}"]));
    let in_mediump = lessons::all().iter().map(|lesson| scene(&lesson.id, &["precision=mediump"]));
    // A sphere casts as a disc, which each renderer tilts a little differently. That shows only in the map itself.
    let is_comparable = |scene: &Scene| scene.springs.count == 0 || scene.view.channel != Channel::ShadowMap;
    for scene in channels.flat_map(in_channel).filter(is_comparable).chain(in_mediump) {
        as_users(&scene).iter().for_each(|stage| agree(stage, &scene.to_link()));
    }
}

#[test]
fn exactly_on_random_programs() {
    let weights = (0..4).map(|at| format!("shader.inputs.weights[{at}]={}", 0.4375 * at as f32 - 0.5));
    let mut settings = Vec::from_iter(weights);
    // Seen along z, the cube fills clip space.
    settings.extend(["shader.inputs.start=2", "object.shape=cube", "object.radius=1"].map(String::from));
    let cube = scene("combined", &Vec::from_iter(settings.iter().map(String::as_str)));
    assert_eq!(cube.shader.inputs.len(), 5);
    for seed in seeds(24) {
        let mut scene = cube.clone();
        [scene.shader.vertex, scene.shader.fragment] = programs::pair(seed).map(Source::inline);
        let (stage, lens) = (Stage::of(&scene).unwrap(), square(8));
        let drawn = gpu(&stage, &lens);
        assert!(drawn.pixels().all(|pixel| pixel.0 != [0, 0, 0, 255]), "seed {seed} draws nothing");
        assert_eq!(pixels_off(&drawn, &cpu(&stage, &lens), 0), 0, "seed {seed}");
    }
}

#[test]
fn on_the_glsl_of_random_scenes() {
    for seed in seeds(30) {
        let mut scene = Dice::new(seed).scene();
        // Where GL puts a line is its own choice.
        scene.view.wireframe = false;
        for mut side in [false, true]
            .map(|on_right| scene.side(on_right))
            .into_iter()
            .take(1 + usize::from(scene.is_split()))
        {
            // A shader for the spheres on springs cannot draw a mesh.
            side.props.retain(|_| side.springs.count == 0);
            as_users(&side).iter().for_each(|stage| agree(stage, &format!("seed {seed}")));
        }
    }
}

#[test]
fn on_what_only_a_users_shader_does() {
    let bricks = ["material.diffuse_map=bricks", "object.shape=torus", "object.rotation=[40,0,20]"];
    for (body, settings) in [
        (
            "if (fract(3.0 * p.y) < 0.5) discard; gl_FragColor = vec4(gl_FrontFacing ? normal : -p, 1.0);",
            &[][..],
        ),
        ("gl_FragColor = vec4(gl_FragCoord.xy / 100.0, gl_FragCoord.z, 1.0) * gl_FragCoord.w * 3.0;", &[]),
        ("gl_FragColor = vec4(normalize(cross(dFdx(p), dFdy(p))), 1.0);", &["object.segments=8"]),
        (
            "gl_FragColor = vec4(20.0 * fwidth(p * p), 1.0);",
            &["object.shape=cube", "object.rotation=[25,35,0]"],
        ),
        ("gl_FragColor = texture2D(uDiffuseMap, uv, 1.5) * texture2D(uDiffuseMap, p.xy).a;", &bricks),
        ("gl_FragColor = vec4(p, 1.0);", &["camera.position=[0,0.3,0.5]", "object.shape=cube"]),
        ("gl_FragColor = vec4(p, 1.0);", &["compare={object={shape=\"torus\"}}"]),
        ("gl_FragColor = vec4(p, 1.0);", &["compare={object={radius=0.7}}", "view.difference=true"]),
    ] {
        agree(&ball(body, settings), body);
    }
    let waving = VERTEX.replace("p = aPosition;", "p = aPosition + 0.2 * aNormal * sin(9.0 * aPosition.y);");
    let moved = with_shader(scene("combined", &[]), [&waving, &fragment("gl_FragColor = vec4(p, 1.0);")]);
    agree(&Stage::of(&moved).unwrap(), "a surface that is moved");
}

#[test]
fn on_a_lone_stage() {
    let whole = as_users(&scene("combined", &["shading=pixel"])).remove(0).left.scene;
    let [mut vertex, mut fragment] = [whole.clone(), whole];
    (vertex.shader.fragment, fragment.shader.vertex) = (Source::None, Source::None);
    [vertex, fragment].iter().for_each(|scene| agree(&Stage::of(scene).unwrap(), "a lone stage"));
}

#[test]
fn half_floats_spoil_the_same_pixels_as_mesas() {
    let lens = square(128);
    for body in [
        "gl_FragColor = vec4(pow(max(dot(normalize(normal), normalize(vec3(1.0, 2.0, 3.0) - p)), 0.0), 200.0));",
        "gl_FragColor = vec4(dot(normalize(normal), normalize(vec3(300.0) - p)));",
        "gl_FragColor = vec4(fract(p + 700.0), 1.0);",
    ] {
        let stage = ball(body, &["precision=mediump", "camera.fov=25"]);
        let (drawn, full) = (gpu(&stage, &lens), picture_in(Some(Floats::Full), &stage, &lens, 1).unwrap());
        let [in_half, in_full] = [cpu(&stage, &lens), full].map(|it| pixels_off(&drawn, &it, 3));
        assert!(in_full > 100 && in_half * 20 < in_full, "{body}: {in_half} and {in_full} pixels off");
    }
}

/// Each result lies from 1 to 2, where a half float counts in 1024ths. Red and green hold that count, and blue
/// what is left over.
#[test]
fn each_half_float_operation_rounds_as_mesas_does() {
    let exact = ["0.5 * (a + b)", "1.0 + abs(a - b)", "min(a * b, 2.0)", "max(a / b, 1.0)", "sqrt(a)"];
    let close = ["pow(a, 0.4 * b)", "exp2(a - 1.0)", "1.0 + log2(a)", "1.0 + sin(a)", "mix(a, b, 0.3)"];
    let lens = square(32);
    for (result, most) in exact.map(|it| (it, 0)).into_iter().chain(close.map(|it| (it, 2))) {
        let body = format!(
            "mediump float a = 1.0 + gl_FragCoord.x * 0.030273438, b = 1.0 + gl_FragCoord.y * 0.029296875;
            mediump float result = {result};
            float count = (result - 1.0) * 1024.0;
            gl_FragColor = vec4(floor(count / 32.0) / 255.0, floor(mod(count, 32.0)) / 255.0, fract(count), 1.0);"
        );
        let stage = ball(&body, &["camera.fov=5", "object.segments=8"]);
        let (drawn, ours) =
            (gpu(&stage, &lens), picture_in(Some(Floats::Declared), &stage, &lens, 1).unwrap());
        let count = |pixel: &image::Rgba<u8>| 32 * i32::from(pixel[0]) + i32::from(pixel[1]);
        let worst =
            drawn.pixels().zip(ours.pixels()).map(|(a, b)| (count(a) - count(b)).abs()).max().unwrap();
        assert!(worst <= most, "{result}: {worst} steps apart");
        assert!(ours.pixels().all(|pixel| pixel[2] == 0), "{result} is not rounded");
    }
}
