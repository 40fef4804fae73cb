//! `lightlab shader`

use super::render::is_input;
use super::{load, print, SceneArguments};
use crate::assets::{Assets, Entry};
use crate::error::{Kind, Result, WriteFailed};
use crate::limits;
use crate::shader::{self, Dialect, Fault, Portable};
use crate::shell::disk::Replacement;
use crate::stage::Side;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

const FILE_NAMES: [&str; 2] = ["shader.vert", "shader.frag"];
/// Starts the last line of a file that this command wrote.
const STAMP: &str = "// Written by lightlab shader. Checksum: ";

#[derive(clap::Args)]
#[command(mut_arg("time", |time| time.hide(true)))]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The folder for shader.vert and shader.frag. It is made if it is missing
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Write the right side of a split view, in place of the left
    #[arg(long)]
    right: bool,
    /// Replace files that were written or edited by hand
    #[arg(long)]
    force: bool,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("--right needs a split view, and this scene has none")]
    NoRightSide,
    #[error("the scene is read from this file, so choose another folder")]
    OutputIsInput,
    #[error("it holds something else, which may be hand-written; choose another folder, or add --force")]
    WouldLoseWork,
    #[error("the folder cannot be made: {0}")]
    NoFolder(std::io::Error),
}

impl Kind for Refusal {}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = &arguments.output;
    let mut assets = Assets::default();
    let stage = load(&arguments.scene.read(&mut assets)?, &mut assets)?;
    if arguments.right && stage.right.is_none() {
        return Err(Refusal::NoRightSide.into());
    }
    let texts = texts(stage.side(arguments.right))?;
    let paths = FILE_NAMES.map(|name| folder.join(name));

    // Both files are checked before either is written, so that a refusal never leaves half a pair.
    for (path, text) in paths.iter().zip(&texts) {
        if is_input(path, &arguments.scene.names, &stage) {
            return Err(Refusal::OutputIsInput.within(path.display()));
        }
        if !arguments.force && !can_be_replaced(path, text) {
            return Err(Refusal::WouldLoseWork.within(path.display()));
        }
    }
    std::fs::create_dir_all(folder).map_err(|cause| Refusal::NoFolder(cause).within(folder.display()))?;
    let files = [Replacement::begin(&paths[0])?, Replacement::begin(&paths[1])?];
    for (file, text) in files.into_iter().zip(&texts) {
        file.finish(|to| Ok(to.write_all(text.as_bytes()).map_err(WriteFailed)?))?;
    }

    if stage.right.is_some() && !arguments.right {
        eprintln!("lightlab: this is the left side of a split view; --right writes the other");
    }
    print(&paths.map(|path| path.display().to_string()).join("\n"))
}

fn texts(side: &Side) -> Result<[String; 2]> {
    let own = side.shader.each_ref().map(Option::as_deref);
    let compose = |variant| shader::compose(variant, Dialect::PLAIN, own, &[]);
    let first = &side.pieces[0].1;
    if side.pieces.iter().any(|(_, variant)| variant != first && compose(variant) != compose(first)) {
        eprintln!("lightlab: warning: the model's materials need different shaders; this is the first one's");
    }
    let in_files = |fault: Fault| fault.in_files(&side.scene.shader);
    let Portable { texts, notes } = shader::portable(side).map_err(in_files)?;
    if !notes.is_empty() {
        eprintln!("lightlab: warning: {}", in_files(notes.into()));
    }
    Ok(texts.map(|text| stamped(&format!("{text}\n"))))
}

/// The checksum tells a later run that nobody has edited the file. If another build of Lightlab hashes
/// differently, that run only asks for `--force`.
fn stamped(text: &str) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    format!("{text}{STAMP}{:016x}\n", hasher.finish())
}

/// Whether writing `text` there loses nobody's work.
fn can_be_replaced(path: &Path, text: &str) -> bool {
    let is_unedited = |old: &str| old.rsplit_once(STAMP).is_some_and(|(code, _)| stamped(code) == old);
    !path.exists()
        || Entry::on_disk(&path.to_string_lossy())
            .read(limits::TEXT_BYTES)
            .is_ok_and(|old| std::str::from_utf8(&old).is_ok_and(|old| old == text || is_unedited(old)))
}
