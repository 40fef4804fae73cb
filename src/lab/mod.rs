//! The state behind the controls, and every edit of it: the scene that is asked for, the last one that could
//! be drawn, history, kept work, opening and sharing. It knows no egui and no GL.

mod activity;
mod background;
mod comparing;
mod consent;
mod drafts;
mod dropping;
mod editing;
mod errors;
mod exercising;
pub mod export;
mod gathering;
mod handover;
mod history;
mod host;
pub mod inside;
mod judging;
mod keeping;
mod lessons;
mod loading;
mod marking;
pub mod open;
mod opening;
mod pacing;
mod picking;
mod playing;
mod probing;
mod props;
mod reviewing;
mod saving;
mod sharing;
mod showing;
mod sorting;
mod staging;
mod supplying;
mod teaching;

pub use activity::Activity;
pub use consent::{Consent, Wait};
pub use drafts::{Draft, Drafts};
pub use errors::LabError;
pub use handover::Handover;
pub use history::Run;
pub use host::{Abilities, Host, OpenedFile, OtherApps, Saving};
pub use probing::Probe;
pub use reviewing::Reviewed;
pub use sharing::done_without;

use crate::assets::Assets;
use crate::error::Result;
use crate::scene::{Edits, MapSlot, Scene};
use crate::shader::{Dialect, Fault};
use crate::stage::{Lens, Stage};
use glam::UVec2;
use judging::Judging;
use loading::{Loading, Unfinished};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::rc::Rc;

pub struct Lab {
    pub host: Rc<dyn Host>,
    /// Controls edit this, and `settle` makes the picture follow.
    pub scene: Scene,
    pub stage: Stage,
    pub lens: Lens,
    /// The form of the built-in shaders that the window draws with.
    pub dialect: Dialect,
    pub judging: Judging,
    pub marking: marking::Marking,
    pub assets: Assets,
    pub drafts: Drafts,
    pub permissions: export::Permissions,
    pub probe: Option<Probe>,
    /// While the editor is open.
    pub inside: Option<Box<inside::Inside>>,
    /// Whether this GPU computes `mediump` in fewer bits, once that has mattered.
    pub has_half_floats: Option<bool>,
    pub notice: Option<Notice>,
    /// Why the user's shader does not run. The last good one draws meanwhile.
    pub fault: Option<Fault>,
    pub fault_is_on_right: bool,
    pub consent: Consent,
    /// The controls change the right side of a split view.
    pub editing_right: bool,
    pub lamps_circle: bool,
    pub springs_paused: bool,
    /// Where the next image goes.
    pub wanted_slot: Option<MapSlot>,
    /// The key that the file picker is open for, if that is a prop's or the environment.
    wanted_key: Option<String>,
    /// The one that the controls change, by its place among `Side::objects`.
    pub chosen_object: usize,
    /// Counts the changes of the picture.
    pub revision: u64,
    /// Each scene that was at rest on screen, the present one last.
    history: Vec<Scene>,
    /// The run that made the last of them, and when it last went on.
    last_run: Option<(Run, f64)>,
    /// What the right side had when Compare was switched off.
    last_comparison: Option<toml::Table>,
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
    expected: Option<lessons::Expected>,
    /// The lessons that were expected before.
    prepared: Vec<&'static str>,
    exercising: exercising::Exercising,
    reviewing: reviewing::Reviewing,
    showing: Option<showing::Showing>,
    pub waits: activity::Waits,
    loading: Loading,
    unfinished: Unfinished,
    pub pending_save: Option<(Saving, PathBuf)>,
    /// For the share sheet.
    pub pending_send: Option<Saving>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        assets.files.store = host.store();
        let drafts = Drafts::new(host.clone());
        Self {
            stage: Stage::new(&scene, &mut assets, None).expect("the default scene needs no file"),
            lens: Lens::whole(UVec2::ONE),
            dialect: Dialect { highp: true, smooth_edges: false },
            judging: Judging::default(),
            marking: Default::default(),
            probe: None,
            inside: None,
            has_half_floats: None,
            notice: None,
            fault: None,
            fault_is_on_right: false,
            consent: Consent::default(),
            is_animated: false,
            lamps_circle: false,
            springs_paused: host.prefers_stillness(),
            wanted_slot: None,
            wanted_key: None,
            chosen_object: 0,
            revision: 0,
            history: Vec::new(),
            last_run: None,
            last_comparison: None,
            editing_right: false,
            pending_save: None,
            pending_send: None,
            permissions: Default::default(),
            home: scene.clone(),
            origin: None,
            staged: scene.clone(),
            stale: true,
            is_another: false,
            expected: None,
            prepared: Vec::new(),
            exercising: Default::default(),
            reviewing: Default::default(),
            showing: None,
            waits: Default::default(),
            loading: Loading::default(),
            unfinished: Unfinished::default(),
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

    /// As `report`, but after what the notice says already.
    pub fn add_to_notice(&mut self, outcome: Result<String>) {
        let earlier = self.notice.take();
        self.report(outcome);
        if let (Some(earlier), Some(notice)) = (earlier, &mut self.notice) {
            notice.text = format!("{} {}", earlier.text, notice.text);
            notice.is_error |= earlier.is_error;
        }
    }
}
