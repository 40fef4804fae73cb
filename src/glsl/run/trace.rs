//! The record of one run: which statements ran and what each expression came to, in order.

use crate::glsl::tree::{ExprId, StmtId, VarId};

/// A record stops growing at this many numbers.
const CAPACITY: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// It began. It has no value.
    Statement(StmtId),
    /// It was worked out, after its operands. A void call has no value, and neither has an array or struct
    /// of which only a part is taken.
    Expr(ExprId),
    /// It got its first value: from its initializer, as a parameter, or as an input of the stage.
    Variable(VarId),
    /// This target of an assignment, of `++` or of an `out` parameter was written.
    Written(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Within {
    /// The body, then the step, then the condition for the next pass.
    Loop(StmtId),
    Call(ExprId),
}

/// One pass through a loop or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    pub within: Within,
    /// From 0. A call's is always 0.
    pub number: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    lanes: usize,
    entries: Vec<Entry>,
    /// For each entry, a row of lanes that says where it ran, and then a row for each component.
    numbers: Vec<f32>,
    /// Each with the one that holds it.
    passes: Vec<(Pass, Option<usize>)>,
    current: Option<usize>,
    last_left: Option<usize>,
    is_cut_short: bool,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    subject: Subject,
    pass: Option<usize>,
    start: usize,
    components: usize,
}

/// One subject at one moment, in all lanes.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    pub subject: Subject,
    entry: &'a Entry,
    trace: &'a Trace,
}

impl Trace {
    pub fn events(&self) -> impl DoubleEndedIterator<Item = Event<'_>> + ExactSizeIterator + Clone {
        self.entries.iter().map(|entry| Event { subject: entry.subject, entry, trace: self })
    }

    /// Whether the run went on after the record was full.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    pub(super) fn begin(&mut self, lanes: usize) {
        self.entries.clear();
        self.numbers.clear();
        self.passes.clear();
        (self.lanes, self.current, self.last_left, self.is_cut_short) = (lanes, None, None, false);
    }

    pub(super) fn enter(&mut self, within: Within) {
        let before = self.last_left.map(|index| self.passes[index]);
        let before = before.filter(|&(pass, outer)| pass.within == within && outer == self.current);
        let number = before.map_or(0, |(pass, _)| pass.number + 1);
        self.is_cut_short |= self.passes.len() >= CAPACITY / 4;
        if !self.is_cut_short {
            self.passes.push((Pass { within, number }, self.current));
            self.current = Some(self.passes.len() - 1);
        }
    }

    pub(super) fn leave(&mut self) {
        self.last_left = self.current;
        self.current = self.current.and_then(|index| self.passes[index].1);
    }

    pub(super) fn add<'a>(
        &mut self,
        subject: Subject,
        ran: &[f32],
        rows: impl ExactSizeIterator<Item = &'a [f32]>,
    ) {
        let (start, components) = (self.numbers.len(), rows.len());
        self.is_cut_short |= start + (components + 1) * self.lanes > CAPACITY;
        if !self.is_cut_short && ran.contains(&1.0) {
            self.entries.push(Entry { subject, pass: self.current, start, components });
            self.numbers.extend_from_slice(ran);
            rows.for_each(|row| self.numbers.extend_from_slice(row));
        }
    }
}

impl<'a> Event<'a> {
    fn row(&self, index: usize) -> &'a [f32] {
        &self.trace.numbers[self.entry.start + index * self.trace.lanes..][..self.trace.lanes]
    }

    /// Where it did not, its numbers mean nothing.
    pub fn ran(&self, lane: usize) -> bool {
        self.row(0)[lane] != 0.0
    }

    pub fn components(&self) -> usize {
        self.entry.components
    }

    /// One of its numbers, in every lane.
    pub fn component(&self, index: usize) -> &'a [f32] {
        assert!(index < self.components());
        self.row(index + 1)
    }

    /// All its numbers in one lane, matrices by columns.
    pub fn value(&self, lane: usize) -> Vec<f32> {
        (0..self.components()).map(|index| self.component(index)[lane]).collect()
    }

    /// The same for all events with the same `passes`, and quicker to find.
    pub fn pass_id(&self) -> Option<usize> {
        self.entry.pass
    }

    /// The loops and calls that it happened in, outermost first. With the subject, this tells it apart from
    /// every other event of the run, and names the same moment in any other run.
    pub fn passes(&self) -> Vec<Pass> {
        let all = &self.trace.passes;
        let chain = std::iter::successors(self.entry.pass, |&index| all[index].1);
        let mut passes = Vec::from_iter(chain.map(|index| all[index].0));
        passes.reverse();
        passes
    }
}
