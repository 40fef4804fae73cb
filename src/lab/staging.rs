//! Making the picture follow the scene, and going back to the last good one where it cannot.

use super::Lab;
use crate::error::Result;
use crate::features::{with_tools, HAS_TOOLS};
use crate::render::Renderer;
use crate::shader::{Fault, Pair};
use crate::stage::{Side, Stage};

impl Lab {
    /// Does all that had to wait for the renderer.
    pub fn settle(&mut self, renderer: &mut Renderer) {
        self.dialect = renderer.dialect(true);
        if let Some((saving, path)) = self.pending_save.take() {
            self.follow_scene(renderer);
            with_tools(|| self.save(renderer, saving, path));
        }
        if let Some(Err(error)) = HAS_TOOLS.then(|| self.advance_loading()) {
            self.give_up_waiting_scene();
            self.report(Err(error));
        }
        self.follow_scene(renderer);
        if let Err(error) = self.stage_showing(renderer) {
            self.stop_showing();
            self.report(Err(error));
        }
        self.measure_precision(renderer);
        self.update_probe(renderer);
        self.judging.run_case(renderer);
        self.send_pending(renderer);
    }

    /// Only a scene that was waiting for its files goes back.
    pub(super) fn give_up_waiting_scene(&mut self) {
        if std::mem::take(&mut self.loading.is_uploading) || self.must_load().unwrap_or(true) {
            self.go_back_to_staged();
        }
    }

    fn follow_scene(&mut self, renderer: &mut Renderer) {
        self.loading.is_uploading = false;
        if self.stale || self.scene != self.staged {
            self.stop_showing();
            if let Err(error) = self.restage(renderer) {
                self.go_back_to_staged();
                self.report(Err(error));
            }
        }
    }

    /// The user has chosen Run it.
    pub fn run_shader(&mut self) {
        self.consent.agree();
        self.stale = true;
    }

    /// The context is lost. A shader of the user's that was drawing may not go on, even as the last good one.
    pub fn suspect_shader(&mut self) {
        if self.stage.sides().any(Side::has_custom_shader) {
            self.consent.withdraw();
            self.stage.sides_mut().for_each(|side| side.shader = [None, None]);
        }
        self.stale = true;
    }

    /// A page has yet to fetch the code that reads the user's shader or files.
    pub fn awaits_tools(&self) -> bool {
        (self.scene.has_custom_shader() || !self.scene.files().is_empty()) && !self.host.has_tools()
    }

    fn must_load(&self) -> Result<bool> {
        Ok(self.assets.must_load(&self.scene.left_side()) || self.assets.must_load(&self.scene.right_side()?))
    }

    fn restage(&mut self, renderer: &mut Renderer) -> Result<()> {
        self.scene.validate()?;
        if self.awaits_tools() {
            return Ok(());
        }
        let scene = self.scene.clone();
        if self.must_load()? {
            if !self.is_loading() {
                with_tools(|| self.load_for_scene());
            }
            return Ok(());
        }
        let continued = (!self.is_another).then_some(&self.stage);
        let mut stage = Stage::new(&scene, &mut self.assets, continued)?;
        // An endless loop is a fault to mend, and nothing to agree to.
        self.consent.set_aside(stage.sides_mut().filter(|side| !renderer.never_ends(side)));
        let fault = compile(renderer, &mut stage, &self.stage)?;
        if HAS_TOOLS && self.loading.brought_files && !renderer.upload_some(&stage) {
            self.loading.is_uploading = true;
            return Ok(());
        }
        self.fault_is_on_right = fault.as_ref().is_some_and(|(_, on_right)| *on_right);
        self.fault = fault.map(|(fault, _)| fault);
        let is_animated =
            |side: &Side| Pair::of_user(side).is_some_and(|pair| pair.is_animated(&side.scene.shader.inputs));
        self.is_animated = stage.sides().any(is_animated);
        let warnings = &stage.left.warnings;
        let is_new = *warnings != self.stage.left.warnings
            || stage.left.scene.object.model != self.stage.left.scene.object.model;
        // A message about the scene's missing files names the model's too.
        if !warnings.is_empty() && is_new && self.unfinished.missing.is_empty() {
            self.add_to_notice(Ok(format!("The model is shown, but {}.", warnings.join("; "))));
        }
        self.loading.brought_files = false;
        self.stage = stage;
        self.staged = self.scene.clone();
        self.stale = false;
        self.revision += 1;
        self.watch_files();
        let is_another = std::mem::take(&mut self.is_another);
        self.host.scene_changed(&self.scene, is_another);
        Ok(())
    }

    fn go_back_to_staged(&mut self) {
        self.scene = self.staged.clone();
        if std::mem::take(&mut self.is_another) {
            self.home = self.staged.clone();
        }
        self.stale = false;
        self.lamps_circle = false;
        self.host.scene_changed(&self.scene, false);
    }

    fn watch_files(&self) {
        let mut paths = self.scene.paths();
        paths.extend(self.origin.iter().map(|(path, _)| path.clone()));
        self.host.watch(paths);
    }
}

/// Leaves each side with the user's shader, else the last good one, else ours. Returns the first fault, and
/// whether it is the right side's.
fn compile(renderer: &mut Renderer, stage: &mut Stage, last_good: &Stage) -> Result<Option<(Fault, bool)>> {
    let mut first_fault = None;
    for (side, on_right) in stage.sides_mut().zip([false, true]) {
        let mut fallback = last_good.side(on_right).shader.clone();
        while let Err(fault) = renderer.prepare(side, true) {
            if !side.has_custom_shader() {
                return Err(fault.into());
            }
            first_fault.get_or_insert((fault, on_right));
            side.shader = std::mem::take(&mut fallback);
        }
    }
    Ok(first_fault)
}
