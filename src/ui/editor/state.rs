//! Which side, stage and tab the editor shows, and the texts that it shows there.

use super::findings::Findings;
use super::reading::Reading;
use crate::glsl::{self, Stage};
use crate::lab::Lab;
use crate::limits;
use crate::scene::{Scene, Shader, Source, YOUR_TURN};
use crate::shader;
use crate::ui::editor_box::{Caret, Marks, Place, Underline};
use crate::ui::theme::WRONG;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Code,
    Inputs,
    Kept,
}

#[derive(Default)]
pub struct Editor {
    pub(super) tab: Tab,
    /// `None` until it has chosen where to open.
    pub(super) stage: Option<Stage>,
    pub(super) on_right: bool,
    /// Both stages as they were last shown.
    pub(super) texts: [String; 2],
    /// Each stage before its last edit.
    pub(super) before_edit: [Source; 2],
    /// The stage that was typed in last. From then on the editor stays on its side.
    pub(super) typed: Option<Stage>,
    /// The revision of the picture that `texts` belong to.
    seen: Option<u64>,
    /// For the next pass: a line to scroll to, and where the typing goes on.
    pub(super) revealed: Option<usize>,
    pub(super) caret: Option<Caret>,
    /// Bytes of the stage on show: where the caret is, and where a tap fell since this was last taken.
    pub(super) caret_at: Option<usize>,
    pub(super) tapped: Option<usize>,
    pub reading: Reading,
    pub(super) findings: Findings,
    /// The input whose meaning is being chosen.
    pub(super) chosen_input: Option<String>,
    /// In the next pass it opens anew, on the fault or the work.
    pub starts_over: bool,
    /// And then it takes the keyboard, so that what is typed next is code and not shortcuts.
    pub takes_keys: bool,
}

/// The line, from 1, that the user has come to work on.
fn marked_line(text: &str) -> Option<usize> {
    text.lines().position(|line| line.contains(YOUR_TURN) || line.contains("MISTAKE")).map(|index| index + 1)
}

/// The `return` that the user is to change, after the marked line.
fn line_to_change(text: &str, marked: usize) -> usize {
    marked + text.lines().skip(marked - 1).position(|line| line.contains("return")).unwrap_or(0)
}

pub fn source_of(shader: &mut Shader, stage: Stage) -> &mut Source {
    match stage {
        Stage::Vertex => &mut shader.vertex,
        Stage::Fragment => &mut shader.fragment,
    }
}

impl Editor {
    pub fn refresh(&mut self) {
        *self = Self::default();
    }

    pub(super) fn side(&self, lab: &Lab) -> Scene {
        lab.scene.side(self.on_right)
    }

    /// Catches up with the lab. Gives the stage to show.
    pub(super) fn follow(&mut self, lab: &mut Lab) -> Option<Stage> {
        let takes_keys = self.takes_keys;
        if self.starts_over {
            self.refresh();
        }
        if !lab.is_showing() && self.seen.replace(lab.revision) != Some(lab.revision) {
            if self.typed.is_none() || lab.stage.right.is_none() {
                self.on_right = lab.stage.right.is_some() && Self::starts_on_right(lab);
            }
            self.read_texts(lab);
        }
        if self.stage.is_none() {
            self.open(lab, takes_keys);
        }
        self.stage
    }

    /// A fault, or a mistake or a shader that only the right side has, is what there is to look at.
    fn starts_on_right(lab: &Lab) -> bool {
        let has_its_own = lab.scene.compares_shaders() && lab.scene.side(true).shader.is_custom();
        if lab.fault.is_some() && lab.scene.compares_shaders() {
            return lab.fault_is_on_right;
        }
        let [left, right] = [false, true].map(|on_right| lab.stage.side(on_right).scene.mistakes.len());
        lab.editing_right || has_its_own || right > left
    }

