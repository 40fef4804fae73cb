//! The only home of `cfg(target)` and `unsafe`.

#[cfg(target_os = "android")]
pub mod android;
#[cfg(feature = "desktop")]
pub mod desktop;
#[cfg(feature = "desktop")]
pub mod disk;
pub mod gl;
#[cfg(feature = "desktop")]
pub mod headless;
pub mod phone;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod window;

/// A browser and a phone have only the files that they are handed.
pub const HAS_DISK: bool = cfg!(feature = "desktop");

/// Code that a page can do without is put behind this, and so stays out of the download.
pub const IS_PAGE: bool = cfg!(target_arch = "wasm32");

/// Calls `work` with each chunk and its number, on all cores where there are threads.
pub fn for_each_chunk<T: Send>(items: &mut [T], length: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(feature = "desktop")]
    if items.len() > length {
        use rayon::prelude::*;
        return items.par_chunks_mut(length).enumerate().for_each(|(index, chunk)| work(index, chunk));
    }
    items.chunks_mut(length).enumerate().for_each(|(index, chunk)| work(index, chunk));
}
