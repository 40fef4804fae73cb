//! Which factors of each term are the lamp's colour and which the material's. Together they make the scene's product.

use super::meaning::{Lamp, LampValue, LampVector, Meaning, SceneValue};
use super::products::{Lit, Product, Sums};
use super::slot::{Slot, SlotId};
use super::study::Study;
use crate::glsl::Scalar;

/// Words for what no lamp or material of the scene has.
const UNRELATED: &str = "emiss emit glow rim fog outline edge line warm cool shadow fresnel sky ground background \
                         alpha opacity exposure gamma rough metal ao occlusion atten thresh exp exponent shin gloss \
                         cutoff radius range time";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Diffuse,
    Specular,
    Ambient,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Lamp,
    Material,
    Both,
}

struct Candidate<'a> {
    id: SlotId,
    slot: &'a Slot,
    /// The products of its main term.
    products: Vec<&'a Product>,
    term: Term,
    is_term_named: bool,
    terms: usize,
    is_in_ambient: bool,
    owner: Option<Owner>,
}

impl Candidate<'_> {
    /// Whether it is always divided by the squared distance to the lamp.
    fn fades(&self) -> bool {
        !self.products.is_empty() && self.products.iter().all(|product| product.distance <= -2)
    }
}

pub fn settle(study: &mut Study, sums: &Sums) {
    let color = &sums[study.flow.color];
    let is_lit = color.iter().any(|product| product.lit >= Lit::Diffuse);
    let may_be_color = |slot: &Slot| {
        slot.ty.scalar() == Some(Scalar::Float)
            && matches!(slot.width(), 1 | 3 | 4)
            && !slot.field.has(UNRELATED)
            && !slot.name.has("fog")
    };
    let open = study.open().into_iter().filter(|(_, slot)| may_be_color(slot));
    let mut candidates =
        Vec::from_iter(open.filter_map(|(id, slot)| candidate(study, id, slot, color, is_lit)));
    // The surest come first, and the others take what they leave.
    candidates.sort_by_key(|c| {
        (c.slot.width() == 1, c.slot.is_of_vertex(), c.term, c.owner.is_none(), usize::MAX - c.terms)
    });
    let mut given = Vec::new();
    for candidate in &candidates {
        let Some(owner) = owner(study, candidate, &candidates) else {
            // The other factors already make the whole term.
            if candidate.is_term_named && !candidate.products.is_empty() {
                study.leave_free(candidate.id, 1.0);
            }
            continue;
        };
        let meaning = meaning(study, candidate, owner);
        let is_stated = candidate.is_term_named || candidate.owner.is_some();
        let is_second_ambient =
            matches!(meaning, Meaning::Scene(SceneValue::Ambient | SceneValue::AmbientProduct))
                && candidates
                    .iter()
                    .any(|other| other.term == Term::Ambient && study.lamp_of_owner(other.id).is_some());
        if is_second_ambient {
            // The lamps' own ambient colours already add up to the scene's.
            study.leave_free(candidate.id, 0.0);
        } else if is_stated || !given.contains(&(meaning, candidate.term)) {
            // Two colours for the same part would be alike, and a toon's bands would vanish.
            given.push((meaning, candidate.term));
            study.settle(candidate.id, meaning);
        }
    }
}

fn term_of(product: &Product) -> Option<Term> {
    match product.lit {
        Lit::Unlit | Lit::Cone => Some(Term::Ambient),
        Lit::Rim => None,
        Lit::Diffuse => Some(Term::Diffuse),
        Lit::Specular => Some(Term::Specular),
    }
}

