//! Gathers the faults of one text, and leaves out those that only follow from another.

use super::fault::{Fault, FaultKind, Limit};
use super::limits;
use super::source::{Source, Span, Stage};

pub struct Report<'a> {
    pub source: &'a Source,
    pub stage: Stage,
    faults: Vec<Fault>,
    halted: bool,
    /// Only a limit ends the reading.
    lenient: bool,
}

/// The fault that was just added, if it was kept.
pub struct Added<'a>(Option<&'a mut Fault>);

impl Added<'_> {
    pub fn hint(self, hint: &str) {
        if let Some(fault) = self.0.filter(|_| !hint.is_empty()) {
            fault.hint = Some(hint.to_owned());
        }
    }
}

impl<'a> Report<'a> {
    pub fn new(source: &'a Source, stage: Stage) -> Self {
        Self { source, stage, faults: Vec::new(), halted: false, lenient: false }
    }

    /// For reading as far as possible, where the faults do not matter.
    pub fn lenient(source: &'a Source) -> Self {
        Self { lenient: true, ..Self::new(source, Stage::Fragment) }
    }

    pub fn add(&mut self, kind: FaultKind, span: Span, message: &str) -> Added<'_> {
        if self.halted {
            return Added(None);
        }
        self.faults.push(Fault::new(kind, self.stage, self.source, span, message.to_owned()));
        self.halted = self.faults.len() >= limits::FAULTS || matches!(kind, FaultKind::Limit(_));
        Added(self.faults.last_mut())
    }

    /// Refuses the text, and ends the reading.
    pub fn refuse(&mut self, limit: Limit, span: Span) {
        let (most, what) = match limit {
            Limit::Tokens => (limits::TOKENS, "tokens, with macros expanded"),
            Limit::Nodes => (limits::NODES, "expression nodes, with calls expanded"),
            Limit::Depth => (limits::DEPTH, "levels of nesting, counting chains of operators and calls"),
            Limit::Components => (limits::COMPONENTS, "numbers in variables"),
            Limit::Members => (limits::MEMBERS, "fields, parameters or functions of one name"),
            Limit::Name => (limits::NAME, "characters in a name"),
            Limit::LoopPasses => (limits::LOOP_PASSES, "loop passes"),
        };
        self.add(FaultKind::Limit(limit), span, &format!("The shader is past the limit of {most} {what}."));
    }

    /// Ends the reading, because nothing after this point can be judged.
    pub fn halt(&mut self) {
        self.halted |= !self.lenient;
    }

    pub fn halted(&self) -> bool {
        self.halted
    }

    pub fn count(&self) -> usize {
        self.faults.len()
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// In the order of the text. A wrong character explains all else on its line, and a line has one fault of
    /// syntax at most.
    pub fn finish(self) -> Vec<Fault> {
        let mut kept: Vec<Fault> = Vec::new();
        for fault in self.faults {
            let explains = |earlier: &Fault| match earlier.kind {
                _ if earlier.line != fault.line || matches!(fault.kind, FaultKind::Limit(_)) => false,
                FaultKind::Character => {
                    fault.kind != FaultKind::Character || earlier.message == fault.message
                }
                FaultKind::Syntax if fault.kind == FaultKind::Syntax => true,
                _ => earlier.span == fault.span,
            };
            if !kept.iter().any(explains) {
                kept.insert(kept.partition_point(|it| it.span.start <= fault.span.start), fault);
            }
        }
        kept
    }
}
