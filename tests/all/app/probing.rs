//! The probe's panel: its numbers add up, and are those of what is on screen.

use super::driver::Driver;
use crate::support::gap;
use egui::vec2;
use lightlab::app::Event;
use lightlab::scene::Source;
use lightlab::shader::{compose, Dialect};

fn probing(link: &str) -> Driver {
    let mut user = Driver::desktop();
    user.send(Event::Link(link.into()));
    user
}

fn numbers(text: &str) -> Vec<f32> {
    let words = text.replace("− ", "-").replace('−', "-");
    words
        .split(|c: char| !c.is_ascii_digit() && !".-".contains(c))
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn the_weights_come_to_a_hundred_and_each_result_follows_from_the_numbers_shown() {
    let mut user = probing("#lesson=combined&material.color=0.337,0.2,0.1&material.pattern=plain");
    for step in 0..12 {
        user.tap_at(user.middle() + vec2(-130.0 + 17.0 * step as f32, -90.0 + 11.0 * step as f32));
        let line = |start: &str| numbers(&user.text_after(&format!("Working: {start}")));
        let is_rounding_of =
            |shown: f32, exact: f32| assert!((shown - exact).abs() < 0.000_51, "{shown} for {exact}");
        let corners = line("corners");
        assert_eq!(corners.iter().step_by(2).sum::<f32>(), 100.0);
        is_rounding_of(
            line("Scattered")[0],
            corners.chunks(2).map(|share| share[0] / 100.0 * share[1]).sum(),
        );
        let [strength, cosine, product] = line("if per pixel")[..] else { panic!("{step}") };
        is_rounding_of(product, strength * cosine);
        let [base, ambient, diffuse, matt] = line("Base")[..] else { panic!("{step}") };
        is_rounding_of(matt, base * (ambient + diffuse));
        let [shine, specular, gloss] = line("Shine")[..] else { panic!("{step}") };
        is_rounding_of(gloss, shine * specular);
        is_rounding_of(line("Sum")[0], matt + gloss);
        assert!((line("Sum")[0] - user.app.lab.probe.as_ref().unwrap().reading.shaded.color.x).abs() < 0.003);
    }
}

#[test]
fn under_a_normal_map_it_gives_the_texel_and_the_normal_made_of_it() {
    let mut user = probing("#lesson=normal-map");
    user.tap_at(user.middle() + vec2(-100.0, -60.0));
    let (texel, parts) =
        (numbers(&user.text_after("Working: map")), numbers(&user.text_after("Working: N′")));
    assert_eq!((texel.len(), parts.len()), (3, 3));
    assert!(
        texel.iter().zip(&parts).all(|(c, part)| (2.0 * c - 1.0 - part).abs() < 0.016),
        "{texel:?}, {parts:?}"
    );
}

#[test]
fn in_the_difference_view_it_ends_with_the_colour_on_screen() {
    let mut user = probing(
        "#lesson=ambient&material.pattern=plain&compare.lights.0.ambient=0.3,0.2,0.15&view.difference=true",
    );
    let at = user.middle() + vec2(-60.0, 40.0);
    user.tap_at(at);
    let [r, g, b] = numbers(&user.text_after("Probe: Difference × 4"))[..] else { panic!("no difference") };
    // Beside the point, which the probe's marker hides.
    assert!(gap([r as u8, g as u8, b as u8, 255], user.color_at(at + vec2(0.0, 110.0))) <= 1);
    assert_eq!(user.text_after("Probe: This GPU"), "");
}

/// What the probe says down the middle column. In a frame of odd width, cells and faces meet right on it.
fn verdicts_down_the_middle(settings: &str, edit: Option<fn(String) -> String>) -> Vec<&'static str> {
    let mut user = probing(&format!("#lesson={settings}"));
    user.resize(1281, 801, 1.0);
    user.settle();
    if let Some(edit) = edit {
        let dialect = Dialect { highp: true, smooth_edges: true };
        let [_, fragment] = compose(&user.app.lab.stage.left.pieces[0].1, dialect, [None; 2], &[]);
        user.app.lab.scene.shader.fragment = Source::inline(edit(fragment));
        user.settle();
    }
    let verdict_at = |down: i32| {
        user.tap_at(user.middle() + vec2(0.0, down as f32));
        let labels = user.app.controls();
        let is_said =
            |word: &&str| labels.iter().any(|(it, _)| it.starts_with("Probe: ") && it.contains(word));
        ["agrees", "edge", "off"].into_iter().find(is_said).unwrap()
    };
    (-150..150).step_by(13).map(verdict_at).collect()
}

#[test]
fn an_edge_between_cells_or_faces_is_not_blamed_on_the_gpu() {
    for settings in ["combined", "combined&shading=flat", "combined&object.shape=cube&object.rotation=0,45,0"]
    {
        let verdicts = verdicts_down_the_middle(settings, None);
        assert!(!verdicts.contains(&"off"), "{settings}: {verdicts:?}");
    }
}

#[test]
fn a_shader_may_smooth_an_edge_but_an_edge_does_not_excuse_a_wrong_colour() {
    let right = verdicts_down_the_middle("combined", Some(|source| source));
    assert!(right.contains(&"edge") && !right.contains(&"off"), "{right:?}");
    let swapped = |source: String| {
        source.replace("mix(uColor, uCheckerColor,", "mix(vec3(0, 1, 0), uCheckerColor.bgr,")
    };
    let wrong = verdicts_down_the_middle("combined", Some(swapped));
    assert!(wrong.iter().all(|&verdict| verdict == "off"), "{wrong:?}");
}

#[test]
fn in_the_lamps_view_the_probe_does_not_ask_for_a_tap() {
    let mut user = probing("#lesson=shadows&view.channel=shadow-map");
    user.type_text("p");
    assert!(user.app.controls().iter().any(|(label, _)| label.contains("lamp's map has no point")));
}
