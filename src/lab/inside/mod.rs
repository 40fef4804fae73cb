//! Inside the shader that the editor shows: its values at one point, and pictures of them from the CPU.

mod listing;
mod moments;
mod pictures;
mod point;
mod value;
mod variables;
mod vectors;

pub use listing::{Line, Listing};
pub use pictures::{Job, Shot, Sight};
pub use value::{numbers, Value};
pub use vectors::Arrow;

use super::Lab;
use crate::error::Error;
use crate::features::with_tools;
use crate::glsl::run::{Pass, Subject};
use crate::glsl::{Shader, Span, Stage};
use crate::judge::check::Bits;
use crate::reference::custom::{Finding, Floats, Paint, Parting, PointTrace};
use crate::render::Renderer;
use crate::shader::{self, Dialect, Pair};
use crate::stage::{Eye, Side};
use glam::Vec2;
use pictures::Pictures;
use point::Point;
use std::rc::Rc;
use std::sync::Arc;

/// What is drawn in the object's place.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum View {
    /// The GPU's picture, with stripes where it is undefined.
    #[default]
    Lit,
    Painted(Painted),
    /// Full precision beside half floats.
    Phone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painted {
    pub stage: Stage,
    pub subject: Subject,
    pub span: Span,
    /// From 1 to 4.
    pub components: usize,
}

#[derive(Default)]
pub struct Inside {
    pub view: View,
    /// The one on show.
    pub stage: Option<Stage>,
    /// The line whose passes are stepped through.
    pub focus: Option<(Stage, usize)>,
    pub listings: [Listing; 2],
    /// The undefined results in the whole picture. Those that show come first.
    pub findings: Vec<Finding>,
    /// Why there are no values, or no picture.
    pub failure: Option<Error>,
    code: Option<Code>,
    point: Point,
    pictures: Pictures,
    /// For each stage, the loop pass or call that was stepped to.
    passes: [Vec<Pass>; 2],
    corner: Option<usize>,
    /// What the values were read from. `None` has them read again.
    read_from: Option<(Sight, Floats)>,
}

/// A side, with the text that the editor shows for each stage, built in or not.
struct Code {
    side: Side,
    pair: Arc<Pair>,
    is_users: [bool; 2],
    revision: u64,
    on_right: bool,
}

impl Code {
    fn new(lab: &Lab, on_right: bool) -> Option<Self> {
        let mut side = lab.stage.side(on_right).clone();
        let is_users = side.shader.each_ref().map(Option::is_some);
        let own = side.shader.each_ref().map(Option::as_deref);
        side.shader = shader::compose(&side.pieces[0].1, lab.dialect, own, &[]).map(|text| Some(text.into()));
        let pair = Pair::of(&side, &side.pieces[0].1, Dialect::PLAIN).ok()?;
        Some(Self { side, pair, is_users, revision: lab.revision, on_right })
    }
}

impl Lab {
    /// Makes the values follow the picture, of which `area` is in sight. The controls call it while the editor is open.
    pub fn look_inside(&mut self, on_right: bool, area: [Vec2; 2]) {
        let mut inside = self.inside.take().unwrap_or_else(|| {
            let view = if self.ignores_precision() { View::Phone } else { View::Lit };
            Box::new(Inside { view, ..Inside::default() })
        });
        inside.follow(self, on_right, Sight { revision: self.revision, lens: self.lens, area });
        self.inside = Some(inside);
    }

    /// Whether the scene lowers the precision of the user's shader, and this GPU takes no notice.
    pub fn ignores_precision(&self) -> bool {
        self.has_half_floats == Some(false) && self.stage.sides().any(Side::lowers_users_precision)
    }

    pub(super) fn measure_precision(&mut self, renderer: &Renderer) {
        if self.has_half_floats.is_none() && self.stage.sides().any(Side::lowers_users_precision) {
            self.has_half_floats = Some(with_tools(|| Bits::measure(renderer.gl()).has_half_floats()));
        }
    }

    /// Takes the point off the object.
    pub fn stop_probing(&mut self) {
        self.probe = None;
        self.inside.iter_mut().for_each(|inside| inside.aim_at(None));
    }
}

impl Inside {
    fn follow(&mut self, lab: &Lab, on_right: bool, sight: Sight) {
        if self.point.follow_probe(lab.probe.is_some()) {
            self.read_from = None;
        }
        // The built-in shaders are read only for their values.
        if lab.probe.is_none() && !self.point.is_set() && !lab.stage.side(on_right).has_custom_shader() {
            return *self = Self::default();
        }
        if self.code.as_ref().is_none_or(|code| (code.revision, code.on_right) != (lab.revision, on_right)) {
            self.take_code(Code::new(lab, on_right));
        }
        // The code is being changed, though the last good shader still draws.
        if lab.fault.is_some() {
            self.stop_painting();
        }
        let (Some(code), floats) = (&self.code, self.floats()) else { return };
        if self.read_from.replace((sight, floats)) != Some((sight, floats)) {
            let eye = Eye::new(&code.side.scene.camera, &lab.lens);
            let probed = lab.probe.as_ref().and_then(|probe| eye.project(probe.reading.position));
            self.failure = self.point.read(code, &lab.lens, floats, probed).err();
            self.list();
        }
    }

