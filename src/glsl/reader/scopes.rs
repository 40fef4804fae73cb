//! What each name stands for at the present place in the text.

use crate::glsl::tree::VarId;
use crate::glsl::types::{Precision, StructId};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Variable(VarId),
    /// A `const` whose value is known only when the shader runs.
    Fixed(VarId),
    Struct(StructId),
    /// An index into `Reader::overloads`.
    Functions(usize),
    /// The instance name of an `in` or `out` block: an index into `Reader::blocks`.
    Block(usize),
    /// A fault has been reported about it, and its uses cannot be judged.
    Broken,
}

#[derive(Clone, Copy, Default)]
pub struct Defaults {
    pub float: Option<Precision>,
    pub int: Option<Precision>,
}

struct Entry<'a> {
    name: &'a str,
    binding: Binding,
    /// The entry of the same name that this one hides.
    hides: Option<usize>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    pub defaults: Defaults,
    entries: Vec<Entry<'a>>,
    visible: HashMap<&'a str, usize>,
    /// For each open scope, its first entry and the defaults outside it.
    open: Vec<(usize, Defaults)>,
}

impl<'a> Scopes<'a> {
    pub fn level(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self) {
        self.open.push((self.entries.len(), self.defaults));
    }

    /// Closes every scope that was opened since `level` was read.
    pub fn close_to(&mut self, level: usize) {
        let Some(&(first, defaults)) = self.open.get(level) else { return };
        self.open.truncate(level);
        self.defaults = defaults;
        for entry in self.entries.drain(first..).rev() {
            match entry.hides {
                Some(hidden) => self.visible.insert(entry.name, hidden),
                None => self.visible.remove(entry.name),
            };
        }
    }

    pub fn get(&self, name: &str) -> Option<Binding> {
        self.visible.get(name).map(|&entry| self.entries[entry].binding)
    }

    /// Gives what the name already stood for in this same scope.
    pub fn bind(&mut self, name: &'a str, binding: Binding) -> Option<Binding> {
        let hides = self.visible.insert(name, self.entries.len());
        self.entries.push(Entry { name, binding, hides });
        let first = self.open.last().map_or(0, |&(first, _)| first);
        hides.filter(|&hidden| hidden >= first).map(|hidden| self.entries[hidden].binding)
    }

    /// The latest first.
    pub fn names(&self) -> impl Iterator<Item = (&'a str, Binding)> + '_ {
        self.entries.iter().rev().map(|entry| (entry.name, entry.binding))
    }
}
