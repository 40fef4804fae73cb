//! What each attribute and uniform of a pair means. Its use decides first, and then its name and type.

mod attributes;
mod by_name;
mod colors;
mod cosines;
mod documented;
mod flow;
mod free;
mod lamps;
mod maps;
mod matrices;
mod meaning;
mod memory;
mod name;
mod numbers;
mod operations;
mod part;
mod products;
mod shadows;
mod slot;
mod study;
mod switches;
mod trace;
mod varyings;
mod vectors;
mod wording;

pub use documented::documented;
pub use free::Control;
pub use meaning::*;
pub use varyings::{varyings, Expected, Varying};

use crate::glsl::{Shader, Type, VarId};
use flow::Flow;
use products::Sums;
use slot::{Element, Slot};
use study::Study;
use vectors::Vectors;

/// A pair with this many of our names for each that shows another convention is one of ours, edited.
const OURS_PER_FOREIGN: usize = 5;

/// An attribute, or one scalar, vector, matrix or sampler of a uniform.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// As OpenGL would name it: `lights[0].position`.
    pub name: String,
    pub ty: Type,
    pub is_attribute: bool,
    /// In each stage that uses it, its variable and how many of that one's numbers come before it.
    pub places: [Option<(VarId, usize)>; 2],
    /// Whether the code reads it. Of a struct that is used, some members may not be.
    pub is_read: bool,
    pub meaning: Meaning,
    /// Its numbers while it is free and the user has set none: the shader's own default, if it has one.
    pub start: Vec<f32>,
    /// What its meaning's value is multiplied by: 255 for a colour that the shader divides by that.
    pub gain: f32,
    pub control: Control,
}

impl Input {
    /// The meanings that the user may choose from, its own among them.
    pub fn choices(&self) -> Vec<Meaning> {
        let mut choices = Meaning::all(self.meaning.lamp().map_or(Kinds::ANY, |lamp| lamp.among));
        choices.retain(|meaning| meaning.fits(self.ty, self.is_attribute));
        if !choices.iter().any(|meaning| meaning.key() == self.meaning.key()) {
            choices.insert(0, self.meaning);
        }
        choices
    }
}

/// The inputs that `main` reaches in either stage, in the order of the text.
pub fn infer(vertex: &Shader, fragment: &Shader) -> Vec<Input> {
    let (flow, slots) = trace::trace(Some(vertex), fragment);
    let (study, sums) = study(&flow, &slots.list);
    let by_use = free::starts_by_use(&study, &sums);
    let mut is_read = vec![false; slots.list.len()];
    flow.nodes.iter().flat_map(|node| &node.args).chain([&flow.color, &flow.position]).for_each(|&node| {
        flow.slot(node).into_iter().for_each(|id| is_read[id] = true);
    });
    let mut inputs = Vec::new();
    for (id, slot) in slots.list.iter().enumerate().filter(|(_, slot)| slot.reached) {
        let colors_the_surface = sums[flow.color].iter().any(|product| product.slots.contains(&id));
        let usual_start = free::start(&study, id, by_use[id]);
        let is_used = |(_, element): &(usize, &Element)| element.places != [None; 2];
        for (place, Element { path, default, places }) in slot.elements.iter().enumerate().filter(is_used) {
            let start =
                default.as_ref().filter(|own| own.len() == usual_start.len()).unwrap_or(&usual_start).clone();
            inputs.push(Input {
                name: path.clone(),
                places: *places,
                ty: slot.ty,
                is_attribute: slot.is_of_vertex(),
                is_read: is_read[id],
                meaning: study.meanings[id].map_or(Meaning::Free, |meaning| meaning.of_later_lamp(place)),
                control: free::control(slot, &start, colors_the_surface),
                start,
                gain: study.gains[id],
            });
        }
    }
    inputs
}

