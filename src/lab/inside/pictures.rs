//! Pictures from the CPU, a few steps in each frame: first a rough one, and then a fine one if nothing changes.

use crate::error::Result;
use crate::reference::custom::{parting, worst_pixel, Finding, Floats, Paint, Parting, Scale, Survey};
use crate::scene::Camera;
use crate::shader::Pair;
use crate::stage::{Lens, Side};
use glam::Vec2;
use image::RgbaImage;
use std::rc::Rc;

/// Of a millisecond or two each.
const STEPS_IN_A_FRAME: usize = 3;
/// A heavy shader gets fewer pixels, so that a fine picture never takes more.
const MOST_STEPS: f32 = 240.0;
const ROUGH_PIXELS: f32 = 160.0 * 160.0;
const FEWEST_PIXELS: f32 = 32.0 * 32.0;
/// The most that a rough picture's pixels may come to, if every loop runs to its end.
const ROUGH_WORK: f32 = 40e6;
/// While the picture moves and nothing undefined has been seen, the search rests for so many frames.
const FRAMES_BETWEEN_SEARCHES: u32 = 30;
/// Every device that Lightlab runs on takes a texture of this side.
const LONGEST_SIDE: f32 = 1024.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Undefined(Floats),
    Paint(Paint, Floats),
    /// A picture in full precision, and one in these floats.
    Phone(Floats),
}

impl Job {
    /// Whether one's picture may stand in until the other's is done.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// One state of the window's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub revision: u64,
    pub lens: Lens,
    /// The corners of the part that no panel covers, in pixels.
    pub area: [Vec2; 2],
}

impl Sight {
    fn size(&self) -> Vec2 {
        (self.area[1] - self.area[0]).max(Vec2::ONE)
    }

    /// The scale at which its area has about so many pixels, and no more than the screen gives it.
    fn scale_for(&self, pixels: f32) -> f32 {
        (pixels / self.size().element_product()).sqrt().min(LONGEST_SIDE / self.size().max_element()).min(1.0)
    }
}

/// A finished job. Its pixels are given as those of the window.
pub struct Shot {
    pub job: Job,
    pub sight: Sight,
    pub camera: Camera,
    /// One, or for `Job::Phone` two. They start at the corner of the sight's area.
    pub pictures: Vec<RgbaImage>,
    /// How many of the window's pixels they span.
    pub extent: Vec2,
    pub scale: Option<Scale>,
    pub findings: Vec<Finding>,
    /// Whether its two pictures look different.
    pub differs: bool,
    pub parting: Option<Parting>,
}

struct Run {
    job: Job,
    sight: Sight,
    side: Side,
    lens: Lens,
    /// Its pixels for each of the window's.
    zoom: f32,
    is_rough: bool,
    surveys: Vec<Survey>,
}

#[derive(Default)]
pub struct Pictures {
    run: Option<Run>,
    shot: Option<Rc<Shot>>,
    /// What was last begun. A job that has failed is not begun again.
    begun: Option<(Job, Sight)>,
    /// The last frame's sight, and for how many frames a new search has been put off.
    put_off: (Option<Sight>, u32),
}

impl Pictures {
    pub fn shot(&self) -> Option<&Rc<Shot>> {
        self.shot.as_ref()
    }

    /// Says whether work is left.
    pub fn advance(&mut self, job: Option<Job>, side: &Side, sight: Sight) -> Result<bool> {
        let Some(job) = job else {
            *self = Self::default();
            return Ok(false);
        };
        // A rough picture is finished even if it is out of date, or a moving lamp would never let one show.
        let run = self.run.take().filter(|run| run.job == job && (run.is_rough || run.sight == sight));
        let (wanted, is_moving) = (Some((job.clone(), sight)), self.put_off.0.replace(sight) != Some(sight));
        let mut run = match run {
            Some(run) => run,
            None if self.begun == wanted => return Ok(false),
            None if is_moving && self.put_off.1 < FRAMES_BETWEEN_SEARCHES && self.has_found_nothing(&job) => {
                self.put_off.1 += 1;
                return Ok(true);
            }
            None => {
                (self.begun, self.put_off.1) = (wanted.clone(), 0);
                self.begin(job, side, sight)?
            }
        };
        for _ in 0..STEPS_IN_A_FRAME {
            run.surveys.iter_mut().find(|survey| !survey.is_done()).map(Survey::step).transpose()?;
        }
        if run.surveys.iter().any(|survey| !survey.is_done()) {
            self.run = Some(run);
            return Ok(true);
        }
        self.shot = Some(Rc::new(run.shot()?));
        if let Some(zoom) = run.finer_zoom().filter(|_| run.sight == sight) {
            self.run = Some(Run::new(run.job, side, sight, zoom, None)?);
        }
        Ok(self.run.is_some() || self.begun != wanted)
    }

