//! The shader editor: the scene's exact GLSL, what is wrong with it, the exercises and the kept drafts.

use super::super::theme::{self, *};
use super::super::widgets::{buttons, capitalised, heading, paragraph, tabs, wrapped};
use super::super::Interface;
use super::code_box;
use crate::app::{EditorBox, Lab};
use crate::diagnose::{self, Verdict};
use crate::error::Result;
use crate::exercises::Exercise;
use crate::render::Renderer;
use crate::scene::{lessons, Scene, Shader, Source};
use crate::shader::{self, ShaderStage};
use egui::{Color32, Ui};

/// The verdict waits this many seconds for the typing or dragging to stop.
const PAUSE: f64 = 0.35;
/// For a status of about three lines, so that the code does not jump as it changes.
const STATUS_HEIGHT: f32 = 64.0;

const EXERCISE_MARK: &str = "YOUR TURN";

#[derive(Default)]
pub struct Editor {
    shows_fragment: Option<bool>,
    /// Both stages as they were last shown.
    texts: [String; 2],
    /// The revision of the picture that `texts` and `verdict` belong to.
    seen: Option<u64>,
    /// When it changed, unless it has been judged since.
    changed_at: Option<f64>,
    verdict: Option<Result<Verdict>>,
    shows_drafts: bool,
    /// The draft whose Delete has been pressed once.
    doomed: Option<String>,
    /// It has scrolled to the fault or the exercise since it was opened.
    revealed: bool,
}

impl Editor {
    pub fn refresh(&mut self) {
        (self.seen, self.shows_drafts, self.shows_fragment) = (None, false, None);
        (self.revealed, self.doomed) = (false, None);
    }

    fn stage(&self) -> ShaderStage {
        ShaderStage::BOTH[usize::from(self.shows_fragment.unwrap_or(true))]
    }

    fn follow(&mut self, ui: &Ui, lab: &mut Lab, renderer: &mut Renderer) {
        let now = ui.input(|input| input.time);
        if self.seen != Some(lab.revision) {
            let custom = [&lab.scene.shader.vertex, &lab.scene.shader.fragment]
                .map(|source| lab.assets.shader(source).ok().flatten());
            let variant = &lab.stage.left.pieces[0].1;
            let texts = shader::compose(
                variant,
                renderer.dialect(true),
                custom.each_ref().map(Option::as_deref),
                &[],
            );
            // It opens where the fault is, or else the lighting.
            let faulty =
                lab.fault.as_ref().and_then(|fault| fault.stage).map(|stage| stage == ShaderStage::Fragment);
            self.shows_fragment.get_or_insert(faulty.unwrap_or(!variant.per_vertex));
            self.verdict.take_if(|_| texts != self.texts || !lab.is_moving());
            (self.texts, self.seen) = (texts, Some(lab.revision));
            self.changed_at = self.changed_at.filter(|_| lab.is_moving()).or(Some(now));
        }
        let runs = lab.scene.shader.is_custom()
            && lab.fault.is_none()
            && lab.suspicion.is_none()
            && !lab.is_loading();
        if runs && self.verdict.is_none() {
            ui.ctx().request_repaint();
            if now - *self.changed_at.get_or_insert(now) > PAUSE {
                self.changed_at = None;
                self.verdict = Some(match exercise_in_hand(&lab.scene) {
                    Some(exercise) => exercise.judge(renderer, &lab.scene.shader, &mut lab.assets),
                    None => diagnose::shader(renderer, &lab.scene, &mut lab.assets),
                });
            }
        }
    }

    fn status(&self, lab: &Lab) -> (String, String, Color32) {
        match (&lab.fault, &self.verdict) {
            _ if lab.suspicion.is_some() => {
                ("Not running".into(), "Read it, then choose Run it.".into(), DIFFUSE)
            }
            (Some(fault), _) => {
                let problem = capitalised(&shader::Fault { hint: None, ..fault.clone() }.to_string());
                (
                    problem,
                    fault.hint.clone().unwrap_or("The last good shader is still drawing.".into()),
                    WRONG,
                )
            }
            _ if !lab.scene.shader.is_custom() => {
                let advice = match lab.host.abilities().files {
                    true => "Change it, and the picture follows as you type.",
                    false => "To edit it, use the Lightlab web app.",
                };
                ("This is the code that draws the scene".into(), advice.into(), TEXT)
            }
            (_, Some(Ok(verdict))) => {
                let task = exercise_in_hand(&lab.scene)
                    .filter(|_| !verdict.is_correct() && verdict.name() == "missing-term");
                let advice = task.map_or_else(|| verdict.advice(), |exercise| exercise.task.to_string());
                (verdict.headline(), advice, if verdict.is_correct() { SPECULAR } else { DIFFUSE })
            }
            (_, Some(Err(error))) => ("It runs, but cannot be judged".into(), error.to_string(), DIFFUSE),
            (_, None) => ("It runs".into(), "Holding it against the formula…".into(), TEXT),
        }
    }

