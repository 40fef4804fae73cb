//! What `render` puts into a picture, and what it never replaces.

use crate::saving::{open_file, png_of};
use crate::support::{folder_with, in_repository, lightlab, run, Outcome};
use lightlab::scene::{Scene, Source};
use std::fs;
use std::path::Path;

pub const SECRET: &str = "// the answer\nuniform float gain;\nvoid main() { gl_FragColor = vec4(gain); }\n";
pub const PRYING: &str = "view.divider = 1\ncompare.shader.fragment = '../private/notes.txt'";

pub fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|part| part == text.as_bytes())
}

fn render(folder: impl AsRef<Path>, arguments: &str) -> Outcome {
    let common = ["render", "--renderer", "cpu", "--size", "4x4", "--samples", "1"];
    run(lightlab().current_dir(folder).args(common).args(arguments.split(' ')))
}

/// The bytes of the picture, and the warnings.
fn rendered(folder: impl AsRef<Path>, arguments: &str) -> (Vec<u8>, String) {
    let outcome = render(&folder, &format!("{arguments} -o out.png"));
    assert_eq!(outcome.status, 0, "{arguments}: {outcome:?}");
    (fs::read(folder.as_ref().join("out.png")).unwrap(), outcome.stderr)
}

#[test]
fn a_picture_carries_a_shader_only_on_request_and_says_when_it_lacks_one() {
    let folder = folder_with(&[("a.frag", SECRET)]);
    for side in ["", "compare."] {
        let scene = format!("combined --set {side}shader.fragment=a.frag --set {side}shader.inputs.gain=0.5");
        for (option, is_carried) in [("", false), (" --with-shaders", true)] {
            let (png, _) = rendered(&folder, &format!("{scene}{option}"));
            assert_eq!([holds(&png, "the answer"), holds(&png, "gain")], [is_carried; 2]);
            assert!(!holds(&png, "a.frag"));
            let again = render(&folder, "out.png -o again.png");
            assert_eq!((again.status, again.stderr.contains("without its shader")), (0, !is_carried));
        }
    }
    rendered(&folder, "combined");
    assert_eq!(render(&folder, "out.png -o again.png").stderr, "");
}

#[test]
fn a_file_outside_the_scenes_folder_goes_into_a_picture_only_if_the_user_names_it() {
    let linked = "shader.fragment = 'innocent.frag'";
    let folder = folder_with(&[("private/notes.txt", SECRET), ("in/a.toml", PRYING), ("in/b.toml", linked)]);
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_file as symlink;
    symlink("../private/notes.txt", folder.path().join("in/innocent.frag")).unwrap();
    for scene in ["in/a.toml", "in/b.toml"] {
        let (png, warnings) = rendered(&folder, &format!("{scene} --with-shaders"));
        assert!(!holds(&png, "the answer") && !holds(&png, "private"));
        assert!(warnings.contains("outside the scene's folder"), "{warnings}");
    }
    let named = "in/a.toml --with-shaders --set compare.shader.fragment=private/notes.txt";
    assert!(holds(&rendered(&folder, named).0, "the answer"));
}

#[test]
fn a_picture_names_no_folder_above_its_own() {
    let folder = folder_with(&[("private/wall.png", png_of(&Scene::default())), ("in/keep", Vec::new())]);
    let (png, _) =
        rendered(folder.path().join("in"), "combined --set material.diffuse_map=../private/wall.png");
    assert!(holds(&png, "\"wall.png|") && !holds(&png, "private"));
}

#[test]
fn only_a_png_that_is_no_input_is_replaced() {
    let picture = png_of(&Scene::default());
    let files: [(&str, &[u8]); 12] = [
        ("mine.frag", SECRET.as_bytes()),
        ("other.toml", b"gamma = true"),
        ("mapped.toml", b"material.diffuse_map = 'map.png'"),
        ("tile.obj", b"mtllib tile.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
        ("tile.mtl", b"newmtl m\nmap_Ka ambient.png\nnewmtl unused\nmap_Kd unused.png"),
        ("notes", b"precious"),
        ("saved.png", &picture),
        ("map.png", &picture),
        ("ambient.png", &picture),
        ("unused.png", &picture),
        ("old.png", &picture),
        ("bare", &picture),
    ];
    let folder = folder_with(&files);
    for arguments in [
        "combined -o mine.frag",
        "combined -o other.toml",
        "combined -o tile.obj",
        "combined -o notes",
        "saved.png -o ./saved.png",
        "tile.obj -o ambient.png",
        "tile.obj -o unused.png",
        "mapped.toml --set material.diffuse_map=none -o map.png",
    ] {
        let outcome = render(&folder, arguments);
        assert!(outcome.status == 2 && outcome.stderr.contains("cannot replace"), "{arguments}: {outcome:?}");
    }
    for (name, bytes) in files {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes, "{name}");
    }
    for name in ["old.png", "bare"] {
        assert_eq!(render(&folder, &format!("tile.obj -o {name}")).status, 0);
        assert_ne!(fs::read(folder.path().join(name)).unwrap(), picture);
    }
}

#[test]
fn a_picture_with_four_shaders_at_the_limit_opens_again() {
    let long = |letter: &str| Source::inline(letter.repeat((1 << 20) - 1) + "\n");
    let mut scene = Scene::default();
    let keys = ["shader.vertex", "shader.fragment", "compare.shader.vertex", "compare.shader.fragment"];
    for (key, letter) in keys.into_iter().zip(["a", "b", "c", "d"]) {
        scene.set_source(key, long(letter));
    }
    assert!(open_file("a.png", &png_of(&scene)) == Ok(scene));
}

#[test]
fn a_picture_of_0_1_opens_with_its_shaders() {
    let read = |name: &str| fs::read(in_repository(&format!("tests/fixtures/{name}"))).unwrap();
    let scene = open_file("a.png", &read("version-1.png")).unwrap();
    assert_eq!((scene.lesson.as_str(), scene.material.shininess), ("specular", 7.0));
    let texts = [scene.shader.vertex, scene.shader.fragment].map(|source| String::from(source).into_bytes());
    assert_eq!(texts, ["tutorial.vert", "tutorial.frag"].map(read));
}
