//! Reading a scene's models and images while the window goes on drawing.

use super::Host;
use super::LabError;
use crate::assets::Assets;
use crate::error::Result;
use crate::scene::Scene;
use crate::stage::Stage;
use std::sync::mpsc::{channel, Receiver, TryRecvError};

pub enum Loading {
    Idle,
    /// This frame says "Loading" first, in case there is no thread to load on.
    Announced(u64),
    Running(Receiver<Result<Assets>>),
}

impl Loading {
    /// Whether `assets` holds every file that the scene needs. If not, it sees to that: ask again next frame.
    pub fn poll(&mut self, scene: &Scene, assets: &mut Assets, host: &dyn Host, frame: u64) -> Result<bool> {
        if let Self::Running(receiver) = self {
            let mut loaded = match receiver.try_recv() {
                Ok(outcome) => outcome?,
                Err(TryRecvError::Empty) => return Ok(false),
                Err(TryRecvError::Disconnected) => return Err(LabError::LoadingStopped.into()),
            };
            // More may have been dropped meanwhile.
            loaded.files = std::mem::take(&mut assets.files);
            *assets = loaded;
        }
        if !assets.must_load(scene) && !assets.must_load(&scene.right_side()?) {
            *self = Self::Idle;
            return Ok(true);
        }
        if matches!(self, Self::Announced(then) if *then != frame) {
            *self = Self::start(scene.clone(), assets.clone(), host);
            // Without threads it is done already.
            return self.poll(scene, assets, host, frame);
        }
        *self = Self::Announced(frame);
        Ok(false)
    }

    fn start(scene: Scene, mut assets: Assets, host: &dyn Host) -> Self {
        let (sender, receiver) = channel();
        host.in_background(Box::new(move || {
            let outcome = Stage::new(&scene, &mut assets, None).map(|_| assets);
            // Nobody listens if another scene was opened meanwhile.
            sender.send(outcome).ok();
        }));
        Self::Running(receiver)
    }
}
