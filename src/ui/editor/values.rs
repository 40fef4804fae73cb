//! Joins the editor to the shader's values: the caret chooses among them, and they mark the code.

use super::state::Editor;
use crate::glsl::{Span, Stage};
use crate::judge::labels::Label;
use crate::lab::inside::{Inside, Line, View};
use crate::lab::Lab;
use crate::ui::editor_box::{Marks, Note, Place, Underline};
use crate::ui::layout::Layout;
use crate::ui::theme::*;
use crate::ui::viewport::ink_of;
use crate::ui::Interface;
use egui::{Color32, Ui};
use glam::Vec2;

impl Interface {
    /// Makes the values follow the picture, and draws what stands in for that picture.
    pub(in crate::ui) fn look_inside(&mut self, ui: &Ui, lab: &mut Lab, layout: &Layout) {
        let (editor, stage) = (&mut self.editor, layout.stage);
        let area = [stage.min, stage.max].map(|at| (Vec2::new(at.x, at.y) * ui.pixels_per_point()).round());
        lab.look_inside(editor.on_right && !lab.is_showing(), area);
        let Some(inside) = &mut lab.inside else { return };
        editor.follow_caret(inside);
        if !layout.shows_picture {
            return;
        }
        let now = Some(ui.input(|input| input.time));
        if std::mem::replace(&mut editor.reading.worked_at, now) == now || inside.work() {
            ui.ctx().request_repaint();
        }
        editor.reading.overlay.show(ui, lab, stage);
    }
}

impl Editor {
    /// Whether what the lab has found is about the text on show. While that has a fault, it is not.
    pub(super) fn shows_same_code(&self, inside: &Inside, stage: Stage) -> bool {
        inside.shader(stage).is_some_and(|shader| shader.source.text == self.texts[stage as usize])
    }

    fn follow_caret(&mut self, inside: &mut Inside) {
        inside.stage = self.stage;
        self.reading.is_typing &= inside.traced().is_some();
        let has_moved = std::mem::replace(&mut self.reading.seen_caret, self.caret_at) != self.caret_at;
        let tapped = self.tapped.take();
        let has_values = |&stage: &Stage| inside.traced().is_some() && self.shows_same_code(inside, stage);
        let Some(stage) = self.stage.filter(has_values) else { return };
        if let Some(at) = self.caret_at.filter(|_| has_moved || tapped.is_some()) {
            inside.focus = inside.shader(stage).map(|shader| (stage, shader.source.line(Span::new(at, at))));
        }
        if let Some(at) = tapped.filter(|_| !self.reading.is_typing) {
            inside.paint_at(stage, at);
        }
    }

    pub(super) fn mark_values(&self, lab: &Lab, stage: Stage, marks: &mut Marks) {
        let Some(inside) = lab.inside.as_deref() else { return };
        if inside.traced().is_some() {
            marks.notes.get_or_insert_default();
            marks.hides_keyboard = !self.reading.is_typing;
        }
        let Some(shader) = inside.shader(stage).filter(|_| self.shows_same_code(inside, stage)) else {
            return;
        };
        let mut underline = |span, ink, tints_line| {
            marks.underlines.push(Underline { place: Place::at(&shader.source, span), ink, tints_line });
        };
        if let View::Painted(painted) = inside.view {
            (painted.stage == stage).then(|| underline(painted.span, TEXT, false));
        }
        inside.parting().filter(|it| it.stage == stage).inspect(|it| underline(it.span, DIFFUSE, true));
        for finding in inside.findings.iter().filter(|it| it.stage == stage && it.shows) {
            underline(finding.span, WRONG, true);
        }
        let Some(traced) = inside.traced() else { return };
        let listing = &inside.listings[stage as usize];
        let mut notes = Vec::from_iter(listing.lines.iter().map(note));
        for (undefined, shows) in traced.undefined.iter().filter(|(it, _)| it.stage == stage).rev() {
            let (line, ink) = (shader.source.line(undefined.span), if *shows { WRONG } else { DIFFUSE });
            underline(undefined.span, ink, *shows);
            notes.retain(|note| note.line != line);
            notes.push(Note { line, text: format!("undefined: it {}", undefined.cause.describe()), ink });
        }
        notes.retain(|note| !note.text.is_empty());
        marks.notes.get_or_insert_default().extend(notes);
        marks.dimmed.clone_from(&listing.dimmed);
    }
}

fn note(line: &Line) -> Note {
    let ink = |label| match label {
        Label::Vector(vector) => ink_of(vector.quantity),
        Label::Cosine(cosine) if cosine.highlight().is_some() => SPECULAR,
        Label::Cosine(cosine) => ink_of(cosine.between[1]),
        _ => TEXT,
    };
    let ink: Option<Color32> = match &line.values[..] {
        [only] => only.label.map(ink),
        _ => None,
    };
    Note { line: line.number, text: line.describe(), ink: ink.unwrap_or(MUTED) }
}
