//! Code that only some lanes run. A batch in which none does skips it.

use super::state::{Cell, Lowering};
use crate::glsl::run::op::Reg;

/// Inside a region, writes ignore the lanes that did not enter it. Closing it gives those their values back.
pub struct Region {
    outer_mask: Reg,
    outer_region: (usize, Reg),
    journal: usize,
    /// Cells from this one on are not read outside the region.
    pub first_own_cell: usize,
    /// `None` if every running lane enters, so that there is nothing to give back.
    skip: Option<usize>,
}

impl Lowering<'_> {
    /// Writes a cell in the running lanes.
    pub fn store(&mut self, cell: usize, value: Reg) {
        let Cell { value: old, readers, .. } = self.cells[cell];
        let spares_none = self.mask == self.region.1 || self.mask == readers;
        let value = if spares_none { value } else { self.code.select(self.mask, value, old) };
        self.overwrite(cell, value);
    }

    /// Writes a cell in all lanes of the region.
    pub fn overwrite(&mut self, cell: usize, value: Reg) {
        let old = self.cells[cell];
        if old.region != self.region.0 {
            self.journal.push((cell, old));
        }
        self.cells[cell] = Cell { value, region: self.region.0, ..old };
    }

    pub fn open(&mut self, mask: Reg) -> Region {
        let region = Region {
            outer_mask: self.mask,
            outer_region: self.region,
            journal: self.journal.len(),
            first_own_cell: self.cells.len(),
            skip: (mask != self.mask).then(|| self.code.begin_skip(mask)),
        };
        if region.skip.is_some() {
            (self.mask, self.region) = (mask, (self.regions, mask));
            self.regions += 1;
        }
        region
    }

    /// Gives the lanes that reached the region's end.
    pub fn close(&mut self, region: Region) -> Reg {
        let reached = std::mem::replace(&mut self.mask, region.outer_mask);
        let Some(skip) = region.skip else { return reached };
        self.code.end_skip(skip);
        let (_, entered) = std::mem::replace(&mut self.region, region.outer_region);
        for (cell, old) in self.journal.split_off(region.journal) {
            let mut value = std::mem::replace(&mut self.cells[cell], old).value;
            if cell < region.first_own_cell {
                value = self.code.select(entered, value, old.value);
            }
            self.overwrite(cell, value);
        }
        // A skipped region leaves stale numbers in its registers.
        if reached == entered {
            entered
        } else {
            self.code.and(entered, reached)
        }
    }

    /// The values of the cells that say which lanes have left by `return` and by `continue`.
    pub fn exits(&self) -> [Reg; 2] {
        [Some(self.frame.returned), self.frame.continued]
            .map(|it| it.map_or(Reg::ZERO, |it| self.cells[it].value))
    }

    /// After a loop or switch, goes on with the lanes that began it, but for those that went further.
    pub fn rejoin(&mut self, began: Reg, exits_before: [Reg; 2]) {
        self.mask = began;
        for (now, before) in self.exits().into_iter().zip(exits_before) {
            if now != before {
                self.mask = self.code.and_not(self.mask, now);
            }
        }
    }
}
