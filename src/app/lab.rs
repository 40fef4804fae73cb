//! The state behind the controls: the scene that is asked for, and the last one that could be drawn.

use super::history::History;
use super::{Drafts, Host, Probe, Saving};
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::render::Renderer;
use crate::scene::{Edits, MapSlot, Scene, Shape, Source};
use crate::shader::Fault;
use crate::stage::{Lens, Stage};
use glam::{Quat, UVec2, Vec3};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{channel, Receiver, TryRecvError};

/// Radians a second.
const LAMP_SPEED: f32 = 0.9;

pub struct Lab {
    pub host: Rc<dyn Host>,
    /// Controls edit this, and `settle` makes the picture follow.
    pub scene: Scene,
    pub stage: Stage,
    pub lens: Lens,
    pub assets: Assets,
    pub drafts: Drafts,
    pub probe: Option<Probe>,
    pub notice: Option<Notice>,
    /// Why the user's shader does not run. The last good one draws meanwhile.
    pub fault: Option<Fault>,
    /// Why the user's shader is set aside until they say so.
    pub suspicion: Option<Suspicion>,
    pub lamps_circle: bool,
    pub springs_paused: bool,
    /// Where the next image goes.
    pub wanted_slot: Option<MapSlot>,
    /// Counts the changes of the picture.
    pub revision: u64,
    pub(super) history: History,
    pub(super) pending_save: Option<(Saving, PathBuf)>,
    /// What Reset goes back to.
    pub(super) home: Scene,
    pub(super) home_suspicion: Option<Suspicion>,
    /// The scene file that is open, and the settings laid over it.
    pub(super) origin: Option<(String, Edits)>,
    /// The scene behind `stage`, and whether that must be built again all the same.
    staged: Scene,
    staged_suspicion: Option<Suspicion>,
    pub(super) stale: bool,
    pub(super) is_another: bool,
    loading: Loading,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suspicion {
    FromLink,
    LostContext,
}

enum Loading {
    Idle,
    /// One frame says "Loading" first, in case there is no thread to load on.
    Announced(u64),
    Running(Receiver<(Assets, Result<()>)>),
}

impl Lab {
    pub fn new(host: Rc<dyn Host>) -> Self {
        let (scene, mut assets) = (Scene::default(), Assets::default());
        let drafts = Drafts::new(host.clone());
        Self {
            stage: Stage::new(&scene, &mut assets, None).expect("the default scene needs no file"),
            lens: Lens::whole(UVec2::ONE),
            probe: None,
            notice: None,
            fault: None,
            suspicion: None,
            lamps_circle: false,
            springs_paused: false,
            wanted_slot: None,
            revision: 0,
            history: History::default(),
            pending_save: None,
            home: scene.clone(),
            home_suspicion: None,
            origin: None,
            staged_suspicion: None,
            staged: scene.clone(),
            stale: true,
            is_another: false,
            loading: Loading::Idle,
            host,
            scene,
            assets,
            drafts,
        }
    }

    pub fn report(&mut self, outcome: Result<String>) {
        let is_error = outcome.is_err();
        self.notice = Some(Notice { text: outcome.unwrap_or_else(|error| error.to_string()), is_error });
    }

    pub fn suspect_shader(&mut self, why: Suspicion) {
        self.suspicion = self.scene.has_custom_shader().then_some(why);
        self.home_suspicion = self.home.has_custom_shader().then_some(why);
        // Whatever happens next, the suspect must not be the last good shader.
        self.stage.sides_mut().for_each(|side| side.shader = [None, None]);
        self.stale = true;
    }

    pub fn trust_shader(&mut self) {
        self.stale |= self.suspicion.take().is_some();
        if (&self.scene.shader, &self.scene.compare) == (&self.home.shader, &self.home.compare) {
            self.home_suspicion = None;
        }
    }

    pub fn is_loading(&self) -> bool {
        !matches!(self.loading, Loading::Idle)
    }

    pub fn is_moving(&self) -> bool {
        let mut swarms = self.stage.sides().filter_map(|side| side.swarm.as_ref());
        self.lamps_circle || (!self.springs_paused && swarms.any(|swarm| !swarm.is_at_rest()))
    }

    pub fn advance(&mut self, seconds: f64) {
        if !self.springs_paused && self.stage.sides().any(|side| side.swarm.is_some()) {
            self.stage.advance(seconds);
            self.revision += 1;
        }
        if self.lamps_circle {
            let object = &self.scene.object;
            let axis = if object.shape == Shape::Plane { object.orientation() * Vec3::Y } else { Vec3::Y };
            let turn = Quat::from_axis_angle(axis, LAMP_SPEED * seconds as f32);
            for light in &mut self.scene.lights {
                let mut arm = light.position - object.position;
                // On the axis itself it would seem to stand still.
                if arm.reject_from_normalized(axis).length() < 0.05 * object.radius {
                    arm += axis.any_orthonormal_vector() * 0.4 * object.radius;
                }
                light.position = object.position + turn * arm;
                light.direction = turn * light.direction;
            }
        }
    }

