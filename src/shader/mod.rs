//! The built-in shaders, and what each input of the user's means and is given. It makes no GL calls.

mod binding;
mod compose;
mod dialect;
mod effects;
mod fault;
mod feed;
pub mod inputs;
mod library;
mod mains;
mod numbers;
mod pair;
mod partner;
mod portable;
mod snippets;
mod values;

pub use crate::glsl::Stage as ShaderStage;
pub use binding::{Binding, SettingError};
pub use compose::compose;
pub use dialect::Dialect;
pub use fault::{Fault, FaultInFiles};
pub use numbers::Numbers;
pub use pair::Pair;
pub use portable::{portable, Portable};
pub use snippets::{declared, file};
pub use values::Values;
