//! The integration tests, in one binary so that they link once.

mod import;
mod reference_pictures;
mod support;
