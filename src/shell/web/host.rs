//! What the app asks of the page.

use super::page;
use super::store::Database;
use super::PageError;
use crate::app::editor_box::{self, Caret, Marks};
use crate::app::{EditorBox, Shell};
use crate::assets::Store;
use crate::error::Result;
use crate::features::HAS_TOOLS;
use crate::lab::{Abilities, Host, Saving};
use crate::scene::Scene;
use crate::shell::window;
use egui::{Color32, CursorIcon, Margin};
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
pub struct Browser {
    /// Pixels per point, and the insets.
    pub screen: Cell<(f32, Margin)>,
    editor: RefCell<Option<EditorBox>>,
}

/// As 0xRRGGBB. No colour is 0.
fn rgb(color: Option<Color32>) -> u32 {
    color.map_or(0, |color| u32::from_be_bytes(color.to_array()) >> 8)
}

/// A row for each line with a tint or a note: its number, its tint, and the note's ink and text, with tabs between.
fn line_marks(marks: &Marks) -> String {
    let noted = marks.notes.iter().flatten().map(|note| note.line);
    let row = |line| {
        let (ink, text) = marks.note(line).map_or((None, ""), |note| (Some(note.ink), &note.text));
        format!("{line}\t{}\t{}\t{text}\n", rgb(marks.tint(line)), rgb(ink))
    };
    marks.underlines.iter().map(|underline| underline.place.line).chain(noted).map(row).collect()
}

impl Browser {
    /// Three numbers for each run of the text in the box: its length in UTF-16, its ink, and its underline's.
    pub fn runs(&self, text: &str) -> Vec<u32> {
        let editor = self.editor.borrow();
        let none =
            Marks { is_prose: editor.as_ref().is_some_and(|it| it.marks.is_prose), ..Marks::default() };
        // The marks belong to the last text that the app has read.
        let read = editor.as_ref().filter(|editor| editor.text.lines().eq(text.lines()));
        let mut numbers = Vec::new();
        for run in editor_box::runs(text, read.map_or(&none, |editor| &editor.marks)) {
            numbers.extend([
                text[run.range].encode_utf16().count() as u32,
                rgb(Some(run.ink)),
                rgb(run.underline),
            ]);
        }
        numbers
    }
}

impl Host for Browser {
    fn abilities(&self) -> Abilities {
        Abilities {
            forgets_work: page::forgets_work(),
            embedded: page::is_embedded(),
            embeds_handles: page::embeds_handles(),
        }
    }

    fn copy(&self, text: &str) {
        page::copy(text.into());
    }

    fn has_tools(&self) -> bool {
        if !HAS_TOOLS {
            page::fetch_tools();
        }
        HAS_TOOLS
    }

    #[cfg(not(feature = "controls"))]
    fn worker(&self) -> Option<Box<dyn crate::errand::Worker>> {
        Some(Box::new(super::errands::Hired::new()))
    }

    fn prefers_stillness(&self) -> bool {
        page::prefers_stillness()
    }

    fn web_address(&self) -> String {
        page::address().text()
    }

    fn store(&self) -> Option<Arc<dyn Store>> {
        HAS_TOOLS.then(|| Arc::new(Database) as _)
    }

    fn pick_files(&self) {
        page::pick_files();
    }

    fn pick_destination(&self, saving: Saving, suggested_name: &str) {
        page::prepare_download(saving as usize, suggested_name.into());
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        page::download((&*path.to_string_lossy()).into(), bytes.into());
        Ok(())
    }

    fn scene_changed(&self, _: &Scene, is_another: bool) {
        page::scene_changed(is_another);
    }

    fn drafts(&self) -> Vec<(String, String)> {
        let listed = page::drafts().text();
        let draft = |entry: &str| entry.split_once('\n').map(|(name, toml)| (name.into(), toml.into()));
        listed.split('\0').filter_map(draft).collect()
    }

    fn keep_draft(&self, name: &str, toml: Option<&str>) -> Result<()> {
        page::keep_draft(name.into(), toml.unwrap_or_default().into())
            .then_some(())
            .ok_or_else(|| PageError::NoStorage.into())
    }
}

impl Shell for Browser {
    fn pixels_per_point(&self) -> f32 {
        self.screen.get().0
    }

    fn insets(&self) -> Margin {
        self.screen.get().1
    }

    /// miniquad would pass it on only in one more frame.
    fn set_cursor(&self, icon: CursorIcon) {
        let name = match window::cursor(icon) {
            miniquad::CursorIcon::Pointer => "pointer",
            miniquad::CursorIcon::Text => "text",
            miniquad::CursorIcon::Move => "move",
            miniquad::CursorIcon::EWResize => "ew-resize",
            _ => "default",
        };
        page::show_cursor(name.into());
    }

    fn place_editor(&self, editor: Option<&EditorBox>) {
        if self.editor.borrow().as_ref() == editor {
            return;
        }
        self.editor.replace(editor.cloned());
        match editor {
            Some(EditorBox { place, magnification, text, marks }) => {
                page::place_editor(*magnification, place.min.x, place.min.y, place.width(), place.height());
                page::mark_lines(
                    line_marks(marks).as_str().into(),
                    marks.notes.is_some(),
                    marks.hides_keyboard,
                    marks.is_prose,
                );
                page::fill_editor(text.as_str().into(), marks.revealed.unwrap_or(0));
                match marks.caret {
                    Some(Caret::At(line, column)) => page::put_caret(line, column),
                    Some(Caret::All) => page::put_caret(0, 0),
                    None => {}
                }
            }
            None => page::hide_editor(),
        }
    }
}
