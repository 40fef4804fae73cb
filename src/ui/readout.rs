//! The probe's numbers: the whole sum for one of red, green and blue, and then the colour.

use super::control::note_shown;
use super::rows::row;
use super::text::{line, paragraph};
use super::theme::{self, *};
use super::widgets::{icon_button, plate, Look};
use super::{formula, icons, lobe};
use crate::color::to_bytes;
use crate::lab::{Lab, Probe};
use crate::reference::lighting::Beam;
use crate::reference::probe::Reading;
use crate::scene::{Channel, Scene, Term, Word};
use egui::{vec2, Align2, Color32, Rect, Stroke, StrokeKind, Ui};

/// The GPU and the formula agree within this many levels of 255.
const TOLERANCE: u8 = 3;
const PRIMARIES: [&str; 3] = ["red", "green", "blue"];

/// One reading, in one primary colour.
struct Sum<'a> {
    scene: &'a Scene,
    reading: &'a Reading,
    primary: usize,
}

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
    let (scene, reading) = (&side.scene, &probe.reading);
    let sum = Sum { scene, reading, primary };
    Term::ALL.iter().filter(|term| scene.terms.contains(term)).for_each(|&term| sum.show_term(ui, term));
    bar(ui, reading.shaded.terms.map(|term| term[sum.primary]));
    sum.show_total(ui);

    let [r, g, b, _] = to_bytes(reading.shaded.color);
    swatch(ui, if scene.view.channel == Channel::Lit { "By the formula" } else { "This view" }, [r, g, b]);
    let Some(drawn) = probe.drawn else { return paragraph(ui, "The point is hidden from here.") };
    let gap =
        drawn.iter().zip([r, g, b]).map(|(level, expected)| level.abs_diff(expected)).max().unwrap_or(0);
    let who = if side.has_custom_shader() { "Your shader" } else { "This GPU" };
    swatch(
        ui,
        &if gap <= TOLERANCE { format!("{who} agrees") } else { format!("{who} is {gap} off") },
        drawn,
    );
    ui.add_space(GAP);
}

pub fn show_lobe(ui: &mut Ui, lab: &Lab, probe: &Probe, light: usize) {
    let (scene, reading) = (&probe.side(&lab.stage).scene, &probe.reading);
    if let Some((light, beam)) = scene.lights.get(light).zip(reading.beams.get(light)) {
        let (normal, eye) = (reading.shaded.normal.normalize_or_zero(), reading.to_eye);
        let mirror_side = -beam.to_light.reject_from_normalized(normal).dot(eye).signum();
        let view = mirror_side * normal.dot(eye).clamp(0.0, 1.0).acos();
        lobe::show(ui, scene, light, beam.n_dot_l.clamp(-1.0, 1.0).acos(), Some(view));
    }
}

