//! The first build makes way for the whole app. `web/src/tools.js` has the order of the calls.

use super::with_app;

#[cfg(feature = "controls")]
#[no_mangle]
extern "C" fn hand_over() -> super::page::Loan<'static> {
    (&*with_app(|app| app.hand_over()).leak()).into()
}

/// Springs would start anew.
#[cfg(feature = "controls")]
#[no_mangle]
extern "C" fn has_springs() -> bool {
    with_app(|app| app.lab.moves_by_itself())
}

#[cfg(not(feature = "controls"))]
#[no_mangle]
extern "C" fn take_over(handover: super::Parcel, has_failed_before: bool) {
    with_app(|app| app.take_over(&handover.text()));
    if has_failed_before {
        with_app(|app| app.lab.dismiss_error());
    }
}

#[cfg(not(feature = "controls"))]
#[no_mangle]
extern "C" fn warm_up() {
    with_app(|app| app.warm_up(super::window::screen(&*app.shell), miniquad::date::now()));
}
