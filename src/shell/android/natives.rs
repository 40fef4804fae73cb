//! The calls from Java. `Native.java` declares them, and says what each is for.

use super::drawing::DESCRIPTIONS_OWED;
use super::java::{Attachment, ATTACHED, EDIT_POSTED, PIXELS_PER_POINT};
use crate::app::Event;
use crate::error::{Error, Kind};
use crate::shell::phone::{self, Arrivals, PhoneError};
use crate::shell::window::post;
use jni::objects::{JByteArray, JClass, JObject, JString};
use jni::JNIEnv;
use std::cell::RefCell;
use std::sync::atomic::Ordering;
use std::sync::Arc;

thread_local! {
    static ARRIVALS: RefCell<Arrivals> = RefCell::default();
}

fn read(env: &mut JNIEnv, text: &JString) -> String {
    env.get_string(text).expect("Java passes no null").into()
}

fn fail(error: Error) {
    ARRIVALS.take();
    post(Event::Outcome(Err(error)));
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_attach(
    mut env: JNIEnv,
    _: JClass,
    activity: JObject,
    folder: JString,
) {
    let attachment = Attachment {
        machine: env.get_java_vm().expect("Java is calling"),
        activity: env.new_global_ref(activity).expect("there is room for one reference"),
        folder: read(&mut env, &folder).into(),
    };
    *ATTACHED.lock().expect("a panic ends the process") = Some(Arc::new(attachment));
    // Its text box is empty. `CodeBox` counts that as an edit too, so the app fills it.
    EDIT_POSTED.fetch_add(1, Ordering::Release);
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_setDensity(_: JNIEnv, _: JClass, pixels_per_point: f32) {
    PIXELS_PER_POINT.store(pixels_per_point.to_bits(), Ordering::Relaxed);
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_beginFile(mut env: JNIEnv, _: JClass, name: JString) {
    ARRIVALS.with_borrow_mut(|arrivals| arrivals.begin(read(&mut env, &name)));
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_addBytes(
    env: JNIEnv,
    _: JClass,
    bytes: JByteArray,
    count: i32,
) -> bool {
    let bytes = env.convert_byte_array(bytes).expect("Java passes no null");
    ARRIVALS.with_borrow_mut(|arrivals| arrivals.add(&bytes[..count as usize])).map_err(fail).is_ok()
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_openFiles(_: JNIEnv, _: JClass) {
    post(ARRIVALS.take().into_event());
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_failToRead(
    mut env: JNIEnv,
    _: JClass,
    name: JString,
    cause: JString,
) {
    fail(PhoneError::Unreadable(read(&mut env, &cause)).within(read(&mut env, &name)));
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_openText(mut env: JNIEnv, _: JClass, text: JString) {
    post(phone::shared_text(read(&mut env, &text)));
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_saveAs(mut env: JNIEnv, _: JClass, kind: i32, name: JString) {
    post(Event::SaveAs(crate::lab::Saving::ALL[kind as usize], read(&mut env, &name).into()));
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_typeShader(
    mut env: JNIEnv,
    _: JClass,
    text: JString,
    edit: i32,
) {
    post(Event::ShaderText(read(&mut env, &text)));
    EDIT_POSTED.store(edit, Ordering::Release);
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_moveCaret(
    _: JNIEnv,
    _: JClass,
    line: i32,
    column: i32,
    is_tap: bool,
) {
    post(Event::ShaderCaret { line: line as usize, column: column as usize, is_tap });
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_lackApp(_: JNIEnv, _: JClass) {
    post(Event::Outcome(Err(PhoneError::NoApp.into())));
}

#[no_mangle]
extern "system" fn Java_rust_lightlab_Native_askForDescription(_: JNIEnv, _: JClass) {
    DESCRIPTIONS_OWED.fetch_add(1, Ordering::Relaxed);
}
