//! The probe's numbers. Light is shown as its strongest channel, and then multiplied out into a colour.

use super::theme::{self, *};
use super::widgets::{control, heading, line, paragraph, row};
use super::{formula, lobe};
use crate::app::{Lab, Probe};
use crate::color::to_bytes;
use crate::reference::lighting::Beam;
use crate::scene::{Channel, Scene, Term, Word};
use egui::{vec2, Align2, Color32, Rect, Stroke, StrokeKind, Ui};
use glam::Vec3;

/// The GPU and the formula agree within this many levels of 255.
const TOLERANCE: u8 = 3;

pub fn show(ui: &mut Ui, lab: &Lab, probe: &Probe) {
    let side = probe.side(&lab.stage);
    let (scene, reading) = (&side.scene, &probe.reading);
    heading(ui, "At this point");
    let intensities =
        [reading.shaded.light.ambient, reading.shaded.light.diffuse, reading.shaded.light.specular];
    for &term in Term::ALL.iter().filter(|term| scene.terms.contains(term)) {
        let name = format!("<{}>{}", ["a", "d", "s"][term as usize], term.title());
        let total = intensities[term as usize].max_element();
        match (&reading.beams[..], reading.corners) {
            _ if term == Term::Ambient => entry(ui, &name, scene, total),
            ([beam], None) => entry(ui, &format!("{name}  {}", working(term, scene, 0, beam)), scene, total),
            (_, Some(corners)) => {
                entry(ui, &format!("{name}, blended from 3 corners"), scene, total);
                let value = |index: usize| {
                    if term == Term::Diffuse {
                        corners[index].light.diffuse
                    } else {
                        corners[index].light.specular
                    }
                };
                let blend = [0, 1, 2].map(|index| {
                    format!("{:.0}% of {:.2}", corners[index].weight * 100.0, value(index).max_element())
                });
                aside(ui, &blend.join(" + "), scene, None);
                if let [beam] = &reading.beams[..] {
                    aside(
                        ui,
                        &format!("per pixel: {}", working(term, scene, 0, beam)),
                        scene,
                        Some(part(term, beam)),
                    );
                }
            }
            (beams, None) => {
                entry(ui, &name, scene, total);
                for (index, beam) in beams.iter().enumerate() {
                    aside(
                        ui,
                        &format!("light {}: {}", index + 1, working(term, scene, index, beam)),
                        scene,
                        Some(part(term, beam)),
                    );
                }
            }
        }
    }
    let shares = [0, 1, 2].map(|index| {
        if scene.terms.contains(&Term::ALL[index]) {
            intensities[index].max_element()
        } else {
            0.0
        }
    });
    bar(ui, shares);
    let [r, g, b, _] = to_bytes(reading.shaded.color);
    let base = reading.shaded.base;
    swatch(
        ui,
        if scene.gamma { "× base colour, decoded" } else { "× base colour" },
        &format!("{:.2}, {:.2}, {:.2}", base.x, base.y, base.z),
        screen_color(base),
    );
    let formula =
        if scene.view.channel == Channel::Lit { "= by the formula" } else { "This view, by the formula" };
    swatch(ui, formula, &format!("{r}, {g}, {b}"), Color32::from_rgb(r, g, b));
    match probe.drawn {
        Some(drawn) => {
            let gap = drawn
                .iter()
                .zip([r, g, b])
                .map(|(level, expected)| level.abs_diff(expected))
                .max()
                .unwrap_or(0);
            let who = if side.has_custom_shader() { "Your shader" } else { "This GPU" };
            let verdict =
                if gap <= TOLERANCE { format!("{who} agrees") } else { format!("{who} is {gap} off") };
            swatch(
                ui,
                &verdict,
                &format!("{}, {}, {}", drawn[0], drawn[1], drawn[2]),
                Color32::from_rgb(drawn[0], drawn[1], drawn[2]),
            );
            ui.add_space(GAP);
        }
        None => paragraph(ui, "The point is hidden from here."),
    }
}