fn study<'a>(flow: &'a Flow, slots: &'a [Slot]) -> (Study<'a>, Sums) {
    let mut study = Study::new(flow, slots);
    let own = Vec::from_iter(slots.iter().map(own_meaning));
    let reached = || slots.iter().zip(&own).filter(|(slot, _)| slot.reached);
    let foreign = reached().filter(|(slot, own)| own.is_none() && shows_a_convention(slot)).count();
    let is_ours = reached().filter(|(_, own)| own.is_some()).count() >= OURS_PER_FOREIGN * foreign;
    let is_all_ours = slots.iter().zip(&own).all(|(slot, own)| own.is_some() || !slot.reached);
    let own = Vec::from_iter(
        (0..)
            .zip(own)
            .filter_map(|(id, meaning)| Some((id, meaning?)))
            .filter(|(_, meaning)| is_ours || is_only_ours(*meaning)),
    );
    own.iter()
        .filter(|(_, meaning)| !has_open_space(*meaning))
        .for_each(|&(id, meaning)| study.settle(id, meaning));

    let positions = attributes::positions(&study);
    positions.iter().for_each(|&id| study.settle(id, Meaning::Vertex(VertexPart::Position)));
    let vectors = Vectors::new(flow, slots, &positions);
    let cosines = cosines::cosines(flow, &vectors);
    attributes::settle(&mut study, &vectors, &cosines);
    let spaces = matrices::settle(&mut study, &vectors, &cosines, is_ours.then_some(Space::World));
    lamps::settle(&mut study, &vectors, &cosines, &spaces);

    let mut met =
        vectors.points.iter().filter_map(|(_, position)| study.space_of(position)).chain(spaces.normal);
    let first = met.next();
    let is_consistent = met.all(|space| Some(space) == first);
    for &(id, meaning) in &own {
        let inferred = study.meanings[id].filter(|_| is_consistent && has_open_space(meaning));
        study.meanings[id] =
            Some(inferred.map_or(meaning, |inferred| placed_as(meaning, inferred, is_all_ours)));
    }

    let sums = Sums::new(&study, &cosines);
    numbers::settle(&mut study, &sums);
    maps::settle(&mut study, &sums, &cosines);
    shadows::settle(&mut study);
    colors::settle(&mut study, &sums);
    switches::settle(&mut study, &vectors, &cosines);
    by_name::settle_rest(&mut study, spaces.for_meeting(None));
    (study, sums)
}

/// What the slot means if the pair is written for Lightlab.
fn own_meaning(slot: &Slot) -> Option<Meaning> {
    // An attribute's width was never checked.
    let fits = |&(ty, meaning): &(Type, Meaning)| match meaning {
        Meaning::Vertex(_) => meaning.fits(slot.ty, slot.is_of_vertex()),
        _ => ty == slot.ty && !slot.is_of_vertex(),
    };
    documented(&slot.path).filter(fits).map(|pair| pair.1)
}

/// Whether a name that is not ours shows that the pair was written for another program, where the names that it
/// shares with ours may mean something else. A mere added parameter does not.
fn shows_a_convention(slot: &Slot) -> bool {
    let name = &slot.name;
    slot.is_of_vertex()
        || slot.ty.columns().is_some()
        || (slot.width() >= 3 && (name.is_lamp() || name.is_material()))
}

/// Whether no other program is likely to use our name for it otherwise.
fn is_only_ours(meaning: Meaning) -> bool {
    use SceneValue::*;
    matches!(
        meaning,
        Meaning::Vertex(VertexPart::Corner | VertexPart::Sphere)
            | Meaning::Camera(CameraVector::ExactPosition, _)
            | Meaning::LampValue(_, LampValue::Cone)
            | Meaning::Scene(Mirror | Radius | CheckerColor | Specular)
    )
}

/// Whether other programs give it under the same name in another space.
fn has_open_space(meaning: Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Camera(..) | Meaning::LampVector(..) | Meaning::Matrix(Matrix { for_normals: true, .. })
    )
}

/// Our meaning, in the space that the inference found.
fn placed_as(own: Meaning, inferred: Meaning, keeps_sign: bool) -> Meaning {
    match (own, inferred) {
        (Meaning::Camera(vector, _), Meaning::Camera(.., space)) => Meaning::Camera(vector, space),
        (Meaning::LampVector(lamp, vector, _), Meaning::LampVector(_, used_as, space)) => {
            let travels = vector == LampVector::Towards && used_as == LampVector::Travel && !keeps_sign;
            Meaning::LampVector(lamp, if travels { used_as } else { vector }, space)
        }
        (Meaning::Matrix(_), Meaning::Matrix(Matrix { for_normals: true, .. })) => inferred,
        _ => own,
    }
}
