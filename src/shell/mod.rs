//! The ways in. Each shell makes a host for its platform, and runs the app or a command.

#[cfg(target_os = "android")]
mod android;
#[cfg(feature = "desktop")]
mod cli;
#[cfg(feature = "desktop")]
mod desktop;
#[cfg(feature = "desktop")]
pub mod disk;
pub mod draft_folder;
pub mod folder_store;
pub mod phone;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod window;

#[cfg(feature = "desktop")]
pub use cli::Allocator;

/// Starts the shell that this build is for.
pub fn run() {
    #[cfg(target_os = "android")]
    android::run();
    #[cfg(target_arch = "wasm32")]
    web::run();
    #[cfg(feature = "desktop")]
    std::process::exit(cli::run());
}
