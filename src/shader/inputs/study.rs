//! What is known so far of a pair's inputs. Each step of the inference settles some slots, and none is settled twice.

use super::flow::{Flow, NodeId};
use super::meaning::{Lamp, Matrix, Meaning};
use super::slot::{Slot, SlotId};

pub struct Study<'a> {
    pub flow: &'a Flow,
    pub slots: &'a [Slot],
    pub meanings: Vec<Option<Meaning>>,
    /// For a free input, the start that its use suggests.
    pub starts: Vec<Option<f32>>,
    /// What each value is multiplied by, to undo a change of unit in the shader.
    pub gains: Vec<f32>,
    /// For each node, what it is as a matrix that the shader builds from the camera's or the object's numbers.
    pub built: Vec<Option<Matrix>>,
}

impl<'a> Study<'a> {
    pub fn new(flow: &'a Flow, slots: &'a [Slot]) -> Self {
        let count = slots.len();
        Self {
            flow,
            slots,
            meanings: vec![None; count],
            starts: vec![None; count],
            gains: vec![1.0; count],
            built: Vec::new(),
        }
    }

    /// Does nothing if the slot is settled, or cannot hold this.
    pub fn settle(&mut self, id: SlotId, meaning: Meaning) {
        let slot = &self.slots[id];
        if self.is_open(id) && meaning.fits(slot.ty, slot.is_of_vertex()) {
            self.meanings[id] = Some(meaning);
        }
    }

    pub fn leave_free(&mut self, id: SlotId, start: f32) {
        if self.is_open(id) {
            self.starts[id] = Some(start);
            self.settle(id, Meaning::Free);
        }
    }

    pub fn is_open(&self, id: SlotId) -> bool {
        self.meanings[id].is_none()
    }

    /// The slots that `main` uses and that have no meaning yet.
    pub fn open(&self) -> Vec<(SlotId, &'a Slot)> {
        self.slots.iter().enumerate().filter(|(id, slot)| slot.reached && self.is_open(*id)).collect()
    }

    /// The slot that this node is, if it has no meaning yet.
    pub fn open_slot(&self, node: NodeId) -> Option<SlotId> {
        self.flow.slot(node).filter(|&id| self.is_open(id))
    }

    pub fn has(&self, wanted: impl Fn(Meaning) -> bool) -> bool {
        self.meanings.iter().flatten().any(|&meaning| wanted(meaning))
    }

    pub fn lamp_of(&self, id: SlotId) -> Option<Lamp> {
        self.meanings[id]?.lamp()
    }

    /// The lamp that the other members of its struct describe.
    pub fn lamp_of_owner(&self, id: SlotId) -> Option<Lamp> {
        let owner = self.slots[id].owner.as_deref()?;
        let is_member = |other: &SlotId| {
            self.slots[*other].path.strip_prefix(owner).is_some_and(|rest| rest.starts_with('.'))
        };
        let after = (id..self.slots.len()).take_while(is_member);
        (0..id).rev().take_while(is_member).chain(after).find_map(|other| self.lamp_of(other))
    }

    /// Its struct's lamp, or else the one that it is used with, or else the first.
    pub fn lamp_for(&self, id: SlotId, used_with: Option<Lamp>) -> Lamp {
        self.lamp_of_owner(id).or(used_with).unwrap_or(Lamp::FIRST)
    }
}
