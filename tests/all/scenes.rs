//! Reading scenes: as people type and save them, and when they are wrong, damaged or hostile.

use crate::random;
use crate::saving::{open_file, open_link, png_of, FROZEN_FILE, FROZEN_LINK};
use crate::support::{in_repository, scene};
use glam::Vec3;
use lightlab::error::Blame;
use lightlab::scene::{lessons, Edits, Light, Scene, Source};
use lightlab::Result;

fn from_toml(text: &str) -> Result<Scene> {
    open_file("folder/a.toml", text.as_bytes())
}

#[track_caller]
fn assert_refused(outcome: Result<Scene>, words: &[&str]) {
    let Err(error) = outcome else { panic!("{words:?}: {outcome:?}") };
    let message = error.to_string();
    assert_eq!(error.blame(), Blame::Input, "{message}");
    assert!(words.iter().all(|word| message.contains(word)) && message.len() < 400, "{words:?}: {message}");
}

#[test]
fn the_classic_demos_are_those_of_the_reference_pictures() {
    for lesson in ["ambient", "diffuse", "specular", "combined"] {
        let file = std::fs::read_to_string(in_repository(&format!("tests/reference/{lesson}.toml"))).unwrap();
        assert_eq!(from_toml(&file), Ok(scene(lesson, &[])));
    }
    assert_eq!(scene(" Scattered ", &[]), scene("diffuse", &[]));
    assert_eq!(lessons::all().iter().filter(|lesson| lesson.scene().is_ok()).count(), 20);
}

#[test]
fn a_file_a_link_and_settings_use_the_same_keys() {
    let expected = scene(
        "maps",
        &["shading=flat", "terms=[ambient,diffuse]", "lights.0.position=[1,2,3]", "object.segments=8"],
    );
    let light = "lights = [{ kind = 'directional', direction = [0.9, -0.2, -0.75], position = [1, 2, 3], ambient = [0.25, 0.25, 0.25], specular = [0.9, 0.9, 0.9] }]";
    for file in [
        format!("lesson = 'maps'\nshading = 'flat'\nterms = ['ambient', 'diffuse']\n{light}\n[object]\nsegments = 8"),
        format!("\u{feff}lesson = 'Maps'\r\nshading = ' FLAT '\r\nterms = ['Ambient ', 'diffuse']\r\nobject.segments = 8.0\r\n{light}\r\n"),
    ] {
        assert_eq!(from_toml(&file).as_ref(), Ok(&expected));
    }
    for link in [
        "#lesson=maps&shading=flat&terms=ambient,diffuse&lights.0.position=1,2,3&object.segments=8",
        " file:///index.html?x=1#object.segments=8&shading=%22Flat%22&terms=%5B%22ambient%22,+%22diffuse%22%5D&lights.0.position=[1,2.0,3e0]&lesson=maps&\n",
    ] {
        assert_eq!(open_link(link).as_ref(), Ok(&expected));
    }
}

#[test]
fn a_file_from_powershell_or_an_old_editor_keeps_its_accents() {
    let text = "object.model = 'chêne.obj'";
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin1 = Vec::from_iter(text.chars().map(|letter| letter as u8));
    for bytes in [utf16, latin1] {
        assert_eq!(open_file("a.toml", &bytes).unwrap().files(), ["chêne.obj"]);
    }
}

#[test]
fn a_list_of_lights_replaces_the_lessons_and_a_number_reaches_one() {
    let replaced = from_toml("lesson = 'light-types'\n[[lights]]\nposition = [1, 2, 3]").unwrap();
    assert_eq!(replaced.lights, [Light { position: Vec3::new(1.0, 2.0, 3.0), ..Light::default() }]);
    let mut lights = scene("light-types", &[]).lights;
    lights[1].inner_cone = 5.0;
    lights.push(Light::default());
    assert_eq!(scene("light-types", &["lights.1.inner_cone=5", "lights.3={}"]).lights, lights);
}

#[test]
fn the_right_side_follows_the_left_but_for_its_own_keys() {
    let split =
        scene("combined", &["compare.material={shininess=3}"]).with(&["material.color=[1,0,0]"]).unwrap();
    assert_eq!(split.right_side(), Ok(scene("combined", &["material={shininess=3, color=[1,0,0]}"])));
}

#[test]
fn a_bad_setting_names_its_key_and_the_cause() {
    for (setting, cause) in [
        ("material.shinyness=3", "did you mean `shininess`"),
        ("shading=pixle", "did you mean `pixel`"),
        ("mistakes=fliped-green", "did you mean `flipped-green`"),
        ("lesson=paralax", "did you mean `parallax`"),
        ("material.normal_map=brick", "did you mean `bricks`"),
        ("material.shininess=nan", "finite"),
        ("material.shininess=1e39", "finite"),
        ("material.shininess=0,5", "`0,5`"),
        ("material.color=[255,0,0]", "0 to 100"),
        ("camera.position=[1,2]", "3 numbers"),
        ("camera.position=[0,0,0]", "on its target"),
        ("camera.fov=180", "0.1 to 179"),
        ("object.scale=[1,0,1]", "zero scale"),
        ("object.segments=3", "4 to 1024"),
        ("object.segments=1025", "4 to 1024"),
        ("object.segments=8.5", "whole number"),
        ("object.model=bricks", "only maps"),
        ("springs.count=100001", "100000"),
        ("springs.seed=5000000000", "0 to 4294967295"),
        ("springs.seed=-1", "0 to 4294967295"),
        ("gamma=maybe", "true or false"),
        ("lights.4.kind=spot", "4 lights"),
        ("lights.2.kind=spot", "lights.1"),
        ("lights.kind=spot", "lights.0"),
        ("lights.0.attenuation=[0,0,0]", "divides by zero"),
        ("lights.0.inner_cone=30", "outer_cone"),
        ("version=2", "newer"),
        ("compare.view.divider=0.1", "cannot differ"),
        ("compare.object.radius=0", "0.001 to 10000"),
    ] {
        let key = setting.split('=').next().unwrap().trim_start_matches("compare.");
        assert_refused(Edits::from_settings(&[setting]).unwrap().build(), &[key, cause]);
    }
}

