//! The one message over the picture.

use super::control::control;
use super::outline::announce;
use super::rows::inside;
use super::text::{capitalised, with_quotation_marks, wrapped};
use super::theme::{self, *};
use super::widgets::{button_at, buttons, icon_button, progress_bar, Look};
use super::{icons, Interface, Page};
use crate::lab::{Activity, Lab, Wait};
use egui::epaint::RectShape;
use egui::{vec2, Align2, Color32, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2};

const WIDTH: f32 = 460.0;
const CANCEL: f32 = 84.0;
/// Characters in a line.
const LONGEST: usize = 360;

/// What a banner has besides its text.
enum Extra<'a> {
    /// With Cancel.
    Progress(f32),
    Cross,
    Buttons(&'a [&'a str]),
}

impl Interface {
    pub(super) fn show_banner(&mut self, ui: &mut Ui, lab: &mut Lab, stage: Rect) {
        let can_edit = !lab.host.abilities().embedded && self.page != Page::Shader;
        let asks_consent = lab.consent.waiting().is_some() && self.page != Page::Lessons;
        if let Some((activity, share)) = lab.activity() {
            let text = match activity {
                Activity::Loading => "Loading…",
                Activity::Marking => "Marking…",
                Activity::Saving => "Saving…",
            };
            if banner(ui, stage, text, TRACK, Extra::Progress(share)).is_some() {
                lab.cancel();
                ui.ctx().request_repaint();
            }
        } else if lab.awaits_tools() && lab.notice.is_none() {
            banner(ui, stage, "Loading…", TRACK, Extra::Buttons(&[]));
        } else if let Some(notice) = lab.notice.as_ref().filter(|notice| notice.is_error || !asks_consent) {
            let edge = if notice.is_error { WRONG } else { TRACK };
            // On a small screen a footnote, such as a list of every valid word, would hide the picture.
            let footnote = notice.footnote.iter().filter(|_| stage.width() - 2.0 * MARGIN >= WIDTH);
            let text =
                footnote.fold(capitalised(&notice.text), |text, footnote| format!("{text} ({footnote})"));
            if banner(ui, stage, &text, edge, Extra::Cross).is_some() {
                lab.notice = None;
            }
        } else if self.page == Page::Lessons {
            // The rest cannot be closed, and would cover the list.
        } else if let Some(why) = lab.consent.waiting() {
            let text = match why {
                Wait::Heavy => "This shader is heavy enough to freeze the screen, so it has not run yet.",
                Wait::LostContext => {
                    "The graphics were reset, so your shader is set aside in case it was the cause."
                }
            };
            let news = lab.notice.as_ref().map_or(String::new(), |notice| format!("{}\n", notice.text));
            let offers: &[&str] = if can_edit { &["Run it", "Read it"] } else { &["Run it"] };
            match banner(ui, stage, &(news + text), DIFFUSE, Extra::Buttons(offers)) {
                Some(0) => lab.run_shader(),
                Some(_) => self.turn_to(Page::Shader),
                None => {}
            }
        } else if let Some(fault) = lab.fault.as_ref().filter(|_| self.page != Page::Shader) {
            let all = fault.to_string();
            let text =
                format!("Your shader does not run. {}", capitalised(all.lines().next().unwrap_or_default()));
            let offers: &[&str] = if can_edit { &["Mend it"] } else { &[] };
            if banner(ui, stage, &text, WRONG, Extra::Buttons(offers)).is_some() {
                self.turn_to(Page::Shader);
            }
        }
    }
}

/// Gives the button that was pressed. The cross counts as the first.
fn banner(ui: &mut Ui, stage: Rect, text: &str, edge: Color32, extra: Extra) -> Option<usize> {
    let width = (stage.width() - 2.0 * MARGIN).clamp(120.0, WIDTH);
    let place = Rect::from_min_size(stage.center_top() + vec2(-width / 2.0, GAP), vec2(width, 1000.0));
    let face = ui.painter().add(Shape::Noop);
    let beside = match extra {
        Extra::Progress(_) => CANCEL + 2.0 * MARGIN,
        Extra::Cross => TOUCH,
        Extra::Buttons(_) => MARGIN,
    };
    let ui = &mut inside(ui, "banner", place.shrink(MARGIN).with_max_x(place.max.x - beside));
    let lines = Vec::from_iter(text.lines().take(12).map(shortened));
    lines.iter().for_each(|line| wrapped(ui, line, theme::text(14.0), TEXT));
    let tapped = control(ui, ui.min_rect(), &format!("Message: {text}"), Sense::CLICK).clicked();
    announce(ui, &lines.join("\n"));
    let pressed = match extra {
        Extra::Progress(share) => {
            progress_bar(ui, share);
            let beside_bar = place.with_max_y(ui.min_rect().max.y + MARGIN).shrink(MARGIN);
            let cancel = Align2::RIGHT_CENTER.align_size_within_rect(vec2(CANCEL, TOUCH), beside_bar);
            button_at(ui, cancel, "Cancel", Look::BUTTON).then_some(0)
        }
        Extra::Cross => {
            let corner = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(TOUCH), place);
            (icon_button(ui, corner, "Close", Look::QUIET, icons::cross).clicked() || tapped).then_some(0)
        }
        Extra::Buttons([]) => None,
        Extra::Buttons(labels) => {
            ui.add_space(GAP);
            buttons(ui, labels)
        }
    };
    let bottom = ui.min_rect().max.y + if matches!(extra, Extra::Buttons([_, ..])) { 4.0 } else { MARGIN };
    let outline = Stroke::new(1.0, edge);
    ui.painter()
        .set(face, RectShape::new(place.with_max_y(bottom), ROUNDING, PANEL, outline, StrokeKind::Inside));
    pressed
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => with_quotation_marks(&line[..end]) + "…",
        None => with_quotation_marks(line),
    }
}
