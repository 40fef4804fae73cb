//! Marking a class: each submission is graded against the task and reviewed. It needs no GL.

mod class;
mod mark;
mod marker;
mod owners;
mod report;
mod table;
mod work;

pub use class::{Class, MarkingError};
pub use mark::{by_topic, tally, Mark, Note, Verdict};
pub use marker::Marker;
pub use report::write_html;
pub use table::{csv, json, text};
