//! The precision of each declaration. ES 2.0 links no pair in which a uniform has two.

use super::options::Options;
use crate::glsl::shader::Shader;
use crate::glsl::source::Stage;
use crate::glsl::tree::{Storage, VarId};
use crate::glsl::types::{Base, Precision, Scalar, StructId, Type};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Float,
    Int,
    Sampler,
}

fn class_of(ty: Type) -> Option<Class> {
    match (ty.base, Type::of(ty.base).scalar()) {
        (Base::Sampler(_), _) => Some(Class::Sampler),
        (_, Some(Scalar::Float)) => Some(Class::Float),
        (_, Some(Scalar::Int)) => Some(Class::Int),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Defaults {
    best: Precision,
    /// By class.
    of: [Precision; 3],
}

impl Defaults {
    /// A text that names no precision was written for a desktop, where all is `highp`.
    fn new(shader: &Shader, options: &Options) -> Self {
        let is_vertex = shader.stage == Stage::Vertex;
        let best = if is_vertex { Precision::High } else { options.best_fragment_precision() };
        // Not `lowp`, because the values that the printer adds take the default.
        let float = shader.float_precision.unwrap_or(best).clamp(Precision::Medium, best);
        let is_es = shader.version.map_or(shader.float_precision.is_some(), |version| version.es);
        let sampler = if is_es { Precision::Low } else { float };
        Self { best, of: [float, if is_vertex { best } else { float }, sampler] }
    }

    fn resolve(&self, class: Class, written: Option<Precision>) -> Precision {
        let default = self.of[class as usize];
        let precision = written.unwrap_or(default).min(self.best);
        if class == Class::Float {
            precision
        } else {
            precision.max(default)
        }
    }
}

pub struct Precisions {
    defaults: Defaults,
    /// Of the uniforms that both stages use, and of their structs' fields.
    uniforms: HashMap<VarId, Precision>,
    fields: HashMap<(StructId, usize), Precision>,
}

impl Precisions {
    pub fn new(shader: &Shader, other: &Shader, options: &Options) -> Self {
        let [ours, theirs] = [shader, other].map(|it| Defaults::new(it, options));
        let agreed = |ty, here, there| {
            let class = class_of(ty)?;
            let (here, there) = (ours.resolve(class, here), theirs.resolve(class, there));
            let wanted = if class == Class::Int { here.min(there) } else { here.max(there) };
            Some(wanted.min(options.best_fragment_precision()))
        };
        let used = other.variables.iter().filter(|it| it.storage == Storage::Uniform && it.reached);
        let twins: HashMap<&str, _> = used.map(|it| (it.name.as_str(), it)).collect();
        let (mut uniforms, mut fields, mut structs) = (HashMap::new(), HashMap::new(), Vec::new());
        for id in shader.stored(Storage::Uniform).filter(|&it| shader[it].reached) {
            let Some(twin) = twins.get(shader[id].name.as_str()) else { continue };
            uniforms.extend(agreed(twin.ty, shader[id].precision, twin.precision).map(|it| (id, it)));
            structs.push((shader[id].ty.base, twin.ty.base));
        }
        while let Some(pair) = structs.pop() {
            let (Base::Struct(id), Base::Struct(twin)) = pair else { continue };
            for (at, (here, there)) in shader[id].fields.iter().zip(&other[twin].fields).enumerate() {
                fields.extend(agreed(here.ty, here.precision, there.precision).map(|it| ((id, at), it)));
                structs.push((here.ty.base, there.ty.base));
            }
        }
        Self { defaults: ours, uniforms, fields }
    }

    /// The `precision` statements that the stage starts with.
    pub fn statements(&self, shader: &Shader) -> Vec<String> {
        let [float, int, sampler] = self.defaults.of;
        let fields = shader.structs.iter().flat_map(|it| &it.fields).map(|it| it.ty);
        let types = shader.variables.iter().filter(|it| it.reached).map(|it| it.ty).chain(fields);
        let types = Vec::from_iter(types.map(|it| it.base));
        let is_fragment = shader.stage == Stage::Fragment;
        let has_ints = shader.expressions.iter().any(|it| class_of(it.ty) == Some(Class::Int));
        let has_sampler = |cube| {
            types.iter().any(|&it| matches!(it, Base::Sampler(_)) && (it == Type::SAMPLER_CUBE.base) == cube)
        };
        let needed = [
            (float, "float", is_fragment || float != Precision::High),
            (int, "int", is_fragment && int == Precision::High && has_ints),
            (sampler, "sampler2D", sampler != Precision::Low && has_sampler(false)),
            (sampler, "samplerCube", sampler != Precision::Low && has_sampler(true)),
        ];
        needed.iter().filter(|it| it.2).map(|(it, ty, _)| format!("precision {} {ty};", it.name())).collect()
    }

    pub fn of_variable(&self, shader: &Shader, id: VarId) -> Option<Precision> {
        let agreed = (shader[id].storage == Storage::Uniform).then(|| self.uniforms.get(&id)).flatten();
        agreed.copied().or_else(|| self.of(shader[id].ty, shader[id].precision))
    }

    pub fn of_field(&self, shader: &Shader, id: StructId, at: usize) -> Option<Precision> {
        let field = &shader[id].fields[at];
        self.fields.get(&(id, at)).copied().or_else(|| self.of(field.ty, field.precision))
    }

    pub fn of(&self, ty: Type, written: Option<Precision>) -> Option<Precision> {
        class_of(ty).map(|class| self.defaults.resolve(class, written))
    }

    /// The word that a declaration needs, unless the default does.
    pub fn qualifier(&self, ty: Type, precision: Option<Precision>) -> Option<&'static str> {
        let default = self.defaults.of[class_of(ty)? as usize];
        precision.filter(|&it| it != default).map(Precision::name)
    }
}