#[test]
fn a_bad_file_is_named_with_the_key_or_line() {
    let five_lights = "[[lights]]\n".repeat(5);
    for (text, words) in [
        ("[camera]\nfov = nan", ["camera.fov", "finite"]),
        ("[matrial]", ["matrial", "`material`"]),
        ("[material]\ndiffuse_map = 'brick'", ["material.diffuse_map", "`bricks`"]),
        ("[material]\nnormal_map = \"maps\\normal.png\"", ["material.normal_map", "write / for \\"]),
        ("[lights]\nkind = 'spot'", ["lights.kind", "[[lights]]"]),
        (&five_lights, ["lights.4", "limit of 4"]),
        ("gamma = true\nshading = pixel", ["line 2", "shading = pixel"]),
        ("gamma =\u{a0}true", ["line 1", "=\\u{a0}true"]),
        ("\n", ["the file", "empty"]),
        ("g\0a\0m\0", ["UTF-16", "UTF-8"]),
        (&"#".repeat((1 << 20) + 1), ["limit", "1 MB"]),
    ] {
        assert_refused(from_toml(text), &["folder/a.toml", words[0], words[1]]);
    }
    assert_refused(open_link(&format!("#lesson=maps{}", "&".repeat(1 << 20))), &["link", "1 MB"]);
}

#[test]
fn paths_are_relative_to_the_scene_file() {
    let scene =
        from_toml("object.model = 'a\\b.obj'\ncompare.shader.vertex = 'v'\nmaterial.diffuse_map = 'Tiles'")
            .unwrap();
    assert_eq!(scene.files(), ["folder/a/b.obj", "folder/v"]);
    assert!(matches!(scene.material.diffuse_map, Source::BuiltIn(_)));
}

#[test]
fn a_link_never_names_a_local_file() {
    for keys in [
        "object.model=a.obj",
        "shader.fragment=Cargo.toml",
        "shader.vertex=%22Cargo.toml%22",
        "material={normal_map='a.png'}",
        "material=%22{height_map='a.png'}%22",
        "compare.material.diffuse_map=a.png",
        "compare.shader={vertex='a'}",
        "compare={'object.model'='a.obj'}",
        "compare={object=%22{model='a.obj'}%22}",
        "material.specular_map=a.png&compare.material.specular_map=none",
    ] {
        assert_refused(open_link(&format!("#{keys}")), &["a link cannot open a local file"]);
    }
}

#[test]
fn the_address_of_a_file_is_not_taken_for_a_link_with_no_keys() {
    assert_eq!(open_link("file:///lab/index.html"), Ok(Scene::default()));
    assert_refused(open_link("file:///lab/wall.toml"), &["wall.toml", "nothing is fetched"]);
    assert_refused(open_link("file:///lab/teapot.obj"), &["teapot.obj", "nothing is fetched"]);
}

fn damaged(clean: &[u8]) -> Vec<Vec<u8>> {
    let pieces = [
        "", "-", "0", "9", "e38", "nan", ".", ".0", "[", "]", "{", "}", "=", "&", "%", "\"", "'", "\n", "é",
        "compare.", "lights.",
    ];
    random::damaged(clean, &pieces, 1500)
}

#[test]
fn a_damaged_scene_is_refused_or_is_valid() {
    let png = png_of(&from_toml(FROZEN_FILE).unwrap());
    let as_link = |bytes: &[u8]| Edits::from_link(&String::from_utf8_lossy(bytes))?.build();
    for outcomes in [
        Vec::from_iter(damaged(FROZEN_FILE.as_bytes()).iter().map(|bytes| open_file("a.toml", bytes))),
        Vec::from_iter(damaged(FROZEN_LINK.as_bytes()).iter().map(|bytes| as_link(bytes))),
        Vec::from_iter(damaged(&png).iter().map(|bytes| open_file("a.png", bytes))),
    ] {
        assert!(outcomes.iter().any(Result::is_ok) && outcomes.iter().any(Result::is_err));
        for scene in outcomes.iter().flatten() {
            assert_eq!(Edits::from_toml(scene.to_toml().as_bytes()).unwrap().build().as_ref(), Ok(scene));
        }
    }
}

#[test]
fn deep_nesting_and_long_keys_are_refused_in_a_short_message() {
    let children = String::from_iter((0..40_000).map(|number| format!("k{number}=1\n")));
    for text in [
        format!("terms = {}", "[".repeat(500_000)),
        format!("camera = {}", "{a=".repeat(200_000)),
        format!("{}a = 1", "a.".repeat(200_000)),
        format!("[{}]\n{children}", "a".repeat(500_000)),
        format!("[compare.{}]\n{children}", "a".repeat(500_000)),
        format!("shading = '{}'", "a".repeat(500_000)),
    ] {
        assert_refused(from_toml(&text), &[]);
        assert_refused(open_link(&format!("#compare={text}")), &[]);
    }
}
