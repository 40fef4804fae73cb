//! The tables and examples in the docs are true.

use crate::support::{gpu, in_repository, lightlab, run, scene, square};
use lightlab::scene::{Edits, Scene, Source};
use lightlab::shader::{declared, file};
use lightlab::stage::Stage;

fn page(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("docs/{name}.md"))).unwrap()
}

fn examples<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let found = Vec::from_iter(
        page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')),
    );
    assert!(!found.is_empty(), "no {language} example");
    found
}

/// The dotted keys below `start`, which is empty or ends in a dot.
fn keys(start: &str, value: &toml::Value) -> Vec<String> {
    match value {
        toml::Value::Table(table) if !table.is_empty() => {
            table.iter().flat_map(|(name, item)| keys(&format!("{start}{name}."), item)).collect()
        }
        toml::Value::Array(lights) if start == "lights." => keys("lights.0.", &lights[0]),
        _ => vec![start.trim_end_matches('.').into()],
    }
}

#[test]
fn every_key_is_listed_with_its_default() {
    let (page, default) = (page("scenes"), Scene::default());
    for key in keys("", &toml::Value::try_from(&default).unwrap()) {
        let (_, row) =
            page.split_once(&format!("\n| `{key}` | `")).unwrap_or_else(|| panic!("{key} is not listed"));
        let setting = format!("{key}={}", row.split('`').next().unwrap());
        assert_eq!(scene("combined", &[&setting]), default, "{setting}");
    }
    for example in examples(&page, "toml") {
        Edits::from_toml(example.as_bytes()).unwrap().build().unwrap();
    }
}

#[test]
fn the_whole_shader_interface_is_listed_with_its_types() {
    let page = page("shaders");
    for qualifier in ["attribute", "uniform", "varying"] {
        for (ty, name) in declared(file("interface.glsl"), qualifier) {
            assert!(page.contains(&format!("| `{}` | {} |", name, ty.base.keyword().unwrap())), "{}", name);
        }
    }
}

#[test]
fn the_example_shader_draws_its_brightest_band_towards_the_lamp() {
    let mut scene = Scene::default();
    scene.shader.fragment = Source::inline(examples(&page("shaders"), "glsl")[0].into());
    let picture = gpu(&Stage::of(&scene).unwrap(), &square(32));
    assert_eq!(picture[(12, 13)].0, [255, 153, 51, 255]);
}

#[test]
fn the_probes_example_is_what_it_prints() {
    let page = page("command-line");
    let (command, output) = examples(&page, "console")[0].split_once('\n').unwrap();
    assert_eq!(run(lightlab().args(command.split(' ').skip(2))).stdout, output);
}
