//! Meanings that only a name can give.

use super::flow::Op;
use super::meaning::{CameraVector, Kinds, LampValue, Matrix, Meaning, SceneValue, Space};
use super::study::Study;
use crate::glsl::Builtin;

/// For a vertex shader that builds its own matrices from the camera's and the object's numbers.
pub fn settle_viewing(study: &mut Study) {
    let flow = study.flow;
    let has_projection =
        study.has(|meaning| matches!(meaning, Meaning::Matrix(matrix) if matrix.to == Space::Clip));
    let moves_vertex = flow.feeds([flow.position]);
    let camera = |vector| Meaning::Camera(vector, Space::World);
    let words = [
        ("look target at", camera(CameraVector::Target)),
        ("up", camera(CameraVector::Up)),
        ("position pos eye", camera(CameraVector::Position)),
        ("theta rot angle", Meaning::Scene(SceneValue::Angles)),
        ("trans", Meaning::Scene(SceneValue::Translation)),
        ("scale", Meaning::Scene(SceneValue::Scale)),
        ("left", Meaning::Scene(SceneValue::Left)),
        ("right", Meaning::Scene(SceneValue::Right)),
        ("bottom", Meaning::Scene(SceneValue::Bottom)),
        ("top", Meaning::Scene(SceneValue::Top)),
        ("near", Meaning::Scene(SceneValue::Near)),
        ("far", Meaning::Scene(SceneValue::Far)),
    ];
    for node in (0..flow.nodes.len()).filter(|&node| moves_vertex[node] && !has_projection) {
        let Some(id) = study.open_slot(node).filter(|&id| !study.slots[id].is_of_vertex()) else { continue };
        for (_, meaning) in words.iter().filter(|(words, _)| study.slots[id].field.has(words)) {
            study.settle(id, *meaning);
        }
    }
    // Each of the three steps to clip space is a bit. A matrix that is built from the numbers of one takes that step.
    let step = |node| match flow.slot(node).and_then(|id| study.meanings[id]) {
        Some(Meaning::Scene(SceneValue::Angles | SceneValue::Translation | SceneValue::Scale)) => 1,
        Some(Meaning::Camera(..)) => 2,
        Some(Meaning::Scene(SceneValue::Near | SceneValue::Far)) => 4,
        _ => 0,
    };
    let matrix = |steps: u32| {
        let from = steps.is_power_of_two().then_some(steps.trailing_zeros() as usize)?;
        Some(Matrix::between(Space::ALL[from], Space::ALL[from + 1]))
    };
    study.built = flow.inherit(&step).into_iter().map(matrix).collect();
}

/// For what no use has settled. `space` is where the pair lights.
pub fn settle_rest(study: &mut Study, space: Space) {
    for (id, slot) in study.open().into_iter().filter(|(_, slot)| !slot.is_of_vertex()) {
        let (name, lamp) = (&slot.field, study.lamp_for(id, None));
        let is_count = slot.name.is_lamp() && name.has("count num number n nb nr");
        let is_attenuation = slot.name.has("atten") || slot.name.is_lamp();
        let is_place = name.is_position() || !name.has("port size dir direction up target vec");
        let fitting = [
            (
                name.has("time seconds elapsed clock t") && !name.has("life start"),
                Meaning::Scene(SceneValue::Time),
            ),
            (name.has("resolution screensize viewport windowsize"), Meaning::Scene(SceneValue::Resolution)),
            (slot.name.is_camera() && is_place, Meaning::Camera(CameraVector::Position, space)),
            (slot.name.is_camera() && name.is_direction(), Meaning::Camera(CameraVector::Forward, space)),
            (name.has("shinin shiny specularpower specularexp"), Meaning::Scene(SceneValue::Shininess)),
            (name.has("heightscale parallax"), Meaning::Scene(SceneValue::ParallaxScale)),
            (name.has("tiling uvscale texscale repeat"), Meaning::Scene(SceneValue::Tiling)),
            (is_count, Meaning::LampCount(Kinds::ANY, usize::MAX)),
            (is_attenuation && name.has("const"), Meaning::LampValue(lamp, LampValue::Constant)),
            (is_attenuation && name.has("linear"), Meaning::LampValue(lamp, LampValue::Linear)),
            (is_attenuation && name.has("quad"), Meaning::LampValue(lamp, LampValue::Quadratic)),
            (name.has("spotcoscutoff"), Meaning::LampValue(lamp, LampValue::OuterCosine)),
            (name.has("spotcutoff"), Meaning::LampValue(lamp, LampValue::OuterDegrees)),
        ];
        fitting.into_iter().filter(|pair| pair.0).for_each(|(_, meaning)| study.settle(id, meaning));
    }
    // In any language, what is added to the phase of a wave is the time.
    let flow = study.flow;
    let waves = flow.operands_of(Op::Call(Builtin::Sin)).chain(flow.operands_of(Op::Call(Builtin::Cos)));
    for phase in waves.map(|args| &flow[args[0]]).filter(|phase| phase.op == Op::Add) {
        let added = phase.args.iter().find_map(|&arg| study.open_slot(arg));
        let added = added.filter(|&id| !study.slots[id].name.has("phase offset angle shift"));
        if let Some(id) = added.filter(|_| !study.has(|meaning| meaning == Meaning::Scene(SceneValue::Time)))
        {
            study.settle(id, Meaning::Scene(SceneValue::Time));
        }
    }
}
