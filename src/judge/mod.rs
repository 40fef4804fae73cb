//! Verdicts: on a picture, on an exercise's answer and on a device.

pub mod check;
pub mod diagnose;
pub mod exercises;
pub mod grading;
pub mod labels;
pub mod review;
