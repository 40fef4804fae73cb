//! The shader editor: the exact GLSL of the scene, or of one side of a split view.

use super::super::theme::{self, *};
use super::super::widgets::{capitalised, control, tabs, wrapped};
use super::super::Interface;
use super::judge::Judge;
use super::{code_box, kept};
use crate::app::{EditorBox, GuardedScene, Lab};
use crate::assets::file_name;
use crate::exercises::{self, Exercise};
use crate::limits;
use crate::render::Renderer;
use crate::scene::{Scene, Shader, Source};
use crate::shader::{self, ShaderStage};
use egui::{Sense, Ui};

/// For a status of about three lines, so that the code does not jump as it changes.
const STATUS_HEIGHT: f32 = 64.0;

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
}

/// The line, from 1, that the user has come to work on.
fn marked_line(text: &str) -> Option<usize> {
    text.lines()
        .position(|line| line.contains(exercises::MARK) || line.contains("MISTAKE"))
        .map(|index| index + 1)
}

impl Editor {
    pub fn refresh(&mut self) {
        *self = Self::default();
    }

    fn side(&self, lab: &Lab) -> Scene {
        lab.scene.side(self.on_right)
    }

    fn follow(&mut self, lab: &mut Lab, renderer: &Renderer, editing_right: bool) {
        if self.seen.replace(lab.revision) == Some(lab.revision) {
            return;
        }
        // A mistake or a shader that only the right side has is what there is to look at.
        let left = &lab.stage.left;
        let has_its_own = lab.scene.compares_shaders();
        let right = lab.stage.right.as_ref();
        let right = right.filter(|right| {
            editing_right || has_its_own || right.scene.mistakes.len() > left.scene.mistakes.len()
        });
        let variant = right.unwrap_or(left).pieces[0].1.clone();
        self.on_right = right.is_some();
        let Shader { vertex, fragment } = self.side(lab).shader;
        let custom = [vertex, fragment].map(|source| lab.assets.shader(&source).ok().flatten());
        let texts =
            shader::compose(&variant, renderer.dialect(true), custom.each_ref().map(Option::as_deref), &[]);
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
        let faulty = lab.fault.as_ref().and_then(|fault| fault.stage);
        let chosen = faulty.or(find(&|text| marked_line(text).is_some())).or(only_own);
        chosen.or(find(&|text| text.contains("Term("))).unwrap_or(ShaderStage::Fragment)
    }

    fn show_tabs(
        &mut self,
        ui: &mut Ui,
        lab: &mut Lab,
        renderer: &Renderer,
        side: &Scene,
        stage: ShaderStage,
    ) {
        let kept = lab.drafts.list().len();
        let kept_label = format!("Kept ({kept})");
        let exercise = Exercise::for_lesson(&side.lesson)
            .filter(|_| lab.host.abilities().files && !side.shader.is_custom());
        let mut options = vec![("Vertex", TEXT), ("Fragment", TEXT)];
        options.extend(exercise.map(|_| ("Exercise", DIFFUSE)));
        options.extend(side.shader.is_custom().then_some(("Restore", DIFFUSE)));
        options.extend((kept > 0).then_some((kept_label.as_str(), MUTED)));
        self.shows_kept &= kept > 0;
        let selected = if self.shows_kept { options.len() - 1 } else { stage as usize };
        match (tabs(ui, "", &options, Some(selected)), exercise) {
            (None, _) => {}
            (Some(index @ 0..2), _) => {
                (self.stage, self.shows_kept) = (Some(ShaderStage::BOTH[index]), false)
            }
            (Some(2), Some(exercise)) => {
                match exercise.start(renderer.dialect(true)) {
                    Ok(scene) => lab.replace_scene(GuardedScene::trusted(scene)),
                    Err(error) => lab.report(Err(error)),
                }
                self.refresh();
            }
            (Some(2), None) if side.shader.is_custom() => {
                lab.set_shader(Shader::default(), self.on_right);
                self.refresh();
            }
            (Some(_), _) => self.shows_kept = true,
        }
    }
}

impl Interface {
    /// The built-in vertex shader fits itself to any fragment shader. The reverse does not hold,
    /// so an edit of the vertex shader makes both the user's.
    pub fn type_shader(&mut self, lab: &mut Lab, text: String) {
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

    pub(super) fn show_editor(
        &mut self,
        ui: &mut Ui,
        lab: &mut Lab,
        renderer: &mut Renderer,
    ) -> Option<EditorBox> {
        let editor = &mut self.editor;
        editor.follow(lab, renderer, self.editing_right);
        let (side, first_look) = (editor.side(lab), editor.stage.is_none());
        let stage = editor.stage.unwrap_or_else(|| editor.opening_stage(lab, &side));
        editor.stage = Some(stage);
        let mut text = editor.texts[stage as usize].clone();
        editor.show_tabs(ui, lab, renderer, &side, stage);
        if editor.shows_kept {
            let mut reopened = false;
            let dialect = renderer.dialect(true);
            super::scrolling(ui, "kept", 0.0, false, |ui| {
                reopened = kept::show(ui, lab, dialect, &mut editor.doomed_draft)
            });
            if reopened {
                editor.refresh();
            }
            return None;
        }

        let (mut headline, advice, color) = editor.judge.status(ui, lab, renderer, &side);
        if lab.stage.right.is_some() {
            headline =
                capitalised(&format!("{} side: {headline}", if editor.on_right { "right" } else { "left" }));
        }
        let top = ui.cursor().min.y;
        wrapped(ui, &headline, strong(13.0), color);
        wrapped(ui, &advice, theme::text(13.0), MUTED);
        control(ui, ui.min_rect().with_min_y(top), &format!("Status: {headline}"), Sense::empty());
        let room = ui.available_rect_before_wrap();
        let start = (room.min.y + GAP).max(top + STATUS_HEIGHT.min(room.height() / 4.0));
        let place = room.with_min_y(start).with_max_y(room.max.y - GAP);
        let faulty_line =
            lab.fault.as_ref().filter(|fault| fault.stage == Some(stage)).and_then(|fault| fault.line);
        let reveal_line = first_look.then(|| faulty_line.or(marked_line(&text)).unwrap_or(1));
        if place.height() < 24.0 {
            return None;
        }
        if crate::platform::IS_PAGE {
            return Some(EditorBox { place, text, faulty_line, reveal_line });
        }
        if !lab.host.abilities().files {
            code_box::show(ui, place, stage.name(), &mut text.as_str(), faulty_line, reveal_line);
        } else if code_box::show(ui, place, stage.name(), &mut text, faulty_line, reveal_line) {
            self.type_shader(lab, text);
        }
        None
    }
}
