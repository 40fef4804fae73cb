//! Show me: for a while another scene is drawn, and the user's own stays as it is.

use super::Lab;
use crate::error::Result;
use crate::render::Renderer;
use crate::scene::Scene;
use crate::stage::Stage;

pub struct Showing {
    scene: Scene,
    /// The scene behind the lab's stage.
    staged: Option<Scene>,
}

impl Lab {
    /// It lasts until `stop_showing`, or any change to the user's scene. Undo, links and kept work never see it.
    pub fn show(&mut self, scene: Scene) {
        self.showing = Some(Showing { scene, staged: None });
        (self.probe, self.lamps_circle) = (None, false);
    }

    pub fn is_showing(&self) -> bool {
        self.showing.is_some()
    }

    /// Gives whether there was anything to stop.
    pub fn stop_showing(&mut self) -> bool {
        let was_showing = self.showing.take().is_some();
        if was_showing {
            (self.probe, self.stale) = (None, true);
        }
        was_showing
    }

    /// For the gestures and markers in the picture, which belong to whichever scene is drawn.
    pub fn on_drawn_scene(&mut self, act: &mut dyn FnMut(&mut Self)) {
        self.swap_scenes();
        act(self);
        self.swap_scenes();
    }

    fn swap_scenes(&mut self) {
        if let Some(showing) = &mut self.showing {
            std::mem::swap(&mut showing.scene, &mut self.scene);
        }
    }

    pub(super) fn stage_showing(&mut self, renderer: &mut Renderer) -> Result<()> {
        let Some(showing) = self.showing.as_mut().filter(|it| it.staged.as_ref() != Some(&it.scene)) else {
            return Ok(());
        };
        showing.staged = Some(showing.scene.clone());
        let stage = Stage::new(&showing.scene, &mut self.assets, None)?;
        stage.sides().try_for_each(|side| renderer.prepare(side, true))?;
        self.stage = stage;
        self.revision += 1;
        Ok(())
    }
}
