//! Grading a picture of the task's own scene, which any renderer may have drawn.

use super::comparison::{blame_by_zones, pixels_off, Pixel};
use super::forms::{zones, Form};
use super::grade::{Flaw, Grade, Outcome};
use super::samples::levels;
use super::task::Task;
use super::trials::{Change, Part};
use crate::error::Result;
use crate::judge::diagnose::{self, Cause, Verdict};
use crate::reference;
use crate::scene::Scene;
use crate::stage::{Lens, Side, Stage};
use glam::{IVec2, UVec2};
use image::{imageops, RgbaImage};

/// Both pictures are scaled to fit this, which evens out antialiasing and noise.
const LONGER_SIDE: u32 = 48;
const LONGEST_DRAWN: u32 = 8 * LONGER_SIDE;
/// In levels, for JPEG and half floats.
const NOISE: i32 = 2;

impl Task {
    /// Against the built-in lighting there is a diagnosis too, and that decides.
    pub fn grade_picture(&self, picture: &RgbaImage) -> Result<(Grade, Option<Verdict>)> {
        diagnose::check_size(picture)?;
        let diagnosis =
            self.is_built_in().then(|| diagnose::glance(self.scene(), &mut self.assets(), picture));
        let diagnosis = diagnosis.transpose()?;
        let wrong = match &diagnosis {
            Some(verdict) if verdict.is_correct() => Vec::new(),
            Some(Verdict { candidates, .. }) if matches!(candidates[..], [Cause::Missing(_)]) => {
                let is_missing = |part: &Part| matches!(&candidates[0], Cause::Missing(terms) if part.term().is_some_and(|it| terms.contains(&it)));
                let missing = Part::ALL.into_iter().filter(is_missing);
                missing.map(|part| (part, Outcome::Wrong(Flaw::Missing, Change::None))).collect()
            }
            _ => self.compare(picture, diagnosis.is_some())?,
        };
        let outcome =
            |part| wrong.iter().find(|(known, _)| *known == part).map_or((part, Outcome::Right), |it| *it);
        let parts = Part::ALL
            .into_iter()
            .filter(|&it| it.is_asked_by(self.scene()) || wrong.iter().any(|(part, _)| *part == it));
        Ok((Grade { parts: parts.map(outcome).collect(), remarks: Vec::new() }, diagnosis))
    }

    /// The first wrong part, and those that it hides.
    fn compare(&self, picture: &RgbaImage, is_known_wrong: bool) -> Result<Vec<(Part, Outcome)>> {
        let full = UVec2::from(picture.dimensions());
        let size = (full * LONGER_SIDE / full.max_element()).max(UVec2::ONE);
        let draw = |left: Side, size| reference::picture(&Stage { left, right: None }, &Lens::whole(size), 1);
        let on_black = Scene { background: glam::Vec3::ZERO, ..self.scene().clone() };
        let built_in = |form| draw(self.built_in(on_black.clone(), form)?, size).map(|it| levels(&it));
        // Scaled down in the same way as the picture, so that their edges fall alike.
        let drawn = (full * full.max_element().min(LONGEST_DRAWN) / full.max_element()).max(size);
        let shrink = |picture: &RgbaImage| imageops::thumbnail(picture, size.x, size.y);
        let (small, expected) =
            (shrink(picture), levels(&shrink(&draw(self.answer_in(Change::None)?, drawn)?)));
        let [cut, uncut] =
            [built_in(Form::Gloss { is_cut: true })?, built_in(Form::Gloss { is_cut: false })?];
        let found = levels(&small);
        let pixel = |(index, (x, y, color)): (usize, (u32, u32, &image::Rgba<u8>))| {
            let step = |way: IVec2| {
                let at =
                    (UVec2::new(x, y).as_ivec2() + way).clamp(IVec2::ZERO, size.as_ivec2() - 1).as_uvec2();
                (expected[(at.y * size.x + at.x) as usize] - expected[index]).abs().max_element()
            };
            let slope =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(step).into_iter().fold(0, i32::max);
            // A background may be left transparent.
            let slack = if color[3] < u8::MAX {
                255
            } else {
                NOISE + slope / 2 + (uncut[index] - cut[index]).max_element()
            };
            Pixel { found: found[index], expected: expected[index], slack: [slack; 2] }
        };
        let pixels = Vec::from_iter(small.enumerate_pixels().enumerate().map(pixel));
        let is_opaque = small
            .pixels()
            .zip(&*built_in(Form::Reach)?)
            .all(|(color, reach)| color[3] > 0 || reach.z > reach.x || reach.x == 0);
        if !is_known_wrong && is_opaque && pixels_off(&pixels) <= pixels.len() / 500 {
            return Ok(Vec::new());
        }
        let terms =
            Vec::from_iter(Part::ALL[..3].iter().copied().filter(|part| part.is_asked_by(self.scene())));
        let (first, flaw) = blame_by_zones(&pixels, &zones(&built_in(Form::Reach)?, &cut), &terms);
        let hidden = Part::ALL.into_iter().filter(|&part| part > first && part.is_asked_by(self.scene()));
        Ok([(first, Outcome::Wrong(flaw, Change::None))]
            .into_iter()
            .chain(hidden.map(|part| (part, Outcome::Unjudged)))
            .collect())
    }
}
