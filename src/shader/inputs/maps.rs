//! Which picture each sampler reads.

use super::cosines::{Angle, Cosine};
use super::flow::Op;
use super::meaning::{Map, Meaning};
use super::name::Name;
use super::part::Source;
use super::products::{Lit, Sums};
use super::study::Study;
use crate::glsl::{Base, Sampler};

/// Maps that a material here lacks, with the plain one that changes least, and then those that it has.
const NAMED: [(&str, Map); 9] = [
    ("shadow occlusion ao opacity alpha mask lightmap", Map::White),
    ("emiss emit glow metal", Map::Black),
    ("rough noise env reflect sky irradiance brdf", Map::Grey),
    ("ramp gradient toon lut", Map::Ramp),
    ("normal norm nrm", Map::Normal),
    ("height depth disp parallax", Map::Height),
    ("spec gloss shin ks", Map::Specular),
    ("diff albedo base color colour kd", Map::Diffuse),
    ("bump", Map::Normal),
];

pub fn named(name: &Name) -> Option<Map> {
    NAMED.iter().find(|(words, _)| name.has(words)).map(|pair| pair.1)
}

pub fn settle(study: &mut Study, sums: &Sums, cosines: &[Cosine]) {
    let flow = study.flow;
    let reads = flow.nodes.iter().enumerate().filter_map(|(id, node)| match node.op {
        Op::Call(function) if function.takes_sampler() => Some((id, flow.slot(node.args[0])?, node.args[1])),
        _ => None,
    });
    let moves = flow.feeds(reads.clone().map(|(.., coordinates)| coordinates).chain([flow.position]));
    let mut used = vec![None; study.slots.len()];
    for product in &sums[flow.color] {
        for &id in &product.slots {
            let is_only_specular = product.lit == Lit::Specular && used[id] != Some(Map::Diffuse);
            used[id] = Some(if is_only_specular { Map::Specular } else { Map::Diffuse });
        }
    }
    for (read, id, coordinates) in reads {
        if sums.lighting(&[coordinates]).lit > Lit::Cone {
            used[id] = Some(Map::Ramp);
        } else if moves[read] && used[id].is_none() {
            used[id] = Some(Map::Height);
        }
    }
    for cosine in cosines.iter().filter(|cosine| matches!(cosine.angle, Angle::Facing | Angle::Highlight)) {
        for part in &cosine.surface {
            if let Source::Texel(id) = part.source {
                used[id] = Some(Map::Normal);
            }
        }
    }
    for (id, slot) in study.open().into_iter().filter(|(_, slot)| slot.is_sampler()) {
        let map = match (slot.ty.base, used[id], named(&slot.field)) {
            (Base::Sampler(Sampler::Shadow), ..) => Map::White,
            (Base::Sampler(Sampler::Cube), _, Some(Map::White | Map::Height)) => Map::White,
            (Base::Sampler(Sampler::Cube), ..) => Map::Grey,
            // Slopes of a height map make a normal too.
            (_, Some(Map::Normal), Some(Map::Height)) => Map::Height,
            (_, Some(map @ (Map::Normal | Map::Ramp)), _)
            | (_, Some(map @ Map::Diffuse), Some(Map::Height)) => map,
            (_, Some(Map::Height), Some(Map::Normal)) if slot.field.has("bump") => Map::Height,
            (_, _, Some(map)) | (_, Some(map), _) => map,
            _ => Map::Diffuse,
        };
        study.settle(id, Meaning::Map(map));
    }
}
