//! Slow work that a page hands to a worker, so that its screen stays alive. Anywhere else it is done on the spot.
//!
//! A page cannot wait. So a job that runs errands is tried again and again: an errand that has no answer yet is sent
//! off and fails with `Awaited`, and the try in which none does is the one that counts.

mod progress;
pub mod wire;

pub use progress::Progress;
pub use wire::{Incoming, Outgoing};

use crate::error::{Blame, Error, Kind, Result};
use crate::features::IS_PAGE;
use serde::{de::DeserializeOwned, Serialize};
use std::any::Any;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

/// The effort that one try may spend by itself: about 20 ms.
const EFFORT_AT_HOME: usize = 2 << 20;

pub trait Errand: Serialize + DeserializeOwned + 'static {
    type Answer: Serialize + DeserializeOwned + Clone + 'static;

    /// As the number of bytes that take as long to unzip, if that is known.
    fn effort(&self) -> usize {
        usize::MAX
    }

    fn run(&self, progress: &Progress) -> Result<Self::Answer>;
}

#[derive(Debug, thiserror::Error)]
#[error("the answer has yet to come")]
pub struct Awaited;

impl Kind for Awaited {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}

pub fn is_awaited(error: &Error) -> bool {
    error.kind::<Awaited>().is_some()
}

/// What the worker does with a question. It hands the answer to the last argument.
pub type Service = fn(Incoming, &Progress, &dyn Fn(Outgoing));

/// Another instance of this very program. Dropping it stops its work.
pub trait Worker {
    fn ask(&self, service: Service, question: Outgoing);

    /// The next one, in the order of the questions.
    fn answer(&self) -> Option<Result<Incoming>>;

    /// Of the errand in hand, from 0 to 1.
    fn progress(&self) -> f32;
}

/// The errands of one job. A worker reads their blocks where they lie, so it comes first and is dropped first.
pub struct Errands {
    worker: Box<dyn Worker>,
    /// Each errand that was sent, which also keeps its addresses from being reused.
    kept: Vec<Box<dyn Any>>,
    /// By their questions. `None` is yet to come.
    answers: HashMap<String, Option<Box<dyn Any>>>,
    /// The questions under way, each with the way to read its answer.
    open: VecDeque<(String, Reader)>,
    sent: wire::Sent,
    effort: usize,
}

type Reader = fn(Result<Incoming>) -> Box<dyn Any>;

thread_local! {
    /// Those of the job that is being tried.
    static CURRENT: RefCell<Option<Errands>> = const { RefCell::new(None) };
}

impl Errands {
    pub fn new(worker: Box<dyn Worker>) -> Self {
        let (kept, answers, open, sent) = Default::default();
        Self { worker, kept, answers, open, sent, effort: 0 }
    }

    pub fn progress(&self) -> f32 {
        self.worker.progress()
    }

    /// Tries the job if all the answers are in. Gives what it makes, unless it has had to ask for more.
    pub fn attempt<T>(mut self, job: &mut dyn FnMut() -> T) -> std::result::Result<T, Box<Self>> {
        while let Some((key, read)) = self.open.pop_front() {
            let Some(answer) = self.worker.answer() else {
                self.open.push_front((key, read));
                return Err(self.into());
            };
            self.answers.insert(key, Some(read(answer)));
        }
        CURRENT.set(Some(Self { effort: 0, ..self }));
        let made = job();
        CURRENT
            .take()
            .filter(|errands| !errands.open.is_empty())
            .map_or(Ok(made), |errands| Err(errands.into()))
    }

    fn run<E: Errand>(&mut self, errand: E, progress: &Progress) -> Result<E::Answer> {
        let key = std::any::type_name::<E>().to_owned() + &wire::write(&errand, &mut Default::default()).text;
        if !self.answers.contains_key(&key) {
            let effort = self.effort.saturating_add(errand.effort());
            let mut answer = None;
            if effort <= EFFORT_AT_HOME {
                (self.effort, answer) = (effort, Some(Box::new(errand.run(progress)) as Box<dyn Any>));
            } else {
                self.worker.ask(serve::<E>, wire::write(&errand, &mut self.sent));
                self.open.push_back((key.clone(), read_answer::<E>));
            }
            self.answers.insert(key.clone(), answer);
            self.kept.push(Box::new(errand));
        }
        let answer = self.answers[&key].as_ref().and_then(|answer| answer.downcast_ref());
        answer.cloned().unwrap_or_else(|| Err(Awaited.into()))
    }
}

pub fn run<E: Errand>(errand: E) -> Result<E::Answer> {
    run_with(errand, &Progress::default())
}

/// Within `Errands::attempt` this may fail with `Awaited`. An errand's blocks must lie in the same place at each try.
pub fn run_with<E: Errand>(errand: E, progress: &Progress) -> Result<E::Answer> {
    // While it is taken out, the errands within this one are done on the spot.
    let current = if IS_PAGE { CURRENT.take() } else { None };
    let Some(mut errands) = current else { return errand.run(progress) };
    let answer = errands.run(errand, progress);
    CURRENT.set(Some(errands));
    answer
}

fn serve<E: Errand>(question: Incoming, progress: &Progress, reply: &dyn Fn(Outgoing)) {
    let answer = wire::read::<E>(question).and_then(|errand| errand.run(progress));
    reply(wire::write(&answer, &mut Default::default()));
}

fn read_answer<E: Errand>(message: Result<Incoming>) -> Box<dyn Any> {
    let answer: Result<E::Answer> = message.and_then(wire::read).and_then(|answer| answer);
    wire::forget_shared();
    Box::new(answer)
}
