//! Which uniform vectors are the camera's and which are lamps', and which of those belong to one lamp.

use super::cosines::{Angle, Cosine};
use super::flow::{Flow, Op};
use super::matrices::Spaces;
use super::meaning::{CameraVector, Kinds, Lamp, LampVector, Meaning, Space};
use super::part::{Factor, Form, Source};
use super::slot::SlotId;
use super::study::Study;
use super::vectors::Vectors;
use crate::glsl::Builtin;

/// How a uniform vector is used.
#[derive(Clone, Default)]
struct Use {
    is_used: bool,
    /// The space of the position that it is taken from, if it is a point.
    point: Option<Option<Space>>,
    first_factor: Option<Factor>,
    /// Positive if it is used as leading to the lamp, and negative if from it.
    sign: i32,
    /// The union of `BRIGHTENS`, `DARKENS` and `IS_RAISED` over its cosines with the normal.
    facing: Option<u8>,
    is_measured: bool,
    is_end: bool,
    is_axis: bool,
    in_highlight: bool,
}

const BRIGHTENS: u8 = 1;
const DARKENS: u8 = 2;
/// It acts on the colour as the base of a power.
const IS_RAISED: u8 = 4;

pub fn settle(study: &mut Study, vectors: &Vectors, cosines: &[Cosine], spaces: &Spaces) {
    let uses = uses(study, vectors, cosines);
    let space = |study: &Study, id: SlotId| {
        let (used, name) = (&uses[id], &study.slots[id].name);
        let stated = name.space().filter(|&space| space != Space::Clip && !used.is_used && !name.is_camera());
        let first =
            used.first_factor.and_then(|factor| study.span(factor)).map(|(from, _)| from.min(Space::Eye));
        first.or(stated).unwrap_or_else(|| spaces.for_meeting(used.point.unwrap_or(spaces.normal)))
    };
    for id in cameras(study, &uses, cosines) {
        let vector = match &uses[id] {
            Use { point: Some(_), .. } | Use { is_end: true, .. } => CameraVector::Position,
            Use { sign: ..0, .. } => CameraVector::Forward,
            _ => CameraVector::Towards,
        };
        study.settle(id, Meaning::Camera(vector, space(study, id)));
    }

    let flow = study.flow;
    let mut reads_w = vec![false; uses.len()];
    flow.operands_of(Op::Pick(3)).filter_map(|args| flow.slot(args[0])).for_each(|id| reads_w[id] = true);
    let mut members = Vec::new();
    for (id, slot) in study.open().into_iter().filter(|(_, slot)| slot.width() >= 3 && !slot.is_of_vertex()) {
        let (used, field) = (&uses[id], &slot.field);
        let is_half = used.facing == Some(IS_RAISED) && !used.in_highlight && !slot.name.is_lamp();
        let is_travel = used.sign < 0 && !slot.path.starts_with("gl_LightSource[].position");
        let vector = match used {
            _ if field.has("color colour") || (!used.is_used && !slot.name.is_lamp()) => continue,
            Use { point: Some(_), .. } if reads_w[id] => LampVector::Homogeneous,
            Use { point: Some(_), .. } => LampVector::Position,
            _ if field.has("half") || is_half => LampVector::Half,
            Use { is_end: true, .. } if field.has("target") || (is_travel && !field.is_position()) => {
                LampVector::Target
            }
            Use { is_end: true, .. } => LampVector::Position,
            Use { facing: None, is_axis: false, .. } if field.is_position() => LampVector::Position,
            Use { facing: None, in_highlight: false, is_axis: false, .. } if field.is_direction() => {
                LampVector::Travel
            }
            Use { facing: None, in_highlight: false, is_axis: false, .. } => continue,
            _ if is_travel => LampVector::Travel,
            _ => LampVector::Towards,
        };
        members.push((id, vector));
    }
    for (&(id, vector), lamp) in members.iter().zip(number(study, &uses, cosines, &members)) {
        study.settle(id, Meaning::LampVector(lamp, vector, space(study, id)));
    }
}

