//! Verdicts: on a picture, on an exercise's answer and on a device.

pub mod check;
pub mod diagnose;
pub mod exercises;
pub mod grading;
pub mod handout;
pub mod labels;
pub mod marking;
pub mod review;
