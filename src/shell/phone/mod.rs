//! What the app does as a phone app. It is apart from `android` so that tests can run it anywhere.

mod activity;
mod arrivals;
mod host;
mod session;
mod text_box;

pub use activity::{Activity, PhoneError};
pub use arrivals::{shared_text, Arrivals};
pub use session::{app, describe, keep_scene};
pub use text_box::TextBox;
