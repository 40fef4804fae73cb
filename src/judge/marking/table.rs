//! The marks as a table: for a terminal, a spreadsheet or a program.

use super::mark::{by_topic, tally, Mark, Note, Verdict};
use crate::judge::grading::Part;
use csv_core::{Terminator, WriterBuilder};
use serde_json::{json, Map};

/// In characters. A longer name pushes its own row along.
const WIDEST_NAME: usize = 40;

pub fn text(marks: &[Mark]) -> String {
    let is_shown = |&part: &Part| marks.iter().any(|mark| mark.grade.of(part).is_some());
    let parts = Vec::from_iter(Part::ALL.into_iter().filter(is_shown));
    let width = marks.iter().map(|mark| mark.name.chars().count()).fold(4, usize::max).min(WIDEST_NAME);
    let row = |name: &str, verdict: &str, of_part: &dyn Fn(Part) -> &'static str, reason: &str| {
        let cells: String = parts.iter().map(|&part| format!("{:<13}", of_part(part))).collect();
        // A name or a quoted line could otherwise send commands to the terminal.
        format!("{name:<width$}  {verdict:<18}{cells}{reason}").trim_end().replace(char::is_control, " ")
    };
    let mut lines = vec![row("name", "verdict", &Part::name, "why")];
    lines
        .extend(marks.iter().map(|it| row(&it.name, it.verdict.name(), &|part| it.part(part), &it.reason())));
    lines.push(format!("\n{}.", tally(marks)));
    let topics =
        by_topic(marks).into_iter().filter(|(_, members)| marks[members[0]].verdict == Verdict::Wrong);
    lines.extend(topics.map(|(topic, members)| format!("{:>5}  {topic}", members.len())));
    lines.join("\n")
}

pub fn csv(marks: &[Mark]) -> Vec<u8> {
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).build();
    // Without a byte-order mark, Excel takes UTF-8 for the system's own encoding.
    let mut bytes = Vec::from("\u{feff}");
    let mut write = |cells: Vec<&str>| {
        for (index, cell) in cells.iter().enumerate() {
            let cell = inert(cell);
            // Room for every byte doubled, the quotation marks and what follows.
            let mut room = vec![0; 2 * cell.len() + 4];
            let (.., length) = writer.field(cell.as_bytes(), &mut room);
            let rest = &mut room[length..];
            let (_, more) =
                if index + 1 < cells.len() { writer.delimiter(rest) } else { writer.terminator(rest) };
            bytes.extend(&room[..length + more]);
        }
    };
    write(
        [&["name", "verdict"][..], &Part::ALL.map(Part::name), &["faults", "findings", "comments"]].concat(),
    );
    for mark in marks {
        let (faults, comments) = (mark.faults().count().to_string(), mark.comments());
        let findings = Vec::from_iter(mark.findings.iter().map(Note::sentence)).join(" | ");
        let parts = Part::ALL.map(|part| mark.part(part));
        write(
            [&[mark.name.as_str(), mark.verdict.name()][..], &parts, &[&faults, &findings, &comments]]
                .concat(),
        );
    }
    bytes
}

/// A spreadsheet runs a cell that starts like a formula, even between quotation marks. In some countries it also
/// starts a cell at each semicolon.
fn inert(cell: &str) -> String {
    let piece = |piece: &str| {
        let is_formula = piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    cell.replace(char::is_control, " ").split_inclusive(';').map(piece).collect()
}

pub fn json(marks: &[Mark]) -> String {
    let finding = |it: &Note| {
        json!({
            "file": it.file, "line": it.line, "level": it.level.name(), "kind": it.kind.name(),
            "message": it.message, "code": it.code, "fix": it.fix,
        })
    };
    let submission = |mark: &Mark| {
        json!({
            "name": mark.name,
            "verdict": mark.verdict.name(),
            "parts": Map::from_iter(Part::ALL.map(|part| (part.name().into(), mark.part(part).into()))),
            "comments": mark.comments(),
            "topic": mark.topic(),
            "findings": Vec::from_iter(mark.findings.iter().map(finding)),
        })
    };
    // One at a time, so that no tree of the whole class is built.
    let each = Vec::from_iter(marks.iter().map(|mark| submission(mark).to_string()));
    format!("{{\"submissions\":[{}]}}", each.join(","))
}
