//! Walks the scene's tree of nodes.

use super::accessor::Accessor;
use super::document::{item, numbers, Document};
use super::schema::{Node, Root, Whole};
use crate::error::Result;
use crate::import::GltfError;
use glam::{DMat4, DQuat, DVec4};

/// A mesh, and where the scene puts it.
pub struct Instance {
    pub mesh: usize,
    pub transform: DMat4,
}

pub fn instances(document: &Document) -> Result<Vec<Instance>> {
    let root = &document.root;
    if root.nodes.is_empty() {
        return Ok((0..root.meshes.len())
            .map(|mesh| Instance { mesh, transform: DMat4::IDENTITY })
            .collect());
    }
    let placed = placements(root)?;
    let mut instances: Vec<Instance> = Vec::new();
    for (node, placement) in root.nodes.iter().zip(&placed) {
        if let (Some(Whole(mesh)), Some(own)) = (node.mesh, placement) {
            let skinned = node.skin.map(|skin| bind_pose(document, skin.0, &placed)).transpose()?;
            instances.push(Instance { mesh, transform: skinned.flatten().unwrap_or(*own) });
        }
    }
    // The model will be centred anyway, and one far from the origin would lose its detail in 32 bits.
    let origin = instances.first().map_or(DVec4::ZERO, |first| first.transform.w_axis.with_w(0.0));
    instances.iter_mut().for_each(|instance| instance.transform.w_axis -= origin);
    Ok(instances)
}

/// The world transform of each node that is in the scene.
fn placements(root: &Root) -> Result<Vec<Option<DMat4>>> {
    let tops = if root.scenes.is_empty() {
        orphans(root)
    } else {
        item(&root.scenes, root.scene.0, "scene")?.nodes.clone()
    };
    let mut placed = vec![None; root.nodes.len()];
    let mut waiting = vec![(&tops, DMat4::IDENTITY)];
    while let Some((children, parent)) = waiting.pop() {
        for &Whole(index) in children {
            let node = item(&root.nodes, index, "node")?;
            let transform = parent * local_transform(node)?;
            if placed[index].replace(transform).is_some() {
                return Err(GltfError::NodeWithTwoParents(index).into());
            }
            waiting.push((&node.children, transform));
        }
    }
    Ok(placed)
}

fn orphans(root: &Root) -> Vec<Whole> {
    let mut is_child = vec![false; root.nodes.len()];
    let children = root.nodes.iter().flat_map(|node| &node.children);
    children.filter(|child| child.0 < root.nodes.len()).for_each(|child| is_child[child.0] = true);
    (0..root.nodes.len()).filter(|&index| !is_child[index]).map(Whole).collect()
}

fn local_transform(node: &Node) -> Result<DMat4> {
    let rotation = DVec4::from(numbers(&node.rotation, [0.0; 4], "rotation")?).normalize_or(DVec4::W);
    let parts = DMat4::from_scale_rotation_translation(
        numbers(&node.scale, [1.0; 3], "scale")?.into(),
        DQuat::from_vec4(rotation),
        numbers(&node.translation, [0.0; 3], "translation")?.into(),
    );
    Ok(DMat4::from_cols_array(&numbers(&node.matrix, parts.to_cols_array(), "matrix")?))
}

/// Joints place a skinned mesh, not its node. In the bind pose they all agree, so the first will do.
fn bind_pose(document: &Document, skin: usize, placed: &[Option<DMat4>]) -> Result<Option<DMat4>> {
    let skin = item(&document.root.skins, skin, "skin")?;
    let matrices =
        skin.inverse_bind_matrices.map(|index| Accessor::open(document, index, "MAT4")).transpose()?;
    let inverse_bind = matrices
        .filter(|all| all.count > 0)
        .map_or(DMat4::IDENTITY, |all| DMat4::from_cols_array(&all.components(0)));
    Ok(skin.joints.first().and_then(|joint| *placed.get(joint.0)?).map(|joint| joint * inverse_bind))
}
