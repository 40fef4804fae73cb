//! The functions of `web/src/host.js`.

use super::Parcel;
use std::marker::PhantomData;

/// Bytes lent to the page for one call: the length in the high half, the address in the low.
#[repr(transparent)]
pub struct Loan<'a>(u64, PhantomData<&'a [u8]>);

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Loan<'a> {
    fn from(bytes: &'a T) -> Self {
        let bytes = bytes.as_ref();
        Self(((bytes.len() as u64) << 32) | bytes.as_ptr() as u64, PhantomData)
    }
}

// SAFETY: the page reads a `Loan` only within its length and during the call, and writes only where `reserve` said.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub safe fn is_embedded() -> bool;
    pub safe fn embeds_handles() -> bool;
    pub safe fn forgets_work() -> bool;
    /// This page's, without a query or a fragment.
    pub safe fn address() -> Parcel;
    pub safe fn scene_changed(is_another: bool);
    pub safe fn record(fragment: Loan, with_files: Loan);
    pub safe fn copy(text: Loan);
    pub safe fn pick_files();
    /// Answered by `save_as`.
    pub safe fn prepare_download(saving: usize, name: Loan);
    /// One of the files for the next `store_offered`. The bytes stay lent until `content_taken`.
    pub safe fn offer_content(id: Loan, name: Loan, bytes: Loan);
    /// Spaces part the hashes in `kept`. The limit is in bytes.
    pub safe fn store_offered(kept: Loan, limit: f64);
    /// Answered by `content_recalled`.
    pub safe fn recall_content(id: Loan);
    pub safe fn download(name: Loan, bytes: Loan);
    /// Each is its name, a line break and its TOML. NUL, which TOML never holds, parts them.
    pub safe fn drafts() -> Parcel;
    /// No text deletes it. Gives whether it worked.
    pub safe fn keep_draft(name: Loan, toml: Loan) -> bool;
    /// The page fetches the whole app, which takes over.
    pub safe fn fetch_tools();
    /// For the next `fill_editor`.
    pub safe fn mark_lines(rows: Loan, has_room_for_notes: bool, hides_keyboard: bool, is_prose: bool);
    /// Line 0 is none.
    pub safe fn fill_editor(text: Loan, revealed_line: usize);
    /// Line 0 selects the whole text.
    pub safe fn put_caret(line: usize, column: usize);
    /// The answer to `find_runs`.
    pub safe fn take_runs(numbers: Loan);
    pub safe fn place_editor(magnification: f32, left: f32, top: f32, width: f32, height: f32);
    pub safe fn hide_editor();
    /// By its name in CSS.
    pub safe fn show_cursor(name: Loan);
    pub safe fn prefers_stillness() -> bool;
    /// The answer to `outline`, a part at a time. `state` names the attribute that `is_on` is for. The numbers are
    /// floats: left, top, width and height, and the lowest, present and highest value.
    pub safe fn show_part(
        id: u64,
        role: Loan,
        name: Loan,
        detail: Loan,
        state: Loan,
        is_on: bool,
        has_focus: bool,
        numbers: Loan,
    );
    pub safe fn show_control(label: Loan, left: f32, top: f32, width: f32, height: f32);
    pub safe fn show_counts(frames: usize, objects: usize, programs: usize, buffers: usize, triangles: usize);
    pub safe fn panicked(message: Loan);
}
