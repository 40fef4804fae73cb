//! The probe's numbers: the whole sum for one of red, green and blue, and then the colour.

use super::control::note_shown;
use super::outline::{announce, reword};
use super::rows::row;
use super::text::{line, paragraph};
use super::theme::{self, *};
use super::widgets::{icon_button, plate, Look};
use super::working::{Line, Working};
use super::{formula, icons, lobe};
use crate::color::{levels_apart, to_bytes};
use crate::lab::{Lab, Probe};
use crate::scene::{Channel, Scene, Term, Word};
use crate::stage::DIFFERENCE_GAIN;
use egui::{vec2, Align2, Color32, Rect, Stroke, StrokeKind, Ui};

/// The GPU and the formula agree within this many levels of 255.
const TOLERANCE: u8 = 3;
/// On an edge, rounding picks the side, or the shader blends both. A neighbour is then this many times closer to the formula.
const EDGE: u8 = 4;
const PRIMARIES: [&str; 3] = ["red", "green", "blue"];

/// `primary` is the user's choice among red, green and blue. Without one it is the strongest.
pub fn show(ui: &mut Ui, lab: &mut Lab, primary: &mut Option<usize>) {
    let Some(probe) = &lab.probe else { return };
    let primary = primary.get_or_insert(probe.reading.shaded.color.max_position());
    let is_closed = show_title(ui, primary);
    show_numbers(ui, lab, probe, *primary);
    if is_closed {
        lab.probe = None;
    }
}

/// Gives whether the probe was closed.
fn show_title(ui: &mut Ui, primary: &mut usize) -> bool {
    let rect = row(ui, TOUCH);
    let square = |from_right: usize| {
        let corner = rect.right_top() + vec2(GAP - TOUCH * (from_right + 1) as f32, 0.0);
        Rect::from_min_size(corner, vec2(TOUCH, TOUCH))
    };
    for (index, letter) in ["R", "G", "B"].into_iter().enumerate() {
        let (place, look) = (square(3 - index), Look::BUTTON.selected(index == *primary));
        if plate(ui, place, 5.0, &format!("In {}", PRIMARIES[index]), look).clicked() {
            *primary = index;
        }
        line(ui, place, Align2::CENTER_CENTER, letter, theme::text(13.0), look.ink);
    }
    let words = rect.with_max_x(square(3).min.x).shrink2(vec2(0.0, 4.0));
    line(ui, words, Align2::LEFT_TOP, "At this point", strong(15.0), TEXT);
    line(ui, words, Align2::LEFT_BOTTOM, &format!("in {}", PRIMARIES[*primary]), theme::text(13.0), MUTED);
    icon_button(ui, square(0), "Close the probe", Look::QUIET, icons::cross).clicked()
}

fn show_numbers(ui: &mut Ui, lab: &Lab, probe: &Probe, primary: usize) {
    let side = probe.side(&lab.stage);
    let (scene, reading) = (probe.scene(&lab.stage), &probe.reading);
    let sum = Working::new(scene, reading, primary);
    sum.terms.iter().for_each(|line| show_line(ui, scene, line));
    bar(ui, reading.shaded.terms.map(|term| term[primary]));
    sum.total.iter().for_each(|line| show_line(ui, scene, line));

    let [r, g, b, _] = to_bytes(reading.shaded.color);
    let Some([drawn, ref around @ ..]) = probe.drawn else {
        swatch(ui, "By the formula", [r, g, b]);
        return paragraph(ui, "The point is hidden from here.");
    };
    if let Some(opposite) = probe.drawn_opposite {
        let [own, other] = if probe.on_right { ["Right", "Left"] } else { ["Left", "Right"] };
        swatch(ui, &format!("{own}, by the formula"), [r, g, b]);
        swatch(ui, &format!("{own}, as drawn"), drawn);
        swatch(ui, &format!("{other}, as drawn"), opposite);
        let gap =
            |channel: usize| (f32::from(drawn[channel].abs_diff(opposite[channel])) * DIFFERENCE_GAIN) as u8;
        swatch(ui, &format!("Difference × {DIFFERENCE_GAIN}"), [0, 1, 2].map(gap));
    } else {
        swatch(
            ui,
            if scene.view.channel == Channel::Lit { "By the formula" } else { "This view" },
            [r, g, b],
        );
        let gap = |color| levels_apart(color, [r, g, b]);
        let who = if side.has_custom_shader() { "Your shader" } else { "This GPU" };
        let verdict = match gap(drawn) {
            ..=TOLERANCE => format!("{who} agrees"),
            own if around.iter().any(|&color| gap(color) <= own / EDGE) => "Drawn across an edge".into(),
            gap => format!("{who} is {gap} off"),
        };
        swatch(ui, &verdict, drawn);
    }
    ui.add_space(GAP);
}

