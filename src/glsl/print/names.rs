//! The names in the printed pair: the user's own wherever ES 1.00 allows them, and new ones that hide none.

use crate::glsl::builtins::Builtin;
use crate::glsl::shader::Shader;
use crate::glsl::words;
use std::collections::{HashMap, HashSet};

/// WebGL1 allows 256 characters, in a uniform's whole path.
const LONGEST: usize = 80;

/// Names that some dialect allows and an ES 1.00 compiler refuses, and then the functions that are printed
/// where the user wrote another name.
const RESERVED: &str = "active common defined double dvec2 dvec3 dvec4 filter flat fvec2 fvec3 fvec4 hvec2 hvec3 \
    hvec4 noinline packed partition sampler1D sampler1DShadow sampler2DRect sampler2DRectShadow sampler2DShadow \
    sampler3D sampler3DRect samplerExternalOES superp volatile \
    dFdx dFdy fwidth texture2D texture2DGradEXT texture2DLod texture2DLodEXT texture2DProj texture2DProjLod \
    textureCube textureCubeGradEXT textureCubeLod textureCubeLodEXT";

pub struct Names<'a> {
    reserved: HashSet<&'static str>,
    /// Of variables, functions and fields.
    values: HashSet<&'a str>,
    structs: HashSet<&'a str>,
    made: HashSet<String>,
    /// The same in both stages.
    shared: HashMap<String, String>,
    /// The last number that was put after each stem.
    numbers: HashMap<String, u32>,
}

impl<'a> Names<'a> {
    pub fn new(vertex: &'a Shader, fragment: &'a Shader) -> Self {
        let (mut values, mut structs) = (HashSet::new(), HashSet::new());
        for shader in [vertex, fragment] {
            values.extend(shader.variables.iter().map(|it| it.name.as_str()));
            values.extend(shader.functions.iter().map(|it| it.name.as_str()));
            values.extend(shader.structs.iter().flat_map(|it| &it.fields).map(|it| it.name.as_str()));
            structs.extend(shader.structs.iter().map(|it| it.name.as_str()));
        }
        let reserved = RESERVED.split(' ').collect();
        Self {
            reserved,
            values,
            structs,
            made: HashSet::new(),
            shared: HashMap::new(),
            numbers: HashMap::new(),
        }
    }

    /// For a variable or a field.
    pub fn of_value(&mut self, name: &str) -> String {
        self.kept_unless(false, name, "")
    }

    /// Drivers disagree on what a function with a built-in one's name hides.
    pub fn of_function(&mut self, name: &str) -> String {
        self.kept_unless(is_built_in(name), name, "function")
    }

    /// Every struct is printed outside functions, and its name may be needed anywhere.
    pub fn of_struct(&mut self, name: &str) -> String {
        self.kept_unless(is_built_in(name) || self.values.contains(name), name, "struct")
    }

    fn kept_unless(&mut self, clashes: bool, name: &str, purpose: &str) -> String {
        if clashes || !self.is_allowed(name) {
            return self.shared(name, purpose);
        }
        name.to_owned()
    }

    /// A new name like `wanted`, and the same one each time that it is asked for with this purpose.
    pub fn shared(&mut self, wanted: &str, purpose: &str) -> String {
        let key = [purpose, wanted].join(" ");
        if let Some(name) = self.shared.get(&key) {
            return name.clone();
        }
        let name = self.fresh(wanted);
        self.shared.insert(key, name.clone());
        name
    }

    /// A name like `wanted` that nothing else has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let parts = wanted.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let parts = parts.skip_while(|&it| matches!(it, "gl" | "GL" | "webgl"));
        let mut stem = Vec::from_iter(parts).join("_");
        stem.truncate(LONGEST - 8);
        stem.truncate(stem.trim_end_matches('_').len());
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert(0, 'x');
        }
        let mut name = stem.clone();
        while !self.is_free(&name) {
            let number = self.numbers.entry(stem.clone()).or_insert(0);
            *number += 1;
            name = if *number == 1 { format!("{stem}_") } else { format!("{stem}_{number}") };
        }
        self.made.insert(name.clone());
        name
    }

    /// For a variable that one function needs. `count` is how many have been tried there with this stem.
    pub fn temporary(&self, stem: &str, count: &mut u32) -> String {
        loop {
            *count += 1;
            let name = if *count == 1 { stem.to_owned() } else { format!("{stem}{count}") };
            if self.is_free(&name) {
                return name;
            }
        }
    }

    fn is_free(&self, name: &str) -> bool {
        let is_taken = self.values.contains(name) || self.structs.contains(name) || self.made.contains(name);
        let is_keyword =
            words::is_keyword(name) || words::is_reserved(name) || words::base_named(name).is_some();
        !is_taken && !is_keyword && self.is_allowed(name) && !is_built_in(name)
    }

    fn is_allowed(&self, name: &str) -> bool {
        let is_reserved = ["gl_", "GL_", "webgl_", "_webgl_"].iter().any(|prefix| name.starts_with(prefix))
            || name.as_bytes().windows(2).any(|pair| pair == b"__")
            || self.reserved.contains(name);
        !is_reserved && (1..=LONGEST).contains(&name.len())
    }
}

/// Whether ES 1.00 has a function of this name.
fn is_built_in(name: &str) -> bool {
    Builtin::named(name).is_some_and(is_in_es)
}

/// Whether ES 1.00 has it under the same name, for floats at least.
pub fn is_in_es(builtin: Builtin) -> bool {
    use Builtin::*;
    let is_later = matches!(builtin, Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Trunc | Round | RoundEven)
        || matches!(builtin, Modf | Fma | IsNan | IsInf | OuterProduct | Transpose | Determinant | Inverse);
    !is_later && !builtin.takes_sampler()
}
