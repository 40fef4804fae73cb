//! A scene comes back the same from a TOML file, a link and a PNG, now and in later versions.

use crate::random::{seeds, Dice};
use glam::{vec2, vec3};
use image::RgbaImage;
use lightlab::assets::{Assets, Entry};
use lightlab::lab::{export, open};
use lightlab::scene::*;
use lightlab::Result;

pub const FROZEN_FILE: &str = include_str!("../fixtures/version-1.toml");
pub const FROZEN_LINK: &str = include_str!("../fixtures/version-1.link");

/// The scene still names the files that are missing, which here is all of them.
pub fn open_file(name: &str, bytes: &[u8]) -> Result<Scene> {
    let entry = Entry::in_memory(name, bytes.to_vec().into());
    let open::Found { mut scene, missing, .. } =
        open::among(entry, Edits::default(), &mut Assets::default())?;
    missing.into_iter().for_each(|it| scene.set_source(&it.key, Source::File(it.file)));
    Ok(scene)
}

pub fn open_link(link: &str) -> Result<Scene> {
    open::scene(link, Edits::default(), &mut Assets::default())
}

pub fn png_of(scene: &Scene) -> Vec<u8> {
    let (mut png, carried) = (Vec::new(), export::Carried { scene: scene.clone(), lacks_shader: false });
    export::write_png(&mut png, &RgbaImage::new(1, 1), Some(&carried)).unwrap();
    png
}

/// Made of all that TOML, a link or `--set` could take for its own syntax.
fn awkward_shader(dice: &Dice) -> Source {
    let pieces = [
        "void main() { x = 1.0 + y; }",
        "\n",
        "\r\n",
        "\r",
        "\t",
        " ",
        "\"",
        "\"\"\"",
        "'",
        "'''",
        "\\",
        "\\n",
        "&a=b",
        "#",
        "%41",
        "+",
        "{",
        "}",
        "[",
        "a = 1",
        "é光😀",
        "\u{feff}",
        "\0",
        "\u{7f}",
        "none",
    ];
    match dice.below(3) {
        0 => Source::None,
        _ => Source::inline((0..dice.below(7)).map(|_| dice.pick(&pieces)).collect()),
    }
}

fn random_scene(dice: &Dice) -> Scene {
    let side = || {
        let mut side = if dice.one_in(3) { dice.extreme_side() } else { dice.side() };
        side.shader =
            Shader { vertex: awkward_shader(dice), fragment: awkward_shader(dice), ..Shader::default() };
        side
    };
    let mut scene = side();
    if dice.one_in(2) {
        let right = side();
        scene.set_right_side(&right);
        let view = View { divider: scene.view.divider, difference: scene.view.difference, ..right.view };
        assert_eq!(scene.right_side(), Ok(Scene { lesson: scene.lesson.clone(), view, ..right }));
    }
    scene
}

#[test]
fn any_scene_comes_back_from_toml_a_png_and_a_link() {
    for seed in seeds(600) {
        let mut scene = random_scene(&Dice::new(seed));
        assert_eq!(open_file("a.toml", scene.to_toml().as_bytes()).as_ref(), Ok(&scene), "seed {seed}");
        assert_eq!(open_file("a.png", &png_of(&scene)).as_ref(), Ok(&scene), "seed {seed}");
        let link = scene.to_link();
        assert!(
            link[1..].bytes().all(|byte| byte.is_ascii_alphanumeric() || b"%&=.,-_".contains(&byte)),
            "{link}"
        );
        scene.edit_sources(&mut |_, source| {
            if source.file().is_some() {
                *source = Source::None;
            }
        });
        assert_eq!(open_link(&link), Ok(scene), "seed {seed}");
    }
}

#[test]
fn a_saved_scene_owes_nothing_to_its_lesson() {
    for lesson in lessons::all() {
        let scene = Scene { lesson: lesson.id.clone(), ..Scene::default() };
        assert_eq!(open_file("a.toml", scene.to_toml().as_bytes()).as_ref(), Ok(&scene));
        assert_eq!(open_link(&scene.to_link()), Ok(scene));
    }
}

#[test]
fn a_version_1_file_and_link_still_mean_the_same() {
    let expected = Scene {
        guide: Default::default(),
        version: VERSION,
        lesson: "light-types".into(),
        shading: Shading::Flat,
        highlight: Highlight::Phong,
        terms: vec![Term::Ambient, Term::Specular],
        gamma: true,
        precision: Precision::Medium,
        background: vec3(0.1, 0.2, 0.3),
        mistakes: vec![Mistake::ReversedView, Mistake::FlippedGreen],
        camera: Camera { position: vec3(1.0, 2.0, 4.5), target: vec3(0.0, 0.25, 0.0), fov: 33.0 },
        lights: vec![Light {
            kind: LightKind::Spot,
            position: vec3(1.0, 3.0, 2.0),
            direction: vec3(-1.0, -3.0, -2.0),
            ambient: vec3(0.01, 0.02, 0.03),
            diffuse: vec3(0.4, 0.5, 0.6),
            specular: vec3(0.7, 0.8, 0.9),
            attenuation: vec3(1.0, 0.1, 0.01),
            inner_cone: 12.0,
            outer_cone: 34.0,
            ..Light::default()
        }],
        object: Object {
            shape: Shape::Torus,
            model: Source::None,
            radius: 1.25,
            segments: 20,
            position: vec3(0.5, 0.0, -0.5),
            rotation: vec3(10.0, 20.0, 30.0),
            scale: vec3(1.0, -2.0, 0.5),
        },
        material: Material {
            pattern: Pattern::Checker,
            color: vec3(0.9, 0.8, 0.7),
            specular: vec3(0.6, 0.5, 0.4),
            tinted_highlight: true,
            shininess: 12.5,
            diffuse_map: Source::BuiltIn(BuiltIn::Bricks),
            specular_map: Source::BuiltIn(BuiltIn::Panel),
            normal_map: Source::BuiltIn(BuiltIn::Tiles),
            height_map: Source::BuiltIn(BuiltIn::Bricks),
            tiling: vec2(2.0, 3.0),
            directx_green: true,
            parallax: Parallax::Steep,
            parallax_scale: 0.07,
            displace: true,
            ..Material::default()
        },
        springs: Springs { count: 3, stiffness: 9.0, damping: 0.5, size: 0.4, seed: 77 },
        shader: Shader {
            vertex: Source::None,
            fragment: Source::Inline("void main() { gl_FragColor = vec4(1.0 + 0.0); } // é & #\n".into()),
            ..Shader::default()
        },
        view: View { channel: Channel::NDotL, wireframe: true, divider: 0.3, difference: true },
        compare: "'lights.0.kind' = 'point'\nshading = 'pixel'".parse().unwrap(),
        ..Scene::default()
    };
    assert_eq!(open_file("a.toml", FROZEN_FILE.as_bytes()).as_ref(), Ok(&expected));
    assert_eq!(open_link(FROZEN_LINK), Ok(expected));
}
