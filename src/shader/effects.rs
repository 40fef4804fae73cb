//! The values for microfacets, toons, mirrors and shadows, and of a model's own material.

use super::inputs::{EffectValue, Lamp, ShadowValue};
use crate::assets::Piece;
use crate::geometry::UvSource;
use crate::stage::{Eye, LampView, ShadowKind, Side};
use glam::{Mat4, Vec2, Vec4};

pub fn number(value: EffectValue, object: &Side, piece: &Piece, facing: f32) -> f32 {
    use EffectValue::*;
    let (material, shadows, finish) = (&object.scene.material, &object.scene.shadows, &piece.finish);
    match value {
        Emission => finish.emission.element_sum() / 3.0,
        Facing => facing,
        NormalScale => finish.normal_scale,
        Cutoff => finish.cutoff.unwrap_or(0.0),
        HeightStep => piece.height_step(),
        Roughness => finish.roughness.unwrap_or(material.roughness),
        Metallic => finish.metallic.unwrap_or(material.metallic),
        Bands => material.bands as f32,
        Rim => material.rim,
        Outline => material.outline,
        Reflectivity => material.reflectivity,
        Transparency => material.transparency,
        Ior => material.ior,
        ShadowBias => shadows.lift(),
        ShadowStep => (shadows.resolution as f32).recip(),
        Clearance => object.ray_clearance(),
    }
}

pub fn lamp_matrix(value: ShadowValue, lamp: Lamp, [whole, object]: [&Side; 2], eye: &Eye) -> Mat4 {
    use ShadowValue::*;
    if matches!(value, Lookup | CloseLookup) {
        let kind = if value == Lookup { ShadowKind::Flat } else { ShadowKind::Close };
        return whole.lamp_view(lamp.index, kind).lookup();
    }
    let to_world = match value {
        ObjectToClip | ObjectToMap => object.matrix,
        EyeToClip | EyeToMap => eye.to_world(),
        _ => Mat4::IDENTITY,
    };
    let clip = whole.lamp_view(lamp.index, ShadowKind::Standard).clips[0] * to_world;
    if value >= ObjectToMap {
        LampView::to_map(clip)
    } else {
        clip
    }
}

/// As `placed` in GLSL takes it.
pub fn place(UvSource { reads_second, transform }: UvSource) -> Mat4 {
    let [u, v] = [0, 1].map(|axis| {
        let row = transform.matrix2.row(axis);
        Vec4::from(if reads_second { (Vec2::ZERO, row) } else { (row, Vec2::ZERO) })
    });
    Mat4::from_cols(u, v, (transform.translation, Vec2::ZERO).into(), Vec4::ZERO)
}
