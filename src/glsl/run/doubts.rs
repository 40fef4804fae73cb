//! Finds undefined results, and follows them from register to register.

use super::execute::Rows;
use super::math::Math;
use super::op::{Op, Reg, Site};
use super::undefined::{Cause, Doubts, Undefined};
use crate::glsl::source::Stage;

#[derive(Clone)]
pub struct Checker {
    pub doubts: Rows<Doubts>,
    /// From every run so far, so that a mark keeps its meaning.
    pub found: Vec<Undefined>,
    stage: Stage,
}

impl Checker {
    pub fn new(stage: Stage, registers: usize, lanes: usize) -> Self {
        let mut doubts = Rows::new(registers, lanes);
        doubts.whole_row(Reg::UNSET).fill(Doubts::UNSET);
        Self { doubts, found: Vec::new(), stage }
    }

    pub fn begin(&mut self, lanes: usize) {
        self.doubts.lanes = lanes;
        self.found.iter_mut().for_each(|found| found.lanes = vec![false; lanes]);
    }

    /// Call it after the operation has run.
    pub fn follow(&mut self, op: &Op, numbers: &Rows<f32>) {
        let doubts = &mut self.doubts;
        match *op {
            Op::Math { math, to, from } => follow_math(doubts, math, to, from, numbers),
            Op::Copy { to, from } | Op::Difference { to, from, .. } => doubts.copy(to, from),
            Op::Pick { to, index, ref among } => {
                for lane in 0..doubts.lanes {
                    let picked = numbers.picked(index, among, lane);
                    doubts.set(to, lane, doubts.get(index, lane) | doubts.get(picked, lane));
                }
            }
            Op::Sample { to, ref fetch, .. } => {
                follow_math(doubts, Math::Add, to, fetch.at, numbers);
                follow_math(doubts, Math::Add, to.plus(1), [to, fetch.level, fetch.map], numbers);
                [0, 2, 3].into_iter().for_each(|channel| doubts.copy(to.plus(channel), to.plus(1)));
            }
            Op::Check { to, from, when, mask, site } => {
                doubts.copy(to, from);
                for lane in 0..numbers.lanes {
                    let cause = cause(site.cause, numbers.get(when, lane), self.doubts.get(when, lane));
                    if let Some(cause) = cause.filter(|_| numbers.get(mask, lane) != 0.0) {
                        let mark = self.note(Site { cause, ..site }, lane);
                        self.doubts.set(to, lane, self.doubts.get(to, lane).without(Doubts::UNSET) | mark);
                    }
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, Site { cause, expr, span }: Site, lane: usize) -> Doubts {
        let known = self.found.iter().position(|it| (it.cause, it.expr, it.span) == (cause, expr, span));
        let index = known.unwrap_or_else(|| {
            let (stage, index) = (self.stage, self.found.len());
            let (lanes, mark) = (vec![false; self.doubts.lanes], Doubts::mark(stage, index));
            self.found.push(Undefined { cause, stage, expr, span, lanes, mark });
            index
        });
        self.found[index].lanes[lane] = true;
        self.found[index].mark
    }
}

/// What a check finds in one lane. A value that is in doubt already has its cause elsewhere.
fn cause(sought: Cause, when: f32, doubts: Doubts) -> Option<Cause> {
    match sought {
        Cause::NeverSet => doubts.includes(Doubts::UNSET).then_some(sought),
        _ if doubts.any() => None,
        Cause::Overflow if when.is_nan() => Some(Cause::NotANumber),
        Cause::Overflow => when.is_infinite().then_some(sought),
        _ => (when != 0.0).then_some(sought),
    }
}

fn follow_math(doubts: &mut Rows<Doubts>, math: Math, to: Reg, from: [Reg; 3], numbers: &Rows<f32>) {
    let Rows { stride, lanes, .. } = *doubts;
    let (earlier, results) = doubts.cells.split_at_mut(to.index() * stride);
    let results = &mut results[..lanes];
    let [a, b, c] = from.map(|reg| &earlier[reg.index() * stride..][..lanes]);
    let [x, y] = [from[0], from[1]].map(|reg| &numbers.row(reg)[..lanes]);
    match math {
        Math::Select => {
            (0..lanes).for_each(|i| results[i] = a[i] | if x[i] != 0.0 { b[i] } else { c[i] });
        }
        Math::And | Math::Or => {
            let decisive = f32::from(math == Math::Or);
            for i in 0..lanes {
                let is_settled = (x[i] == decisive && !a[i].any()) || (y[i] == decisive && !b[i].any());
                results[i] = if is_settled { Doubts::NONE } else { a[i] | b[i] };
            }
        }
        _ => (0..lanes).for_each(|i| results[i] = a[i] | b[i] | c[i]),
    }
}