impl Sum<'_> {
    fn intensity(&self, term: Term) -> f32 {
        let light = self.reading.shaded.light;
        [light.ambient, light.diffuse, light.specular][term as usize][self.primary]
    }

    fn show_term(&self, ui: &mut Ui, term: Term) {
        let Reading { beams, corners, .. } = self.reading;
        let name = match term {
            Term::Ambient => "<a>Ambient  a".into(),
            Term::Diffuse => "<d>Scattered  d (N·L)".into(),
            Term::Specular => format!("<s>Specular  s ({})^{{n}}", formula::cosine(self.scene)),
        };
        self.entry(ui, &name, self.intensity(term));
        if term == Term::Ambient {
            return;
        }
        if let Some(corners) = corners {
            let blend = corners.map(|corner| {
                let light = if term == Term::Diffuse { corner.light.diffuse } else { corner.light.specular };
                format!("{:.0}% of {:.2}", corner.weight * 100.0, light[self.primary])
            });
            self.aside(ui, &format!("corners: {}", blend.join(" + ")));
        }
        for (index, beam) in beams.iter().enumerate() {
            let light = if beams.len() > 1 { format!("light {}: ", index + 1) } else { String::new() };
            let stage = if corners.is_some() { "if per pixel: " } else { "" };
            self.aside(ui, &format!("{stage}{light}{}", self.working(term, index, beam)));
        }
    }

    /// One light's share of a term, with its numbers filled in.
    fn working(&self, term: Term, index: usize, beam: &Beam) -> String {
        let (light, primary) = (&self.scene.lights[index], self.primary);
        let factor = |name: &str, value: f32| {
            if value == 1.0 {
                String::new()
            } else {
                format!(" × {name} {value:.2}")
            }
        };
        let reach = factor("reach", beam.reach);
        if term == Term::Diffuse {
            return format!(
                "{:.2} × {:.3}{reach} = {:.3}",
                light.diffuse[primary],
                beam.n_dot_l.max(0.0),
                beam.diffuse[primary]
            );
        }
        // The power magnifies the last digit.
        let digits = 3 + self.scene.material.shininess.max(1.0).log10() as usize;
        let (strength, cosine, fade) =
            (light.specular[primary], beam.cosine.max(0.0), factor("fade", beam.facing));
        format!("{strength:.2} × {cosine:.digits$}^{{n}}{fade}{reach} = {:.3}", beam.specular[primary])
    }

    /// The surface's colours times the light.
    fn show_total(&self, ui: &mut Ui) {
        let (shaded, primary) = (&self.reading.shaded, self.primary);
        let is_on = |term: Term| self.scene.terms.contains(&term);
        let matt =
            [(Term::Ambient, "<a>"), (Term::Diffuse, "<d>")].into_iter().filter(|(term, _)| is_on(*term));
        let matt = Vec::from_iter(matt.map(|(term, ink)| format!("{ink}{:.3}</>", self.intensity(term))));
        if !matt.is_empty() {
            let product = format!("Base {:.2} × ({})", shaded.base[primary], matt.join(" + "));
            self.entry(ui, &product, (shaded.terms[0] + shaded.terms[1])[primary]);
        }
        if is_on(Term::Specular) {
            let product =
                format!("Shine {:.2} × <s>{:.3}", shaded.shine[primary], self.intensity(Term::Specular));
            self.entry(ui, &product, shaded.terms[2][primary]);
        }
        let total: f32 = shaded.terms.iter().map(|term| term[primary]).sum();
        if self.scene.view.channel == Channel::Lit {
            let steps = [(total > 1.0, ", clipped"), (self.scene.gamma, ", encoded")];
            let steps: String =
                steps.into_iter().filter_map(|(applies, step)| applies.then_some(step)).collect();
            self.entry(ui, &format!("Sum{steps}"), shaded.color[primary]);
        }
    }

    fn entry(&self, ui: &mut Ui, markup: &str, value: f32) {
        let rect = row(ui, 23.0);
        self.write(ui, rect.with_max_x(rect.max.x - 48.0), markup, 14.0, None);
        line(ui, rect, Align2::RIGHT_CENTER, &format!("{value:.3}"), theme::text(14.0), TEXT);
    }

    fn aside(&self, ui: &mut Ui, markup: &str) {
        let rect = row(ui, 18.0);
        self.write(ui, rect.with_min_x(rect.min.x + 10.0), markup, 12.0, Some(MUTED));
    }

    fn write(&self, ui: &Ui, rect: Rect, markup: &str, size: f32, color: Option<Color32>) {
        let at_size = |size| formula::layout(ui, markup, self.scene.material.shininess, size, f32::INFINITY);
        let galley = at_size((size * (rect.width() / at_size(size).size().x).min(1.0)).floor().max(9.0));
        let corner = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min;
        match color {
            Some(color) => ui.painter().galley_with_override_text_color(corner, galley, color),
            None => ui.painter().galley(corner, galley, TEXT),
        }
    }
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
