//! What is right only under a common assumption.

use super::case::Case;
use super::draft::Draft;
use super::finding::{Finding, Kind, Level};
use super::givens::Givens;
use super::light::spread;
use super::showing::{squashed, Showing};
use super::wording::quote;
use super::writer::Writer;
use crate::glsl::run::{Cause, Half, Options};
use crate::glsl::{BinaryOp, Builtin, Stage};
use crate::judge::labels::flow::{each_lane, NodeId, Op};
use crate::judge::labels::rig::Rig;
use crate::judge::labels::trial::{facing_point, Trial};
use crate::judge::labels::{revealing_scene, Cosine, Frame, Label, Quantity};
use crate::scene::{LightKind, Precision};
use crate::shader::Pair;
use std::sync::Arc;

/// The normal goes through the matrix that the positions do.
pub fn skewed_normal(case: &Case, draft: &Draft, givens: &Givens) -> Option<Finding> {
    let is_normal =
        |case: &Case, id: NodeId| case.vector(id).is_some_and(|it| it.quantity == Quantity::Normal);
    let is_plain = |&id: &NodeId| matches!(case.labels[id], Some(Label::Matrix(it)) if !it.for_normals);
    let at = case.live().find(|&id| {
        let is_product = case.flow[id].op == Op::Binary(BinaryOp::Multiply) && is_normal(case, id);
        let is_own =
            |&it: &NodeId| is_normal(case, it) && case.vector(it).is_some_and(|it| it.frame == Frame::OBJECT);
        is_product
            && case.flow[id].operands.first().is_some_and(is_plain)
            && case.flow[id].operands.iter().any(is_own)
    })?;
    let message = format!("{} keeps the normal upright only while the object is scaled evenly. Its inverse transpose always does.", quote(case.text(case.flow[at].operands[0])));
    let mut finding = draft.finding(Level::Caution, Kind::WrongTransform, case.place(at), message);
    finding.showing = Showing::Squashed;

    let mut writer = Writer::new(case);
    let whole =
        case.flow.ahead(at).into_iter().take_while(|&id| case.flow[id].op != Op::Write).last().unwrap_or(at);
    let start = case.trail(at).into_iter().find(|&id| is_normal(case, id))?;
    if let Some(Frame::Of(space)) = case.vector(at).map(|it| it.frame) {
        writer.transform(whole, start, space);
    }
    let squashed = Trial::new(&squashed(revealing_scene()));
    let mends = |texts: [String; 2]| {
        let pair = Pair::read(texts.each_ref().map(String::as_str)).ok();
        let mended = pair.and_then(|pair| Case::new(Arc::new(pair), givens, &squashed));
        mended.is_some_and(|mended| mended.live_cosines().count() >= case.live_cosines().count().max(1))
    };
    finding.fix = writer.remedies.iter().take(2).find_map(|remedy| {
        let mut draft = draft.clone();
        let fix = draft.add(&remedy.fix);
        mends([Stage::Vertex, Stage::Fragment].map(|stage| draft.text(stage))).then_some(fix)
    });
    Some(finding)
}

/// A highlight that nothing cuts off where the lamp is behind the surface.
pub fn uncut_highlight(case: &Case, draft: &Draft) -> Option<Finding> {
    let leaks = |&(dot, cosine): &(NodeId, Cosine)| {
        let Some([lamp, _]) = cosine.highlight().filter(|_| case.is_call(dot, Builtin::Dot)) else {
            return false;
        };
        let facing =
            case.truth.values_of(Cosine { between: [Quantity::Normal, Quantity::Towards(lamp)], ..cosine });
        let behind = each_lane(case.flow[dot].ran)
            .filter(|&lane| facing[lane] < -0.1)
            .fold(0, |all, lane| all | 1 << lane);
        let reached = spread(case, dot, behind, &|id, reached| {
            let node = &case.flow[id];
            let factors = node
                .operands
                .iter()
                .filter(|&&it| node.op == Op::Binary(BinaryOp::Multiply) && reached[it] == 0);
            factors.fold(node.ran, |lanes, &factor| {
                lanes & case.flow[factor].lanes_where(|number| number != 0.0)
            })
        });
        case.flow.color.iter().any(|&(id, lanes)| reached[id] & lanes != 0)
    };
    let (dot, _) = case.live_cosines().find(leaks)?;
    let message = format!("The highlight from {} is not cut off where N·L is below 0, so a lamp behind the surface can make it glint.", quote(case.text(dot)));
    Some(draft.finding(Level::Caution, Kind::NotClamped, case.place(dot), message))
}

/// A value that is too large for a half float, in the user's own scene.
pub fn overflow(case: &Case, draft: &Draft, own: &Trial, trial: &Trial) -> Option<Finding> {
    // A shader that wants a position is given a very distant one for a directional lamp, which is not its doing.
    let mut own = own.clone();
    for lamp in own.side.scene.lights.iter_mut().filter(|lamp| lamp.kind == LightKind::Directional) {
        (lamp.kind, lamp.position) =
            (LightKind::Point, own.side.scene.object.position - lamp.direction.normalize() * 3.0);
    }
    let half = if own.side.scene.precision == Precision::Medium { Half::Always } else { Half::Declared };
    let normals = trial.side.pieces[0].0.mesh.vertices.iter().map(|vertex| vertex.normal);
    let points = Vec::from_iter(normals.map(|normal| facing_point(normal * own.side.radius, normal)));
    let overflows = |half| {
        let Ok(rig) =
            Rig::new(&case.pair, &case.bindings, Options { half, check: true, ..Options::default() })
        else {
            return Vec::new();
        };
        let machines = rig.at_points(&own, &points);
        let reaches = |mark| (0..points.len()).any(|lane| machines[1].color_doubts(lane).includes(mark));
        let all = machines.iter().flat_map(|machine| machine.undefined());
        all.filter(|it| it.cause == Cause::Overflow && reaches(it.mark))
            .map(|it| (it.stage, it.span))
            .collect()
    };
    let place = *overflows(half).first().filter(|place| !overflows(Half::Never).contains(place))?;
    let code = quote(case.pair.stages[place.0 as usize].source.slice(place.1));
    let message = format!(
        "In this scene {code} overflows mediump, which is a 16-bit float on phones and ends at 65504: a vector more \
         than 255 long has too large a square. Use highp, or scale it down first."
    );
    Some(Finding {
        showing: Showing::HalfFloats,
        ..draft.finding(Level::Caution, Kind::Precision, place, message)
    })
}
