//! The commands. Exit status: 0 fine, 1 a negative verdict or a failed job, 2 bad input.

mod check;
mod diagnose;
mod errors;
mod handout;
mod lines;
mod mark;
mod memory;
mod operands;
mod probe;
mod render;
mod review;
mod shader;

pub use memory::Allocator;

use crate::assets::Assets;
use crate::error::{Blame, Error, Kind, Result, WriteFailed};
use crate::lab::open;
use crate::limits;
use crate::scene::{lessons, Scene, INPUT_KEY};
use crate::shader::Pair;
use crate::stage::{Side, Stage};
use clap::{Args, Parser, Subcommand};
use errors::CommandError;
use glam::UVec2;
use std::collections::BTreeSet;
use std::io::Write;
use std::time::Instant;

const SCENE_HELP: &str = "A lesson, a file (scene, saved picture, model, zip), a folder or a link. \
    Shader files may follow it, or stand for it";

/// A pocket laboratory for real-time lighting. With no command, it opens the app.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  lightlab specular --set material.shininess=8
  lightlab phong.vert phong.frag
  lightlab render normal-map -o wall.png --size 1024x768
  lightlab probe combined --at 200,180")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(value_name = "SCENE", help = SCENE_HELP)]
    names: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    /// Show the scene alone, with no controls
    #[arg(long)]
    embed: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a scene into a PNG file
    Render(render::Arguments),
    /// Explain the colour of one pixel
    Probe(probe::Arguments),
    /// Name the faulty lines of a lighting shader, and mend them
    Review(review::Arguments),
    /// Say what is wrong with a picture of a scene
    Diagnose(diagnose::Arguments),
    /// Write a scene's GLSL as shader.vert and shader.frag
    Shader(shader::Arguments),
    /// Make the students' copy of a lecturer's lesson: a link or a file, without the answer
    Handout(handout::Arguments),
    /// Mark a class's shaders or pictures against a scene
    Mark(mark::Arguments),
    /// Compare this device's pictures with the CPU reference
    Check(check::Arguments),
    /// List the lessons
    Lessons,
}

#[derive(Args)]
struct Settings {
    /// Change one key of the scene, such as lights.0.position=[1,2,3]
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

#[derive(Args)]
struct SceneArguments {
    #[arg(value_name = "SCENE", help = SCENE_HELP, required = true)]
    names: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    /// How long the springs have swung, and the time that a shader reads
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_time, allow_negative_numbers = true)]
    time: f64,
}

impl SceneArguments {
    /// `assets` gets the content of the scene's files.
    fn read(&self, assets: &mut Assets) -> Result<Scene> {
        let scene = self.find(assets)?.whole()?;
        // A file may keep a setting for an input that its shader has since lost, but a typed one is a slip.
        if self.settings.set.iter().any(|setting| setting.contains(INPUT_KEY.trim_end_matches('.'))) {
            let stage = Stage::new(&scene, assets, None)?;
            let unused = unused_settings(&stage.left).into_iter().next();
            unused.map_or(Ok(()), Err)?;
        }
        Ok(scene)
    }

    fn find(&self, assets: &mut Assets) -> Result<open::Found> {
        let (name, edits) = operands::scene_and_edits(&self.names, &self.settings.set)?;
        let found = open::find(&name, edits, assets)?;
        if let Some(remark) = found.remark {
            eprintln!("lightlab: warning: {remark}");
        }
        Ok(found)
    }
}

/// Loads what a scene needs, and says what had to be left out.
fn load(scene: &Scene, assets: &mut Assets) -> Result<Stage> {
    let stage = Stage::new(scene, assets, None)?;
    let mut warnings = BTreeSet::from_iter(stage.sides().flat_map(|side| &side.warnings).map(String::as_str));
    if stage.sides().any(Side::ignores_relief) {
        warnings.insert("normal and height maps act only under shading = \"pixel\"");
    }
    let unused = Vec::from_iter(stage.sides().flat_map(unused_settings).map(|error| error.to_string()));
    warnings.extend(unused.iter().map(String::as_str));
    for warning in warnings {
        eprintln!("lightlab: warning: {warning}");
    }
    Ok(stage)
}

/// The settings under `shader.inputs` that the side's shader passes over.
fn unused_settings(side: &Side) -> Vec<Error> {
    let (pair, settings) = (Pair::of_user(side), &side.scene.shader.inputs);
    let unused = |name: &String| {
        Some(pair.as_ref()?.unused(name, settings)?.within(format_args!("{INPUT_KEY}{name}")))
    };
    settings.keys().filter_map(unused).collect()
}

/// Runs the springs, and first says how long that takes if it is long.
fn swing(stage: &mut Stage, seconds: f64) {
    let (trial, started) = (seconds / 100.0, Instant::now());
    stage.advance(trial);
    let wait = started.elapsed() * 100;
    if wait.as_secs() >= 2 {
        eprintln!("lightlab: swinging the springs for {seconds} s, which takes about {} s", wait.as_secs());
    }
    stage.advance(seconds - trial);
}

/// Runs the command line, and returns the exit status.
pub fn run() -> i32 {
    let Arguments { command, names, settings, embed } = Arguments::parse();
    if let Some(Err(error)) = command.is_some().then(memory::start_command) {
        return status(Err(error));
    }
    status(match command {
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Probe(arguments)) => probe::run(&arguments),
        Some(Command::Review(arguments)) => review::run(arguments),
        Some(Command::Diagnose(arguments)) => diagnose::run(arguments),
        Some(Command::Shader(arguments)) => shader::run(&arguments),
        Some(Command::Handout(arguments)) => handout::run(arguments),
        Some(Command::Mark(arguments)) => mark::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Lessons) => {
            let lines = lessons::all().iter().map(|lesson| format!("{:<16}{}", lesson.id, lesson.title));
            print(&Vec::from_iter(lines).join("\n"))
        }
        None => open_app(&names, &settings, embed),
    })
}

fn open_app(names: &[String], settings: &Settings, embed: bool) -> Result<()> {
    let (name, settings) = operands::scene_and_edits(names, &settings.set)?;
    // Bad input is refused before a window opens.
    open::scene(&name, settings.clone(), &mut Assets::default())?;
    crate::shell::desktop::run(embed, move |app| app.lab.open_with(&name, settings.clone()))
}

/// Reports an error, and gives the exit status.
fn status(outcome: Result<()>) -> i32 {
    let Err(error) = outcome else { return 0 };
    eprintln!("lightlab: {}", error.to_string().replace(|c: char| c.is_control() && c != '\n', " "));
    match error.blame() {
        Blame::Input => 2,
        Blame::Job => 1,
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(WriteFailed(error).into()),
        _ => Ok(()),
    }
}

fn parse_size(text: &str) -> std::result::Result<UVec2, String> {
    let [width, height] =
        parse_pair(text, &['x', 'X', '×']).ok_or("expected WIDTHxHEIGHT, such as 800x600")?;
    if [width, height].iter().any(|side| !(1..=limits::PICTURE_SIDE.into()).contains(side)) {
        return Err(format!("each side must be from 1 to the limit of {} pixels", limits::PICTURE_SIDE));
    }
    Ok(UVec2::new(width as u32, height as u32))
}

fn parse_pair(text: &str, separators: &[char]) -> Option<[i64; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn parse_time(text: &str) -> std::result::Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=limits::SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected seconds, from 0 to the limit of {}", limits::SECONDS))
}
