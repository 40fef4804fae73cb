//! The shader editor: the exact GLSL of the scene, or of one side of a split view.

mod code_box;
mod judge;
mod kept;

use super::control::note_shown;
use super::editor_box::{Caret, EditorBox, Marks, Place};
use super::panels::scrolling;
use super::rows::{cut_right, inside, row};
use super::text::{layout, with_quotation_marks};
use super::theme::{self, *};
use super::widgets::{button_at, tabs, Look};
use super::Interface;
use crate::assets::file_name;
use crate::judge::exercises::{self, Exercise};
use crate::lab::Lab;
use crate::limits;
use crate::scene::{Scene, Shader, Source};
use crate::shader::{self, ShaderStage};
use egui::{Rect, Ui};
use judge::{Judge, Status};

/// For a status of about three lines, so that the code does not jump as it changes.
const STATUS_HEIGHT: f32 = 54.0;

#[derive(Default)]
pub struct Editor {
    /// `None` until it has chosen where to open.
    stage: Option<ShaderStage>,
    /// Both stages as they were last shown.
    texts: [String; 2],
    /// The revision of the picture that `texts` belong to.
    seen: Option<u64>,
    on_right: bool,
    judge: Judge,
    shows_kept: bool,
    doomed_draft: Option<String>,
    /// In the next pass it opens anew, on the fault or the work.
    starts_over: bool,
    /// And then it takes the keyboard, so that what is typed next is code and not shortcuts.
    takes_keys: bool,
}

/// The line, from 1, that the user has come to work on.
fn marked_line(text: &str) -> Option<usize> {
    text.lines()
        .position(|line| line.contains(exercises::MARK) || line.contains("MISTAKE"))
        .map(|index| index + 1)
}

/// The `return` that the user is to change, after the marked line.
fn line_to_change(text: &str, marked: usize) -> usize {
    marked + text.lines().skip(marked - 1).position(|line| line.contains("return")).unwrap_or(0)
}

impl Editor {
    pub fn refresh(&mut self) {
        *self = Self::default();
    }

    fn side(&self, lab: &Lab) -> Scene {
        lab.scene.side(self.on_right)
    }

    fn follow(&mut self, lab: &mut Lab, editing_right: bool) {
        if self.seen.replace(lab.revision) == Some(lab.revision) {
            return;
        }
        // A mistake or a shader that only the right side has is what there is to look at.
        let left = &lab.stage.left;
        let has_its_own = lab.scene.compares_shaders() && lab.scene.side(true).shader.is_custom();
        let right = lab.stage.right.as_ref();
        let right = right.filter(|right| {
            editing_right || has_its_own || right.scene.mistakes.len() > left.scene.mistakes.len()
        });
        let variant = right.unwrap_or(left).pieces[0].1.clone();
        self.on_right = right.is_some();
        let Shader { vertex, fragment, .. } = self.side(lab).shader;
        let custom = [vertex, fragment].map(|source| lab.assets.shader(&source).ok().flatten());
        let texts = shader::compose(&variant, lab.dialect, custom.each_ref().map(Option::as_deref), &[]);
        if texts != self.texts || !lab.is_moving() {
            self.judge.start_over();
        }
        self.texts = texts;
    }

    /// Where the fault is, or the work, or the user's own code, or else the lighting.
    fn opening_stage(&self, lab: &Lab, side: &Scene) -> ShaderStage {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            ShaderStage::BOTH.into_iter().find(|&stage| is_it(&self.texts[stage as usize]))
        };
        let only_own =
            (side.shader.vertex == Source::None && side.shader.is_custom()).then_some(ShaderStage::Fragment);
        let faulty = lab.fault.as_ref().and_then(|fault| Some(fault.in_code().first()?.stage));
        let chosen = faulty.or(find(&|text| marked_line(text).is_some())).or(only_own);
        chosen.or(find(&|text| text.contains("Term("))).unwrap_or(ShaderStage::Fragment)
    }

    fn show_tabs(&mut self, ui: &mut Ui, lab: &mut Lab, stage: ShaderStage) {
        let kept = lab.drafts.list().len();
        let kept_label = format!("Kept ({kept})");
        let options = [("Vertex", TEXT), ("Fragment", TEXT), (&kept_label, TEXT)];
        self.shows_kept &= kept > 0;
        let selected = if self.shows_kept { 2 } else { stage as usize };
        if let Some(index) = tabs(ui, "", &options[..if kept > 0 { 3 } else { 2 }], Some(selected)) {
            self.shows_kept = index == 2;
            self.stage = ShaderStage::BOTH.get(index).copied().or(self.stage);
        }
    }

    /// Restore or Exercise, if either applies, at the right end of `room`. Gives what is left of that.
    fn show_action(&mut self, ui: &Ui, room: Rect, lab: &mut Lab) -> Rect {
        let side = self.side(lab);
        let (rest, place) = cut_right(room, 84.0);
        if side.shader.is_custom() {
            if button_at(ui, place, "Restore", Look::BUTTON) {
                lab.set_shader(Shader::default(), self.on_right);
                self.starts_over = true;
            }
        } else if let Some(exercise) =
            Exercise::for_lesson(&side.lesson).filter(|_| lab.host.abilities().files)
        {
            if button_at(ui, place, "Exercise", Look::BUTTON) {
                match exercise.start(lab.dialect) {
                    Ok(scene) => lab.replace_scene(scene),
                    Err(error) => lab.report(Err(error)),
                }
                self.starts_over = true;
                // A phone's keyboard would cover the task before it is read.
                self.takes_keys = !ui.input(|input| input.has_touch_screen());
            }
        } else {
            return room;
        }
        rest
    }

    /// Gives where it ends.
    fn show_status(&mut self, ui: &mut Ui, lab: &mut Lab) -> f32 {
        let Status { mut headline, advice, color } = self.judge.status(ui, lab, &self.side(lab));
        if lab.stage.right.is_some() {
            headline = format!("{} side: {headline}", if self.on_right { "Right" } else { "Left" });
        }
        let mut room = ui.available_rect_before_wrap();
        if lab.fault.as_ref().is_some_and(|fault| !fault.in_code().is_empty()) {
            let button;
            (room, button) = cut_right(room, 56.0);
            if button_at(ui, button.with_max_y(button.min.y + TOUCH), "Go to", Look::BUTTON) {
                self.starts_over = true;
                self.takes_keys = true;
            }
        }
        let parts = [(&headline, strong(13.0), color), (&advice, theme::text(13.0), MUTED)]
            .map(|(text, font, ink)| layout(ui, &with_quotation_marks(text), font, ink, room.width()));
        // A long one scrolls, and leaves most of the room to the code.
        let needed = parts[0].size().y + parts[1].size().y;
        let height = needed.max(STATUS_HEIGHT.min(room.height() / 4.0)).min(room.height() * 0.4).max(TOUCH);
        let place = room.with_max_y(room.min.y + height);
        note_shown(ui, place, &format!("Status: {headline}"));
        scrolling(&mut inside(ui, "status", place), "status", false, &mut |ui| {
            for galley in &parts {
                let corner = row(ui, galley.size().y).min;
                ui.painter().galley(corner, galley.clone(), color);
            }
        });
        place.max.y
    }
}

