//! Another program's shadow map and cube map get ours, with the matrix and the far plane that go with them.

use super::flow::{NodeId, Op};
use super::meaning::{Lamp, Map, Meaning, SceneValue, ShadowValue, Space};
use super::slot::SlotId;
use super::study::Study;
use crate::glsl::{Base, Sampler};

/// No shader reads more shadow maps, and each costs a walk of the whole graph.
const MOST_MAPS: usize = 8;

/// It overrules the plain stand-ins that `maps::settle` gave.
pub fn settle(study: &mut Study) {
    let (flow, slots) = (study.flow, study.slots);
    let mut flat = 0;
    for (id, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.reached) {
        let Base::Sampler(kind) = slot.ty.base else { continue };
        let holds_depths = kind == Sampler::Shadow || slot.field.has("shadow depth");
        let is_plain = matches!(study.meanings[id], Some(Meaning::Map(Map::White | Map::Grey)));
        match kind {
            Sampler::Cube if is_plain && holds_depths => cube_of_distances(study, id),
            Sampler::Cube if is_plain => study.meanings[id] = Some(Meaning::Map(Map::Environment)),
            Sampler::Cube => {}
            _ if holds_depths && flat < MOST_MAPS => {
                flat += 1;
                let reads = flow
                    .nodes
                    .iter()
                    .filter(|node| matches!(node.op, Op::Call(call) if call.takes_sampler()));
                let places = reads
                    .filter(|read| flow.slot(read.args[0]) == Some(id))
                    .filter_map(|read| read.args.get(1));
                depth_map(study, id, &flow.feeds(places.copied()));
            }
            _ => {}
        }
    }
}

fn cube_of_distances(study: &mut Study, sampler: SlotId) {
    study.meanings[sampler] = Some(Meaning::Map(Map::Shadow));
    let range = Meaning::Shadow(Lamp::FIRST, ShadowValue::Range);
    for (slot, meaning) in study.slots.iter().zip(&mut study.meanings) {
        let is_open = matches!(meaning, None | Some(Meaning::Free | Meaning::Scene(SceneValue::Far)));
        if is_open && slot.field.has("far farplane zfar") && range.fits(slot.ty, slot.is_of_vertex()) {
            *meaning = Some(range);
        }
    }
}

/// `feeds` marks the nodes from which the place where the map is read comes.
fn depth_map(study: &mut Study, sampler: SlotId, feeds: &[bool]) {
    let flow = study.flow;
    let nodes = || (0..flow.nodes.len()).filter(|&node: &NodeId| feeds[node]);
    let moves_vertex = flow.feeds([flow.position]);
    let (mut own, mut space) = (None, Space::Object);
    for node in nodes() {
        let Op::Slot(id) = flow[node].op else { continue };
        let slot = &study.slots[id];
        match study.meanings[id] {
            Some(Meaning::Matrix(matrix)) if matrix.to != Space::Clip && !matrix.for_normals => {
                space = space.max(matrix.to)
            }
            Some(Meaning::Shadow(_, ShadowValue::Lookup | ShadowValue::CloseLookup)) => return,
            // Of several factors one gets the whole product, and the others stay the identity.
            None | Some(Meaning::Free | Meaning::Shadow(..))
                if slot.ty.columns() == Some(4) && !moves_vertex[node] =>
            {
                own = own.or(Some(id))
            }
            _ => {}
        }
    }
    let Some(matrix) = own else { return };
    let halves = |node: NodeId| match flow[node].op {
        Op::Divide => flow.constant(flow[node].args[1]) == Some(2.0),
        _ => flow.constant(node) == Some(0.5),
    };
    use ShadowValue::*;
    let values = if nodes().any(halves) {
        [ObjectToClip, WorldToClip, EyeToClip]
    } else {
        [ObjectToMap, WorldToMap, EyeToMap]
    };
    study.meanings[matrix] = Some(Meaning::Shadow(Lamp::FIRST, values[space as usize]));
    study.meanings[sampler] = Some(Meaning::Map(Map::LampDepth));
}