pub fn show_lobe(ui: &mut Ui, lab: &Lab, probe: &Probe, light: usize) {
    let (scene, reading) = (&probe.side(&lab.stage).scene, &probe.reading);
    if let Some((light, beam)) = scene.lights.get(light).zip(reading.beams.get(light)) {
        let (normal, eye) = (reading.shaded.normal.normalize_or_zero(), reading.to_eye);
        let mirror_side = -beam.to_light.reject_from_normalized(normal).dot(eye).signum();
        let view = (mirror_side * normal.dot(eye).clamp(0.0, 1.0).acos()).into();
        lobe::show(ui, scene, light, beam.n_dot_l.clamp(-1.0, 1.0).acos(), view);
    }
}

fn part(term: Term, beam: &Beam) -> f32 {
    if term == Term::Diffuse { beam.diffuse } else { beam.specular }.max_element()
}

/// One light's share of a term, with its numbers filled in.
fn working(term: Term, scene: &Scene, index: usize, beam: &Beam) -> String {
    let light = &scene.lights[index];
    let factor = |value: f32| if value == 1.0 { String::new() } else { format!(" × {value:.2}") };
    let strength = |color: Vec3| color.max_element();
    let product = match term {
        Term::Diffuse => format!("{:.2} × {:.2}", strength(light.diffuse), beam.n_dot_l.max(0.0)),
        _ => format!(
            "{:.2} × {:.3}^{{n}}{}",
            strength(light.specular),
            beam.cosine.max(0.0),
            factor(beam.facing)
        ),
    };
    product + &factor(beam.reach)
}

fn entry(ui: &mut Ui, markup: &str, scene: &Scene, value: f32) {
    let rect = row(ui, 26.0);
    left_text(ui, rect.with_max_x(rect.max.x - 44.0), markup, scene, 14.0, None);
    line(ui, rect, Align2::RIGHT_CENTER, &format!("{value:.3}"), theme::text(14.0), TEXT);
}

fn aside(ui: &mut Ui, markup: &str, scene: &Scene, value: Option<f32>) {
    let rect = row(ui, 19.0);
    let text = value.map_or(markup.into(), |value| format!("{markup} = {value:.3}"));
    left_text(ui, rect.with_min_x(rect.min.x + 10.0), &text, scene, 12.0, Some(MUTED));
}

fn left_text(ui: &Ui, rect: Rect, markup: &str, scene: &Scene, size: f32, color: Option<Color32>) {
    let at_size = |size| formula::layout(ui, markup, scene.material.shininess, size, f32::INFINITY);
    let galley = at_size((size * (rect.width() / at_size(size).size().x).min(1.0)).floor().max(9.0));
    let corner = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min;
    match color {
        Some(color) => ui.painter().galley_with_override_text_color(corner, galley, color),
        None => ui.painter().galley(corner, galley, TEXT),
    }
}

/// The three terms end to end. A tick marks 1, past which a white surface clips.
fn bar(ui: &mut Ui, shares: [f32; 3]) {
    let rect = row(ui, 24.0).shrink2(vec2(0.0, 7.0));
    let unit = rect.width() / shares.iter().sum::<f32>().max(1.0);
    ui.painter().rect_filled(rect, 5.0, TRACK);
    for index in (0..3).rev().filter(|&index| shares[index] > 0.0) {
        let end = rect.min.x + unit * shares[..=index].iter().sum::<f32>();
        let painter = ui.painter().with_clip_rect(rect.with_max_x(end));
        painter.rect_filled(rect, 5.0, of_term(Term::ALL[index]));
    }
    if unit < rect.width() {
        ui.painter().vline(rect.min.x + unit, rect.y_range().expand(4.0), Stroke::new(2.0, TEXT));
    }
}

fn swatch(ui: &mut Ui, label: &str, numbers: &str, color: Color32) {
    let rect = row(ui, 24.0);
    control(ui, rect, &format!("Probe: {label}: {numbers}"), egui::Sense::empty());
    let chip = Align2::RIGHT_CENTER.align_size_within_rect(vec2(28.0, 20.0), rect);
    ui.painter().rect(chip, 4.0, color, Stroke::new(1.0, TRACK), StrokeKind::Outside);
    line(ui, rect.with_max_x(rect.max.x - 134.0), Align2::LEFT_CENTER, label, theme::text(13.0), MUTED);
    line(ui, rect.with_max_x(chip.min.x - GAP), Align2::RIGHT_CENTER, numbers, theme::text(13.0), TEXT);
}