    fn show_drafts(&mut self, ui: &mut Ui, lab: &mut Lab) {
        paragraph(ui, "Every shader that you edit is kept with its scene, until you delete it.");
        for (name, scene) in lab.drafts.list().to_vec() {
            heading(
                ui,
                &format!(
                    "{}, {}",
                    lessons::find(&scene.lesson).map_or("", |lesson| &lesson.title),
                    age(&name)
                ),
            );
            let doomed = self.doomed.as_ref() == Some(&name);
            let delete = (if doomed { "Delete for good" } else { "Delete" }, doomed);
            match ui.push_id(&name, |ui| buttons(ui, &[("Reopen", false), delete])).inner {
                Some(0) => {
                    lab.replace_scene(scene);
                    lab.drafts.resume(&name);
                    self.refresh();
                }
                Some(_) if !doomed => self.doomed = Some(name),
                Some(_) => {
                    lab.drafts.delete(&name).err().into_iter().for_each(|error| lab.report(Err(error)));
                }
                None => {}
            }
        }
    }
}

/// An exercise lasts as long as its shader keeps the comment that sets it.
fn exercise_in_hand(scene: &Scene) -> Option<&'static Exercise> {
    let is_marked = |source: &Source| matches!(source, Source::Inline(text) if text.contains(EXERCISE_MARK));
    Exercise::for_lesson(&scene.lesson)
        .filter(|_| is_marked(&scene.shader.vertex) || is_marked(&scene.shader.fragment))
}

fn age(draft: &str) -> String {
    match (miniquad::date::now() - draft.parse::<f64>().unwrap_or(0.0) / 1000.0) as u64 / 60 {
        0..=1 => "just now".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Interface {
    /// Both stages become the user's, so that they go on fitting each other whatever the settings do.
    pub fn type_shader(&mut self, lab: &mut Lab, text: String) {
        if let Err(error) = crate::limits::check_bytes(text.len() as u64, crate::limits::TEXT_BYTES) {
            return lab.report(Err(error.within("The shader")));
        }
        self.editor.texts[self.editor.stage() as usize] = text;
        self.editor.verdict = None;
        let [vertex, fragment] = self.editor.texts.clone().map(Source::inline);
        lab.set_shader(Shader { vertex, fragment });
    }

    pub(super) fn show_editor(
        &mut self,
        ui: &mut Ui,
        lab: &mut Lab,
        renderer: &mut Renderer,
    ) -> Option<EditorBox> {
        let abilities = lab.host.abilities();
        let editor = &mut self.editor;
        editor.follow(ui, lab, renderer);
        let kept = format!("Kept ({})", lab.drafts.list().len());
        let exercise = Exercise::for_lesson(&lab.scene.lesson)
            .filter(|_| abilities.files && !lab.scene.shader.is_custom());
        let mut options = vec![("Vertex", TEXT), ("Fragment", TEXT)];
        options.extend(exercise.map(|_| ("Exercise", DIFFUSE)));
        options.extend(lab.scene.shader.is_custom().then_some(("Restore", DIFFUSE)));
        options.extend((kept != "Kept (0)").then_some((kept.as_str(), MUTED)));
        editor.shows_drafts &= kept != "Kept (0)";
        let selected = if editor.shows_drafts { options.len() - 1 } else { editor.stage() as usize };
        match tabs(ui, "", &options, Some(selected)).map(|index| options[index].0) {
            Some(stage @ ("Vertex" | "Fragment")) => {
                (editor.shows_fragment, editor.shows_drafts) = (Some(stage == "Fragment"), false)
            }
            Some("Restore") => {
                lab.set_shader(Shader::default());
                editor.refresh();
            }
            Some("Exercise") => {
                match exercise?.start(renderer.dialect(true)) {
                    Ok(scene) => lab.replace_scene(scene),
                    Err(error) => lab.report(Err(error)),
                }
                editor.refresh();
            }
            Some(_) => editor.shows_drafts = true,
            None => {}
        }
        if editor.shows_drafts {
            super::scrolling(ui, "drafts", 0.0, |ui| editor.show_drafts(ui, lab));
            return None;
        }

        let (headline, advice, color) = editor.status(lab);
        let top = ui.cursor().min.y;
        wrapped(ui, &headline, strong(13.0), color);
        wrapped(ui, &advice, theme::text(13.0), MUTED);
        super::super::widgets::control(
            ui,
            ui.min_rect().with_min_y(top),
            &format!("Status: {headline}"),
            egui::Sense::empty(),
        );
        let rect = ui.available_rect_before_wrap();
        let rect = rect
            .with_min_y((rect.min.y + GAP).max(top + STATUS_HEIGHT.min(rect.height() / 4.0)))
            .with_max_y(rect.max.y - GAP);
        let stage = editor.stage();
        let faulty_line =
            lab.fault.as_ref().filter(|fault| fault.stage == Some(stage)).and_then(|fault| fault.line);
        let mut text = editor.texts[stage as usize].clone();
        let to_write = || text.lines().position(|line| line.contains(EXERCISE_MARK)).map(|index| index + 1);
        let first_look = editor.seen.is_some() && !std::mem::replace(&mut editor.revealed, true);
        let reveal_line = first_look.then(|| faulty_line.or_else(to_write).unwrap_or(1));
        if rect.height() < 24.0 {
            None
        } else if crate::platform::IS_PAGE || abilities.own_editor {
            Some(EditorBox { place: rect, text, faulty_line, reveal_line })
        } else {
            if !abilities.files {
                code_box::show(ui, rect, stage.name(), &mut text.as_str(), faulty_line, reveal_line);
            } else if code_box::show(ui, rect, stage.name(), &mut text, faulty_line, reveal_line) {
                self.type_shader(lab, text);
            }
            None
        }
    }
}
