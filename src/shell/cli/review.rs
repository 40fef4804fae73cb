//! `lightlab review`

use super::render::is_input;
use super::{load, print, SceneArguments, Settings};
use crate::assets::Assets;
use crate::error::{Blame, Kind, Result, WriteFailed};
use crate::glsl::{FaultKind, Source, Stage};
use crate::judge::review::{review, Edit, Finding, Review};
use crate::reference::custom::trial;
use crate::shader::{compose, Dialect, Fault, Pair};
use crate::shell::disk::Replacement;
use crate::stage::{self, Side};
use serde_json::{json, Value};
use std::path::{Path, PathBuf};

/// For a stage that comes from no file.
const FILE_NAMES: [&str; 2] = ["shader.vert", "shader.frag"];

#[derive(clap::Args)]
pub struct Arguments {
    /// A vertex and a fragment shader, in any order, or a fragment shader alone
    #[arg(value_name = "SHADER", required_unless_present = "scene")]
    names: Vec<String>,
    /// A lesson, file or link that gives the shader's inputs, or the shader itself
    #[arg(long, value_name = "SCENE")]
    scene: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Write the files there, mended, under their own names. The folder is made if it is missing
    #[arg(long, value_name = "FOLDER")]
    fix: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("the review reads this file, so choose another folder for --fix")]
    OutputIsInput,
    #[error("both shaders have this name, so --fix cannot write them into one folder")]
    SameName,
    #[error("the folder cannot be made: {0}")]
    NoFolder(std::io::Error),
}

impl Kind for Refusal {}

#[derive(Debug, thiserror::Error)]
#[error("{} {}", .0, if *.0 == 1 { "fault" } else { "faults" })]
struct Faulty(usize);

impl Kind for Faulty {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}

/// One stage, as it was given.
struct File {
    name: String,
    source: Source,
}

pub fn run(Arguments { names, scene, settings, fix, json }: Arguments) -> Result<()> {
    let operands = SceneArguments { names: scene.into_iter().chain(names).collect(), settings, time: 0.0 };
    let mut assets = Assets::default();
    let stage = load(&operands.read(&mut assets)?, &mut assets)?;
    let side = stage.sides().find(|side| side.has_custom_shader()).unwrap_or(&stage.left);
    if !side.has_custom_shader() {
        eprintln!("lightlab: warning: the scene has no shader of yours, so this reviews its built-in one");
    }
    let files = files(side);
    let outputs = fix.as_ref().map(|folder| outputs(folder, side, &operands.names, &stage)).transpose()?;

    let is_code = |fault: &Fault| {
        let is_past_limit = fault.in_code().iter().any(|it| matches!(it.kind, FaultKind::Limit(_)));
        !fault.in_code().is_empty() && !is_past_limit
    };
    let (review, inputs) = match Pair::of(side, &side.pieces[0].1, Dialect::PLAIN) {
        Ok(pair) => {
            trial(side)?;
            (review(pair.clone(), side), inputs(&pair, side))
        }
        Err(fault) if is_code(&fault) => (
            Review::of_faults(fault.in_code(), files.each_ref().map(|it| it.source.text.clone())),
            Vec::new(),
        ),
        Err(fault) => return Err(fault.in_files(&side.scene.shader)),
    };
    if let Some((folder, outputs)) = fix.zip(outputs) {
        write(&folder, &outputs, &review)?;
    }
    print(&if json { to_json(&review, &files, inputs) } else { describe(&review, &files) })?;
    match review.faults().count() {
        0 => Ok(()),
        count => Err(Faulty(count).into()),
    }
}

fn file_name(side: &Side, stage: Stage) -> &str {
    let shader = &side.scene.shader;
    [&shader.vertex, &shader.fragment][stage as usize].file().unwrap_or(FILE_NAMES[stage as usize])
}

fn files(side: &Side) -> [File; 2] {
    let texts = compose(&side.pieces[0].1, Dialect::PLAIN, side.shader.each_ref().map(Option::as_deref), &[]);
    Stage::BOTH.map(|stage| File {
        name: file_name(side, stage).into(),
        source: Source::new(&texts[stage as usize]),
    })
}

