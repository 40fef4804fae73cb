//! Reading files while the window goes on drawing. A job works on a copy, so one that fails changes nothing.

use super::gathering::{self, Missing};
use super::{Lab, LabError};
use crate::assets::{Assets, Entry};
use crate::error::{Error, Result};
use crate::features::with_tools;
use crate::scene::{ContentId, FileRef, Scene};
use std::collections::VecDeque;
use std::sync::mpsc::{channel, Receiver, TryRecvError};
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

/// It runs again if it has to wait for the store.
type Job = Arc<dyn Fn(Situation, &mut Assets) -> Result<Loaded> + Send + Sync>;
/// With the names that could not be stored, and why.
type Outcome = Result<(Assets, Loaded, Vec<(String, Error)>)>;

#[derive(Default)]
pub struct Loading {
    jobs: VecDeque<Job>,
    /// Of the first job.
    state: State,
}

#[derive(Default)]
enum State {
    #[default]
    New,
    /// This frame says "Loading" first, in case there is no thread to load on.
    Announced(u64),
    Running(Receiver<Outcome>),
}

impl Loading {
    pub fn add(&mut self, job: impl Fn(Situation, &mut Assets) -> Result<Loaded> + Send + Sync + 'static) {
        self.jobs.push_back(Arc::new(move |situation, assets| with_tools(|| job(situation, assets))));
    }

    /// Another scene has been opened, so the job under way is no longer wanted.
    pub fn abandon(&mut self) {
        if !matches!(std::mem::take(&mut self.state), State::New) {
            self.jobs.pop_front();
        }
    }
}

impl Lab {
    pub fn is_loading(&self) -> bool {
        !self.loading.jobs.is_empty()
    }

    /// Takes the first job a step further. `frame` numbers the frames that are drawn.
    pub(super) fn advance_loading(&mut self, frame: u64) -> Result<()> {
        let Some(job) = self.loading.jobs.front().cloned() else { return Ok(()) };
        match self.loading.state {
            State::New => self.loading.state = State::Announced(frame),
            State::Announced(then) if then != frame && self.host.has_tools() => {
                self.loading.state = State::Running(self.start(job))
            }
            _ => {}
        }
        let State::Running(receiver) = &self.loading.state else { return Ok(()) };
        let outcome = match receiver.try_recv() {
            Err(TryRecvError::Empty) => return Ok(()),
            Err(TryRecvError::Disconnected) => Err(LabError::LoadingStopped.into()),
            Ok(Err(error)) if gathering::is_awaited(&error) => {
                self.loading.state = State::Announced(frame);
                return Ok(());
            }
            Ok(outcome) => outcome,
        };
        self.loading.abandon();
        let (assets, loaded, unstored) = outcome?;
        self.assets = assets;
        (loaded.apply)(self);
        self.assets.files.trim(&self.content_on_screen());
        if let Some((_, cause)) = unstored.first() {
            let names = Vec::from_iter(unstored.iter().map(|(name, _)| name.clone()));
            self.add_to_notice(Err(LabError::NotStored(names, cause.clone()).into()));
        }
        self.stale = true;
        Ok(())
    }

    fn start(&self, job: Job) -> Receiver<Outcome> {
        let (sender, receiver) = channel();
        let situation = Situation { scene: self.scene.clone(), unfinished: self.unfinished.clone() };
        let (mut assets, kept) =
            (self.assets.clone(), [self.kept_content(), self.content_on_screen()].concat());
        let run = move || {
            let loaded = job(situation, &mut assets)?;
            loaded.files.iter().try_for_each(|(key, file)| gathering::decode(key, file, &mut assets))?;
            let unstored =
                assets.files.keep(&Vec::from_iter(loaded.files.iter().map(|(_, file)| file.clone())), &kept);
            Ok((assets, loaded, unstored))
        };
        // Nobody listens if the job was abandoned meanwhile.
        self.host.in_background(Box::new(move || drop(sender.send(with_tools(run)))));
        receiver
    }

    fn content_on_screen(&self) -> Vec<ContentId> {
        self.scene.file_refs().iter().flat_map(FileRef::with_companions).filter_map(|file| file.id).collect()
    }

    /// What the drafts refer to, which the store must never drop.
    fn kept_content(&self) -> Vec<ContentId> {
        self.drafts.texts().values().flat_map(|text| ContentId::all_in(text)).collect()
    }
}
