//! Whether two stages fit together.

use super::fault::{Fault, FaultKind};
use super::limits;
use super::shader::Shader;
use super::tree::{Special, Storage, VarId};
use std::collections::HashMap;

/// What does not fit between two stages. Every fault lies in the fragment stage, at a name that it uses.
pub fn link(vertex: &Shader, fragment: &Shader) -> Vec<Fault> {
    let shared = |storage| matches!(storage, Storage::Varying | Storage::Uniform);
    let theirs: HashMap<&str, VarId> = vertex
        .variable_ids()
        .filter(|&id| shared(vertex[id].storage))
        .map(|id| (&*vertex[id].name, id))
        .collect();
    let misfit = |id: VarId| {
        let (own, name) = (&fragment[id], &fragment[id].name);
        let other = theirs.get(&**name).copied().filter(|&other| vertex[other].storage == own.storage);
        let (kind, message, hint) = match other {
            None if own.predeclared && own.storage == Storage::Varying => (
                FaultKind::MissingVarying,
                format!("The vertex shader does not pass on `{}`.", &fragment.source.text[own.span.range()]),
                format!(
                    "Give {} a value there.",
                    if name.contains("Color") { format!("`{name}`") } else { "it".into() }
                ),
            ),
            None if own.storage == Storage::Varying => (
                FaultKind::MissingVarying,
                format!("The vertex shader does not pass on `{name}`."),
                format!("Declare it there too, as a `{}`, and give it a value.", fragment.type_name(own.ty)),
            ),
            Some(other) if own.storage == Storage::Uniform && !vertex[other].reached => return None,
            Some(other) if vertex.leaves(other) != fragment.leaves(id) => {
                let (here, there) = (fragment.type_name(own.ty), vertex.type_name(vertex[other].ty));
                let message = match here == there {
                    true => format!("The struct of `{name}` has other fields in the vertex shader."),
                    false => format!("`{name}` is a `{here}` here, but a `{there}` in the vertex shader."),
                };
                (FaultKind::StagesDisagree, message, "Declare it alike in both.".to_owned())
            }
            _ => return None,
        };
        Some(Fault { hint: Some(hint), ..fragment.fault(kind, own.span, message) })
    };
    let used = fragment.variable_ids().filter(|&id| fragment[id].reached && shared(fragment[id].storage));
    used.filter_map(misfit).take(limits::FAULTS).collect()
}

/// A vertex shader that never mentions `gl_Position` compiles on some drivers, and draws nothing.
pub fn missing_position(vertex: &Shader) -> Option<Fault> {
    let is_set = vertex.stored(Storage::Special(Special::Position)).any(|id| vertex[id].reached);
    (!is_set).then(|| Fault {
        hint: Some("Set it to the vertex's position in clip space.".into()),
        ..vertex.fault(FaultKind::NoMain, vertex[vertex.main].span, "`main` never sets `gl_Position`.".into())
    })
}

/// Gives each varying that `layout(location = n)` pairs with one of the vertex stage's that one's name.
pub fn pair_by_location(vertex: &Shader, fragment: &mut Shader) {
    let located: HashMap<u32, VarId> =
        vertex.stored(Storage::Varying).filter_map(|id| Some((vertex[id].location?, id))).collect();
    for varying in fragment.variables.iter_mut().filter(|it| it.storage == Storage::Varying) {
        if let Some(&writer) = varying.location.and_then(|location| located.get(&location)) {
            varying.name.clone_from(&vertex[writer].name);
        }
    }
}
