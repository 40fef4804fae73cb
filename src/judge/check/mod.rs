//! Does this device get it right? Its pictures are held against the CPU reference, one case at a time.

mod case;
mod comparison;
mod own;
mod precision;
mod trials;

pub use case::{allowance, Case};
pub use comparison::Comparison;
pub use precision::Bits;

use crate::assets::Assets;
use crate::error::Result;
use crate::gl::{Device, Limit};
use crate::reference;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::stage::{Lens, Stage};
use case::{draw, SIZE};
use own::OwnShader;
use std::rc::Rc;
use trials::Trial;

pub struct Check {
    own: Vec<OwnShader>,
    trials: Vec<Trial>,
    cases: Vec<Case>,
    bits: Bits,
    device: Option<Rc<Device>>,
    /// Its own, so that the scene on screen keeps its meshes and maps.
    assets: Assets,
}

impl Default for Check {
    fn default() -> Self {
        Self::new()
    }
}

impl Check {
    pub fn new() -> Self {
        Self {
            own: Vec::new(),
            trials: Trial::all(),
            cases: Vec::new(),
            bits: Bits::default(),
            device: None,
            assets: Assets::default(),
        }
    }

    /// With the user's own shader first, if the stage has one.
    pub fn including(stage: &Stage) -> Self {
        Self { own: OwnShader::all(stage), ..Self::new() }
    }

    fn total(&self) -> usize {
        self.own.len() + self.trials.len()
    }

    /// Runs one case, or a part of the user's. False when none is left to run.
    pub fn step(&mut self, renderer: &mut Renderer) -> bool {
        self.step_with(renderer, &|_| {})
    }

    /// `step`, with `spoil` changing what the GPU draws and not the reference: how the check itself is checked.
    pub fn step_with(&mut self, renderer: &mut Renderer, spoil: &dyn Fn(&mut Scene)) -> bool {
        if self.is_finished() {
            return false;
        }
        if self.device.is_none() {
            self.bits = Bits::measure(renderer.gl());
            self.device = Some(renderer.gl().device.clone());
        }
        let (name, case) = match self.own.get_mut(self.cases.len()) {
            Some(own) => (own.name, own.step(renderer, self.bits)),
            None => {
                let trial = self.trials[self.cases.len() - self.own.len()];
                (trial.name, self.run(trial, renderer, spoil).map(Some))
            }
        };
        self.cases.extend(case.unwrap_or_else(|error| Some(Case::failed(name, &error))));
        if self.is_finished() {
            self.assets = Assets::default();
        }
        !self.is_finished()
    }

    pub fn is_finished(&self) -> bool {
        self.cases.len() == self.total()
    }

    /// Empty before the first step.
    pub fn device_name(&self) -> String {
        self.device.iter().map(|device| format!("{}, {}", device.renderer(), device.version())).collect()
    }

    fn run(&mut self, trial: Trial, renderer: &mut Renderer, spoil: &dyn Fn(&mut Scene)) -> Result<Case> {
        let (mut scene, lens) = (trial.scene()?, Lens::whole(SIZE));
        let stage = Stage::new(&scene, &mut self.assets, None)?;
        spoil(&mut scene);
        let drawn = draw(renderer, &Stage::new(&scene, &mut self.assets, None)?)?;
        let reference = reference::picture(&stage, &lens, 1)?;
        let case = Case::new(trial.name, &drawn, &reference, allowance(&stage, &renderer.gl().device));
        Ok(Case { meaning: if case.ok { String::new() } else { trial.risk.into() }, ..case })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.cases.len() as f32 / self.total() as f32
    }

    /// Those that have run.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Known after the first step.
    pub fn bits(&self) -> Bits {
        self.bits
    }

    /// One line, such as "All 37 cases pass."
    pub fn summary(&self) -> String {
        let (run, total) = (self.cases.len(), self.total());
        match self.cases.iter().filter(|case| !case.ok).count() {
            failed if run < total => format!("{run} of {total} cases have run, and {failed} failed."),
            0 => format!("All {total} cases pass."),
            failed => format!("{failed} of {total} cases failed."),
        }
    }

    /// Plain text, to copy into a bug report.
    pub fn report(&self) -> String {
        let Some(device) = &self.device else { return self.summary() };
        let mut lines = vec![
            format!("Lightlab {} device check", env!("CARGO_PKG_VERSION")),
            format!("Renderer: {}", device.renderer()),
            format!("Version: {}", device.version()),
            format!("mediump, measured: {}", precision::describe(self.bits.mediump)),
            format!("highp, measured: {}", precision::describe(self.bits.highp)),
        ];
        lines.extend(Limit::ALL.map(|limit| format!("{}: {}", limit.name(), device.limit(limit))));
        lines.push(format!("Extensions: {}\n", device.extensions.join(" ")));
        for Case { name, ok, detail, meaning, .. } in &self.cases {
            lines.push(format!("{}  {name:<23} {detail}", if *ok { "pass" } else { "FAIL" }));
            lines.extend((!meaning.is_empty()).then(|| format!("      {meaning}")));
        }
        lines.push(format!("\n{}", self.summary()));
        lines.join("\n")
    }
}
