//! Names the faulty line of a lighting shader, and mends it. It needs no GL.
//!
//! The pair runs on a revealing scene, and its values are labelled. What looks wrong is a symptom. Small edits are
//! tried on it, and it is a fault only if one of them cures it and changes the picture. Then the next is taken up.

mod case;
mod cautions;
mod draft;
mod excuses;
mod finding;
mod formulas;
mod frames;
mod geometry;
mod givens;
mod highlights;
mod lamps;
mod laws;
mod lengths;
mod light;
mod matrices;
mod model;
mod modes;
mod picture;
mod portability;
mod remedies;
mod report;
mod reviewer;
mod scaling;
mod search;
mod showing;
mod spaces;
mod symptom;
mod transforms;
mod unknowns;
mod varyings;
mod wording;
mod writer;

pub use finding::{Edit, Finding, Fix, Kind, Level};
pub use model::{Highlight, Model};
pub use report::Review;
pub use reviewer::{review, Reviewer};
pub(super) use wording::quote;
