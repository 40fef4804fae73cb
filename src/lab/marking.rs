//! Marking a class against the scene on screen, a few submissions at a time while the window goes on drawing.

use super::loading::Loaded;
use super::{Lab, LabError};
use crate::assets::{Assets, Entry};
use crate::error::Result;
use crate::features::with_tools;
use crate::judge::grading::Task;
use crate::judge::marking::{self, Class, Mark, Marker};
use crate::scene::Scene;
use std::path::Path;
use std::sync::mpsc::{channel, Receiver};
use std::sync::Arc;

/// Enough to keep every core busy. A page has one thread, and draws a frame after each.
const AT_ONCE: usize = if crate::features::HAS_DISK { 32 } else { 1 };

#[derive(Default)]
pub struct Marking {
    /// Whatever is opened now is a class.
    pub expects_class: bool,
    /// A class has come since the controls last took this.
    pub is_new: bool,
    pub class: Option<Marked>,
}

pub struct Marked {
    /// The task's.
    pub title: String,
    /// Those so far.
    pub marks: Vec<Mark>,
    marker: Arc<Marker>,
    running: Option<Receiver<Vec<Mark>>>,
}

impl Marked {
    pub fn count(&self) -> usize {
        self.marker.count()
    }

    pub fn is_finished(&self) -> bool {
        self.marks.len() == self.count()
    }
}

pub(super) fn load_class(chosen: &[Entry], task: &Scene, assets: &mut Assets) -> Result<Loaded> {
    let own = task.paths();
    let is_task = |entry: &Entry| entry.is_on_disk() && super::export::is_among(Path::new(&entry.path), &own);
    let class = Class::of(chosen, &is_task).map_err(|error| error.within(chosen[0].name()))?;
    let marker = Marker::new(Task::of(task, assets).map_err(|error| error.within("The task"))?, class)?;
    let title = task.title().to_owned();
    Loaded::new(Vec::new(), move |lab| {
        lab.marking.class =
            Some(Marked { title, marks: Vec::new(), marker: Arc::new(marker), running: None });
        (lab.marking.is_new, lab.notice) = (true, None);
    })
}

impl Lab {
    /// Call it at each frame that shows the marks, until they are finished.
    pub fn mark_some(&mut self) {
        let Some(class) = self.marking.class.as_mut().filter(|class| !class.is_finished()) else { return };
        let running = class.running.take().unwrap_or_else(|| {
            let ((sender, receiver), marker, first) = (channel(), class.marker.clone(), class.marks.len());
            let students = first..marker.count().min(first + AT_ONCE);
            // Nobody listens if another class has come meanwhile.
            self.host.in_background(Box::new(move || {
                drop(sender.send(with_tools(|| marker.mark(students, &|| {}))))
            }));
            receiver
        });
        match running.try_recv() {
            Ok(marks) => class.marks.extend(marks),
            Err(_) => class.running = Some(running),
        }
    }

    /// As CSV, or else as HTML.
    pub(super) fn exported_marks(&self, as_table: bool) -> Result<Vec<u8>> {
        let class =
            self.marking.class.as_ref().filter(|class| class.is_finished()).ok_or(LabError::NoMarks)?;
        if as_table {
            return Ok(marking::csv(&class.marks));
        }
        let mut page = Vec::new();
        marking::write_html(&mut page, &class.title, &class.marker, &class.marks).map(|()| page)
    }
}