impl Interface {
    /// The built-in vertex shader fits itself to any fragment shader. The reverse does not hold,
    /// so an edit of the vertex shader makes both the user's.
    pub fn type_shader(&mut self, lab: &mut Lab, text: String) {
        self.run = Some(crate::lab::Run::Typing);
        let editor = &mut self.editor;
        let Some(stage) = editor.stage else { return };
        if let Err(error) = limits::check_bytes(text.len() as u64, limits::TEXT_BYTES) {
            return lab.report(Err(error.within("The shader")));
        }
        let mut shader = editor.side(lab).shader;
        if stage == ShaderStage::Vertex && shader.fragment == Source::None {
            shader.fragment = Source::inline(editor.texts[1].clone());
        }
        let edited = if stage == ShaderStage::Vertex { &mut shader.vertex } else { &mut shader.fragment };
        if let Source::File(path) = std::mem::replace(edited, Source::inline(text.clone())) {
            lab.report(Ok(format!(
                "You are editing a copy: {} is unchanged, and no longer watched.",
                file_name(&path)
            )));
        }
        editor.texts[stage as usize] = text;
        editor.judge.start_over();
        lab.set_shader(shader, editor.on_right);
    }

    pub(super) fn show_editor(&mut self, ui: &mut Ui, lab: &mut Lab) -> Option<EditorBox> {
        // The tabs share the header if there is room, or if a phone's keyboard leaves none for a second row.
        let (is_wide, is_low) = (ui.available_width() > 420.0, ui.available_height() < 300.0);
        let mut header = self.show_header(ui, if is_wide || is_low { "" } else { "Shader" });
        let editor = &mut self.editor;
        let takes_keys = editor.takes_keys;
        if editor.starts_over {
            editor.refresh();
        }
        editor.follow(lab, lab.editing_right);
        let first_look = editor.stage.is_none();
        let stage = editor.stage.unwrap_or_else(|| editor.opening_stage(lab, &editor.side(lab)));
        editor.stage = Some(stage);
        if is_wide || !is_low {
            header = editor.show_action(ui, header, lab);
        }
        if is_wide || is_low {
            editor.show_tabs(&mut inside(ui, "tabs", header), lab, stage);
        } else {
            editor.show_tabs(ui, lab, stage);
        }
        if editor.shows_kept {
            scrolling(ui, "kept", false, &mut |ui| {
                editor.starts_over |= kept::show(ui, lab, &mut editor.doomed_draft);
            });
            return None;
        }

        if ui.available_height() < TOUCH {
            return None;
        }
        let top = editor.show_status(ui, lab);
        let room = ui.available_rect_before_wrap();
        let place = room.with_min_y(top + GAP).with_max_y(room.max.y - GAP);
        if place.height() < 24.0 {
            return None;
        }
        let mut text = editor.texts[stage as usize].clone();
        let mut faults = lab.fault.iter().flat_map(|fault| fault.in_code());
        let faulty_line = faults.find(|fault| fault.stage == stage).map(|fault| fault.line);
        let marked = marked_line(&text);
        let caret = faulty_line.or(marked.map(|line| line_to_change(&text, line))).filter(|_| takes_keys);
        let marks = Marks {
            faults: Vec::from_iter(faulty_line.map(|line| Place { line, column: 1, length: usize::MAX })),
            revealed: first_look.then(|| faulty_line.or(marked).unwrap_or(1)),
            caret: caret.map(|line| Caret::At(line, usize::MAX)),
        };
        if crate::features::IS_PAGE {
            return Some(EditorBox { place, magnification: 1.0, text, marks });
        }
        if !lab.host.abilities().files {
            code_box::show(ui, place, stage.name(), &mut text.as_str(), &marks);
        } else if code_box::show(ui, place, stage.name(), &mut text, &marks) {
            self.type_shader(lab, text);
        }
        None
    }
}
