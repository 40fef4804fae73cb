//! The editor's box in the terms of Android's text box: pixels, and places in UTF-16.

use crate::ui::editor_box::{runs, Caret, EditorBox};

/// In points.
const FONT_SIZE: f32 = 13.0;

#[derive(Clone, Debug, PartialEq)]
pub struct TextBox {
    /// Left, top, width and height.
    pub place: [i32; 4],
    pub font_pixels: f32,
    /// The last of the box's own edits that `text` holds.
    pub edit: i32,
    pub text: String,
    /// Start, end, ARGB, and 1 if it is underlined.
    pub runs: Vec<[i32; 4]>,
    /// A line from 1, and its ARGB.
    pub tints: Vec<[i32; 2]>,
    /// A row each: the line, the ARGB and the words, parted by tabs.
    pub notes: String,
    /// Where the selection should move to, if it should.
    pub selection: Option<[i32; 2]>,
    pub takes_keyboard: bool,
    pub hides_keyboard: bool,
    pub has_room_for_notes: bool,
}

impl TextBox {
    pub fn new(editor: &EditorBox, pixels_per_point: f32, edit: i32) -> Self {
        let EditorBox { place, magnification, text, marks } = editor;
        let length = |part: &str| part.encode_utf16().count() as i32;
        let mut end = 0;
        let runs = runs(text, marks).into_iter().map(|run| {
            let start = end;
            end += length(&text[run.range]);
            [start, end, argb(run.ink), run.underline.is_some().into()]
        });
        let selection =
            marks.caret.or(marks.revealed.map(|line| Caret::At(line, 1))).map(|at| at.range(text));
        let tinted = marks.underlines.iter().filter(|underline| underline.tints_line);
        let notes = marks.notes.iter().flatten();
        Self {
            place: [place.min.x, place.min.y, place.width(), place.height()]
                .map(|points| (points * pixels_per_point).round() as i32),
            font_pixels: FONT_SIZE * magnification * pixels_per_point,
            edit,
            text: text.clone(),
            runs: runs.collect(),
            tints: tinted.map(|it| [it.place.line as i32, argb(it.ink)]).collect(),
            notes: Vec::from_iter(notes.map(|it| format!("{}\t{}\t{}", it.line, argb(it.ink), it.text)))
                .join("\n"),
            hides_keyboard: marks.hides_keyboard,
            has_room_for_notes: marks.notes.is_some(),
            selection: selection.map(|bytes| [bytes.start, bytes.end].map(|at| length(&text[..at]))),
            takes_keyboard: marks.caret.is_some(),
        }
    }
}

fn argb(color: egui::Color32) -> i32 {
    i32::from_be_bytes([color.a(), color.r(), color.g(), color.b()])
}
