//! What this build includes. These are constants, so the code that they switch off is left out of it.

/// A browser and a phone have only the files that they are handed.
pub const HAS_DISK: bool = cfg!(feature = "desktop");

/// A page brings its own text box, so egui's stays out of the download.
pub const IS_PAGE: bool = cfg!(feature = "web");

/// A page and Android lay their own text box over the editor.
pub const HAS_TEXT_BOX: bool = !cfg!(feature = "desktop");
