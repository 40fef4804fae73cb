//! Work that goes on while the window draws: on a thread, or in a page by errands to a worker.

use super::{Host, LabError};
use crate::errand::{Errands, Progress};
use crate::error::Result;
use crate::features::IS_PAGE;
use std::sync::mpsc::{channel, Receiver, TryRecvError};

type Work<T> = Box<dyn FnMut(&Progress) -> Result<T> + Send>;

/// Dropping it cancels the work.
pub struct Background<T> {
    way: Way<T>,
    progress: Progress,
}

enum Way<T> {
    Thread(Receiver<Result<T>>),
    Errands(Option<Box<Errands>>, Work<T>),
}

impl<T: Send + 'static> Background<T> {
    /// In a page, `work` runs again whenever the errands that it awaited are done.
    pub fn start(host: &dyn Host, mut work: Work<T>) -> Self {
        let progress = Progress::default();
        if let Some(worker) = host.worker().filter(|_| IS_PAGE) {
            return Self { way: Way::Errands(Some(Errands::new(worker).into()), work), progress };
        }
        let ((sender, receiver), shared) = (channel(), progress.clone());
        // Nobody listens if it was cancelled meanwhile.
        host.in_background(Box::new(move || drop(sender.send(work(&shared)))));
        Self { way: Way::Thread(receiver), progress }
    }

    /// The outcome, once.
    pub fn poll(&mut self) -> Option<Result<T>> {
        match &mut self.way {
            Way::Thread(receiver) => match receiver.try_recv() {
                Err(TryRecvError::Empty) => None,
                outcome => Some(outcome.unwrap_or_else(|_| Err(LabError::Stopped.into()))),
            },
            Way::Errands(..) if !IS_PAGE => None,
            Way::Errands(errands, work) => errands
                .take()?
                .attempt(&mut || work(&self.progress))
                .map_err(|rest| *errands = Some(rest))
                .ok(),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        match &self.way {
            Way::Errands(Some(errands), _) => errands.progress(),
            _ => self.progress.get(),
        }
    }

    /// A worker draws a frame when it has news, but a thread has to be asked.
    pub fn needs_frames(&self) -> bool {
        matches!(self.way, Way::Thread(_))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