pub fn show_lobe(ui: &mut Ui, lab: &Lab, probe: &Probe, light: usize) {
    let (scene, reading) = (probe.scene(&lab.stage), &probe.reading);
    if let Some((light, beam)) = scene.lights.get(light).zip(reading.beams.get(light)) {
        let (normal, eye) = (reading.shaded.normal.normalize_or_zero(), reading.to_eye);
        let mirror_side = -beam.to_light.reject_from_normalized(normal).dot(eye).signum();
        let view = mirror_side * normal.dot(eye).clamp(0.0, 1.0).acos();
        lobe::show(
            ui,
            scene,
            light,
            reading.shaded.point.microsurface,
            beam.n_dot_l.clamp(-1.0, 1.0).acos(),
            Some(view),
        );
    }
}

/// A line with a value shrinks to fit beside it. One without is a smaller aside, which wraps.
fn show_line(ui: &mut Ui, scene: &Scene, Line { markup, value }: &Line) {
    let shininess = scene.material.shininess;
    let Some(value) = value else {
        let galley = formula::layout(ui, markup, shininess, 12.0, ui.available_width() - 10.0);
        let rect = row(ui, galley.size().y + 2.0);
        note_shown(ui, rect, &format!("Working: {}", galley.text()));
        reword(ui, &format!("Working: {}", formula::spoken(&galley)), "");
        return ui.painter().galley_with_override_text_color(rect.min + vec2(10.0, 1.0), galley, MUTED);
    };
    let rect = row(ui, 23.0);
    let at_size = |size| formula::layout(ui, markup, shininess, size, f32::INFINITY);
    let galley = at_size((14.0 * ((rect.width() - 48.0) / at_size(14.0).size().x).min(1.0)).floor().max(9.0));
    note_shown(ui, rect, &format!("Working: {} = {value:.3}", galley.text()));
    reword(ui, &format!("Working: {} = {value:.3}", formula::spoken(&galley)), "");
    ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, TEXT);
    line(ui, rect, Align2::RIGHT_CENTER, &format!("{value:.3}"), theme::text(14.0), TEXT);
}

/// What the three terms add to the colour, end to end. A tick marks 1, where it clips.
fn bar(ui: &mut Ui, shares: [f32; 3]) {
    let rect = row(ui, 22.0).shrink2(vec2(0.0, 6.0));
    let unit = rect.width() / shares.iter().sum::<f32>().max(1.0);
    ui.painter().rect_filled(rect, 5.0, TRACK);
    for index in (0..3).rev().filter(|&index| shares[index] > 0.0) {
        let end = rect.min.x + unit * shares[..=index].iter().sum::<f32>();
        ui.painter().with_clip_rect(rect.with_max_x(end)).rect_filled(rect, 5.0, of_term(Term::ALL[index]));
    }
    if unit < rect.width() {
        ui.painter().vline(rect.min.x + unit, rect.y_range().expand(4.0), Stroke::new(2.0, TEXT));
    }
}

fn swatch(ui: &mut Ui, label: &str, [r, g, b]: [u8; 3]) {
    let rect = row(ui, 24.0);
    note_shown(ui, rect, &format!("Probe: {label}: {r}, {g}, {b}"));
    announce(ui, &format!("{label}: {r}, {g}, {b}"));
    let chip = Align2::RIGHT_CENTER.align_size_within_rect(vec2(28.0, 20.0), rect);
    ui.painter().rect(chip, 4.0, Color32::from_rgb(r, g, b), Stroke::new(1.0, TRACK), StrokeKind::Outside);
    line(ui, rect.with_max_x(rect.max.x - 126.0), Align2::LEFT_CENTER, label, theme::text(13.0), MUTED);
    line(
        ui,
        rect.with_max_x(chip.min.x - GAP),
        Align2::RIGHT_CENTER,
        &format!("{r}, {g}, {b}"),
        theme::text(13.0),
        TEXT,
    );
}