    fn has_found_nothing(&self, job: &Job) -> bool {
        let last = self.shot.as_ref().filter(|shot| matches!(job, Job::Undefined(_)) && shot.job == *job);
        last.is_some_and(|shot| !shot.findings.iter().any(|finding| finding.shows))
    }

    fn begin(&self, job: Job, side: &Side, sight: Sight) -> Result<Run> {
        let work = Pair::of_user(side).map_or(1, |pair| pair.cost.work.max(1));
        let zoom = sight.scale_for((ROUGH_WORK / work as f32).clamp(FEWEST_PIXELS, ROUGH_PIXELS));
        // The colours of a painted value hold still while a lamp is dragged.
        let scale = self.shot.as_ref().filter(|shot| shot.job == job).and_then(|shot| shot.scale);
        Ok(Run { is_rough: true, ..Run::new(job, side, sight, zoom, scale)? })
    }
}

impl Run {
    fn new(job: Job, side: &Side, sight: Sight, zoom: f32, scale: Option<Scale>) -> Result<Self> {
        let lens = sight.lens.crop(sight.area[0], sight.size().as_uvec2()).scaled(zoom);
        let surveys = match (&job, scale) {
            (&Job::Undefined(floats), _) => vec![Survey::undefined(side, &lens, floats)?],
            (Job::Paint(paint, floats), None) => vec![Survey::paint(side, &lens, *floats, paint.clone())?],
            (Job::Paint(paint, floats), Some(scale)) => {
                vec![Survey::paint_on(scale, side, &lens, *floats, paint.clone())?]
            }
            (&Job::Phone(floats), _) => {
                vec![Survey::colors(side, &lens, Floats::Full)?, Survey::colors(side, &lens, floats)?]
            }
        };
        Ok(Self { job, sight, side: side.clone(), lens, zoom, is_rough: false, surveys })
    }

    /// `None` if a finer picture would show little more.
    fn finer_zoom(&self) -> Option<f32> {
        let steps: f32 = self.surveys.iter().map(Survey::steps_on_pixels).sum();
        let affordable = self.lens.size.element_product() as f32 * MOST_STEPS / steps;
        let is_blank =
            matches!(self.job, Job::Undefined(_)) && !self.surveys[0].findings().iter().any(|it| it.shows);
        let zoom = self.sight.scale_for(if is_blank { affordable.min(ROUGH_PIXELS) } else { affordable });
        (zoom > 1.3 * self.zoom).then_some(zoom)
    }

    fn shot(&self) -> Result<Shot> {
        let in_window = |pixel: Vec2| self.sight.area[0] + pixel / self.zoom;
        let (differs, parted) = match (&self.job, &self.surveys[..]) {
            (&Job::Phone(floats), [full, half]) => {
                let both = [full.picture(), half.picture()];
                (worst_pixel(both).is_some(), parting(&self.side, &self.lens, floats, both)?)
            }
            _ => (false, None),
        };
        let mut findings = self.surveys[0].findings().to_vec();
        findings.iter_mut().for_each(|finding| finding.pixel = finding.pixel.map(in_window));
        Ok(Shot {
            job: self.job.clone(),
            sight: self.sight,
            camera: self.side.scene.camera,
            pictures: self.surveys.iter().map(|survey| survey.picture().clone()).collect(),
            extent: self.lens.size.as_vec2() / self.zoom,
            scale: self.surveys[0].scale(),
            findings,
            differs,
            parting: parted.map(|it| Parting { pixel: in_window(it.pixel), ..it }),
        })
    }
}
