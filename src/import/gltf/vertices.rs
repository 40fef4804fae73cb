//! Reads a primitive's vertices as the scene poses them: morphed, and then placed by their node or their joints.

use super::accessor::Accessor;
use super::document::{item, Document};
use super::nodes::Instance;
use super::schema::{Primitive, Whole};
use crate::color::{encode_srgb, to_bytes};
use crate::error::Result;
use crate::geometry::Vertex;
use crate::import::mapping::Mappings;
use crate::import::{surface, GltfError};
use glam::{DMat3, DMat4, DVec3, Vec2, Vec3};
use std::collections::BTreeMap;

/// Each is read for every vertex, so this keeps the time linear in the file's size.
pub const MOST_TARGETS: usize = 64;
/// Each set holds four joints of a vertex.
const JOINT_SETS: usize = 4;

/// Each morph target's weight and its changes to one attribute.
type Morphs<'a> = Vec<(f64, Accessor<'a>)>;

pub struct VertexReader<'a> {
    positions: &'a Accessor<'a>,
    normals: Option<Accessor<'a>>,
    tangents: Option<Accessor<'a>>,
    uvs: Option<Accessor<'a>>,
    second_uvs: Option<Accessor<'a>>,
    /// And whether they have alpha.
    colors: Option<(Accessor<'a>, bool)>,
    /// Of the positions, and of the normals.
    morphs: [Morphs<'a>; 2],
    /// Joints and their weights.
    influences: Vec<(Accessor<'a>, Accessor<'a>)>,
    mappings: Mappings,
    instance: &'a Instance,
    /// The sign of the transform's determinant.
    pub mirror: f64,
}

impl<'a> VertexReader<'a> {
    pub fn new(
        document: &'a Document,
        primitive: &Primitive,
        positions: &'a Accessor<'a>,
        instance: &'a Instance,
        mappings: Mappings,
    ) -> Result<Self> {
        let open = |attributes: &BTreeMap<String, Whole>, name: &str, kind| -> Result<Option<Accessor<'a>>> {
            let Some(&index) = attributes.get(name) else { return Ok(None) };
            let accessor = Accessor::open(document, index, kind)?;
            if accessor.count < positions.count {
                return Err(GltfError::ShortAttribute(name.into()).into());
            }
            Ok(Some(accessor))
        };
        let attribute = |name: &str, kind| open(&primitive.attributes, name, kind);
        let uvs = |set: usize| attribute(&format!("TEXCOORD_{set}"), "VEC2");
        let mut morphs = [Vec::new(), Vec::new()];
        for &(target, weight) in instance.morphs.iter().take(MOST_TARGETS) {
            let Some(target) = primitive.targets.get(target) else { break };
            for (morphs, name) in morphs.iter_mut().zip(["POSITION", "NORMAL"]) {
                morphs.extend(open(target, name, "VEC3")?.map(|changes| (weight, changes)));
            }
        }
        let mut influences = Vec::new();
        for set in (0..JOINT_SETS).filter(|_| !instance.joints.is_empty()) {
            let joints = attribute(&format!("JOINTS_{set}"), "VEC4")?;
            influences.extend(joints.zip(attribute(&format!("WEIGHTS_{set}"), "VEC4")?));
        }
        let colors = primitive
            .attributes
            .get("COLOR_0")
            .map(|index| item(&document.root.accessors, index.0, "accessor"));
        let has_alpha = colors.transpose()?.is_some_and(|colors| colors.r#type == "VEC4");
        Ok(Self {
            positions,
            normals: attribute("NORMAL", "VEC3")?,
            tangents: attribute("TANGENT", "VEC4")?.filter(|_| primitive.has_tangents()),
            uvs: uvs(mappings.first.set)?,
            second_uvs: mappings.second_set.map(uvs).transpose()?.flatten(),
            colors: attribute("COLOR_0", if has_alpha { "VEC4" } else { "VEC3" })?
                .map(|colors| (colors, has_alpha)),
            morphs,
            influences,
            mappings,
            instance,
            mirror: if DMat3::from_mat4(instance.transform).determinant() < 0.0 { -1.0 } else { 1.0 },
        })
    }

    pub fn is_flat(&self) -> bool {
        self.normals.is_none()
    }

    /// The weighted mean of a vertex's joints, or else its node's.
    fn transform(&self, index: usize) -> Result<DMat4> {
        let (mut sum, mut total) = (DMat4::ZERO, 0.0);
        for (joints, weights) in &self.influences {
            let pairs = joints.components::<4>(index).into_iter().zip(weights.components::<4>(index));
            for (joint, weight) in pairs.filter(|&(_, weight)| weight > 0.0) {
                let joint = joint as usize;
                sum += *self.instance.joints.get(joint).ok_or(GltfError::NoSuchJoint(joint))? * weight;
                total += weight;
            }
        }
        Ok(if total > 0.0 { sum * total.recip() } else { self.instance.transform })
    }

    pub fn position(&self, index: usize) -> Result<Vec3> {
        let position = morphed(self.positions, &self.morphs[0], index);
        let position = self.transform(index)?.transform_point3(position).as_vec3();
        if !position.is_finite() {
            return Err(GltfError::PositionNotFinite.into());
        }
        Ok(position)
    }

    pub fn vertex(&self, index: usize, position: Vec3, face_normal: Vec3) -> Result<Vertex> {
        let linear @ DMat3 { x_axis: x, y_axis: y, z_axis: z } = DMat3::from_mat4(self.transform(index)?);
        // The inverse transpose but for its length, in a form that survives a scale of zero.
        let for_normals = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * self.mirror;
        let normal =
            self.normals.as_ref().map(|normals| for_normals * morphed(normals, &self.morphs[1], index));
        let normal = normal.and_then(DVec3::try_normalize).map_or(face_normal, |normal| normal.as_vec3());
        let uv = |uvs: &Option<Accessor>| {
            uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs.vector(index).truncate().truncate())
        };
        let mut vertex =
            surface::vertex(position, normal, self.mappings.first.transform.transform_point2(uv(&self.uvs)));
        vertex.second_uv = Some(uv(&self.second_uvs)).filter(|uv| uv.is_finite()).unwrap_or_default();
        if let Some((colors, has_alpha)) = &self.colors {
            let linear = colors.vector(index);
            vertex.color = to_bytes(encode_srgb(linear.truncate()));
            vertex.color[3] = if *has_alpha { (linear.w * 255.0).round() as u8 } else { u8::MAX };
        }
        let Some(tangent) = self.tangents.as_ref().map(|tangents| tangents.vector(index)) else {
            return Ok(vertex);
        };
        let along = (linear * tangent.truncate().as_dvec3()).normalize_or_zero();
        Ok(vertex.with_tangent(along.as_vec3(), tangent.w * self.mirror as f32))
    }
}

fn morphed(base: &Accessor, morphs: &Morphs, index: usize) -> DVec3 {
    let change = |(weight, changes): &(f64, Accessor)| *weight * DVec3::from(changes.components(index));
    morphs.iter().map(change).fold(base.components(index).into(), |sum, change| sum + change)
}
