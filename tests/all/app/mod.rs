//! The app, driven by events and drawn offscreen; and once in a real window.

mod consent;
mod driver;
mod editing;
mod files;
mod layout;
mod monkey;
mod phone;
mod thrift;
mod touching;
mod window;
