//! Walks the scene's tree of nodes.

use super::accessor::Accessor;
use super::document::{item, numbers, Document};
use super::schema::{Node, Root, Whole};
use crate::error::Result;
use crate::import::GltfError;
use glam::{DMat4, DQuat, DVec4};
use std::rc::Rc;

/// A mesh, and where the scene puts it.
pub struct Instance {
    pub mesh: usize,
    /// With a skin, that of its first joint.
    pub transform: DMat4,
    /// What each joint of its skin does to a vertex.
    pub joints: Rc<[DMat4]>,
    /// Each morph target that is in use, and its weight.
    pub morphs: Rc<[(usize, f64)]>,
}

pub fn instances(document: &Document) -> Result<Vec<Instance>> {
    let root = &document.root;
    let in_use = |weights: &[f64]| {
        Rc::from_iter(weights.iter().copied().enumerate().filter(|(_, weight)| *weight != 0.0))
    };
    let morphs: Vec<Rc<[_]>> = Vec::from_iter(root.meshes.iter().map(|mesh| in_use(&mesh.weights)));
    if root.nodes.is_empty() {
        let alone =
            |(mesh, morphs)| Instance { mesh, transform: DMat4::IDENTITY, joints: Rc::default(), morphs };
        return Ok(morphs.into_iter().enumerate().map(alone).collect());
    }
    let mut placed = placements(root)?;
    // The model will be centred anyway, and one far from the origin would lose its detail in 32 bits.
    let first = root
        .nodes
        .iter()
        .zip(&placed)
        .find_map(|(node, placement)| placement.filter(|_| node.mesh.is_some()));
    let origin = first.map_or(DVec4::ZERO, |first| first.w_axis.with_w(0.0));
    placed.iter_mut().flatten().for_each(|placement| placement.w_axis -= origin);

    let (mut instances, mut poses) = (Vec::new(), vec![None; root.skins.len()]);
    for (node, placement) in root.nodes.iter().zip(&placed) {
        let (Some(Whole(mesh)), Some(own)) = (node.mesh, placement) else { continue };
        let mut joints: Rc<[DMat4]> = Rc::default();
        if let Some(Whole(skin)) = node.skin {
            joints = item(&poses, skin, "skin")?.clone().map_or_else(|| pose(document, skin, &placed), Ok)?;
            poses[skin] = Some(joints.clone());
        }
        let morphs = if node.weights.is_empty() {
            item(&morphs, mesh, "mesh")?.clone()
        } else {
            in_use(&node.weights)
        };
        instances.push(Instance { mesh, transform: *joints.first().unwrap_or(own), joints, morphs });
    }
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

/// Joints place a skinned mesh, not its node. If one of them is not in the scene there are none, and the node does.
fn pose(document: &Document, skin: usize, placed: &[Option<DMat4>]) -> Result<Rc<[DMat4]>> {
    let skin = &document.root.skins[skin];
    let matrices =
        skin.inverse_bind_matrices.map(|index| Accessor::open(document, index, "MAT4")).transpose()?;
    let posed = |(number, joint): (usize, &Whole)| {
        let inverse_bind = matrices.as_ref().filter(|all| number < all.count);
        let inverse_bind =
            inverse_bind.map_or(DMat4::IDENTITY, |all| DMat4::from_cols_array(&all.components(number)));
        Some((*placed.get(joint.0)?)? * inverse_bind)
    };
    Ok(skin.joints.iter().enumerate().map(posed).collect::<Option<_>>().unwrap_or_default())
}
