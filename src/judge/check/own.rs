//! The user's own shader as a case: where this GPU differs from the CPU, and the line that accounts for it.

use super::case::{allowance, draw, Case, SIZE};
use super::precision::Bits;
use crate::error::Result;
use crate::glsl;
use crate::reference::custom::{parting, trial, Floats, Survey};
use crate::render::Renderer;
use crate::stage::{Lens, Side, Stage};
use image::RgbaImage;

const UNEXPLAINED: &str = "Your shader looks different on this GPU, and no line of it accounts for that.";

pub struct OwnShader {
    pub name: &'static str,
    stage: Stage,
    drawn: Option<RgbaImage>,
    /// The picture in full precision. If the GPU's differs: the undefined pixels, and then half floats.
    surveys: Vec<Survey>,
}

impl OwnShader {
    /// One for each side that has a shader of the user's.
    pub fn all(stage: &Stage) -> Vec<Self> {
        let sides = stage.sides().filter(|side| side.has_custom_shader());
        let of_side = |(side, name): (&Side, _)| {
            let stage = Stage { left: side.clone(), right: None };
            Self { name, stage, drawn: None, surveys: Vec::new() }
        };
        sides.zip(["your-shader", "your-shader-on-the-right"]).map(of_side).collect()
    }

    /// Does a frame's worth of work, and gives the case once it is settled.
    pub fn step(&mut self, renderer: &mut Renderer, bits: Bits) -> Result<Option<Case>> {
        let (side, lens) = (&self.stage.left, Lens::whole(SIZE));
        let Some((drawn, survey)) = self.drawn.as_ref().zip(self.surveys.last_mut()) else {
            trial(side)?;
            self.surveys.push(Survey::colors(side, &lens, Floats::Full)?);
            self.drawn = Some(draw(renderer, &self.stage)?);
            return Ok(None);
        };
        if survey.step()? {
            return Ok(None);
        }
        let allowance = allowance(&self.stage, &renderer.gl().device);
        let against = |survey: &Survey| Case::new(self.name, drawn, survey.picture(), allowance);
        let mut case = against(&self.surveys[0]);
        case.meaning = if case.ok { "" } else { UNEXPLAINED }.into();
        let halves = match Floats::of(side) {
            Floats::Full if bits.highp.is_some() => Floats::Declared,
            _ => Floats::NoHighp,
        };
        let next = match &self.surveys[..] {
            _ if case.ok => None,
            [_] => Some(Survey::undefined(side, &lens, Floats::Full)?),
            [_, undefined] => match undefined.findings().iter().find(|finding| finding.shows) {
                Some(it) => {
                    let (place, cause) = (place(it.stage, it.line), it.cause.describe());
                    case.meaning =
                        format!("At {place}, `{}` {cause}, so each GPU draws what it likes.", it.code);
                    None
                }
                None => bits.has_half_floats().then(|| Survey::colors(side, &lens, halves)).transpose()?,
            },
            [full, .., half] => {
                let parted = parting(side, &lens, halves, [full.picture(), half.picture()])?;
                let matched = against(half);
                (case.ok, case.detail) = if matched.ok {
                    (true, matched.detail + " of half floats")
                } else {
                    (false, case.detail)
                };
                case.meaning = match parted {
                    Some(it) => {
                        format!("This GPU's half floats spoil `{}` at {}.", it.code, place(it.stage, it.line))
                    }
                    None if matched.ok => "This GPU's half floats change the picture a little.".into(),
                    None => UNEXPLAINED.into(),
                };
                None
            }
            [] => None,
        };
        let is_settled = next.is_none();
        self.surveys.extend(next);
        Ok(is_settled.then_some(case))
    }
}

fn place(stage: glsl::Stage, line: usize) -> String {
    format!("{} line {line}", stage.name())
}
