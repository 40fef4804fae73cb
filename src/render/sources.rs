//! The GLSL ES 1.00 that the driver is given, with the name there of each input.

use crate::glsl::print::{print, Options};
use crate::glsl::{Storage, Type};
use crate::shader::inputs::documented;
use crate::shader::{declared, Binding, Fault, Pair};

pub struct Sources {
    pub text: [String; 2],
    /// For each binding, its name in `text`.
    pub names: Vec<Option<String>>,
    /// Each uniform that holds the size of a sampler's map, with that sampler's binding.
    pub sizes: Vec<(String, usize)>,
    /// The types of each stage's uniforms.
    pub uniforms: [Vec<Type>; 2],
    pub varyings: Vec<Type>,
}

impl Sources {
    /// The built-in shaders are ES 1.00 already, and use only Lightlab's own names.
    pub fn built_in(text: [String; 2]) -> (Self, Vec<Binding>) {
        let types = |code, qualifier| declared(code, qualifier).map(|(ty, _)| ty).collect();
        let uniforms = text.iter().flat_map(|code| declared(code, "uniform"));
        let (names, bindings) = declared(&text[0], "attribute")
            .chain(uniforms)
            .filter_map(|(ty, name)| Some((Some(name.to_owned()), Binding::of(documented(name)?.1, ty))))
            .unzip();
        let (uniforms, varyings) =
            (text.each_ref().map(|code| types(code, "uniform")), types(&text[1], "varying"));
        (Self { text, names, sizes: Vec::new(), uniforms, varyings }, bindings)
    }

    pub fn of_pair(pair: &Pair, bindings: &[Binding], options: &Options) -> Result<Self, Fault> {
        // An attribute that is the same at every vertex, such as a colour, becomes a uniform.
        let [vertex, fragment] = &pair.stages;
        let mut vertex = std::borrow::Cow::Borrowed(vertex);
        let mut paths = Vec::new();
        for (input, binding) in pair.inputs.iter().zip(bindings) {
            let constant = input.places[0].filter(|_| input.is_attribute && binding.vertex_part().is_none());
            paths.push(format!("{}{}", if constant.is_some() { "attribute_" } else { "" }, input.name));
            if let Some((id, 0)) = constant {
                let variable = &mut vertex.to_mut().variables[id.0 as usize];
                (variable.storage, variable.name) =
                    (Storage::Uniform, format!("attribute_{}", variable.name));
            }
        }
        let printed = print(&vertex, fragment, options)?;
        let name = |(path, binding): (&String, &Binding)| match binding.vertex_part() {
            Some(_) => printed.inputs.attributes.get(path).cloned(),
            None => printed.inputs.uniforms.get(path).cloned(),
        };
        let size = |(index, path)| Some((printed.inputs.sizes.get(path)?.clone(), index));
        let uniforms = |stage: usize| {
            let used =
                pair.inputs.iter().filter(|input| !input.is_attribute && input.places[stage].is_some());
            used.map(|input| input.ty).collect()
        };
        let varyings = fragment.stored(Storage::Varying).filter(|&id| fragment[id].reached);
        Ok(Self {
            names: paths.iter().zip(bindings).map(name).collect(),
            sizes: paths.iter().enumerate().filter_map(size).collect(),
            uniforms: [uniforms(0), uniforms(1)],
            varyings: varyings.flat_map(|id| fragment.leaves(id)).map(|leaf| leaf.ty).collect(),
            text: printed.text,
        })
    }
}