fn candidate<'a>(
    study: &Study,
    id: SlotId,
    slot: &'a Slot,
    color: &'a [Product],
    is_lit: bool,
) -> Option<Candidate<'a>> {
    let words = [
        ("ambi amb ka la ia", Term::Ambient),
        ("diff dif kd ld id", Term::Diffuse),
        ("spec ks ls is", Term::Specular),
    ];
    let named = words.iter().find(|(words, _)| slot.name.has(words)).map(|pair| pair.1);
    // What scales an emission or a fog is no part of the ambient term.
    let is_unrelated = |product: &Product| {
        let is_other_color =
            |&other: &SlotId| study.slots[other].width() >= 3 && study.slots[other].field.has(UNRELATED);
        product.lit == Lit::Unlit && product.slots.iter().any(is_other_color)
    };
    let products =
        Vec::from_iter(color.iter().filter(|product| product.slots.contains(&id) && !is_unrelated(product)));
    let mut terms = Vec::from_iter(products.iter().filter_map(|product| term_of(product)));
    terms.sort_unstable();
    terms.dedup();
    let is_color = slot.width() > 1 && slot.field.has("color colour col albedo");
    let is_lamps =
        !slot.is_of_vertex() && (slot.field.is_lamp() || (slot.name.is_lamp() && !slot.field.is_material()));
    let owner = match () {
        _ if slot.name.has("product") => Some(Owner::Both),
        _ if is_lamps || (study.lamp_of_owner(id).is_some() && !slot.field.is_material()) => {
            Some(Owner::Lamp)
        }
        _ if slot.name.is_material()
            || slot.is_of_vertex()
            || (is_color && named.is_none() && !slot.is_array()) =>
        {
            Some(Owner::Material)
        }
        _ => None,
    };
    // That a product has no cosine says little: a toon shader has its cosines in conditions.
    let term = match (named, &terms[..]) {
        (Some(named), [] | [Term::Ambient]) => named,
        (Some(named), _) if terms.contains(&named) => named,
        (None, []) if is_color && owner.is_some() && products.is_empty() && (is_lamps || !is_lit) => {
            Term::Diffuse
        }
        (None, [Term::Ambient]) if !is_lit || (is_lamps && study.lamp_of_owner(id).is_some() && is_color) => {
            Term::Diffuse
        }
        _ => *terms.first()?,
    };
    let owner = owner.or((!is_lit && named.is_none() && slot.width() > 1).then_some(Owner::Material));
    let is_in_ambient = terms.contains(&Term::Ambient);
    let is_main = |product: &&Product| term_of(product) == Some(term) || !terms.contains(&term);
    let products = products.into_iter().filter(is_main).collect();
    Some(Candidate {
        id,
        slot,
        products,
        term,
        is_term_named: named.is_some(),
        terms: terms.len(),
        is_in_ambient,
        owner,
    })
}

/// Whether a meaning holds a lamp's colour for this term, and whether it holds the material's.
fn holds(meaning: Meaning, term: Term) -> (bool, bool) {
    use LampValue::*;
    match meaning {
        Meaning::LampValue(_, Ambient) | Meaning::Scene(SceneValue::Ambient) => (true, false),
        Meaning::LampValue(_, Diffuse | Specular | Power) => (term != Term::Ambient, false),
        Meaning::LampValue(_, AmbientProduct) | Meaning::Scene(SceneValue::AmbientProduct) => (true, true),
        Meaning::LampValue(_, DiffuseProduct | SpecularProduct) => (term != Term::Ambient, true),
        Meaning::Scene(SceneValue::Color) => (false, term != Term::Specular),
        Meaning::Scene(SceneValue::Specular) => (false, true),
        _ => (false, false),
    }
}

