//! The inputs of a pair. All the elements of an array share one slot, since they mean the same of different lamps.

use super::name::Name;
use crate::glsl::{Base, Shader, Storage, Type, VarId};
use std::collections::HashMap;

pub type SlotId = usize;

/// Of a variable, in judging what it is. The rest of a long array repeats them.
const MEMBERS_SEEN: usize = 32;

pub struct Slot {
    /// Without indices: `lights[].color`.
    pub path: String,
    pub name: Name,
    /// The part of the name after the last dot.
    pub field: Name,
    /// The path of the struct, or array of structs, that may be the lamp of which it is a member.
    pub owner: Option<String>,
    pub ty: Type,
    pub storage: Storage,
    /// Whether `main` uses its variable.
    pub reached: bool,
    pub elements: Vec<Element>,
}

pub struct Element {
    pub path: String,
    /// The value that the text gives it.
    pub default: Option<Vec<f32>>,
    /// In each stage that uses it, its variable and how many of that one's numbers come before it.
    pub places: [Option<(VarId, usize)>; 2],
}

impl Slot {
    /// 1 to 4 for a scalar or vector, else 0.
    pub fn width(&self) -> u8 {
        self.ty.width().unwrap_or(0)
    }

    pub fn is_sampler(&self) -> bool {
        matches!(self.ty.base, Base::Sampler(_))
    }

    /// Whether it differs from one vertex to the next.
    pub fn is_of_vertex(&self) -> bool {
        self.storage != Storage::Uniform
    }

    pub fn is_array(&self) -> bool {
        self.path.contains('[')
    }
}

#[derive(Default)]
pub struct Slots {
    pub list: Vec<Slot>,
    by_path: HashMap<(Storage, String), SlotId>,
}

impl Slots {
    /// Adds a variable's leaves, which the other stage may have added already.
    pub fn add(&mut self, shader: &Shader, id: VarId) {
        let variable = &shader[id];
        let mut seen: HashMap<SlotId, usize> = HashMap::new();
        let leaves = shader.leaves(id);
        // A struct that holds matrices, the camera or named lamps is a block of uniforms, and no lamp itself.
        let is_block = leaves.iter().take(MEMBERS_SEEN).any(|leaf| {
            let member = Name::new(leaf.path.split_once('.').map_or("", |(_, member)| member));
            leaf.ty.columns().is_some() || member.is_camera() || member.has("light lamp sun")
        });
        for leaf in leaves {
            let (path, ty, storage) = (without_indices(&leaf.path), leaf.ty, variable.storage);
            let index = *self.by_path.entry((storage, path.clone())).or_insert(self.list.len());
            if index == self.list.len() {
                let (name, field) = (Name::new(&path), Name::new(path.rsplit('.').next().unwrap_or(&path)));
                let mut prefixes = path.match_indices('.').map(|(at, _)| &path[..at]);
                let owner = prefixes
                    .find(|prefix| !is_block || prefix.ends_with(']') || Name::new(prefix).is_lamp())
                    .map(String::from);
                self.list.push(Slot {
                    path,
                    name,
                    field,
                    owner,
                    ty,
                    storage,
                    reached: false,
                    elements: Vec::new(),
                });
            }
            let (slot, place) = (&mut self.list[index], seen.entry(index).or_default());
            if *place == slot.elements.len() {
                slot.elements.push(Element { path: leaf.path, default: None, places: [None; 2] });
            }
            let element = &mut slot.elements[*place];
            *place += 1;
            // A stage that does not use it may declare it otherwise.
            if variable.reached {
                (slot.reached, slot.ty) = (true, ty);
                element.places[shader.stage as usize] = Some((id, leaf.offset));
            }
            let numbers = leaf.offset..leaf.offset + shader.components(ty);
            if let Some(default) =
                variable.value.as_ref().and_then(|value| value.get(numbers)).filter(|_| slot.ty == ty)
            {
                element.default = Some(default.iter().map(|&number| number as f32).collect());
            }
        }
    }

    pub fn find(&self, storage: Storage, path: String) -> Option<SlotId> {
        self.by_path.get(&(storage, path)).copied()
    }
}

fn without_indices(path: &str) -> String {
    let mut in_index = false;
    let outside = |&letter: &char| {
        let keep = !in_index || letter == ']';
        in_index = letter == '[' || (in_index && letter != ']');
        keep
    };
    path.chars().filter(outside).collect()
}