/// Where each stage that is reviewed goes. All are checked before any is written.
fn outputs(
    folder: &Path,
    side: &Side,
    names: &[String],
    loaded: &stage::Stage,
) -> Result<Vec<(Stage, PathBuf)>> {
    let mut outputs: Vec<(Stage, PathBuf)> = Vec::new();
    for stage in
        Stage::BOTH.into_iter().filter(|&it| side.shader[it as usize].is_some() || !side.has_custom_shader())
    {
        let own = Path::new(file_name(side, stage)).file_name();
        let path = folder.join(own.unwrap_or(FILE_NAMES[stage as usize].as_ref()));
        if is_input(&path, names, loaded) {
            return Err(Refusal::OutputIsInput.within(path.display()));
        }
        if outputs.iter().any(|(_, other)| *other == path) {
            return Err(Refusal::SameName.within(path.display()));
        }
        outputs.push((stage, path));
    }
    Ok(outputs)
}

fn write(folder: &Path, outputs: &[(Stage, PathBuf)], review: &Review) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Refusal::NoFolder(cause).within(folder.display()))?;
    let files: Result<Vec<_>> = outputs.iter().map(|(_, path)| Replacement::begin(path)).collect();
    for (file, (stage, path)) in files?.into_iter().zip(outputs) {
        file.finish(|to| {
            Ok(to.write_all(review.mended[*stage as usize].as_bytes()).map_err(WriteFailed)?)
        })?;
        eprintln!("lightlab: wrote {}", path.display());
    }
    let left = review.faults().filter(|fault| fault.fix.is_none()).count();
    if left > 0 {
        eprintln!("lightlab: warning: {} could not be mended", Faulty(left));
    }
    Ok(())
}

fn inputs(pair: &Pair, side: &Side) -> Vec<Value> {
    let bound = pair.inputs.iter().zip(pair.bind(&side.scene.shader.inputs));
    let each = bound.map(|(input, it)| json!({ "name": input.name, "meaning": it.meaning.key(), "description": it.meaning.sentence() }));
    each.collect()
}

fn to_json(review: &Review, files: &[File; 2], inputs: Vec<Value>) -> String {
    let finding = |it: &Finding| {
        let File { name, source } = &files[it.stage as usize];
        let edit = |Edit { span, text }: &Edit| json!({ "line": source.line(*span), "column": source.column(*span), "old": source.slice(*span), "new": text });
        json!({
            "file": name, "stage": it.stage.name(), "line": it.line, "column": it.column, "code": source.slice(it.span),
            "level": it.level.name(), "kind": it.kind.name(), "message": it.message,
            "fix": it.fix.as_ref().map(|fix| fix.new_lines(&source.text).join("\n")),
            "edits": Vec::from_iter(it.fix.iter().flat_map(|fix| &fix.edits).map(edit)),
        })
    };
    let findings = Vec::from_iter(review.findings.iter().map(finding));
    json!({ "summary": review.summary, "checked": review.checked, "sure": review.is_sure, "inputs": inputs, "findings": findings })
        .to_string()
}

fn describe(review: &Review, files: &[File; 2]) -> String {
    let mut lines = vec![review.summary.clone()];
    for it in &review.findings {
        let File { name, source } = &files[it.stage as usize];
        lines.push(format!(
            "{name}:{}:{}: {}: {} [{}]",
            it.line,
            it.column,
            it.level.name(),
            it.message,
            it.kind.name()
        ));
        if let Some(code) = source.text.lines().nth(it.line - 1) {
            lines.push(format!("{:>5} | {}", it.line, code.trim()));
        }
        let mended = it.fix.iter().flat_map(|fix| fix.new_lines(&source.text));
        lines.extend(mended.map(|line| format!("  fix | {line}")));
    }
    if review.faults().next().is_none() {
        lines.push(format!("No fault found. {}", review.checked));
    }
    // A shader's comment could otherwise send commands to the terminal.
    Vec::from_iter(lines.iter().map(|line| line.replace(char::is_control, " "))).join("\n")
}
