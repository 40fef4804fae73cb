//! The state behind the controls, and every edit of it: the scene that is asked for, the last one that could
//! be drawn, history, kept work, opening and sharing. It knows no egui and no GL.

mod consent;
mod drafts;
mod dropping;
mod editing;
mod errors;
pub mod export;
mod history;
mod host;
mod judging;
mod loading;
pub mod open;
mod opening;
mod probing;
mod sharing;
mod staging;

pub use consent::{Consent, Wait};
pub use drafts::Drafts;
pub use errors::LabError;
pub use host::{Abilities, Host, OpenedFile, Saving};
pub use probing::Probe;

use crate::assets::Assets;
use crate::error::Result;
use crate::scene::{Edits, MapSlot, Scene, Shape};
use crate::shader::{Dialect, Fault};
use crate::stage::{Lens, Stage};
use glam::{Quat, UVec2, Vec3};
use judging::Judging;
use loading::Loading;
use std::path::PathBuf;
use std::rc::Rc;

/// Radians a second.
const LAMP_SPEED: f32 = 0.9;

pub struct Lab {
    pub host: Rc<dyn Host>,
    /// Controls edit this, and `settle` makes the picture follow.
    pub scene: Scene,
    pub stage: Stage,
    pub lens: Lens,
    /// The form of the built-in shaders that the window draws with.
    pub dialect: Dialect,
    pub judging: Judging,
    pub assets: Assets,
    pub drafts: Drafts,
    pub probe: Option<Probe>,
    pub notice: Option<Notice>,
    /// Why the user's shader does not run. The last good one draws meanwhile.
    pub fault: Option<Fault>,
    pub fault_is_on_right: bool,
    pub consent: Consent,
    pub lamps_circle: bool,
    pub springs_paused: bool,
    /// Where the next image goes.
    pub wanted_slot: Option<MapSlot>,
    /// Counts the changes of the picture.
    pub revision: u64,
    /// Each scene that was at rest on screen, the present one last.
    history: Vec<Scene>,
    /// What Reset goes back to.
    home: Scene,
    /// The scene file that is open, and the settings laid over it.
    origin: Option<(String, Edits)>,
    /// The scene behind `stage`.
    staged: Scene,
    /// The stage must be built again even if the scene is the same.
    stale: bool,
    /// Since the stage was built, the scene has been opened rather than adjusted.
    is_another: bool,
    /// The shader on screen reads the time.
    is_animated: bool,
    loading: Loading,
    /// Images that came with a model which has yet to be read.
    spare_images: Vec<String>,
    pub pending_save: Option<(Saving, PathBuf)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    /// What may follow the text where there is room.
    pub footnote: Option<String>,
    pub is_error: bool,
}

impl Lab {
    pub fn new(host: Rc<dyn Host>) -> Self {
        let scene = Scene::default();
        let mut assets = Assets::default();
        let drafts = Drafts::new(host.clone());
        Self {
            stage: Stage::new(&scene, &mut assets, None).expect("the default scene needs no file"),
            lens: Lens::whole(UVec2::ONE),
            dialect: Dialect { highp: true, smooth_edges: false },
            judging: Judging::default(),
            probe: None,
            notice: None,
            fault: None,
            fault_is_on_right: false,
            consent: Consent::default(),
            is_animated: false,
            lamps_circle: false,
            springs_paused: false,
            wanted_slot: None,
            revision: 0,
            history: Vec::new(),
            pending_save: None,
            home: scene.clone(),
            origin: None,
            staged: scene.clone(),
            stale: true,
            is_another: false,
            loading: Loading::Idle,
            spare_images: Vec::new(),
            host,
            scene,
            assets,
            drafts,
        }
    }

    pub fn report(&mut self, outcome: Result<String>) {
        self.notice = Some(match outcome {
            Ok(text) => Notice { text, footnote: None, is_error: false },
            Err(error) => Notice {
                text: error.sentence(),
                footnote: error.footnote().map(String::from),
                is_error: true,
            },
        });
    }

    /// Closes the notice, unless it is an error.
    pub fn dismiss_news(&mut self) {
        self.notice.take_if(|notice| !notice.is_error);
    }

    pub fn is_loading(&self) -> bool {
        !matches!(self.loading, Loading::Idle)
    }

    pub fn is_moving(&self) -> bool {
        let mut swarms = self.stage.sides().filter_map(|side| side.swarm.as_ref());
        self.lamps_circle
            || (!self.springs_paused && (self.is_animated || swarms.any(|swarm| !swarm.is_at_rest())))
    }

    fn moves_by_itself(&self) -> bool {
        self.scene.springs.count > 0 || self.is_animated
    }

    /// The play button runs the springs or a shader's time if there are any, and else circles the lamps.
    pub fn is_playing(&self) -> bool {
        self.lamps_circle || (self.moves_by_itself() && !self.springs_paused)
    }

    pub fn toggle_play(&mut self) {
        let (playing, moves) = (self.is_playing(), self.moves_by_itself());
        self.springs_paused = moves && playing;
        self.lamps_circle = !moves && !playing;
    }

    pub fn advance(&mut self, seconds: f64) {
        if !self.springs_paused && (self.is_animated || self.stage.sides().any(|side| side.swarm.is_some())) {
            self.stage.advance(seconds);
            self.revision += 1;
        }
        if self.lamps_circle {
            let Scene { object, lights, .. } = &mut self.scene;
            let axis = if object.shape == Shape::Plane { object.orientation() * Vec3::Y } else { Vec3::Y };
            let turn = Quat::from_axis_angle(axis, LAMP_SPEED * seconds as f32);
            for light in lights {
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
}
