//! The user's own shader on the CPU: its picture, its values at one point, and what is wrong with them.

mod batch;
mod canvas;
mod layer;
mod paint;
mod parting;
mod pipeline;
mod placing;
mod quad;
mod supply;
mod survey;
mod trace;
mod trial;

pub(super) use layer::Layer;
pub use paint::{Paint, Scale};
pub use parting::{parting, worst_pixel, Parting};
pub use pipeline::Floats;
pub use survey::{Finding, Survey, UNDEFINED_COLORS};
pub use trace::{trace, trace_spot, Assignment, PointTrace, Spot};
pub use trial::trial;
