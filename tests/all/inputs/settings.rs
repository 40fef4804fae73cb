//! `shader.inputs.NAME`, in files, settings and links.

use super::{pair, shaded};
use crate::support::{gpu, scene, square};
use lightlab::scene::{Edits, Scene, SceneError, Setting};
use lightlab::shader::{Pair, SettingError};
use lightlab::stage::Stage;

const SETTINGS: [&str; 5] = [
    "shader.inputs.roughness=0.25",
    "shader.inputs.lamps[1].diffuse=1,0.5,0",
    "shader.inputs.lamps.0.position=lamp2-position-eye",
    "shader.inputs.material.shiny=true",
    "compare.shader.inputs.roughness=auto",
];

#[test]
fn each_kind_of_value_survives_a_file_and_a_link() {
    let scene = scene("combined", &SETTINGS);
    let wanted = [
        ("lamps[0].position", Setting::Meaning("lamp2-position-eye".into())),
        ("lamps[1].diffuse", Setting::List(vec![1.0, 0.5, 0.0])),
        ("material.shiny", Setting::Switch(true)),
        ("roughness", Setting::Number(0.25)),
    ];
    assert_eq!(scene.shader.inputs, wanted.map(|(name, setting)| (name.to_owned(), setting)).into());
    assert!(!scene.right_side().unwrap().shader.inputs.contains_key("roughness"));
    assert_eq!(Edits::from_toml_text(&scene.to_toml()).unwrap().build().unwrap(), scene);
    assert_eq!(Edits::from_link(&scene.to_link()).unwrap().build().unwrap(), scene);
    assert!(scene.with(&["compare={}", "shader.inputs={}"]).unwrap().shader.inputs.is_empty());
}

#[test]
fn a_bad_name_or_value_is_refused() {
    let error = |setting: &str| Scene::default().with(&[setting]).unwrap_err();
    assert!(matches!(error("shader.inputs.a b=1").kind(), Some(SceneError::NotAnInput)));
    for value in ["[]", "[1, 'a']", "1e99", ""] {
        assert!(
            matches!(error(&format!("shader.inputs.x={value}")).kind(), Some(SceneError::WrongType { .. })),
            "{value}"
        );
    }
}

#[test]
fn a_setting_that_does_not_fit_is_passed_over_and_explained() {
    let [vertex, fragment] = pair("world");
    let pair = Pair::read([&vertex, &fragment]).unwrap();
    let settings = ["shader.inputs={model=[1,2], cameraPosition='shininess', lampCont=1}"];
    let settings = scene("combined", &settings).shader.inputs;
    assert_eq!(pair.bind(&settings), pair.bind(&Default::default()));
    assert_eq!(pair.unused("model", &settings), Some(SettingError::WrongCount { ty: "mat4", count: 16 }));
    assert!(matches!(pair.unused("cameraPosition", &settings), Some(SettingError::WrongMeaning { .. })));
    assert_eq!(
        pair.unused("lampCont", &settings),
        Some(SettingError::Unknown { nearest: "lampCount".into() })
    );
}

#[test]
fn a_value_or_a_meaning_replaces_what_was_inferred() {
    let fragment = "uniform vec3 objectColor; void main() { gl_FragColor = vec4(objectColor, 1.0); }";
    let color = |setting: &str| {
        let scene = scene("combined", &["material.color=[1,0,0]", "lights.0.specular=[0,0,1]", setting]);
        gpu(&Stage::of(&shaded(&scene, &["", fragment])).unwrap(), &square(9))[(4, 4)].0
    };
    assert_eq!(color("shader.inputs.objectColor=auto"), [255, 0, 0, 255]);
    assert_eq!(color("shader.inputs.objectColor=0,1,0"), [0, 255, 0, 255]);
    assert_eq!(color("shader.inputs.objectColor=lamp1-specular"), [0, 0, 255, 255]);
}
