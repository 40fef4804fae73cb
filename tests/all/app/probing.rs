//! The probe's panel: its numbers add up, and are those of what is on screen.

use super::driver::Driver;
use crate::support::gap;
use egui::vec2;
use lightlab::app::Event;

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