fn uses(study: &Study, vectors: &Vectors, cosines: &[Cosine]) -> Vec<Use> {
    let mut uses = vec![Use::default(); study.slots.len()];
    for (point, position) in &vectors.points {
        if let Some(used) = point.uniform().map(|id| &mut uses[id]) {
            let space = study.space_of(position);
            used.point = Some(used.point.flatten().filter(|&known| known != Space::Object).or(space));
        }
    }
    let effects = effects_on_color(study.flow);
    let mirrored = vectors.parts.iter().flat_map(|parts| parts.iter()).filter(|part| part.mirrored);
    mirrored
        .filter(|part| part.form == Form::Ray)
        .filter_map(|part| part.uniform())
        .for_each(|id| uses[id].is_used = true);
    for cosine in cosines.iter().filter(|cosine| cosine.angle != Angle::Other) {
        let effect = effects[cosine.node];
        let is_ray_negated = cosine.beams.iter().any(|beam| beam.form == Form::Ray && beam.negated);
        for beam in &cosine.beams {
            let Some(used) = beam.uniform().map(|id| &mut uses[id]) else { continue };
            used.is_used = true;
            used.first_factor = used.first_factor.or(beam.path.first().copied());
            used.is_end |= beam.form == Form::End;
            let sign = if beam.negated == beam.mirrored { 1 } else { -1 };
            match cosine.angle {
                Angle::Facing => {
                    // `-dot(N, L)` is `dot(N, -L)`.
                    used.sign += if effect == DARKENS { -4 * sign } else { 4 * sign };
                    used.facing = Some(used.facing.unwrap_or(0) | effect);
                }
                Angle::Highlight => {
                    used.sign += sign;
                    used.in_highlight = true;
                }
                Angle::Cone if beam.form != Form::Ray => {
                    used.sign += if is_ray_negated { -sign } else { sign };
                    used.is_axis = true;
                }
                _ => used.is_measured = true,
            }
        }
    }
    uses
}

/// For each node, how a larger value changes the colour. A condition does neither.
fn effects_on_color(flow: &Flow) -> Vec<u8> {
    let mut effects = vec![0; flow.nodes.len()];
    effects[flow.color] = BRIGHTENS;
    for (id, node) in flow.nodes.iter().enumerate().rev() {
        let effect = effects[id];
        let opposite = (effect & BRIGHTENS) << 1 | (effect & DARKENS) >> 1;
        let is_cosine = |arg| flow[flow.bare(arg)].op == Op::Call(Builtin::Dot);
        for (place, &arg) in node.args.iter().enumerate() {
            effects[arg] |= match (node.op, place) {
                (Op::Either, 0) | (Op::Divide, 1) => 0,
                (Op::Negate, _) => opposite,
                (Op::Call(Builtin::Pow), 0) if effect != 0 && is_cosine(arg) => IS_RAISED,
                _ => effect,
            };
        }
    }
    effects
}

/// A name that says lamp or camera settles it. Else the camera is the one in a highlight that lights least, or
/// the one that only makes a rim or a reflection.
fn cameras(study: &Study, uses: &[Use], cosines: &[Cosine]) -> Vec<SlotId> {
    let name = |id: SlotId| &study.slots[id].name;
    let used = || (0..uses.len()).filter(|&id| uses[id].is_used);
    let brightens = |id: SlotId| uses[id].facing.is_some_and(|effect| effect & BRIGHTENS != 0);
    let beams_at = |angle| cosines.iter().filter(move |it| it.angle == angle).flat_map(|it| &it.beams);
    let is_only_in_highlight = |source| {
        let is_at = |angle| beams_at(angle).any(|beam| beam.source == source);
        is_at(Angle::Highlight) && !is_at(Angle::Facing)
    };
    let has_own_eye = is_only_in_highlight(Source::Origin) || is_only_in_highlight(Source::Fixed);
    // With the eye in the code, the `view` in the name of a point that lights tells its space.
    let mut cameras =
        Vec::from_iter(used().filter(|&id| name(id).is_camera() && !(has_own_eye && brightens(id))));
    let may_be_camera =
        |id: &SlotId| !name(*id).is_lamp() && !study.slots[*id].is_array() && !uses[*id].is_axis;
    let lighting = |id: &SlotId| {
        let Use { facing, is_measured, point, .. } = uses[*id];
        let of_cosine = if brightens(*id) { 4 } else { u8::from(facing.is_some()) };
        of_cosine + 2 * u8::from(is_measured) + u8::from(point.is_none())
    };
    let mut has_camera = has_own_eye || !cameras.is_empty();
    for cosine in cosines.iter().filter(|cosine| cosine.angle == Angle::Highlight) {
        has_camera |= cosine.beams.iter().any(|beam| beam.source == Source::Origin);
        let ids = || cosine.beams.iter().filter_map(|beam| beam.uniform());
        let is_alone = cosine.beams.iter().all(|beam| beam.source == cosine.beams[0].source);
        let least = ids().filter(may_be_camera).min_by_key(lighting);
        // Beside a lamp's uniform, a point that lights nothing is the eye, whatever else the highlight is made of.
        let is_plainly_eye = |id: SlotId| {
            uses[id].point.is_some()
                && lighting(&id) == 0
                && ids().any(|other| other != id)
                && cameras.is_empty()
        };
        let is_likely = |id: SlotId| !has_camera && (!is_alone || uses[id].facing.is_none());
        if let Some(id) = least.filter(|&id| is_plainly_eye(id) || is_likely(id)) {
            cameras.push(id);
            has_camera = true;
        }
    }
    let has_lamp = used().any(brightens);
    let is_unlit = |id: &SlotId| {
        uses[*id].point.is_some()
            && !uses[*id].in_highlight
            && uses[*id].facing.is_none_or(|effect| effect == DARKENS || (effect == IS_RAISED && has_lamp))
    };
    cameras.extend(used().filter(may_be_camera).find(is_unlit).filter(|_| !has_camera));
    cameras
}

