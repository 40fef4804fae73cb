//! Wavefront OBJ, in two passes: the vertex lists, then the faces.
//!
//! `tobj` 4.0 is not used: it panics on `Kd 0.5`, refuses trailing comments and continued lines, drops
//! smoothing groups, gives no line numbers, and cannot count triangles until all are in memory.

mod faces;
mod lists;
mod map;
mod mtl;
mod polygon;
mod smoothing;
mod statement;

use super::surface::{self, IGNORED_LINES};
use super::Lack;
use super::{reserve, text, Folder, Named, Role};
use crate::error::Result;
use crate::geometry::Mesh;
use crate::import::Part;
use crate::parallel::in_batches;
use faces::Faces;
use glam::Affine2;
use lists::{Corner, Lists, ABSENT};
pub use mtl::named_by_materials;
use mtl::Library;
use statement::{statements, Statement};
use std::ops::Range;

pub fn read(bytes: &[u8], folder: &mut Folder, progress: &dyn Fn(f32)) -> Result<Vec<Part>> {
    let text = text::decode(bytes);
    let (mut lists, mut library) = (Lists::default(), Library::default());
    pass(&text, &|done| progress(0.4 * done), |statement| {
        if statement.is("mtllib") {
            library.load(statement, folder);
        } else if statement.is("l") || statement.is("p") {
            folder.warn(IGNORED_LINES);
        }
        lists.read(statement, folder)
    })?;
    if lists.triangle_count == 0 {
        return Err(surface::no_surface(match lists.positions.len() {
            0 => Lack::NotObj,
            _ => Lack::NoFaces,
        }));
    }

    let mut faces = Faces::new(&lists)?;
    // Each material's first triangle, every time that it comes into use.
    let mut changes = vec![(mtl::DEFAULT, 0)];
    pass(&text, &|done| progress(0.4 + 0.4 * done), |statement| {
        if statement.is("usemtl") {
            changes.push((library.find(statement.name(), folder), faces.triangles.len()));
        }
        faces.read(statement, &mut lists)
    })?;
    smoothing::add_normals(&mut faces.triangles, &faces.smoothing, &mut lists)?;
    progress(0.9);

    let ends = changes.iter().skip(1).map(|&(_, first)| first).chain([faces.triangles.len()]);
    let mut runs = vec![Vec::new(); library.count()];
    for (&(material, first), end) in changes.iter().zip(ends).filter(|(&(_, first), end)| first < *end) {
        runs[material].push(first..end);
    }
    let mut welder = Welder {
        newest: vec![ABSENT; lists.positions.len()],
        vertices: Vec::with_capacity(lists.positions.len()),
    };
    let used = runs.iter().enumerate().filter(|(_, runs)| !runs.is_empty());
    used.map(|(material, runs)| {
        let (part, mapping) = library.material(material, folder);
        Ok(Part { mesh: welder.mesh(&faces, runs, &lists, mapping)?, ..part })
    })
    .collect()
}

pub fn named(bytes: &[u8]) -> Vec<Named> {
    let text = text::decode(bytes);
    let mut named = Vec::new();
    // Searching for a letter that numbers lack is far quicker than visiting every line.
    let mut searched = 0;
    while let Some(found) = memchr::memchr2(b'b', b'B', &text.as_bytes()[searched..]).map(|at| searched + at)
    {
        let start = memchr::memrchr(b'\n', &text.as_bytes()[..found]).map_or(0, |at| at + 1);
        let statement = statements(&text[start..]).next();
        if let Some(statement) = statement.filter(|first| first.offset == 0 && first.is("mtllib")) {
            let paths = mtl::library_paths(&statement).into_iter();
            named.extend(paths.map(|path| Named { path: path.into(), role: Role::Materials }));
        }
        searched = memchr::memchr(b'\n', &text.as_bytes()[found..]).map_or(text.len(), |at| found + at);
    }
    named
}

/// A browser optimises a function only between calls, so the work for each statement stays out of this one long call.
fn pass(text: &str, progress: &dyn Fn(f32), mut read: impl FnMut(&Statement) -> Result<()>) -> Result<()> {
    for (count, statement) in statements(text).enumerate() {
        if count % 65_536 == 0 {
            progress(statement.offset as f32 / text.len() as f32);
        }
        read(&statement).map_err(|error| statement.locate(text, error))?;
    }
    Ok(())
}

/// Gives equal corners one vertex. A chain for each position is far quicker than hashing.
struct Welder {
    /// For each position, the last vertex made from it.
    newest: Vec<u32>,
    /// Each vertex's corner, and the vertex made from the same position before it.
    vertices: Vec<(Corner, u32)>,
}

impl Welder {
    /// How far back a chain is searched. Beyond that a spare vertex is cheaper than quadratic time.
    const REACH: usize = 16;

    fn mesh(
        &mut self,
        faces: &Faces,
        runs: &[Range<usize>],
        lists: &Lists,
        mapping: Affine2,
    ) -> Result<Mesh> {
        let mut mesh = Mesh::default();
        reserve(&mut mesh.triangles, runs.iter().map(Range::len).sum())?;
        for run in runs {
            in_batches(run.len(), |number| {
                let [a, b, c] = faces.triangles[run.start + number];
                mesh.triangles.push([self.vertex(a), self.vertex(b), self.vertex(c)]);
            });
        }
        reserve(&mut mesh.vertices, self.vertices.len())?;
        in_batches(self.vertices.len(), |number| {
            let (corner, _) = self.vertices[number];
            self.newest[corner.position as usize] = ABSENT;
            mesh.vertices.push(lists.vertex(corner, &mapping));
        });
        self.vertices.clear();
        Ok(mesh)
    }

    #[inline(always)]
    fn vertex(&mut self, corner: Corner) -> u32 {
        let newest = &mut self.newest[corner.position as usize];
        let mut index = *newest;
        for _ in 0..Self::REACH {
            match self.vertices.get(index as usize) {
                Some(&(known, _)) if known == corner => return index,
                Some(&(_, older)) => index = older,
                None => break,
            }
        }
        self.vertices.push((corner, *newest));
        *newest = self.vertices.len() as u32 - 1;
        *newest
    }
}
