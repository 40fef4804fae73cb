//! glTF 2.0 and GLB.
//!
//! The `gltf` crate (1.4) is not used. One wrong index, count or component type makes it panic, in its
//! validation too, and the web cannot catch a panic. It also cannot read quantised positions.

mod accessor;
mod document;
mod glossiness;
mod material;
mod nodes;
mod primitive;
mod schema;
mod vertices;

use super::surface::{check_triangles, no_surface, IGNORED_LINES, IGNORED_TRANSPARENCY};
use super::Folder;
use super::Lack;
use crate::error::Result;
use crate::import::Part;
pub use document::named;
use document::{item, Document};
use primitive::{Copier, Primitive};
use vertices::{VertexReader, MOST_TARGETS};

pub fn read(bytes: &[u8], folder: &mut Folder, progress: &dyn Fn(f32)) -> Result<Vec<Part>> {
    let document = Document::open(bytes, folder)?;
    let root = &document.root;
    let meshes =
        root.meshes.iter().map(|mesh| primitives(&document, mesh, folder)).collect::<Result<Vec<_>>>()?;
    let instances = nodes::instances(&document)?;
    let mut total: usize = 0;
    for instance in &instances {
        for primitive in item(&meshes, instance.mesh, "mesh")? {
            total = total.saturating_add(primitive.triangle_count);
            check_triangles(total)?;
        }
    }
    if total == 0 {
        return Err(no_surface(if instances.is_empty() { Lack::NoMesh } else { Lack::OnlyPointsOrLines }));
    }
    if !root.animations.is_empty() {
        folder.warn("its animations are not played");
    }

    // Each material, and the default one, may have a part with tangents and a part without.
    let mut part_numbers = vec![[None; 2]; root.materials.len() + 1];
    let (mut parts, mut copier, mut done) = (Vec::new(), Copier::default(), 0);
    for instance in &instances {
        if instance.morphs.len() > MOST_TARGETS {
            folder.warn(&format!("morph targets past the first {MOST_TARGETS} in use are left out"));
        }
        for primitive in &meshes[instance.mesh] {
            let material = primitive.source.material.map(|index| index.0);
            let has_tangents = primitive.source.has_tangents();
            let known =
                &mut part_numbers[material.unwrap_or(root.materials.len())][usize::from(has_tangents)];
            let number = *known.get_or_insert(parts.len());
            if number == parts.len() {
                let (part, mappings) = material::read(&document, material, folder)?;
                parts.push((Part { has_tangents, ..part }, mappings));
            }
            let (part, mappings) = &mut parts[number];
            let reader =
                VertexReader::new(&document, primitive.source, &primitive.positions, instance, *mappings)?;
            let first = part.mesh.vertices.len();
            copier.append(&mut part.mesh, primitive, &reader)?;
            let is_blended =
                material.is_some_and(|index| root.materials[index].alpha_mode.as_deref() == Some("BLEND"));
            if is_blended && part.mesh.vertices[first..].iter().any(|vertex| vertex.color[3] < u8::MAX) {
                folder.warn(IGNORED_TRANSPARENCY);
            }
            done += primitive.triangle_count;
            progress(0.9 * done as f32 / total as f32);
        }
    }
    Ok(parts.into_iter().map(|(part, _)| part).collect())
}

/// The primitives of a mesh that have triangles.
fn primitives<'a>(
    document: &'a Document,
    mesh: &'a schema::Mesh,
    folder: &mut Folder,
) -> Result<Vec<Primitive<'a>>> {
    let mut primitives = Vec::new();
    for source in &mesh.primitives {
        if let Some(material) = source.material {
            item(&document.root.materials, material.0, "material")?;
        }
        match Primitive::open(document, source)? {
            Some(primitive) => primitives.push(primitive),
            None => folder.warn(IGNORED_LINES),
        }
    }
    Ok(primitives)
}
