//! The calls into `MainActivity.java`.

use crate::error::Result;
use crate::lab::{OtherApps, Saving};
use crate::shell::phone::{Activity, PhoneError, TextBox};
use jni::objects::{GlobalRef, JObject, JString, JValue, JValueOwned};
use jni::{JNIEnv, JavaVM};
use std::path::PathBuf;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

pub struct Attachment {
    pub machine: JavaVM,
    pub activity: GlobalRef,
    pub folder: PathBuf,
}

/// The newest activity.
pub static ATTACHED: Mutex<Option<Arc<Attachment>>> = Mutex::new(None);
/// The bits of an `f32`.
pub static PIXELS_PER_POINT: AtomicU32 = AtomicU32::new(0);
/// The number of the last edit that the code box has posted, and of the last that a frame has read.
pub static EDIT_POSTED: AtomicI32 = AtomicI32::new(0);
static EDIT_READ: AtomicI32 = AtomicI32::new(0);

fn attached() -> Arc<Attachment> {
    ATTACHED.lock().expect("a panic ends the process").clone().expect("the activity attaches before it draws")
}

enum Argument<'a> {
    Flag(bool),
    Int(i32),
    Float(f32),
    Text(&'a str),
    Bytes(&'a [u8]),
    Ints(&'a [i32]),
}

use Argument::*;

impl Argument<'_> {
    /// With its part of a method's signature.
    fn in_java<'j>(&self, env: &JNIEnv<'j>) -> jni::errors::Result<(&'static str, JValueOwned<'j>)> {
        Ok(match *self {
            Flag(is_set) => ("Z", is_set.into()),
            Int(number) => ("I", number.into()),
            Float(number) => ("F", number.into()),
            Text(text) => ("Ljava/lang/String;", env.new_string(text)?.into()),
            Bytes(bytes) => ("[B", env.byte_array_from_slice(bytes)?.into()),
            Ints(numbers) => {
                let array = env.new_int_array(numbers.len() as i32)?;
                env.set_int_array_region(&array, 0, numbers)?;
                ("[I", array.into())
            }
        })
    }
}

/// Calls a method of the activity, and gives the text that it returns, if it is said to return one.
fn call(method: &str, arguments: &[Argument], returns_text: bool) -> Result<String> {
    let Attachment { machine, activity, .. } = &*attached();
    let attempt = |env: &mut JNIEnv| -> jni::errors::Result<String> {
        let values = arguments.iter().map(|argument| argument.in_java(env));
        let (types, values): (String, Vec<_>) = values.collect::<jni::errors::Result<_>>()?;
        let values: Vec<JValue> = values.iter().map(JValueOwned::borrow).collect();
        let signature = format!("({types}){}", if returns_text { "Ljava/lang/String;" } else { "V" });
        match env.call_method(activity, method, signature, &values)? {
            JValueOwned::Object(text) => text_of(env, text),
            _ => Ok(String::new()),
        }
    };
    let mut env = machine.attach_current_thread_permanently().expect("Android lets any thread call Java");
    let outcome =
        env.with_local_frame(16, |env| attempt(env).map(Ok).or_else(|cause| explain(env, cause).map(Err)));
    Ok(outcome.unwrap_or_else(|cause| Err(cause.to_string())).map_err(PhoneError::Refused)?)
}

/// Clears the exception behind a failure, if there is one, and gives its words.
fn explain(env: &mut JNIEnv, cause: jni::errors::Error) -> jni::errors::Result<String> {
    if !env.exception_check()? {
        return Err(cause);
    }
    let exception = env.exception_occurred()?;
    env.exception_clear()?;
    let words = env.call_method(exception, "toString", "()Ljava/lang/String;", &[])?.l()?;
    text_of(env, words)
}

fn text_of(env: &mut JNIEnv, text: JObject) -> jni::errors::Result<String> {
    Ok(env.get_string(&JString::from(text))?.into())
}

/// For a call whose failure the user is told of, in the next frame.
fn tell(method: &str, arguments: &[Argument]) {
    if let Err(error) = call(method, arguments, false) {
        crate::shell::window::post(crate::app::Event::Outcome(Err(error)));
    }
}

/// Called before a frame reads what was posted.
pub fn begin_frame() {
    EDIT_READ.store(EDIT_POSTED.load(Ordering::Acquire), Ordering::Relaxed);
}

pub fn described(description: &str) {
    tell("described", &[Text(description)]);
}

pub fn drawing_ended() {
    tell("drawingEnded", &[]);
}

pub fn restart_drawing() {
    tell("restartDrawing", &[]);
}

pub struct Java;

impl OtherApps for Java {
    fn open_clipboard(&self) {
        tell("openClipboard", &[]);
    }

    fn send_text(&self, text: &str) {
        tell("shareText", &[Text(text)]);
    }

    fn send_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        call("shareFile", &[Text(name), Bytes(bytes)], false).map(drop)
    }
}

impl Activity for Java {
    fn pixels_per_point(&self) -> f32 {
        f32::from_bits(PIXELS_PER_POINT.load(Ordering::Relaxed))
    }

    fn folder(&self) -> PathBuf {
        attached().folder.clone()
    }

    fn move_to_background(&self) {
        tell("leave", &[]);
    }

    fn copy(&self, text: &str) {
        tell("copy", &[Text(text)]);
    }

    fn paste(&self) -> Option<String> {
        call("paste", &[], true).ok().filter(|text| !text.is_empty())
    }

    fn pick_files(&self) {
        tell("pickFiles", &[]);
    }

    fn pick_destination(&self, saving: Saving, name: &str) {
        tell("pickDestination", &[Int(saving as i32), Text(name)]);
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        call("write", &[Bytes(bytes)], false).map(drop)
    }

    fn edits_read(&self) -> i32 {
        EDIT_READ.load(Ordering::Relaxed)
    }

    fn show_text_box(&self, shown: Option<&TextBox>) {
        let Some(shown) = shown else {
            return tell("placeEditor", &[Ints(&[]), Float(0.0), Flag(false), Flag(false)]);
        };
        let (is_spaced, hides_keyboard) = (Flag(shown.has_room_for_notes), Flag(shown.hides_keyboard));
        tell("placeEditor", &[Ints(&shown.place), Float(shown.font_pixels), is_spaced, hides_keyboard]);
        let contents = [
            Int(shown.edit),
            Text(&shown.text),
            Ints(shown.runs.as_flattened()),
            Ints(shown.tints.as_flattened()),
            Text(&shown.notes),
            Ints(shown.selection.as_slice().as_flattened()),
            Flag(shown.takes_keyboard),
        ];
        tell("fillEditor", &contents);
    }
}
