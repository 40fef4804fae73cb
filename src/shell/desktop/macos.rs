//! What miniquad leaves undone on macOS: the clipboard, waking its loop, and a place for dialogs.

use dispatch2::DispatchQueue;
use miniquad::window;
use objc2::MainThreadMarker;
use objc2_app_kit::{
    NSApplication, NSEvent, NSEventModifierFlags, NSEventType, NSPasteboard, NSPasteboardTypeString,
};
use objc2_foundation::{NSPoint, NSString};
use std::path::PathBuf;

pub fn start() {}

/// Dialogs must open on the main thread, and between frames, as they draw the window while they are open.
pub fn in_dialog(job: impl FnOnce() + Send + 'static) {
    DispatchQueue::main().exec_async(job);
}

/// miniquad sleeps until an event comes, so it is sent one that means nothing.
pub fn wake() {
    window::schedule_update();
    DispatchQueue::main().exec_async(|| {
        let nothing =
            NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
                NSEventType::ApplicationDefined,
                NSPoint::ZERO,
                NSEventModifierFlags::empty(),
                0.0,
                0,
                None,
                0,
                0,
                0,
            );
        if let (Some(main_thread), Some(nothing)) = (MainThreadMarker::new(), nothing) {
            NSApplication::sharedApplication(main_thread).postEvent_atStart(&nothing, false);
        }
    });
}

fn plain_text() -> &'static NSString {
    // SAFETY: it is a constant of AppKit's, set before any code of ours runs.
    unsafe { NSPasteboardTypeString }
}

pub fn copy(text: &str) {
    let pasteboard = NSPasteboard::generalPasteboard();
    pasteboard.clearContents();
    pasteboard.setString_forType(&NSString::from_str(text), plain_text());
}

pub fn paste() -> Option<String> {
    Some(NSPasteboard::generalPasteboard().stringForType(plain_text())?.to_string())
}

pub fn dropped_paths() -> Vec<PathBuf> {
    (0..window::dropped_file_count()).filter_map(window::dropped_file_path).collect()
}
