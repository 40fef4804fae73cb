//! What a page's first build tells the whole app, which goes on in its place. It has drawn no file and no shader of
//! the user's, so there are none to pass on.

use super::activity::Waits;
use super::{Lab, Notice};
use crate::reference::probe::Pin;
use crate::scene::{MapSlot, Scene};
use crate::stage::Stage;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Handover {
    scene: Scene,
    staged: Scene,
    home: Scene,
    history: Vec<Scene>,
    is_another: bool,
    last_comparison: Option<toml::Table>,
    editing_right: bool,
    lamps_circle: bool,
    springs_paused: bool,
    wanted_slot: Option<MapSlot>,
    wanted_key: Option<String>,
    chosen_object: usize,
    notice: Option<Notice>,
    waits: Waits,
    probe: Option<(Pin, bool)>,
}

impl Lab {
    pub fn hand_over(&self) -> Handover {
        Handover {
            scene: self.scene.clone(),
            staged: self.staged.clone(),
            home: self.home.clone(),
            history: self.history.clone(),
            is_another: self.is_another,
            last_comparison: self.last_comparison.clone(),
            editing_right: self.editing_right,
            lamps_circle: self.lamps_circle,
            springs_paused: self.springs_paused,
            wanted_slot: self.wanted_slot,
            wanted_key: self.wanted_key.clone(),
            chosen_object: self.chosen_object,
            notice: self.notice.clone(),
            waits: self.waits.clone(),
            probe: self.probe.as_ref().map(|probe| (probe.pin, probe.on_right)),
        }
    }

    /// Springs start anew.
    pub fn take_over(&mut self, handover: Handover) {
        let probe;
        Handover {
            scene: self.scene,
            staged: self.staged,
            home: self.home,
            history: self.history,
            is_another: self.is_another,
            last_comparison: self.last_comparison,
            editing_right: self.editing_right,
            lamps_circle: self.lamps_circle,
            springs_paused: self.springs_paused,
            wanted_slot: self.wanted_slot,
            wanted_key: self.wanted_key,
            chosen_object: self.chosen_object,
            notice: self.notice,
            waits: self.waits,
            probe,
        } = handover;
        if let Ok(stage) = Stage::new(&self.staged, &mut self.assets, None) {
            self.stage = stage;
        }
        probe.into_iter().for_each(|(pin, on_right)| self.probe_again(pin, on_right));
    }
}
