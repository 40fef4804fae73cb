//! Says what is wrong, in the user's own names.

use super::case::Case;
use super::draft::Draft;
use super::finding::Kind;
use super::geometry::angle;
use super::symptom::{Sign, Symptom};
use super::varyings::unset_varying;
use super::writer::{Change, Remedy};
use crate::glsl::run::Subject;
use crate::glsl::{Builtin, ExprId, ExprKind, Storage};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::{Frame, Quantity};

/// Longer code is cut short in a sentence.
const LONGEST_QUOTE: usize = 60;

pub fn quote(code: &str) -> String {
    let code = Vec::from_iter(code.split_whitespace()).join(" ");
    match code.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}…`", &code[..end]),
        None => format!("`{code}`"),
    }
}

/// `cure` is the edit that cures the symptom, and the pair with it.
pub fn explain(
    case: &Case,
    draft: &Draft,
    Symptom { sign, at }: Symptom,
    cure: Option<(&Remedy, &Case)>,
) -> (Kind, String) {
    let name = |id: NodeId| quote(case.text(id));
    // A sign or a `normalize` changes no space.
    let plain_name = |id: NodeId| {
        let mut id = argument(case, id);
        while matches!(case.flow[id].op, Op::Negate | Op::Builtin(Builtin::Normalize)) {
            id = argument(case, case.flow[id].operands[0]);
        }
        name(id)
    };
    let blamed = cure.map_or(at, |(remedy, _)| remedy.at);
    let change = cure.map(|(remedy, _)| remedy.change);
    // The symptom may show far from its cause.
    let line = |id: NodeId| (case.place(id).0, draft.line(case.place(id).0, case.place(id).1));
    let on_line = |id: NodeId| match line(id) {
        same if same == line(blamed) => String::new(),
        (stage, number) if stage == line(blamed).0 => format!(" on line {number}"),
        (stage, number) => format!(" on line {number} of the {} shader", stage.name()),
    };
    let there = on_line(at);
    let given = |id: NodeId| match argument(case, id) {
        same if same == id => format!("{}{there}", name(id)),
        other => format!("{}{}", name(other), on_line(other)),
    };
    let (kind, message) = match (sign, cure) {
        (Sign::Misplaced(_), _) if change != Some(Change::W) => {
            let what = match change {
                Some(Change::MatrixSide) => "multiplies in the wrong order",
                _ => "has the wrong matrices",
            };
            (Kind::WrongTransform, format!("{} {what}: `gl_Position`{there} must be projection × view × model × position, or the object is drawn in the wrong place.", name(blamed)))
        }
        (Sign::SameLamp, _) => (Kind::WrongFormula, format!("{} is the same lamp on every pass of the loop, so all the light comes from one place.", name(at))),
        (Sign::NoDistance, _) => (Kind::WrongFormula, format!("{} is always 1, since the vector is already normalized, so the light does not fade with distance.", name(at))),
        (Sign::Misplaced(vector) | Sign::Unknown(vector) | Sign::Invented(vector), Some((remedy, mended))) => unknown(case, vector, remedy, mended),
        (Sign::Mixed([a, b]), _) => {
            let [first, second] = [a, b].map(|id| case.vector(id).map_or(Frame::WORLD, |it| it.frame));
            let has = |frame| first == frame || second == frame;
            let (kind, effect) = match () {
                _ if has(Frame::CLIP) => (Kind::WrongTransform, "the perspective bends the light"),
                _ if has(Frame::Tangent) => (Kind::MixedSpaces, "the map's normals do not follow the surface"),
                _ if has(Frame::OBJECT) => (Kind::MixedSpaces, "the light goes wrong once the object is turned or moved"),
                _ => (Kind::MixedSpaces, "the light turns with the camera"),
            };
            (kind, format!("{} is in {} and {} in {}{}{there}, so {effect}.", plain_name(a), first.phrase(), plain_name(b), second.phrase(), if there.is_empty() { "" } else { " where they meet" }))
        }
        (Sign::Long(_), _) if matches!(change, Some(Change::LeaveOutW | Change::W)) => {
            (Kind::NotNormalized, format!("w takes part in {}, so x, y and z do not make a unit vector.", name(blamed)))
        }
        (Sign::Long(vector), _) => {
            let lengths = case.flow[vector].each_lane().map(|lane| case.flow[vector].xyz(lane).length());
            let (least, most) = lengths.fold((f32::MAX, 0.0), |(least, most), it| (it.min(least), it.max(most)));
            let length = match most - least {
                ..0.02 if case.flow[vector].is_uniform() => format!("It is {most:.2} long"),
                ..0.02 => format!("On a scaled object it is {most:.2} long"),
                _ => format!("On a trial object it is {least:.1} to {most:.1} long"),
            };
            let effect = if case.is_call(at, Builtin::Dot) { "scales the light" } else { "bends the result" };
            (Kind::NotNormalized, format!("{} must be of unit length. {length}, which {effect}.", given(vector)))
        }
        (Sign::Shortened(vector), _) => (
            Kind::NotNormalized,
            format!("{} is blended across the triangle, which shortens it, so the light dims between the vertices.", given(vector)),
        ),
        (Sign::Reversed, _) => {
            let cosine = angle(case, at);
            let effect = match cosine {
                Some(it) if it.lambert().is_some() => "the side that faces the lamp is dark",
                Some(it) if it.highlight().is_some() => "the highlight is not at the mirror angle",
                _ => "the clamp leaves nothing of it",
            };
            let operands = case.flow[at].operands.iter().copied();
            let turned = operands.rev().find(|&id| case.direction(id).is_some_and(|it| it.negated)).unwrap_or(blamed);
            let symbol = cosine.map(|it| it.symbol()).unwrap_or_default();
            (Kind::WrongDirection, format!("{} points the wrong way: {}{there} is −{symbol}, so {effect}.", name(argument(case, turned)), name(at)))
        }
        (Sign::Undecoded, _) => (
            Kind::MapDecoding,
            format!("{} is not decoded: a normal map holds −1 to 1 as 0 to 1, so every normal leans to one side.", name(blamed)),
        ),
        (Sign::Flattened, _) => (Kind::NotClamped, format!("{} throws away the lit side of the cosine; it should cut off what is below 0.", name(at))),
        (Sign::Exponent, _) => (Kind::WrongFormula, format!("{} has its arguments swapped: the cosine is the base, and the shininess the exponent.", name(at))),
        (Sign::Astray, _) => (Kind::WrongFormula, format!("{}{there} raises neither R·V nor N·H, so the highlight is not at the mirror angle.", name(at))),
        (Sign::LampLost, _) => (Kind::WrongFormula, format!("{} is overwritten for each lamp, so only the last one counts.", name(at))),
        (Sign::Negative, _) => (Kind::NotClamped, format!("{}{there} is negative where the surface faces away, and takes light from the other terms.", name(at))),
        (Sign::Undefined(_), _) if change == Some(Change::Unshadow) => (
            Kind::Undefined,
            format!("{} is declared anew here, which hides the varying of that name, so the fragment shader gets an undefined value.", name(blamed)),
        ),
        (Sign::Undefined(_), None) if unset_varying(case, at).is_some() => (
            Kind::Undefined,
            format!("The vertex shader does not set {}, so line {} of the fragment shader reads an undefined value.", name(at), line(at).1),
        ),
        (Sign::Undefined(cause), _) => (
            Kind::Undefined,
            format!("{}{there} {}. The result is undefined, and differs from one GPU to the next.", name(at), cause.describe()),
        ),
        (Sign::Misplaced(vector) | Sign::Unknown(vector) | Sign::Invented(vector), None) => (Kind::WrongFormula, format!("{} is no known quantity.", name(vector))),
    };
    match cure.and_then(|(remedy, _)| remedy.declares) {
        Some(declaration) => {
            (kind, format!("{message} The fix adds `{declaration}`, which your program must then set."))
        }
        None => (kind, message),
    }
}

/// What the caller gave, if this only reads a parameter: a helper's own names say little.
fn argument(case: &Case, id: NodeId) -> NodeId {
    let (node, shader) = (&case.flow[id], case.shader(id));
    let is_parameter = |expr: ExprId| matches!(shader[expr].kind, ExprKind::Variable(it) if matches!(shader[it].storage, Storage::Parameter(_)));
    let (true, &[(given, _)]) = (node.expr().is_some_and(is_parameter), &node.from[..]) else { return id };
    match (case.flow[given].subject, &case.flow[given].operands[..]) {
        (Subject::Variable(_), &[value]) => argument(case, value),
        _ => id,
    }
}

fn unknown(case: &Case, vector: NodeId, remedy: &Remedy, mended: &Case) -> (Kind, String) {
    let (code, meant) = (quote(case.text(remedy.at)), remedy.result(mended).map(|it| it.quantity));
    let quantity = meant.map_or("the vector", Quantity::phrase);
    match remedy.change {
        Change::W if meant.is_some_and(Quantity::is_point) => (
            Kind::WrongTransform,
            format!("{code} has w = 0, but {quantity} is a point: it loses the translation."),
        ),
        Change::W => (
            Kind::WrongTransform,
            format!("{code} has w = 1, but {quantity} is no point: the translation is added to it."),
        ),
        Change::MatrixSide => (
            Kind::WrongTransform,
            format!("{code} applies a matrix from the wrong side, or transposed, so {quantity} points astray."),
        ),
        Change::Matrix => (
            Kind::WrongTransform,
            format!("{code} takes {quantity} through the wrong matrices, so it ends up in neither world nor eye space."),
        ),
        Change::Transpose => (
            Kind::WrongTransform,
            format!("{code} turns {quantity} backwards: normals need the inverse transposed."),
        ),
        Change::Axes => (
            Kind::WrongTransform,
            format!("{code} has its columns out of order: the tangent, the bitangent, and then the normal."),
        ),
        Change::Unnormalize => (
            Kind::WrongFormula,
            format!(
                "{code} normalizes {quantity}, which is a point: that moves it to one unit from the origin."
            ),
        ),
        Change::Range => (
            if mended.has_tangents() { Kind::MapDecoding } else { Kind::WrongFormula },
            format!("{code} shifts {quantity} as if it were a colour, but it already runs from −1 to 1."),
        ),
        Change::Variable => (
            Kind::WrongFormula,
            format!(
                "{code} stands where the surface's position should, so {} is not {quantity}.",
                quote(case.text(vector))
            ),
        ),
        Change::Negate => (
            Kind::WrongDirection,
            format!("{code} gives the opposite of {quantity}, which spoils {}.", quote(case.text(vector))),
        ),
        Change::Operator => {
            (Kind::WrongDirection, format!("{code} has a wrong sign, so it is not {quantity}."))
        }
        Change::Arguments => (
            Kind::WrongFormula,
            format!("{code} has its arguments swapped: the ray comes first, and then the normal."),
        ),
        _ => (
            Kind::WrongFormula,
            format!("{code} is used as {quantity}, but is not{}.", meant.map_or("", formula)),
        ),
    }
}

/// To follow "is not".
fn formula(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Mirrored(_) => ": that is 2 (N·L) N − L",
        Quantity::Half(..) => ": that is L + V, normalized",
        Quantity::Towards(beam) if beam.is_eye() => {
            ": that is the eye's position minus the surface's, normalized"
        }
        Quantity::Towards(_) => ": that is the lamp's position minus the surface's, normalized",
        _ => "",
    }
}
