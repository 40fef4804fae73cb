//! Does this device get it right? Its pictures are held against the CPU reference, one case at a time.

mod comparison;
mod precision;
mod trials;

pub use comparison::Comparison;
pub use precision::Bits;

use crate::assets::Assets;
use crate::error::Result;
use crate::gl::{Device, GlError, Limit};
use crate::reference;
use crate::render::Renderer;
use crate::scene::{Precision, Scene};
use crate::stage::{Lens, Stage};
use glam::UVec2;
use image::RgbaImage;
use std::rc::Rc;
use trials::Trial;

const SIZE: UVec2 = UVec2::splat(320);

pub struct Check {
    trials: Vec<Trial>,
    cases: Vec<Case>,
    bits: Bits,
    device: Option<Rc<Device>>,
    /// Its own, so that the scene on screen keeps its meshes and maps.
    assets: Assets,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub ok: bool,
    /// How far off the picture is, or why there is none.
    pub detail: String,
    /// Red where it is wrong. One black pixel if nothing could be drawn.
    pub difference: RgbaImage,
}

impl Default for Check {
    fn default() -> Self {
        Self::new()
    }
}

impl Check {
    pub fn new() -> Self {
        Self {
            trials: Trial::all(),
            cases: Vec::new(),
            bits: Bits::default(),
            device: None,
            assets: Assets::default(),
        }
    }

    /// Runs one case. False when none is left to run.
    pub fn step(&mut self, renderer: &mut Renderer) -> bool {
        self.step_with(renderer, &|_| {})
    }

    /// `step`, with `spoil` changing what the GPU draws and not the reference: how the check itself is checked.
    pub fn step_with(&mut self, renderer: &mut Renderer, spoil: &dyn Fn(&mut Scene)) -> bool {
        let Some(&trial) = self.trials.get(self.cases.len()) else { return false };
        if self.cases.is_empty() {
            self.bits = Bits::measure(renderer.gl());
            self.device = Some(renderer.gl().device.clone());
        }
        let case = self.run(trial, renderer, spoil).unwrap_or_else(|error| Case {
            name: trial.name.into(),
            ok: false,
            detail: error.to_string(),
            difference: RgbaImage::from_pixel(1, 1, [0, 0, 0, 255].into()),
        });
        self.cases.push(case);
        if self.is_finished() {
            self.assets = Assets::default();
        }
        !self.is_finished()
    }

    pub fn is_finished(&self) -> bool {
        self.cases.len() == self.trials.len()
    }

    /// Empty before the first step.
    pub fn device_name(&self) -> String {
        self.device.iter().map(|device| format!("{}, {}", device.renderer(), device.version())).collect()
    }

    fn run(&mut self, trial: Trial, renderer: &mut Renderer, spoil: &dyn Fn(&mut Scene)) -> Result<Case> {
        let (mut scene, lens) = (trial.scene()?, Lens::whole(SIZE));
        let stage = Stage::new(&scene, &mut self.assets, None)?;
        spoil(&mut scene);
        // An error from before is not this case's.
        renderer.gl().take_error();
        let drawn = renderer.picture(&Stage::new(&scene, &mut self.assets, None)?, &lens, 1)?;
        if let Some(code) = renderer.gl().take_error() {
            return Err(GlError::Reported(code).into());
        }

        let (tolerance, strays) = allowance(&stage, &renderer.gl().device);
        let Comparison { wrong, worst, difference } =
            Comparison::new(&drawn, &reference::picture(&stage, &lens, 1)?, tolerance);
        let detail = match wrong {
            0 => format!("within {worst}/255"),
            _ if wrong <= strays => format!("within {tolerance}/255, but for {wrong} px"),
            _ => format!("{wrong} pixels off by over {tolerance}/255, up to {worst}; {strays} may be"),
        };
        Ok(Case { name: trial.name.into(), ok: wrong <= strays, detail, difference })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.cases.len() as f32 / self.trials.len() as f32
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
        let (run, total) = (self.cases.len(), self.trials.len());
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
        for Case { name, ok, detail, .. } in &self.cases {
            lines.push(format!("{}  {name:<24}{detail}", if *ok { "pass" } else { "FAIL" }));
        }
        lines.push(format!("\n{}", self.summary()));
        lines.join("\n")
    }
}

/// How many levels a pixel may be off, and how many pixels may be more.
fn allowance(stage: &Stage, device: &Device) -> (u8, usize) {
    if stage.sides().flat_map(|side| &side.pieces).any(|(_, variant)| variant.reads_maps()) {
        // ES 2.0 leaves a GPU some freedom in choosing and blending mipmaps.
        return (8, 500);
    }
    let half_floats = !device.highp || stage.left.scene.precision == Precision::Medium;
    // It may also snap corners to 1/16 of a pixel, which moves the thin lit rim of a small sphere.
    let strays = if stage.left.swarm.is_some() { 100 } else { 20 };
    (if half_floats { 6 } else { 3 }, strays)
}
