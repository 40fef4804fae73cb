//! Which picture each sampler reads.

use super::cosines::{Angle, Cosine};
use super::flow::{Flow, Op};
use super::meaning::{Map, Meaning};
use super::name::Name;
use super::part::Source;
use super::products::{Lit, Product, Sums};
use super::slot::SlotId;
use super::study::Study;
use crate::glsl::{Base, Sampler};

/// Maps that a material here lacks, with the plain one that changes least, and then those that it has.
const NAMED: [(&str, Map); 9] = [
    ("shadow occlusion ao opacity alpha mask lightmap", Map::White),
    ("emiss emit glow metal cloud night", Map::Black),
    ("rough mra orm noise env reflect sky irradiance brdf", Map::Grey),
    ("ramp gradient toon lut", Map::Ramp),
    ("normal norm nrm", Map::Normal),
    ("height depth disp parallax", Map::Height),
    ("spec gloss shin ks", Map::Specular),
    ("diff ambi albedo base color colour kd", Map::Diffuse),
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
    glows(study, &sums[flow.color]).for_each(|id| used[id] = Some(Map::Black));
    for (read, id, coordinates) in reads {
        if sums.lighting(&[coordinates]).lit > Lit::Cone {
            used[id] = Some(Map::Ramp);
        } else if moves[read] && used[id].is_none() {
            used[id] = Some(Map::Height);
        }
    }
    for id in centred(flow) {
        if !sums[flow.color].iter().any(|product| product.slots.contains(&id)) {
            used[id] = Some(Map::Normal);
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

/// The samplers that are only added to a surface that another one colours.
fn glows<'a>(study: &'a Study, color: &'a [Product]) -> impl Iterator<Item = SlotId> + 'a {
    let is_textured =
        |it: &Product| it.lit >= Lit::Diffuse && it.slots.iter().any(|&id| study.slots[id].is_sampler());
    let is_textured = color.iter().any(is_textured);
    let alone = color.iter().filter(move |it| is_textured && it.lit == Lit::Unlit && it.slots.len() == 1);
    alone.map(|it| it.slots[0]).filter(|id| color.iter().filter(|it| it.slots.contains(id)).count() == 1)
}

/// The samplers whose colours are moved to lie around zero, as a normal map's are.
fn centred(flow: &Flow) -> impl Iterator<Item = SlotId> + '_ {
    flow.operands_of(Op::Add).filter_map(|args| {
        let (texel, scale) = flow.unscaled(args[0]);
        let is_read = matches!(flow[texel].op, Op::Call(function) if function.takes_sampler());
        let is_centred = flow[args[0]].width == 3 && flow.constant(args[1]) == Some(-0.5 * scale);
        (is_read && is_centred).then(|| flow.slot(flow[texel].args[0]))?
    })
}