    /// Brings the picture in line with the scene. If that fails, the scene goes back to the last good one.
    /// `frame` numbers the frames that are drawn.
    pub fn settle(&mut self, renderer: &mut Renderer, frame: u64) {
        if self.stale || self.scene != self.staged || self.is_loading() {
            if let Err(error) = self.restage(renderer, frame) {
                self.loading = Loading::Idle;
                (self.scene, self.suspicion) = (self.staged.clone(), self.staged_suspicion);
                if self.is_another {
                    (self.home, self.home_suspicion) = (self.staged.clone(), self.staged_suspicion);
                }
                (self.stale, self.is_another, self.lamps_circle) = (false, false, false);
                self.host.scene_changed(&self.scene, false);
                self.report(Err(error));
            }
        }
        self.update_probe(renderer);
        if let Some((saving, path)) = self.pending_save.take() {
            let outcome = self.save(renderer, saving, &path);
            self.report(outcome);
        }
    }

    fn restage(&mut self, renderer: &mut Renderer, frame: u64) -> Result<()> {
        self.scene.validate()?;
        let mut scene = self.scene.clone();
        if self.suspicion.is_some() {
            scene.edit_sources(&mut |key, source| {
                if key.starts_with("shader") {
                    *source = Source::None;
                }
            });
        }
        if !self.load(&scene, frame)? {
            return Ok(());
        }
        let mut stage = Stage::new(&scene, &mut self.assets, Some(&self.stage).filter(|_| !self.is_another))?;
        let mut fault = None;
        for (side, last_good) in
            stage.sides_mut().zip([&self.stage.left, self.stage.right.as_ref().unwrap_or(&self.stage.left)])
        {
            // The user's shader, else the last good one, else ours.
            let mut others = [last_good.shader.clone(), [None, None]].into_iter();
            while let Err(found) = renderer.prepare(side, true) {
                if !side.has_custom_shader() {
                    return Err(found.into_error());
                }
                fault.get_or_insert(found);
                side.shader = others.next().unwrap_or_default();
            }
        }
        if !stage.left.warnings.is_empty() && stage.left.warnings != self.stage.left.warnings {
            self.report(Ok(format!("The model is shown, but {}.", stage.left.warnings.join("; "))));
        }
        (self.stage, self.fault, self.stale) = (stage, fault, false);
        self.revision += 1;
        (self.staged, self.staged_suspicion) = (self.scene.clone(), self.suspicion);
        self.watch_files();
        if !self.scene.has_custom_shader() {
            self.put_draft_aside();
        }
        self.host.scene_changed(&self.scene, std::mem::take(&mut self.is_another));
        Ok(())
    }

    /// Whether every file that the scene needs is in the store. If not, it sees to that.
    fn load(&mut self, scene: &Scene, frame: u64) -> Result<bool> {
        if let Loading::Running(receiver) = &self.loading {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) => return Ok(false),
                Err(TryRecvError::Disconnected) => return Err(Error::failed("loading stopped unexpectedly")),
                Ok((mut assets, outcome)) => {
                    outcome?;
                    assets.files = std::mem::take(&mut self.assets.files);
                    (self.assets, self.loading) = (assets, Loading::Idle);
                }
            }
        }
        let right = (!scene.compare.is_empty()).then(|| scene.right_side()).transpose()?;
        if !right.iter().chain([scene]).any(|side| self.assets.must_load(side)) {
            self.loading = Loading::Idle;
            return Ok(true);
        }
        match self.loading {
            Loading::Announced(then) if then == frame => {}
            Loading::Announced(_) => {
                let (sender, receiver) = channel();
                let (wanted, mut assets) = (scene.clone(), self.assets.clone());
                self.loading = Loading::Running(receiver);
                self.host.in_background(Box::new(move || {
                    let outcome = Stage::new(&wanted, &mut assets, None).map(drop);
                    // Nobody listens if another scene was opened meanwhile.
                    sender.send((assets, outcome)).ok();
                }));
                return self.load(scene, frame);
            }
            _ => self.loading = Loading::Announced(frame),
        }
        Ok(false)
    }

    fn watch_files(&self) {
        let mut paths = self.scene.files();
        paths.extend(self.origin.iter().map(|(path, _)| path.clone()));
        paths
            .extend(self.scene.object.model.file().into_iter().flat_map(|model| self.assets.files_of(model)));
        self.host.watch(paths);
    }

    pub(super) fn abandon_loading(&mut self) {
        self.loading = Loading::Idle;
    }
}
