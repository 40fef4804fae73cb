//! Shared links are short, mean the same for ever, and say when they have been cut.

use crate::saving::{open_file, open_link, FROZEN_FILE, FROZEN_LINK};
use crate::support::{scene, PLAIN};
use lightlab::judge::exercises;
use lightlab::scene::{lessons, Scene, SceneError, Source};

const SHORT_LINK: &str = include_str!("../fixtures/version-1-short.link");
const SHORT_LINK_SCENE: &str = include_str!("../fixtures/version-1-short.toml");

fn is_called_cut(link: &str) -> bool {
    open_link(link).is_err_and(|error| matches!(error.kind(), Some(SceneError::LinkCut)))
}

#[test]
fn a_lesson_and_an_exercise_fit_a_chat_message() {
    assert_eq!(Scene::default().to_link(), "#v=1&lesson=combined&end");
    let exercises = exercises::ALL.iter().map(|exercise| exercise.start(PLAIN));
    for scene in lessons::all().iter().map(|lesson| lesson.scene()).chain(exercises).map(Result::unwrap) {
        let link = scene.to_link();
        assert!(link.len() < 1000, "{link}");
        assert_eq!(open_link(&link), Ok(scene));
    }
}

/// The scene file holds every value, so this fails if a default or the dictionary changes.
#[test]
fn a_short_link_of_version_1_still_means_the_same() {
    assert_eq!(open_link(SHORT_LINK), Ok(open_file("a.toml", SHORT_LINK_SCENE.as_bytes()).unwrap()));
    let dictionary = include_bytes!("../../src/scene/link-dictionary.txt");
    let sum = dictionary.iter().fold(0u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(sum, 3701036272, "the dictionary is part of the format");
}

#[test]
fn a_shared_link_cut_anywhere_says_so() {
    let link = SHORT_LINK.trim();
    for length in 2..link.len() {
        assert!(is_called_cut(&link[..length]), "{}", &link[..length]);
    }
    assert_eq!(open_link(&format!("{link}).")), open_link(link));
}

#[test]
fn a_shared_link_with_a_piece_missing_or_a_vast_length_is_refused() {
    let (start, packed) = SHORT_LINK.split_once("packed=").unwrap();
    for damaged in [format!("{}{}", &packed[..16], &packed[36..]), format!("_____{}", &packed[5..])] {
        let error = open_link(&format!("{start}packed={damaged}")).unwrap_err();
        assert!(matches!(error.kind(), Some(SceneError::LinkDamaged)), "{error}");
    }
}

#[test]
fn one_value_of_a_shared_link_can_be_edited_or_added() {
    let shared = scene("specular", &["material.shininess=7"]);
    let expected = shared.with(&["material.shininess=9"]);
    assert_eq!(open_link(&shared.to_link().replace("shininess=7", "shininess=9")), expected);
    assert_eq!(open_link(&format!("{}&material.shininess=9", shared.to_link())), expected);
    let newer = open_link(&shared.to_link().replace("v=1", "v=2")).unwrap_err();
    assert!(matches!(newer.kind(), Some(SceneError::OtherVersion(_))));
}

#[test]
fn a_link_of_0_1_that_is_cut_before_its_comparison_says_so() {
    let [first, last] = ["&shading", "&compare.lights"].map(|key| FROZEN_LINK.find(key).unwrap());
    for length in (first + 2..last).chain(last + 2..last + "&compare.lights.0.kind=point".len()) {
        assert!(is_called_cut(&FROZEN_LINK[..length]), "{}", &FROZEN_LINK[..length]);
    }
}

#[test]
fn a_link_of_0_1_that_is_cut_in_its_last_shader_does_not_blame_the_shader() {
    let start = format!("{}&compare.shader.fragment=", FROZEN_LINK.trim());
    let shader = "void%20main%28%29%20%7B%20gl_FragColor%20%3D%20vec4%281.0%29%3B%20%7D";
    for length in 1..shader.len() {
        assert!(is_called_cut(&format!("{start}{}", &shader[..length])), "{}", &shader[..length]);
    }
    let whole = open_link(&format!("{start}{shader}")).unwrap();
    assert_eq!(whole.left_side(), open_file("a.toml", FROZEN_FILE.as_bytes()).unwrap().left_side());
    // A student asks for help with a missing brace.
    let unfinished = open_link(&format!("{start}void%20main%28%29%20%7B%0A")).unwrap();
    assert_eq!(unfinished.side(true).shader.fragment, Source::Inline("void main() {\n".into()));
}

#[test]
fn a_hand_written_link_takes_the_rest_from_its_lesson() {
    for link in ["#lesson=gamma&view.divider=0.3", "#version=1&lesson=gamma&view.divider=0.3"] {
        assert_eq!(open_link(link), Ok(scene("gamma", &["view.divider=0.3"])));
    }
    let typo = open_link(&format!("{}&shinyness=3", FROZEN_LINK.trim())).unwrap_err();
    assert!(matches!(typo.kind(), Some(SceneError::Unknown { .. })), "{typo}");
}
