//! Gives each struct, variable and function of a stage its printed name.

use super::printer::{Printer, StructInfo};
use crate::glsl::source::Stage;
use crate::glsl::tree::*;
use crate::glsl::types::{Base, Sampler};
use std::collections::HashSet;

impl<'a> Printer<'a, '_> {
    pub fn name_everything(&mut self) {
        let mut globals = HashSet::new();
        self.name_variables(&mut globals);
        self.name_structs();
        self.name_functions(&globals);
    }

    /// The names of the other stage's variables of this storage that its `main` reaches.
    pub fn used_by_other(&self, storage: Storage) -> HashSet<&'a str> {
        let used = self.other.variables.iter().filter(|it| it.storage == storage && it.reached);
        used.map(|it| it.name.as_str()).collect()
    }

    fn name_variables(&mut self, globals: &mut HashSet<&'a str>) {
        let shader = self.shader;
        let color = self.color.filter(|&it| self.is_frag_color(it));
        // A program cannot have a uniform and an attribute or varying of one name, even in different stages.
        let uniforms = self.used_by_other(Storage::Uniform);
        for id in shader.variable_ids() {
            let Variable { name, storage, .. } = &shader[id];
            let printed = match storage {
                Storage::Special(_) => name.clone(),
                _ if color == Some(id) => "gl_FragColor".into(),
                Storage::Attribute if uniforms.contains(name.as_str()) => self.names.fresh(name),
                Storage::Varying if shader.stage == Stage::Vertex && uniforms.contains(name.as_str()) => {
                    self.names.fresh(name)
                }
                _ => self.names.of_value(name),
            };
            self.variables.push(printed);
        }
        // Of two globals with one name, the one that the other stage may know keeps it.
        for is_shared in [true, false] {
            for item in &shader.items {
                let &Item::Variable(id) = item else { continue };
                let Variable { name, storage, reached, .. } = &shader[id];
                let is_due = matches!(storage, Storage::Uniform | Storage::Varying) == is_shared;
                if is_due && *reached && !globals.insert(name.as_str()) {
                    self.rename(id);
                }
            }
        }
    }

    /// A struct's fields are of structs that come before it.
    fn name_structs(&mut self) {
        let mut seen = HashSet::new();
        for Struct { name, fields, .. } in &self.shader.structs {
            let inner = fields.iter().filter_map(|it| self.struct_of(it.ty));
            let info = StructInfo {
                depth: 1 + inner.map(|it| it.depth).max().unwrap_or(0),
                holds_array: fields.iter().any(|it| self.holds_array(it.ty)),
                holds_sampler: fields.iter().any(|it| self.holds_sampler(it.ty)),
                name: if seen.insert(name.as_str()) {
                    self.names.of_struct(name)
                } else {
                    self.names.fresh(name)
                },
                fields: fields.iter().map(|it| self.names.of_value(&it.name)).collect(),
            };
            self.structs.push(info);
        }
    }

    fn name_functions(&mut self, globals: &HashSet<&str>) {
        let shader = self.shader;
        let mut seen = HashSet::new();
        let names = shader.functions.iter().map(|it| it.name.as_str());
        let overloaded: HashSet<&str> = names.filter(|&name| !seen.insert(name)).collect();
        for Function { name, result, parameters, .. } in &shader.functions {
            // With other parameters than the user wrote, two overloads might become the same.
            let has_changed = self.holds_array(*result)
                || parameters.iter().any(|&it| shader[it].ty.base == Base::Sampler(Sampler::Shadow));
            let clashes =
                globals.contains(name.as_str()) || has_changed && overloaded.contains(name.as_str());
            self.functions.push(if clashes { self.names.fresh(name) } else { self.names.of_function(name) });
        }
    }
}
