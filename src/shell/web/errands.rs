//! Both ends of a page's errands: the app's, with `web/src/errands.js`, and the worker's, with `web/src/worker/runner.js`.

use super::page::Loan;
use super::{PageError, Parcel};
use crate::errand::wire::{self, Block};
use crate::errand::{Incoming, Outgoing, Progress, Service, Worker};
use crate::error::{Error, Result};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

// SAFETY: as in `page.rs`. The page reads the blocks of a question later too, but never after `release_worker`.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn ask_worker(job: usize, service: usize, text: Loan, blocks: Loan);
    safe fn release_worker(job: usize);
    /// These two are the worker's.
    safe fn answer(text: Loan, blocks: Loan);
    safe fn tell_progress(share: f32);
}

#[derive(Default)]
struct Inbox {
    answers: VecDeque<Incoming>,
    /// The answer to every errand from then on.
    failure: Option<Error>,
    progress: f32,
}

thread_local! {
    /// Of the message that is arriving.
    static BLOCKS: RefCell<HashMap<usize, Block>> = RefCell::default();
    static INBOXES: RefCell<(usize, HashMap<usize, Inbox>)> = RefCell::default();
}

/// The worker of one job. The page finds it one when it first asks.
pub struct Hired(usize);

impl Hired {
    pub fn new() -> Self {
        INBOXES.with_borrow_mut(|(count, inboxes)| {
            *count += 1;
            inboxes.insert(*count, Inbox::default());
            Self(*count)
        })
    }
}

fn with_inbox<T>(job: usize, act: impl FnOnce(&mut Inbox) -> T) -> Option<T> {
    INBOXES.with_borrow_mut(|(_, inboxes)| inboxes.get_mut(&job).map(act))
}

fn numbers(message: &Outgoing) -> Loan<'_> {
    bytemuck::cast_slice::<_, u8>(&message.blocks).into()
}

fn arrived(text: Parcel) -> Incoming {
    Incoming { text: text.text(), blocks: BLOCKS.take() }
}

impl Worker for Hired {
    fn ask(&self, service: Service, question: Outgoing) {
        ask_worker(self.0, service as usize, question.text.as_str().into(), numbers(&question));
    }

    fn answer(&self) -> Option<Result<Incoming>> {
        with_inbox(self.0, |inbox| inbox.answers.pop_front().map(Ok).or(inbox.failure.clone().map(Err)))?
    }

    fn progress(&self) -> f32 {
        with_inbox(self.0, |inbox| inbox.progress).unwrap_or(0.0)
    }
}

impl Drop for Hired {
    fn drop(&mut self) {
        release_worker(self.0);
        INBOXES.with_borrow_mut(|(_, inboxes)| inboxes.remove(&self.0));
    }
}

/// `key` is its address at the other end.
#[no_mangle]
extern "C" fn add_block(key: usize, block: Parcel) {
    let block = block.words().map_or_else(|| Block::Bytes(block.bytes()), Block::Words);
    BLOCKS.with_borrow_mut(|blocks| blocks.insert(key, block));
}

#[no_mangle]
extern "C" fn errand_done(job: usize, text: Parcel) {
    let answer = arrived(text);
    with_inbox(job, |inbox| {
        inbox.answers.push_back(answer);
        inbox.progress = 0.0;
    });
}

#[no_mangle]
extern "C" fn job_failed(job: usize, cause: Parcel) {
    let cause = PageError::Script(cause.text());
    with_inbox(job, |inbox| inbox.failure = Some(cause.into()));
}

#[no_mangle]
extern "C" fn errand_progressed(job: usize, share: f32) {
    with_inbox(job, |inbox| inbox.progress = share);
}

#[no_mangle]
extern "C" fn start_job() {
    super::report_panics();
    wire::forget_shared();
}

/// `service` is the number that `ask_worker` was given. It names the same function here, in the same module.
#[no_mangle]
#[allow(improper_ctypes_definitions)]
extern "C" fn run_errand(service: Service, text: Parcel) {
    let reply = |message: Outgoing| answer(message.text.as_str().into(), numbers(&message));
    #[allow(clippy::redundant_closure)] // The import has C's calling convention.
    let progress = Progress::told_to(|share| tell_progress(share));
    service(arrived(text), &progress, &reply);
}
