//! The app on Android. The other half is the Java in `android/java`, and the decisions are in `phone`.

mod drawing;
mod java;
mod natives;

pub use drawing::run;
