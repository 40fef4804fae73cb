//! The app, driven by events and drawn offscreen; and once in a real window.

mod cancelling;
mod comparing;
mod consent;
mod content;
pub mod driver;
mod editing;
mod files;
mod handover;
mod inside;
mod keeping;
mod layout;
mod lessons;
mod meeting;
mod monkey;
mod pasting;
mod phone;
mod probing;
mod resaving;
mod reviewing;
mod sharing;
mod teaching;
mod thrift;
mod touching;
mod undoing;
mod window;
