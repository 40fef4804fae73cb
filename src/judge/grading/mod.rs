//! Does a shader draw what a task asks for? Both are drawn small on the CPU, in several scenes made from the task.
//! Where they differ, the parts of the lighting are switched on one after another to find the one that is wrong.

mod comparison;
mod forms;
mod grade;
mod grader;
mod picture;
mod samples;
mod spoilt;
mod submission;
mod task;
mod trials;

pub use grade::{Flaw, Grade, Outcome};
pub use grader::Grader;
pub use submission::Submission;
pub use task::{Task, TaskError};
pub use trials::{Change, Part};
