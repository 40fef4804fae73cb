//! The ways in. Each shell makes a host for its platform, and runs the app or a command.
//!
//! Only the cross compiler's older Clippy sees the code for other systems. It judges what is marked here, and no more.

#[cfg(target_os = "android")]
#[warn(clippy::all, clippy::undocumented_unsafe_blocks)]
mod android;
#[cfg(feature = "desktop")]
mod cli;
#[cfg(feature = "desktop")]
#[warn(clippy::all, clippy::undocumented_unsafe_blocks)]
mod desktop;
#[cfg(any(feature = "desktop", target_os = "android"))]
pub mod disk;
pub mod draft_folder;
pub mod folder_store;
#[cfg(target_arch = "wasm32")]
#[warn(clippy::all, clippy::undocumented_unsafe_blocks)]
mod parcels;
#[cfg(any(feature = "desktop", target_os = "android"))]
pub mod phone;
#[cfg(all(target_arch = "wasm32", feature = "viewer"))]
#[warn(clippy::all, clippy::undocumented_unsafe_blocks)]
mod viewer;
#[cfg(all(target_arch = "wasm32", not(feature = "viewer")))]
#[warn(clippy::all, clippy::undocumented_unsafe_blocks)]
mod web;
pub mod window;

#[cfg(feature = "desktop")]
pub use cli::Allocator;

/// Starts the shell that this build is for.
pub fn run() {
    #[cfg(target_os = "android")]
    android::run();
    #[cfg(all(target_arch = "wasm32", not(feature = "viewer")))]
    web::run();
    #[cfg(feature = "desktop")]
    std::process::exit(cli::run());
}
