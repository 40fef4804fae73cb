//! A very slow shader can freeze the screen, so one that the user did not write waits for their word.

use super::Lab;
use crate::scene::{Scene, Source};
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suspicion {
    FromLink,
    LostContext,
}

/// A scene, and whether its shaders may run. Reset, undo and the drafts keep the two together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GuardedScene {
    scene: Scene,
    suspicion: Option<Suspicion>,
}

impl GuardedScene {
    pub fn trusted(scene: Scene) -> Self {
        Self { scene, suspicion: None }
    }

    pub fn suspected(scene: Scene, why: Suspicion) -> Self {
        Self { suspicion: scene.has_custom_shader().then_some(why), scene }
    }

    /// Why its shaders are set aside, if they are.
    pub fn suspicion(&self) -> Option<Suspicion> {
        self.suspicion
    }

    pub(super) fn suspect(&mut self, why: Suspicion) {
        self.suspicion = self.has_custom_shader().then_some(why);
    }

    pub(super) fn trust(&mut self) {
        self.suspicion = None;
    }

    /// The scene as it may be drawn.
    pub(super) fn runnable(&self) -> Scene {
        let mut scene = self.scene.clone();
        if self.suspicion.is_some() {
            scene.edit_shaders(&mut |source| *source = Source::None);
        }
        scene
    }
}

impl Deref for GuardedScene {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

/// Editing a scene, its shaders included, is no consent.
impl DerefMut for GuardedScene {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

impl Lab {
    /// The user has chosen Run it, which holds after a Reset to the same shaders too.
    pub fn trust_shader(&mut self) {
        self.scene.trust();
        if self.home.shaders() == self.scene.shaders() {
            self.home.trust();
        }
    }

    /// The context is lost. Any scene that the user can go back to may hold the shader that caused it.
    pub fn suspect_all_shaders(&mut self) {
        for scene in [&mut self.scene, &mut self.home, &mut self.staged].into_iter().chain(&mut self.history)
        {
            scene.suspect(Suspicion::LostContext);
        }
        // Nor may the suspect go on drawing as the last good shader.
        for side in self.stage.sides_mut() {
            side.shader = [None, None];
        }
        self.stale = true;
    }
}
