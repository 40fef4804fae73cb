//! What each operation does to the numbers in the registers.

use super::maps::{Lookup, Maps};
use super::op::{Fetch, Op, Reg};
use glam::Vec3;
use std::ops::Range;

/// A row of lanes for each register.
#[derive(Clone)]
pub struct Rows<T> {
    pub cells: Vec<T>,
    pub stride: usize,
    /// How many lanes are in use.
    pub lanes: usize,
}

impl<T: Copy + Default> Rows<T> {
    pub fn new(registers: usize, lanes: usize) -> Self {
        Self { cells: vec![T::default(); registers * lanes], stride: lanes, lanes }
    }

    fn range(&self, reg: Reg) -> Range<usize> {
        reg.index() * self.stride..reg.index() * self.stride + self.lanes
    }

    pub fn row(&self, reg: Reg) -> &[T] {
        &self.cells[self.range(reg)]
    }

    /// Every lane, in use or not.
    pub fn whole_row(&mut self, reg: Reg) -> &mut [T] {
        &mut self.cells[reg.index() * self.stride..][..self.stride]
    }

    pub fn get(&self, reg: Reg, lane: usize) -> T {
        self.cells[reg.index() * self.stride + lane]
    }

    pub fn set(&mut self, reg: Reg, lane: usize, value: T) {
        self.cells[reg.index() * self.stride + lane] = value;
    }

    pub fn copy(&mut self, to: Reg, from: Reg) {
        let (from, to) = (self.range(from), self.range(to));
        self.cells.copy_within(from, to.start);
    }
}

impl Rows<f32> {
    #[inline]
    pub fn execute(&mut self, op: &Op, maps: &dyn Maps) {
        match *op {
            Op::Math { math, to, from: [a, b, c] } => {
                let Self { stride, lanes, .. } = *self;
                let (earlier, results) = self.cells.split_at_mut(to.index() * stride);
                let row = |reg: Reg| &earlier[reg.index() * stride..];
                math.apply(&mut results[..lanes], [row(a), row(b), row(c)]);
            }
            Op::Copy { to, from } | Op::Check { to, from, .. } => self.copy(to, from),
            Op::Pick { to, index, ref among } => {
                for lane in 0..self.lanes {
                    self.set(to, lane, self.get(self.picked(index, among, lane), lane));
                }
            }
            Op::Difference { to, from, step, coarse } => {
                for lane in 0..self.lanes {
                    let first = lane & if coarse { !3 } else { !step };
                    let second = (first + step).min(self.lanes - 1);
                    self.set(to, lane, self.get(from, second) - self.get(from, first));
                }
            }
            Op::Sample { to, mask, ref fetch } => self.sample(to, mask, fetch, maps),
            Op::Size { to, map } => {
                for lane in 0..self.lanes {
                    let size = maps.size(self.get(map, lane) as usize);
                    self.set(to, lane, size.x);
                    self.set(to.plus(1), lane, size.y);
                }
            }
            Op::Skip { .. } | Op::Stop { .. } | Op::Record { .. } | Op::Enter(_) | Op::Leave => {}
        }
    }

    pub fn picked(&self, index: Reg, among: &[Reg], lane: usize) -> Reg {
        among[(self.get(index, lane) as usize).min(among.len() - 1)]
    }

    fn sample(&mut self, to: Reg, mask: Reg, fetch: &Fetch, maps: &dyn Maps) {
        for lane in 0..self.lanes {
            if self.get(mask, lane) == 0.0 {
                continue;
            }
            let vector =
                |[x, y, z]: [Reg; 3]| Vec3::new(self.get(x, lane), self.get(y, lane), self.get(z, lane));
            let texel = maps.sample(&Lookup {
                map: self.get(fetch.map, lane) as usize,
                kind: fetch.kind,
                at: vector(fetch.at),
                steps: fetch.steps.map(|[across, up]| [vector(across), vector(up)]),
                level: self.get(fetch.level, lane),
            });
            (0..4).for_each(|channel| self.set(to.plus(channel), lane, texel[channel]));
        }
    }
}