/// The lamp of each member. If the shader treats kinds of lamp apart, each counts among its own kind.
fn number(study: &Study, uses: &[Use], cosines: &[Cosine], members: &[(SlotId, LampVector)]) -> Vec<Lamp> {
    let families = families(study, uses, cosines, members);
    let of_family =
        |family: usize| members.iter().zip(&families).filter(move |(_, &f)| f == family).map(|pair| pair.0);
    let kind = |family: usize| {
        let has = |test: &dyn Fn(&Use) -> bool| of_family(family).any(|(id, _)| test(&uses[*id]));
        let is_directional = has(&|used| used.point.is_none() && used.facing.is_some());
        match has(&|used| used.point.is_some()) {
            _ if of_family(family).any(|member| member.1 == LampVector::Homogeneous) => Kinds::ANY,
            true if is_directional => Kinds::ANY,
            true if has(&|used| used.is_axis) => Kinds::SPOT,
            true => Kinds::POINT,
            false => Kinds::DIRECTIONAL,
        }
    };
    let heads = Vec::from_iter((0..members.len()).filter(|&at| families[at] == at).map(|at| (at, kind(at))));
    let present = Kinds(heads.iter().fold(0, |all, (_, kind)| all | kind.0));
    // Lamps of a kind that the shader lacks go to the likest one that it has.
    let heir = if present.contains(Kinds::POINT) { Kinds::POINT } else { Kinds::SPOT };
    let is_apart = heads.iter().all(|&(_, kind)| kind != Kinds::ANY && kind != present);
    let mut lamps = vec![Lamp::FIRST; members.len()];
    let mut counts = [0; 8];
    for (head, kind) in heads {
        let among = match is_apart {
            true if kind == heir => Kinds(kind.0 | (Kinds::ANY.0 & !present.0)),
            true => kind,
            false => Kinds::ANY,
        };
        lamps[head] = Lamp { among, index: counts[usize::from(among.0)] };
        counts[usize::from(among.0)] += study.slots[members[head].0].elements.len();
    }
    families.iter().map(|&head| lamps[head]).collect()
}

/// For each member, the place of the first one that describes the same lamp.
fn families(study: &Study, uses: &[Use], cosines: &[Cosine], members: &[(SlotId, LampVector)]) -> Vec<usize> {
    let mut families = Vec::from_iter(0..members.len());
    let mut join = |a: usize, b: usize| {
        let (kept, merged) = (families[a].min(families[b]), families[a].max(families[b]));
        if kept != merged {
            families.iter_mut().filter(|family| **family == merged).for_each(|family| *family = kept);
        }
    };
    let place = |id: SlotId| members.binary_search_by_key(&id, |member| member.0).ok();
    for cosine in cosines.iter().filter(|cosine| matches!(cosine.angle, Angle::Facing | Angle::Cone)) {
        let places = Vec::from_iter(cosine.beams.iter().filter_map(|beam| place(beam.uniform()?)));
        places.windows(2).for_each(|pair| join(pair[0], pair[1]));
    }
    let lights =
        |&(id, vector): &(SlotId, LampVector)| uses[id].facing.is_some() && vector != LampVector::Half;
    let first_lighting = members.iter().position(lights).unwrap_or(0);
    let owners = Vec::from_iter(members.iter().map(|member| study.slots[member.0].owner.as_deref()));
    for (at, member) in members.iter().enumerate() {
        match owners[at] {
            Some(_) if at > 0 && owners[at - 1] == owners[at] => join(at - 1, at),
            // A half vector, or a second copy of a position, is no lamp of its own.
            None if !lights(member) && !uses[member.0].is_axis => join(first_lighting, at),
            _ => {}
        }
    }
    families
}
