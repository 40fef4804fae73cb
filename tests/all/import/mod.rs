//! Models and images, read from files that the tests make.

mod command;
mod damage;
pub mod files;
mod gltf;
mod gltf_materials;
mod images;
mod limits;
mod looks;
mod mtl;
mod obj;
mod tangents;
pub mod zips;

use glam::Vec3;
use lightlab::assets::{Entry, Files, Model, Shelf};
use lightlab::error::{Blame, Result};
use lightlab::geometry::Vertex;
use lightlab::import;
use std::sync::Arc;

/// Opens the first file, with the others around it.
fn open(files: &[(&str, &[u8])]) -> Result<Model> {
    let entries =
        Vec::from_iter(files.iter().map(|(name, bytes)| Entry::in_memory(name, Arc::new(bytes.to_vec()))));
    let mut store = Files::default();
    let model = store.take_model(&entries[0], &Shelf::new(&entries), &[])?;
    import::model(files[0].0, files[0].1, &|name| store.read_companion(&model, name), &|_| {})
}

fn open_obj(text: &str) -> Result<Model> {
    open(&[("model.obj", text.as_bytes())])
}

fn vertices(model: &Model) -> impl Iterator<Item = &Vertex> {
    model.parts.iter().flat_map(|part| &part.mesh.vertices)
}

fn triangles(model: &Model) -> Vec<[Vertex; 3]> {
    let meshes = model.parts.iter().map(|part| &part.mesh);
    meshes.flat_map(|mesh| (0..mesh.triangles.len()).map(|at| mesh.corners(at).map(|v| *v))).collect()
}

/// Along the normal that the winding gives, and as long as the area.
fn area([a, b, c]: &[Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position) / 2.0
}

/// The direction that a normal map's green stands for.
fn bitangent(vertex: &Vertex) -> Vec3 {
    vertex.handedness * vertex.normal.cross(vertex.tangent)
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    match result.err() {
        Some(error) if error.blame() == Blame::Input => {
            assert!(error.to_string().contains(cause), "{error:?} lacks {cause:?}")
        }
        other => panic!("expected a refusal with {cause:?}, not {other:?}"),
    }
}

#[track_caller]
fn assert_only_warning(model: &Model, cause: &str) {
    assert!(matches!(&model.warnings[..], [only] if only.contains(cause)), "{:?}", model.warnings);
}
