//! The result of a review.

use super::finding::{Finding, Level};
use super::model::Model;
use crate::error::Error;
use crate::glsl;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// What the shader does, in a sentence.
    pub summary: String,
    pub model: Model,
    /// The faults in the order in which they were mended, and then the cautions.
    pub findings: Vec<Finding>,
    /// What was checked, and what could not be.
    pub checked: String,
    /// Whether every cosine that reaches the colour was understood, with the inputs as they are bound.
    pub is_sure: bool,
    /// The vertex and the fragment shader, with every fault's fix.
    pub mended: [String; 2],
}

impl Review {
    /// Of a pair that does not compile.
    pub fn of_faults(faults: &[glsl::Fault], texts: [String; 2]) -> Self {
        let findings = faults.iter().map(Finding::from).collect();
        Self::unjudged("The shader does not compile.", "Checked: only whether it compiles.", findings, texts)
    }

    pub fn of_failure(cause: &Error, texts: [String; 2]) -> Self {
        Self::unjudged(&format!("It could not be reviewed: {cause}."), "Checked: nothing.", Vec::new(), texts)
    }

    pub(super) fn unjudged(why: &str, checked: &str, findings: Vec<Finding>, mended: [String; 2]) -> Self {
        Self {
            summary: why.into(),
            model: Model::default(),
            findings,
            checked: checked.into(),
            is_sure: false,
            mended,
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.level == Level::Fault)
    }

    pub fn cautions(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.level == Level::Caution)
    }
}
