//! Marking a class against the scene on screen, while the window goes on drawing.

use super::export::is_among;
use super::loading::Loaded;
use super::Activity;
use super::{Lab, LabError};
use crate::assets::{Assets, Entry};
use crate::errand::{self, wire::Content, Errand, Progress};
use crate::error::Result;
use crate::judge::grading::Task;
use crate::judge::marking::{self, Class, Mark, Marker};
use crate::scene::Scene;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

/// Enough to keep every core busy.
const AT_ONCE: usize = if crate::features::HAS_DISK { 32 } else { 1 };

#[derive(Default)]
pub struct Marking {
    /// Whatever is opened now is a class.
    pub expects_class: bool,
    /// A class has come since the controls last took this.
    pub is_new: bool,
    pub class: Option<Marked>,
}

/// As an errand, it writes the report.
#[derive(Clone, Serialize, Deserialize)]
pub struct Marked {
    pub marks: Vec<Mark>,
    /// The places of the marks, by topic.
    #[serde(skip)]
    pub topics: Vec<(String, Vec<usize>)>,
    handed_in: HandedIn,
}

/// As an errand, it is marked.
#[derive(Clone, Serialize, Deserialize)]
struct HandedIn {
    task: Scene,
    assets: Assets,
    chosen: Vec<Entry>,
}

impl HandedIn {
    fn marker(&self) -> Result<Marker> {
        let own = self.task.paths();
        let is_task = |entry: &Entry| entry.is_on_disk() && is_among(Path::new(&entry.path), &own);
        let class = Class::of(&self.chosen, &is_task).map_err(|error| error.within(self.chosen[0].name()))?;
        let task =
            Task::of(&self.task, &mut self.assets.clone()).map_err(|error| error.within("The task"))?;
        Marker::new(task, class)
    }
}

impl Errand for HandedIn {
    type Answer = Vec<Mark>;

    fn run(&self, progress: &Progress) -> Result<Vec<Mark>> {
        let (marker, mut marks) = (self.marker()?, Vec::new());
        while marks.len() < marker.count() && !progress.is_cancelled() {
            marks.extend(marker.mark(marks.len()..marker.count().min(marks.len() + AT_ONCE), &|| {}));
            progress.set(marks.len() as f32 / marker.count() as f32);
        }
        Ok(marks)
    }
}

impl Marked {
    /// The task's.
    pub fn title(&self) -> &str {
        self.handed_in.task.title()
    }
}

impl Errand for Marked {
    type Answer = Content;

    fn run(&self, progress: &Progress) -> Result<Content> {
        let mut page = Vec::new();
        marking::write_html(&mut page, self.title(), &self.handed_in.marker()?, &self.marks, progress)?;
        Ok(Content(Arc::new(page)))
    }
}

impl Lab {
    pub(super) fn mark_class(&mut self, chosen: Vec<Entry>) {
        self.loading.add_as(Activity::Marking, move |situation, assets| {
            let task = situation.scene;
            let handed_in = HandedIn { assets: assets.only(&task), task, chosen: chosen.clone() };
            let marks = errand::run_with(handed_in.clone(), &assets.progress)?;
            Loaded::new(Vec::new(), move |lab| {
                lab.marking.class = Some(Marked { topics: marking::by_topic(&marks), marks, handed_in });
                (lab.marking.is_new, lab.notice) = (true, None);
            })
        });
    }

    pub(super) fn marked_class(&self) -> Result<&Marked> {
        self.marking.class.as_ref().ok_or_else(|| LabError::NoMarks.into())
    }
}
