//! The outline of the controls, on its way to `web/src/mirror.js`.

use super::page;
use crate::app::{Part, Role};

/// ARIA's word for the role, the attribute that holds its state if it has one, and that state.
fn in_aria(role: Role) -> (&'static str, &'static str, bool) {
    match role {
        Role::Text => ("paragraph", "", false),
        Role::Heading => ("heading", "", false),
        Role::News => ("status", "", false),
        Role::Button => ("button", "", false),
        Role::Choice(is_chosen) => ("button", "aria-pressed", is_chosen),
        Role::Switch(is_on) => ("switch", "aria-checked", is_on),
        Role::Disclosure(is_open) => ("button", "aria-expanded", is_open),
        Role::Slider { .. } => ("slider", "", false),
        Role::Progress(_) => ("progressbar", "", false),
    }
}

pub fn show(Part { id, role, name, detail, place, has_focus }: &Part) {
    let (word, attribute, is_on) = in_aria(*role);
    let [low, value, high] = match *role {
        Role::Slider { low, value, high } => [low, value, high],
        Role::Progress(share) => [0.0, share, 1.0],
        _ => [0.0; 3],
    };
    let numbers = [place.min.x, place.min.y, place.width(), place.height(), low, value, high];
    let numbers = bytemuck::cast_slice::<f32, u8>(&numbers);
    page::show_part(
        *id,
        word.into(),
        name.into(),
        detail.into(),
        attribute.into(),
        is_on,
        *has_focus,
        numbers.into(),
    );
}
