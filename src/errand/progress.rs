//! How far slow work has come, and whether it is still wanted.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::Arc;

/// Clones share the state, so one thread can watch another.
#[derive(Clone, Default)]
pub struct Progress {
    share: Arc<AtomicU32>,
    is_cancelled: Arc<AtomicBool>,
    listener: Option<fn(f32)>,
}

impl Progress {
    /// For a worker, which shares no memory.
    pub fn told_to(listener: fn(f32)) -> Self {
        Self { listener: Some(listener), ..Self::default() }
    }

    /// From 0 to 1.
    pub fn get(&self) -> f32 {
        f32::from_bits(self.share.load(Relaxed))
    }

    pub fn set(&self, share: f32) {
        self.share.store(share.to_bits(), Relaxed);
        self.listener.inspect(|listener| listener(share));
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The work may then end early, with any result.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
