//! An order of triangles that a GPU draws quickly.

use super::Mesh;
use crate::parallel::in_batches;
use glam::{UVec3, Vec3};

/// A smaller mesh is quick in any order.
const FEWEST_TRIANGLES: usize = 20_000;
/// A round surface meets about 4.7 n² of the n³ cells around it, so this puts about 100 triangles in each.
const TRIANGLES_PER_SQUARE: f32 = 470.0;
const MOST_CELLS_A_SIDE: u32 = 128;

impl Mesh {
    /// Lists the triangles cell by cell of a grid. Neighbours then find their vertices in the GPU's cache, and
    /// a `Patch` faces one way.
    pub fn gather_neighbours(&mut self) {
        if self.triangles.len() < FEWEST_TRIANGLES {
            return;
        }
        let side =
            ((self.triangles.len() as f32 / TRIANGLES_PER_SQUARE).sqrt() as u32).min(MOST_CELLS_A_SIDE);
        let (low, high) = self.bounds();
        let scale = side as f32 / (high - low).max_element();
        let locate = |at: Vec3| along_z_curve(((at - low) * scale).as_uvec3().min(UVec3::splat(side - 1)));
        let mut cells = vec![0; self.vertices.len()];
        in_batches(cells.len(), |number| cells[number] = locate(self.vertices[number].position));
        // The same for the two sides of a sheet, so that the same one still comes first.
        let cell_of = |[a, b, c]: [u32; 3]| cells[a as usize].min(cells[b as usize]).min(cells[c as usize]);

        // A counting sort, which keeps the file's order within a cell.
        let mut starts = vec![0; side.next_power_of_two().pow(3) as usize + 1];
        in_batches(self.triangles.len(), |number| starts[cell_of(self.triangles[number]) + 1] += 1);
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut gathered = vec![[0; 3]; self.triangles.len()];
        in_batches(gathered.len(), |number| {
            let next = &mut starts[cell_of(self.triangles[number])];
            gathered[*next] = self.triangles[number];
            *next += 1;
        });
        self.triangles = gathered;
    }
}

/// Interleaves the bits of three numbers below 256, so that cells with close numbers lie close together.
fn along_z_curve(cell: UVec3) -> usize {
    let spread = |bits: u32| {
        let bits = (bits | bits << 8) & 0x00_f00f;
        let bits = (bits | bits << 4) & 0x0c_30c3;
        (bits | bits << 2) & 0x24_9249
    };
    (spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2) as usize
}
