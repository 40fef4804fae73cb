//! What this build includes. These are constants, so the code that they switch off is left out of it.

/// A browser and a phone have only the files that they are handed.
pub const HAS_DISK: bool = cfg!(feature = "desktop");

/// A page brings its own text box, so egui's stays out of the download.
pub const IS_PAGE: bool = cfg!(feature = "web");

/// A page and Android lay their own text box over the editor.
pub const HAS_TEXT_BOX: bool = !cfg!(feature = "desktop");

/// A page first runs a build without the code that reads files and GLSL.
pub const HAS_TOOLS: bool = !cfg!(feature = "controls");

/// That build leaves out whatever is reached only through here. Call it once the host has the tools, which it has
/// whenever a stage holds a file or a shader of the user's.
#[inline(always)]
pub fn with_tools<T>(work: impl FnOnce() -> T) -> T {
    if HAS_TOOLS {
        work()
    } else {
        unreachable!("this build has no tools")
    }
}
