//! What the user is waiting for, and giving it up.

use super::Lab;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// It is given up when the user opens another scene.
    Loading,
    Marking,
    Saving,
}

/// What a page has yet to pass on, because it is still reading the files or fetching the tools.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Waits {
    /// Each with its ticket.
    open: Vec<(usize, Activity)>,
    last_ticket: usize,
}

impl Waits {
    pub fn begin(&mut self, activity: Activity) -> usize {
        self.last_ticket += 1;
        self.open.push((self.last_ticket, activity));
        self.last_ticket
    }

    /// Gives whether it was still wanted.
    pub fn end(&mut self, ticket: usize) -> bool {
        let is_wanted = self.open.iter().any(|wait| wait.0 == ticket);
        self.open.retain(|wait| wait.0 != ticket);
        is_wanted
    }

    fn activities(&self) -> impl Iterator<Item = Activity> + '_ {
        self.open.iter().map(|wait| wait.1)
    }
}

impl Lab {
    /// The first of them, and how much of it is done.
    pub fn activity(&self) -> Option<(Activity, f32)> {
        let of_job = self.loading.activities().next().map(|activity| (activity, self.loading.progress()));
        let of_upload = self.loading.is_uploading.then_some((Activity::Loading, 1.0));
        of_job.or(of_upload).or(self.waits.activities().next().map(|activity| (activity, 0.0)))
    }

    pub fn is_loading(&self) -> bool {
        self.activity().is_some()
    }

    /// Whether the scene is still to be drawn, and may yet be refused.
    pub fn is_scene_loading(&self) -> bool {
        self.is_loading() && (self.stale || self.scene != self.staged)
    }

    pub(super) fn is_saving(&self) -> bool {
        self.loading.activities().chain(self.waits.activities()).any(|activity| activity == Activity::Saving)
    }

    /// Stops what `activity` names, and all of its kind that waits behind it. Gives whether there was any.
    pub fn cancel(&mut self) -> bool {
        let Some((activity, _)) = self.activity() else { return false };
        self.loading.give_up(activity);
        self.waits.open.retain(|wait| wait.1 != activity);
        let news = match activity {
            Activity::Loading => {
                self.give_up_waiting_scene();
                "Loading was cancelled."
            }
            Activity::Marking => "Marking was cancelled.",
            Activity::Saving => "Saving was cancelled.",
        };
        self.report(Ok(news.into()));
        true
    }

    /// Another scene has been opened. If a load did that, the user's later loads still follow.
    pub(super) fn give_up_on_last_scene(&mut self) {
        if self.loading.is_applying {
            return;
        }
        self.loading.give_up(Activity::Loading);
        if std::mem::take(&mut self.waits.open).iter().any(|wait| wait.1 == Activity::Saving) {
            self.report(Ok("The last scene was left before it could be saved. Undo brings it back.".into()));
        }
    }
}
