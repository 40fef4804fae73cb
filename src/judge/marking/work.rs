//! What there is to mark among one student's files. Nothing outside those files is ever read.

use super::class::{Files, MarkingError};
use super::owners::stem;
use crate::assets::{stage_of, Entry, Shelf};
use crate::error::{Error, Result};
use crate::glsl::Stage;
use crate::import::{self, extension};
use crate::judge::grading::Submission;
use crate::limits;
use crate::scene::{excerpt, Edits, Shader, Source};
use std::sync::Arc;

/// A project may hold other shaders too, such as a lamp's.
const MOST_PAIRS: usize = 8;

pub enum Work {
    Shader(Code),
    Picture(Entry),
}

pub struct Code {
    pub submission: Submission,
    /// Of each stage.
    pub files: [String; 2],
}

/// Never empty. Pictures count only where there is no shader.
pub fn find(files: &Files) -> Result<Vec<Work>> {
    let entries = files.opened()?;
    let mut failure: Option<Error> = None;
    let (mut scenes, mut stages) = (Vec::<Code>::new(), [Vec::new(), Vec::new()]);
    for entry in &entries {
        let outcome = match extension(&entry.path).as_str() {
            "toml" if entry.name() != "Cargo.toml" => {
                of_scene(entry, &entries).map(|code| scenes.extend(code))
            }
            kind if kind == "txt" || import::is_shader(&entry.path) => {
                let is_readable = if kind == "txt" { Ok(()) } else { text_of(entry).map(drop) };
                let stage = is_readable.and_then(|()| stage_of(&entry.chosen()));
                stage.map(|stage| stage.into_iter().for_each(|stage| stages[stage as usize].push(entry)))
            }
            _ => entry.size().map(drop),
        };
        failure = failure.or(outcome.err().map(|error| error.within(entry.name())));
    }
    let has_pair = stages.iter().all(|files| !files.is_empty());
    let pictures = entries.iter().filter(|entry| import::is_image(&entry.path));
    let found = match failure {
        _ if !scenes.is_empty() => {
            // The scene may be only the handout, with the work in files beside it.
            let beside = pairs(&stages).into_iter().filter(|_| has_pair).take(MOST_PAIRS);
            for code in beside.filter_map(|pair| of_files(pair).ok()) {
                if scenes.iter().all(|known| known.submission.texts != code.submission.texts) {
                    scenes.push(code);
                }
            }
            scenes.into_iter().take(MOST_PAIRS).map(Work::Shader).collect()
        }
        Some(error) if !has_pair => return Err(error),
        _ if stages.iter().all(Vec::is_empty) => {
            pictures.take(MOST_PAIRS).cloned().map(Work::Picture).collect()
        }
        _ => pairs(&stages)
            .into_iter()
            .take(MOST_PAIRS)
            .map(|pair| of_files(pair).map(Work::Shader))
            .collect::<Result<Vec<_>>>()?,
    };
    if found.is_empty() {
        return Err(MarkingError::NothingToMark.into());
    }
    Ok(found)
}

/// Each fragment shader with the vertex shader whose path starts most like its own.
fn pairs<'a>([vertices, fragments]: &[Vec<&'a Entry>; 2]) -> Vec<[Option<&'a Entry>; 2]> {
    let partner = |fragment: &Entry| {
        let shared = |vertex: &Entry| {
            vertex.path.bytes().zip(fragment.path.bytes()).take_while(|(a, b)| a == b).count()
        };
        vertices
            .iter()
            .copied()
            .max_by_key(|vertex| (stem(&vertex.path) == stem(&fragment.path), shared(vertex)))
    };
    match fragments.is_empty() {
        true => vertices.iter().map(|&vertex| [Some(vertex), None]).collect(),
        false => fragments.iter().map(|&fragment| [partner(fragment), Some(fragment)]).collect(),
    }
}

fn text_of(entry: &Entry) -> Result<Arc<str>> {
    let text = import::source_text(&entry.read(limits::TEXT_BYTES)?)?;
    if text.trim().is_empty() {
        return Err(limits::SizeError::Empty.into());
    }
    Ok(text.into())
}

fn of_files(files: [Option<&Entry>; 2]) -> Result<Code> {
    let [vertex, fragment] = files.map(|file| file.map(text_of).transpose());
    let submission = Submission { texts: [vertex?, fragment?], shader: Shader::default() };
    Ok(Code { submission, files: files.map(|file| file.map_or("", Entry::name).into()) })
}

/// Only its shader counts: the scene that it is judged in is the task's.
fn of_scene(entry: &Entry, beside: &[Entry]) -> Result<Option<Code>> {
    let Shader { vertex, fragment, inputs } =
        Edits::from_toml(&entry.read(limits::TEXT_BYTES)?)?.build()?.shader;
    let read = |source: Source, stage: Stage| -> Result<_> {
        match source {
            Source::Inline(text) => Ok((Some(text.into()), format!("{} shader", stage.name()))),
            Source::File(file) => {
                let named = Shelf::new(beside).named(&file.path).next().cloned();
                let named = named.ok_or_else(|| MarkingError::LacksFile(excerpt(file.name())))?;
                Ok((Some(text_of(&named)?), named.name().into()))
            }
            Source::None | Source::BuiltIn(_) | Source::Surroundings(_) => Ok((None, String::new())),
        }
    };
    let ((vertex, first), (fragment, second)) =
        (read(vertex, Stage::Vertex)?, read(fragment, Stage::Fragment)?);
    let submission = Submission { texts: [vertex, fragment], shader: Shader { inputs, ..Shader::default() } };
    Ok(submission.texts.iter().any(Option::is_some).then_some(Code { submission, files: [first, second] }))
}
