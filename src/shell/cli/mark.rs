//! `lightlab mark`

use super::{load, print, SceneArguments, Settings};
use crate::assets::{Assets, Entry};
use crate::error::{Blame, Kind, Result, WriteFailed};
use crate::import::{self, extension};
use crate::judge::grading::Task;
use crate::judge::marking::{self, Class, Mark, Marker, Verdict};
use crate::lab::export::is_among;
use crate::shell::disk::Replacement;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene. Its own shader is the answer, or else the built-in lighting
    task: String,
    /// A folder or a zip with a folder, a zip, a pair of shaders, a handed-in scene or a picture for each student
    folder: String,
    #[command(flatten)]
    settings: Settings,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with each student's picture beside the answer, and like faults together
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("this may be the task or a student's work, so the marks cannot replace it")]
    OutputIsInput,
    #[error("--csv and --html need a file each")]
    SameOutput,
}

impl Kind for Refusal {}

#[derive(Debug, thiserror::Error)]
#[error("{0} of {1} not correct")]
struct NotAllCorrect(usize, usize);

impl Kind for NotAllCorrect {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}

pub fn run(Arguments { task, folder, settings, csv, html, json }: Arguments) -> Result<()> {
    let mut assets = Assets::default();
    let scene = SceneArguments { names: vec![task.clone()], settings, time: 0.0 }.read(&mut assets)?;
    // For its warnings.
    load(&scene, &mut assets)?;
    let inputs = [scene.paths(), vec![task.clone()]].concat();
    let outputs = csv.iter().chain(&html).map(|path| path.to_string_lossy().into_owned());
    let lecturers = Vec::from_iter(outputs.chain(inputs.clone()));
    let is_task = |entry: &Entry| entry.is_on_disk() && is_among(Path::new(&entry.path), &lecturers);
    let class = Class::of(&[Entry::on_disk(&folder)], &is_task).map_err(|error| error.within(&folder))?;
    if let Some(both) = csv.as_ref().filter(|_| csv == html) {
        return Err(Refusal::SameOutput.within(both.display()));
    }
    csv.iter().chain(&html).try_for_each(|output| check_output(output, &inputs))?;

    let marker = Marker::new(Task::of(&scene, &mut assets).map_err(|error| error.within(&task))?, class)?;
    let marks = mark_with_progress(&marker);
    print(&if json { marking::json(&marks) } else { marking::text(&marks) })?;
    if let Some(path) = csv {
        Replacement::begin(&path)?
            .finish(|to| Ok(to.write_all(&marking::csv(&marks)).map_err(WriteFailed)?))?;
    }
    if let Some(path) = html {
        Replacement::begin(&path)?
            .finish(|to| marking::write_html(to, scene.title(), &marker, &marks, &Default::default()))?;
    }
    match marks.iter().filter(|mark| mark.verdict != Verdict::Correct).count() {
        0 => Ok(()),
        count => Err(NotAllCorrect(count, marks.len()).into()),
    }
}

fn check_output(output: &Path, inputs: &[String]) -> Result<()> {
    let name = output.to_string_lossy();
    let is_work =
        import::is_shader(&name) || import::is_image(&name) || ["toml", "zip"].contains(&&*extension(&name));
    if is_among(output, inputs) || (is_work && output.exists()) {
        return Err(Refusal::OutputIsInput.within(output.display()));
    }
    // Only a trial, so that the marking is not done in vain.
    Replacement::begin(output).map(drop)
}

/// A terminal gets one line that counts up, and a log a line a second.
fn mark_with_progress(marker: &Marker) -> Vec<Mark> {
    let (is_terminal, count) = (std::io::stderr().is_terminal(), marker.count());
    let (interval, end) = if is_terminal { (100, '\r') } else { (1000, '\n') };
    let progress = Mutex::new((0, Instant::now()));
    let marks = marker.mark(0..count, &|| {
        let (done, last_shown) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        if last_shown.elapsed() >= Duration::from_millis(interval) || *done == count {
            eprint!("lightlab: marked {done} of {count}{end}");
            *last_shown = Instant::now();
        }
    });
    if is_terminal {
        eprintln!();
    }
    marks
}