/// `None` if the other factors leave it nothing to hold.
fn owner(study: &Study, candidate: &Candidate, all: &[Candidate]) -> Option<Owner> {
    let Candidate { id, slot, term, is_term_named, .. } = *candidate;
    let others =
        || candidate.products.iter().flat_map(|product| &product.slots).filter(move |&&other| other != id);
    let held = || others().filter_map(|&other| study.meanings[other]).map(|meaning| holds(meaning, term));
    let (has_lamp, has_material) = (held().any(|pair| pair.0), held().any(|pair| pair.1));
    let is_waiting = |other: &&Candidate| {
        let can_dim = other.slot.width() > 1 || (other.owner == Some(Owner::Lamp) && term == Term::Ambient);
        study.is_open(other.id) && can_dim && others().any(|&factor| factor == other.id)
    };
    let has_waiting =
        all.iter().filter(is_waiting).any(|other| other.term == term || other.slot.is_of_vertex());
    let lamps = || candidate.products.iter().filter_map(|product| product.lamp);
    let is_array = |lamp: Lamp| {
        (0..study.slots.len()).any(|at| study.lamp_of(at) == Some(lamp) && study.slots[at].is_array())
    };
    let is_shared = !slot.is_array() && lamps().any(|lamp| is_array(lamp) || Some(lamp) != lamps().next());
    let colors_diffuse = study.has(|meaning| holds(meaning, Term::Diffuse).1);
    let wanted = match candidate.owner {
        Some(Owner::Both) => return Some(Owner::Both),
        // Nothing else can make up for the distance.
        None if candidate.fades() && !has_lamp && !has_waiting && (slot.width() == 1 || has_material) => {
            return Some(Owner::Lamp)
        }
        // Nothing else dims the ambient term, so its one factor carries the lamps' share too.
        _ if term == Term::Ambient && !has_lamp && !has_waiting && candidate.owner != Some(Owner::Lamp) => {
            if has_material || !colors_diffuse || slot.width() == 1 {
                Owner::Lamp
            } else {
                Owner::Both
            }
        }
        Some(owner) => owner,
        None if slot.width() == 1 && !is_term_named => return None,
        None if has_lamp
            || is_shared
            || (term == Term::Diffuse && candidate.is_in_ambient && !has_material) =>
        {
            Owner::Material
        }
        None if has_material || has_waiting || slot.is_array() || candidate.terms > 1 => Owner::Lamp,
        None => Owner::Both,
    };
    let is_taken = if wanted == Owner::Lamp { has_lamp } else { has_material };
    let is_plain_number =
        slot.width() == 1 && !is_term_named && term != Term::Ambient && !slot.field.has("intens power");
    (!is_taken && !is_plain_number).then_some(wanted)
}

fn meaning(study: &Study, candidate: &Candidate, owner: Owner) -> Meaning {
    let Candidate { id, slot, term, .. } = *candidate;
    let used_with = candidate.products.iter().find_map(|product| product.lamp);
    let is_first = |meaning: &Meaning| matches!(meaning, Meaning::LampVector(_, vector, _) if *vector != LampVector::Half);
    let only = study.meanings.iter().flatten().copied().find(is_first).and_then(Meaning::lamp);
    let lamp = study.lamp_for(id, used_with.or(only.filter(|_| term != Term::Ambient)));
    let is_of_one_lamp = slot.is_array() || study.lamp_of_owner(id).is_some();
    let value = match (owner, term) {
        (Owner::Material, Term::Specular) => return Meaning::Scene(SceneValue::Specular),
        (Owner::Material, _) => return Meaning::Scene(SceneValue::Color),
        (Owner::Lamp, Term::Ambient) if !is_of_one_lamp => return Meaning::Scene(SceneValue::Ambient),
        (Owner::Both, Term::Ambient) if !is_of_one_lamp => return Meaning::Scene(SceneValue::AmbientProduct),
        (Owner::Lamp, Term::Ambient) => LampValue::Ambient,
        (Owner::Lamp, _) if candidate.fades() => LampValue::Power,
        (Owner::Lamp, Term::Diffuse) => LampValue::Diffuse,
        (Owner::Lamp, Term::Specular) => LampValue::Specular,
        (Owner::Both, Term::Ambient) => LampValue::AmbientProduct,
        (Owner::Both, Term::Diffuse) => LampValue::DiffuseProduct,
        (Owner::Both, Term::Specular) => LampValue::SpecularProduct,
    };
    Meaning::LampValue(lamp, value)
}