    pub(super) fn read_texts(&mut self, lab: &mut Lab) {
        let variant = lab.stage.side(self.on_right).pieces[0].1.clone();
        let Shader { vertex, fragment, .. } = self.side(lab).shader;
        let custom = [vertex, fragment].map(|source| lab.assets.shader(&source).ok().flatten());
        self.texts = shader::compose(&variant, lab.dialect, custom.each_ref().map(Option::as_deref), &[]);
    }

    /// Turns to where the fault is, or the work, or the user's own code, or else the lighting.
    fn open(&mut self, lab: &Lab, takes_keys: bool) {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            Stage::BOTH.into_iter().find(|&it| is_it(&self.texts[it as usize]))
        };
        let own = self.side(lab).shader;
        let only_own = (own.vertex == Source::None && own.is_custom()).then_some(Stage::Fragment);
        let fault = self.faults(lab).first();
        let chosen =
            fault.map(|fault| fault.stage).or(find(&|text| marked_line(text).is_some())).or(only_own);
        let stage = chosen.or(find(&|text| text.contains("Term("))).unwrap_or(Stage::Fragment);
        let (text, marked) = (&self.texts[stage as usize], marked_line(&self.texts[stage as usize]));
        self.caret = marked.filter(|_| takes_keys).map(|line| Caret::at_end_of(line_to_change(text, line)));
        self.revealed = fault.map(|fault| fault.line).or(marked).or(Some(1));
        self.stage = Some(stage);
    }

    /// Whether the lab's fault, if it has one, is in the code on show.
    pub(super) fn shows_fault(&self, lab: &Lab) -> bool {
        lab.fault_is_on_right == self.on_right || !lab.scene.compares_shaders()
    }

    fn faults<'a>(&self, lab: &'a Lab) -> &'a [glsl::Fault] {
        lab.fault.as_ref().filter(|_| self.shows_fault(lab)).map_or(&[], |fault| fault.in_code())
    }

    pub(super) fn take_marks(&mut self, lab: &Lab, stage: Stage) -> Marks {
        let faults = self.faults(lab).iter().filter(|fault| fault.stage == stage);
        let mut underlines =
            Vec::from_iter(faults.map(|it| Underline { place: Place::of(it), ink: WRONG, tints_line: true }));
        underlines.extend(self.findings.underlines(stage));
        Marks { underlines, revealed: self.revealed.take(), caret: self.caret.take(), ..Marks::default() }
    }

    /// Shows this line of this stage, and takes the keyboard.
    pub(super) fn turn_to(&mut self, stage: Stage, line: usize, caret: Caret) {
        (self.tab, self.stage, self.revealed, self.caret) = (Tab::Code, Some(stage), Some(line), Some(caret));
    }

    /// The caret has moved to this byte.
    pub(super) fn point(&mut self, at: usize, is_tap: bool) {
        self.caret_at = Some(at);
        self.tapped = self.caret_at.filter(|_| is_tap).or(self.tapped);
    }

    /// The built-in vertex shader fits itself to any fragment shader. The reverse does not hold,
    /// so an edit of the vertex shader makes both the user's.
    pub(super) fn edit(&mut self, lab: &mut Lab, mut shader: Shader, stage: Stage, text: String) {
        if let Err(error) = limits::check_bytes(text.len() as u64, limits::TEXT_BYTES) {
            return lab.report(Err(error.within("The shader")));
        }
        if stage == Stage::Vertex && shader.fragment == Source::None {
            shader.fragment = Source::inline(self.texts[1].clone());
        }
        let before = std::mem::replace(source_of(&mut shader, stage), Source::inline(text.clone()));
        if let Source::File(file) = &before {
            let name = file.name();
            lab.report(Ok(format!("You are editing a copy: {name} is unchanged, and no longer watched.")));
        }
        (self.before_edit[stage as usize], self.texts[stage as usize]) = (before, text);
        self.typed = Some(stage);
        lab.set_shader(shader, self.on_right);
    }
}
