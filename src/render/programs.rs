//! Compiled variants, each with the uniforms and attributes that it really uses.

use super::uniforms::{self, Inputs, Supply};
use super::{residents, spheres};
use crate::cache::Cache;
use crate::gl::{BuildError, Device, Gl, Limit, Program, Uniform};
use crate::scene::nearest;
use crate::shader::{self, declarations, Declaration, Dialect, Fault, ShaderStage};
use crate::stage::{Eye, Lens, Side, Variant};
use glam::UVec2;
use std::rc::Rc;
use std::sync::Arc;

pub struct Shaders {
    program: Program,
    uniforms: Vec<(i32, Supply)>,
    pub attributes: Vec<(u32, &'static str)>,
    /// The texture units that it reads, which are numbered as `MapSlot`s are.
    pub units: Vec<u32>,
}

type Key = (Variant, Dialect, [Option<Arc<str>>; 2]);

/// Faults are kept too, so that a broken shader is compiled only once.
#[derive(Default)]
pub struct Programs(Cache<Key, Result<Rc<Shaders>, Fault>, 32>);

impl Programs {
    pub fn get(
        &mut self,
        gl: &Gl,
        side: &Side,
        variant: &Variant,
        dialect: Dialect,
    ) -> Result<Rc<Shaders>, Fault> {
        let key = (variant.clone(), dialect, side.shader.clone());
        self.0
            .get(&key)
            .unwrap_or_else(|| self.0.insert(&key, Shaders::new(gl, side, variant, dialect).map(Rc::new)))
    }
}

impl Shaders {
    fn new(gl: &Gl, side: &Side, variant: &Variant, dialect: Dialect) -> Result<Self, Fault> {
        let sources = shader::compose(variant, dialect, side.shader.each_ref().map(Option::as_deref), &[]);
        let uniforms = sources.each_ref().map(|source| declarations(source, "uniform"));
        let within_limits = check_limits(&gl.device, &uniforms, &declarations(&sources[1], "varying"));
        if !side.has_custom_shader() {
            within_limits.clone()?;
        }
        let vertex = shader::prepare(&sources[0], ShaderStage::Vertex)?;
        let fragment = shader::prepare(&sources[1], ShaderStage::Fragment)?;
        let program = Program::new(gl, &vertex, &fragment).map_err(|error| match error {
            BuildError::Vertex(log) => Fault::from_compiler(ShaderStage::Vertex, &log),
            BuildError::Fragment(log) => Fault::from_compiler(ShaderStage::Fragment, &log),
            BuildError::Link(log) => {
                within_limits.err().unwrap_or_else(|| Fault::from_linker(&sources, &log))
            }
        })?;

        let mut shaders = Self { program, uniforms: Vec::new(), attributes: Vec::new(), units: Vec::new() };
        let eye = Eye::new(&side.scene.camera, &Lens::whole(UVec2::ONE));
        let sample = Inputs { side, piece: &side.pieces[0].0, eye: &eye };
        for (stage, declared) in ShaderStage::BOTH.into_iter().zip(&uniforms) {
            for uniform in declared {
                shaders.add_uniform(stage, uniform, &sample)?;
            }
        }
        let supplied: &[&str] =
            if variant.springs { &spheres::ATTRIBUTES } else { &residents::ATTRIBUTES.map(|a| a.0) };
        for Declaration { name, line, .. } in declarations(&sources[0], "attribute") {
            if let Some(location) = shaders.program.attribute(&name) {
                let known = supplied.iter().find(|known| **known == name).ok_or_else(|| {
                    let fault = Fault::at(
                        ShaderStage::Vertex,
                        line,
                        format!("nothing supplies the attribute `{name}`"),
                    );
                    fault.hinting(format!("This scene has {}.", supplied.join(", ")))
                })?;
                shaders.attributes.push((location, known));
            }
        }
        Ok(shaders)
    }

    fn add_uniform(
        &mut self,
        stage: ShaderStage,
        declared: &Declaration,
        sample: &Inputs,
    ) -> Result<(), Fault> {
        let Declaration { name, kind, line, .. } = declared;
        // A struct has no location of its own.
        let is_struct = !["float", "int", "bool", "vec", "ivec", "bvec", "mat", "sampler"]
            .iter()
            .any(|k| kind.starts_with(k));
        let location = self.program.uniform(name);
        if location.is_none() && !is_struct {
            return Ok(());
        }
        let supply = Supply::named(name).ok_or_else(|| {
            let hint = format!(
                "It would stay 0. Make it a const, or did you mean {}?",
                nearest(name, &uniforms::names())
            );
            Fault::at(stage, *line, format!("nothing supplies the uniform `{name}`")).hinting(hint)
        })?;
        let value = supply.value(sample);
        if value.glsl_type() != kind {
            return Err(Fault::at(
                stage,
                *line,
                format!("`{name}` is supplied as a {}, not a {kind}", value.glsl_type()),
            ));
        }
        if let Uniform::Sampler(unit) = value {
            self.units.push(unit);
        }
        self.uniforms.extend(location.map(|location| (location, supply)));
        Ok(())
    }

    pub fn bind(&self, inputs: &Inputs) {
        self.program.bind(self.uniforms.iter().map(|(location, supply)| (*location, supply.value(inputs))));
    }
}

/// Some drivers link a program that is past a limit, and then draw nothing.
fn check_limits(
    device: &Device,
    [vertex, fragment]: &[Vec<Declaration>; 2],
    varyings: &[Declaration],
) -> Result<(), Fault> {
    let needs = [
        (Limit::VertexUniformVectors, vectors(vertex)),
        (Limit::FragmentUniformVectors, vectors(fragment)),
        (Limit::VaryingVectors, vectors(varyings)),
    ];
    match needs.into_iter().find(|(limit, needed)| *needed > device.limit(*limit)) {
        Some((limit, needed)) => {
            let message = format!(
                "this scene needs {needed} where this device's {} is {}",
                limit.name(),
                device.limit(limit)
            );
            Err(Fault { past_limit: true, ..Fault::new(message) }
                .hinting("Use fewer lights or maps, or shade per vertex."))
        }
        None => Ok(()),
    }
}

/// Rows of four floats, packed as GLSL ES 1.00's appendix A promises: a float fits beside a vec3, and vec2s pair up.
fn vectors(declared: &[Declaration]) -> usize {
    let count = |kind: &str| declared.iter().filter(|declaration| declaration.kind == kind).count();
    let threes = count("vec3") + 3 * count("mat3");
    let spare = threes + 2 * (count("vec2") % 2);
    count("vec4")
        + 4 * count("mat4")
        + threes
        + count("vec2").div_ceil(2)
        + count("float").saturating_sub(spare).div_ceil(4)
}
