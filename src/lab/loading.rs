//! Reading, marking and packing files while the window goes on drawing.
//! A job works on a copy, so one that fails changes nothing.

use super::background::Background;
use super::gathering::{self, Missing};
use super::{Activity, Lab, LabError};
use crate::assets::{Assets, Entry};
use crate::errand::{is_awaited, Progress};
use crate::error::{Error, Result};
use crate::scene::{ContentId, FileRef, Scene};
use std::collections::VecDeque;
use std::sync::Arc;

/// What earlier openings left unfinished, so that files picked in two steps meet.
#[derive(Clone, Default)]
pub struct Unfinished {
    /// What the scene on screen named and did not get.
    pub missing: Vec<Missing>,
    /// The files that came with it, while it or its model lacks any.
    pub came: Vec<Entry>,
    /// The model on screen and its files, if it was opened by itself: its scene may follow.
    pub model: Vec<Entry>,
    /// Files that no model or scene has claimed.
    pub loose: Vec<Entry>,
    /// The names for lack of which the model among them did not open.
    pub needed: Vec<String>,
}

impl Unfinished {
    const MOST_LOOSE: usize = 32;

    /// Each takes the place of an earlier one with its path.
    pub fn add_loose(&mut self, new: Vec<Entry>) {
        self.loose.retain(|old| new.iter().all(|new| new.path != old.path));
        self.loose.drain(..self.loose.len().saturating_sub(Self::MOST_LOOSE));
        self.loose.extend(new);
    }
}

/// The lab as a job finds it.
#[derive(Clone)]
pub struct Situation {
    pub scene: Scene,
    pub unfinished: Unfinished,
}

/// What a job has read, and what the lab is to do once all of it has proved sound.
pub struct Loaded {
    /// Each with the key of the scene that it is for.
    pub files: Vec<(String, FileRef)>,
    pub apply: Box<dyn FnOnce(&mut Lab) + Send>,
}

impl Loaded {
    pub fn new(files: Vec<(String, FileRef)>, apply: impl FnOnce(&mut Lab) + Send + 'static) -> Result<Self> {
        Ok(Self { files, apply: Box::new(apply) })
    }
}

/// It runs again if it has to wait for the store or for an errand.
type Job = Arc<dyn Fn(Situation, &mut Assets) -> Result<Loaded> + Send + Sync>;
/// With the names that could not be stored, and why.
type Done = (Assets, Loaded, Vec<(String, Error)>);

#[derive(Default)]
pub struct Loading {
    jobs: VecDeque<(Activity, Job)>,
    /// The first job.
    running: Option<Background<Done>>,
    /// The lab is doing what a job has asked for.
    pub is_applying: bool,
    /// A job has ended since the stage was built.
    pub brought_files: bool,
    /// The scene has its files, and they are on their way to the GPU.
    pub is_uploading: bool,
}

impl Loading {
    pub fn add(&mut self, job: impl Fn(Situation, &mut Assets) -> Result<Loaded> + Send + Sync + 'static) {
        self.add_as(Activity::Loading, job);
    }

    pub fn add_as(
        &mut self,
        activity: Activity,
        job: impl Fn(Situation, &mut Assets) -> Result<Loaded> + Send + Sync + 'static,
    ) {
        self.jobs.push_back((activity, Arc::new(job)));
    }

    pub fn activities(&self) -> impl Iterator<Item = Activity> + '_ {
        self.jobs.iter().map(|job| job.0)
    }

    /// Of the first job.
    pub fn progress(&self) -> f32 {
        self.running.as_ref().map_or(0.0, Background::progress)
    }

    pub fn give_up(&mut self, activity: Activity) {
        if self.activities().next() == Some(activity) {
            self.running = None;
        }
        self.jobs.retain(|job| job.0 != activity);
    }

    fn end_first(&mut self) {
        self.running = None;
        self.jobs.pop_front();
    }
}

impl Lab {
    pub fn needs_frames_to_load(&self) -> bool {
        let Loading { jobs, running, is_uploading, .. } = &self.loading;
        *is_uploading || running.as_ref().map_or(!jobs.is_empty(), Background::needs_frames)
    }

    /// Takes the first job a step further.
    pub(super) fn advance_loading(&mut self) -> Result<()> {
        let Some((_, job)) = self.loading.jobs.front().cloned() else { return Ok(()) };
        if self.loading.running.is_none() {
            self.loading.running = Some(self.start(job));
        }
        let Some(outcome) = self.loading.running.as_mut().and_then(Background::poll) else { return Ok(()) };
        if outcome.as_ref().is_err_and(is_awaited) {
            self.loading.running = None;
            return Ok(());
        }
        self.loading.end_first();
        let (assets, loaded, unstored) = outcome?;
        self.assets = assets;
        self.loading.is_applying = true;
        (loaded.apply)(self);
        self.loading.is_applying = false;
        self.assets.files.trim(&self.content_on_screen());
        if let Some((_, cause)) = unstored.first() {
            let names = Vec::from_iter(unstored.iter().map(|(name, _)| name.clone()));
            self.add_to_notice(Err(LabError::NotStored(names, cause.clone()).into()));
        }
        (self.stale, self.loading.brought_files) = (true, true);
        Ok(())
    }

    fn start(&self, job: Job) -> Background<Done> {
        let situation = Situation { scene: self.scene.clone(), unfinished: self.unfinished.clone() };
        let (mut assets, kept) =
            (self.assets.clone(), [self.kept_content(), self.content_on_screen()].concat());
        let run = move |progress: &Progress| {
            assets.progress = progress.clone();
            let loaded = job(situation.clone(), &mut assets)?;
            gathering::decode_all(&loaded.files, &mut assets)?;
            let unstored =
                assets.files.keep(&Vec::from_iter(loaded.files.iter().map(|(_, file)| file.clone())), &kept);
            Ok((assets.clone(), loaded, unstored))
        };
        Background::start(&*self.host, Box::new(run))
    }

    fn content_on_screen(&self) -> Vec<ContentId> {
        self.scene.file_refs().iter().flat_map(FileRef::with_companions).filter_map(|file| file.id).collect()
    }

    /// What the drafts refer to, which the store must never drop.
    fn kept_content(&self) -> Vec<ContentId> {
        self.drafts.texts().values().flat_map(|text| ContentId::all_in(text)).collect()
    }
}