    fn take_code(&mut self, code: Option<Code>) {
        let texts = |code: &Option<Code>| code.as_ref().map(|code| code.side.shader.clone());
        if texts(&code) != texts(&self.code) {
            // All of these name places in the old text.
            (self.focus, self.passes, self.findings, self.pictures) = Default::default();
            self.stop_painting();
        }
        if code.as_ref().is_none_or(|code| code.is_users == [false; 2]) && self.view == View::Phone {
            self.view = View::Lit;
        }
        (self.code, self.read_from) = (code, None);
    }

    fn list(&mut self) {
        let Some(traced) = self.point.traced() else {
            (self.focus, self.listings) = Default::default();
            return self.stop_painting();
        };
        let (corner, labels) = (self.corner(), self.point.labels());
        self.listings =
            Stage::BOTH.map(|it| Listing::new(traced, it, &self.passes[it as usize], corner, labels));
    }

    /// Does a frame's share of the work on the picture, and says whether any is left.
    pub fn work(&mut self) -> bool {
        let job = self.job();
        let (Some(code), Some((sight, _))) = (&self.code, self.read_from) else { return false };
        let is_busy = self.pictures.advance(job, &code.side, sight).unwrap_or_else(|error| {
            self.failure = Some(error);
            false
        });
        if let Some(shot) = self.pictures.shot().filter(|shot| matches!(shot.job, Job::Undefined(_))) {
            self.findings.clone_from(&shot.findings);
            self.findings.retain(|finding| code.is_users[finding.stage as usize]);
            self.findings.sort_by_key(|finding| (!finding.shows, finding.stage, finding.span));
        }
        is_busy
    }

    fn job(&self) -> Option<Job> {
        match self.view {
            View::Lit => self.has_users_code().then(|| Job::Undefined(self.floats())),
            View::Phone => Some(Job::Phone(self.floats())),
            View::Painted(Painted { stage, subject, span, .. }) => {
                let line = self.listings[stage as usize].line(self.shader(stage)?.source.line(span));
                let passes = line.map(|line| line.passes.clone());
                Some(Job::Paint(Paint { stage, subject, passes }, self.floats()))
            }
        }
    }

    /// Those in which the values are worked out.
    pub fn floats(&self) -> Floats {
        match &self.code {
            Some(code) if self.view == View::Phone => Floats::of_phone(&code.side, &code.pair.stages[1]),
            Some(code) => Floats::of(&code.side),
            None => Floats::Full,
        }
    }

    /// The stage that the values and the findings belong to.
    pub fn shader(&self, stage: Stage) -> Option<&Shader> {
        Some(&self.code.as_ref()?.pair.stages[stage as usize])
    }

    pub fn has_users_code(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.is_users != [false; 2])
    }

    pub fn is_on_right(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.on_right)
    }

    /// The newest finished picture, if it is of the present view.
    pub fn shot(&self) -> Option<&Rc<Shot>> {
        self.pictures.shot().filter(|shot| self.job().is_some_and(|job| job.is_like(&shot.job)))
    }

    pub fn parting(&self) -> Option<&Parting> {
        self.shot()?.parting.as_ref()
    }

    pub fn traced(&self) -> Option<&PointTrace> {
        self.point.traced()
    }

    /// The next values are those of what this pixel shows. `None` takes the point away.
    pub fn aim_at(&mut self, pixel: Option<Vec2>) {
        self.point.aim_at(pixel);
        (self.read_from, self.corner) = (None, None);
    }

    /// The one whose values the vertex stage shows: the nearest, until another is chosen.
    pub fn corner(&self) -> usize {
        self.corner.unwrap_or_else(|| self.traced().map_or(0, |traced| traced.spot.weights.max_position()))
    }

    pub fn choose_corner(&mut self, corner: usize) {
        self.corner = Some(corner);
        self.list();
    }

    pub fn focused_line(&self, stage: Stage) -> Option<&Line> {
        self.listings[stage as usize].line(self.focus.filter(|focus| focus.0 == stage)?.1)
    }

    /// Goes to the next or the previous run of the focused line's loop or function, round and round.
    pub fn step(&mut self, stage: Stage, is_forwards: bool) {
        let repeat = self.focused_line(stage).and_then(|line| line.repeat.as_ref());
        if let Some(passes) = repeat.map(|repeat| repeat.neighbours[usize::from(is_forwards)].clone()) {
            self.passes[stage as usize] = passes;
            self.list();
        }
    }

    /// Paints the object with what the code names at this byte, if that is a number or a vector.
    pub fn paint_at(&mut self, stage: Stage, at: usize) {
        if let Some(painted) = self.shader(stage).and_then(|shader| variables::at(shader, at)) {
            self.view = View::Painted(painted);
        }
    }

    fn stop_painting(&mut self) {
        if matches!(self.view, View::Painted(_)) {
            self.view = View::Lit;
        }
    }

    /// The directions among a stage's values: those of the focused line if it has any, or else all.
    pub fn arrows(&self, stage: Stage) -> Vec<Arrow> {
        let Some((code, (traced, (sight, _)))) = self.code.as_ref().zip(self.traced().zip(self.read_from))
        else {
            return Vec::new();
        };
        let focus = self.focused_line(stage).map(|line| line.number);
        vectors::arrows(&self.listings[stage as usize], focus, &code.side, &sight.lens, traced.spot)
    }
}
