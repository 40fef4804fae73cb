//! A command that runs short of memory ends with a message and status 1, wherever that happens.

use crate::error::{OutOfMemory, Result};
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

/// The window lives on when a large file does not fit, so it must hear of the failure.
static IS_COMMAND: AtomicBool = AtomicBool::new(false);

/// The system's allocator, for the `lightlab` binary.
pub struct Allocator;

/// Starts the threads now, since later they could only fail with a panic.
pub fn start_command() -> Result<()> {
    IS_COMMAND.store(true, Ordering::Relaxed);
    rayon::ThreadPoolBuilder::new().build_global().map_err(|_| OutOfMemory.into())
}

fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && IS_COMMAND.load(Ordering::Relaxed) {
        // The lock makes any other thread that fails wait for the end. Nothing here allocates.
        let mut stderr = std::io::stderr().lock();
        writeln!(stderr, "lightlab: {OutOfMemory}").ok();
        std::process::exit(1);
    }
    memory
}

// SAFETY: every call goes to the system's allocator unchanged, and so does its result.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(System.alloc(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(System.alloc_zeroed(layout))
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(System.realloc(memory, layout, size))
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        System.dealloc(memory, layout);
    }
}
