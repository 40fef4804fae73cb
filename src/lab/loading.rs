//! Reading, marking and packing files while the window goes on drawing. A job works on a copy, so one that fails changes nothing.

use super::background::Background;
use super::gathering::{self, Missing};
use super::{Lab, LabError};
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// It is given up when another scene is opened.
    Loading,
    Marking,
    Saving,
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

    /// Another scene has been opened, so a load that is under way is no longer wanted.
    pub fn abandon(&mut self) {
        if self.running.is_some() && self.jobs.front().is_some_and(|job| job.0 == Activity::Loading) {
            self.end_first();
        }
    }

    pub fn is_saving(&self) -> bool {
        self.jobs.iter().any(|job| job.0 == Activity::Saving)
    }

    fn end_first(&mut self) {
        self.running = None;
        self.jobs.pop_front();
    }
}

impl Lab {
    /// What the user is waiting for, and how much of it is done.
    pub fn activity(&self) -> Option<(Activity, f32)> {
        let Loading { jobs, running, is_uploading, .. } = &self.loading;
        let of_job = jobs.front().map(|job| (job.0, running.as_ref().map_or(0.0, Background::progress)));
        of_job.or(is_uploading.then_some((Activity::Loading, 1.0)))
    }

    pub fn is_loading(&self) -> bool {
        self.activity().is_some()
    }

    pub fn needs_frames_to_load(&self) -> bool {
        self.loading.is_uploading
            || self.loading.running.as_ref().map_or(self.is_loading(), Background::needs_frames)
    }

    /// Stops what `activity` names, and the loads that wait behind it. Gives whether there was any.
    pub fn cancel(&mut self) -> bool {
        let Some((activity, _)) = self.activity() else { return false };
        self.loading.end_first();
        self.loading.jobs.retain(|job| job.0 != Activity::Loading);
        self.give_up_waiting_scene();
        let news = match activity {
            Activity::Loading => "Loading was cancelled.",
            Activity::Marking => "Marking was cancelled.",
            Activity::Saving => "Saving was cancelled.",
        };
        self.report(Ok(news.into()));
        true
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
        (loaded.apply)(self);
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
