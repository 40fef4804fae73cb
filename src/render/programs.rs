//! Compiled programs, each with the uniforms and attributes that it really uses.

use super::layout::Wanted;
use super::residents::Unit;
use super::room;
use super::sources::Sources;
use crate::cache::Cache;
use crate::features::with_tools;
use crate::gl::{BuildError, Gl, Program, Shape};
use crate::glsl::print::Options;
use crate::glsl::{FaultKind, Scalar, Type};
use crate::reference::custom::trial;
use crate::scene::{Precision, Settings};
use crate::shader::inputs::{Meaning, VertexPart};
use crate::shader::{self, Binding, Dialect, Fault, FaultInFiles, Pair, Values};
use crate::stage::{ShadowKind, Side, Variant};
use std::rc::Rc;
use std::sync::Arc;

pub struct Shaders {
    pub program: Program,
    /// Each location, with the place of its binding.
    uniforms: Vec<(i32, usize)>,
    sizes: Vec<(i32, usize)>,
    pub attributes: Vec<Wanted>,
}

/// A program, and what each of its inputs is bound to just now.
#[derive(Clone)]
pub struct Ready {
    pub shaders: Rc<Shaders>,
    bindings: Rc<[Binding]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Surface,
    /// The user's vertex shader, with a fragment shader of one colour.
    Wireframe,
}

type Texts = [Option<Arc<str>>; 2];

#[derive(Clone, PartialEq)]
struct UserKey {
    texts: Texts,
    /// If a stage is built in.
    variant: Option<Variant>,
    dialect: Dialect,
    options: Options,
    purpose: Purpose,
    parts: Vec<Option<VertexPart>>,
}

/// Faults are kept too, so that nothing is compiled twice.
#[derive(Default)]
pub struct Programs {
    built_in: Cache<(Variant, Dialect), Result<Ready, Fault>, 32>,
    users: Cache<UserKey, Result<Rc<Shaders>, Fault>, 16>,
    trials: Cache<(Texts, Settings), Result<(), Fault>, 4>,
}

impl Programs {
    /// Runs the user's shader at a few points on the CPU, if it has a loop that may never end.
    pub fn try_out(&mut self, side: &Side) -> Result<(), Fault> {
        if !Pair::of_user(side).is_some_and(|pair| pair.may_not_end) {
            return Ok(());
        }
        let key = (side.shader.clone(), side.scene.shader.inputs.clone());
        self.trials.get(&key).unwrap_or_else(|| {
            let fault = with_tools(|| trial(side))
                .err()
                .and_then(|error| Some(error.kind::<FaultInFiles>()?.fault.clone()));
            let is_endless =
                |fault: &Fault| fault.in_code().iter().any(|it| matches!(it.kind, FaultKind::Limit(_)));
            self.trials.insert(&key, fault.filter(is_endless).map_or(Ok(()), Err))
        })
    }

    pub fn get(
        &mut self,
        gl: &Gl,
        side: &Side,
        variant: &Variant,
        dialect: Dialect,
        purpose: Purpose,
    ) -> Result<Ready, Fault> {
        if !side.has_custom_shader() || variant.caster.is_some() {
            let key = (variant.clone(), dialect);
            return self
                .built_in
                .get(&key)
                .unwrap_or_else(|| self.built_in.insert(&key, built_in(gl, variant, dialect)));
        }
        with_tools(|| self.get_users(gl, side, variant, dialect, purpose))
    }

    fn get_users(
        &mut self,
        gl: &Gl,
        side: &Side,
        variant: &Variant,
        dialect: Dialect,
        purpose: Purpose,
    ) -> Result<Ready, Fault> {
        let pair = Pair::of(side, variant, dialect)?;
        let bindings = pair.bind(&side.scene.shader.inputs);
        pair.check_attributes(&bindings, variant.springs)?;
        self.try_out(side)?;
        let options = Options {
            highp: dialect.highp,
            derivatives: gl.device.derivatives,
            texture_lod: gl.device.extensions.iter().any(|name| name.ends_with("EXT_shader_texture_lod")),
            force_mediump: variant.precision == Precision::Medium,
        };
        let key = UserKey {
            texts: side.shader.clone(),
            variant: side.shader.iter().any(Option::is_none).then(|| variant.clone()),
            dialect,
            options,
            purpose,
            parts: bindings.iter().map(Binding::vertex_part).collect(),
        };
        let compile = || {
            let mut sources = Sources::of_pair(&pair, &bindings, &options)?;
            if purpose == Purpose::Wireframe {
                sources.text[1] = shader::file("overlay/wire.frag").into();
            }
            Shaders::new(gl, &sources, &bindings).map(Rc::new)
        };
        let shaders = self.users.get(&key).unwrap_or_else(|| self.users.insert(&key, compile()))?;
        Ok(Ready { shaders, bindings: bindings.into() })
    }
}

fn built_in(gl: &Gl, variant: &Variant, dialect: Dialect) -> Result<Ready, Fault> {
    let (sources, bindings) = Sources::built_in(shader::compose(variant, dialect, [None; 2], &[]));
    // Some drivers link a program that is past a limit, and then draw nothing.
    room::check(&gl.device, &sources.uniforms, &sources.varyings)?;
    Ok(Ready { shaders: Rc::new(Shaders::new(gl, &sources, &bindings)?), bindings: bindings.into() })
}

impl Shaders {
    fn new(gl: &Gl, sources: &Sources, bindings: &[Binding]) -> Result<Self, Fault> {
        // A user's shader may declare more than fits and still link, since a driver drops what is not used.
        let program = Program::new(gl, &sources.text[0], &sources.text[1]).map_err(|error| {
            let (BuildError::Vertex(log) | BuildError::Fragment(log) | BuildError::Link(log)) = error;
            room::check(&gl.device, &sources.uniforms, &sources.varyings).err().unwrap_or(Fault::Driver(log))
        })?;
        let (mut uniforms, mut attributes) = (Vec::new(), Vec::new());
        for (index, name) in sources.names.iter().enumerate() {
            let (Some(name), binding) = (name, &bindings[index]) else { continue };
            let is_wide = binding.ty.width() == Some(4);
            match binding.vertex_part() {
                Some(part) => attributes.extend(program.attribute(name).map(|location| Wanted {
                    location,
                    part,
                    is_wide,
                })),
                None => uniforms.extend(program.uniform(name).map(|location| (location, index))),
            }
        }
        let sizes =
            sources.sizes.iter().filter_map(|(name, index)| Some((program.uniform(name)?, *index))).collect();
        Ok(Self { program, uniforms, sizes, attributes })
    }
}

impl Ready {
    fn unit(&self, index: usize) -> Option<Unit> {
        let Binding { meaning: Meaning::Map(map), ty, .. } = self.bindings[index] else { return None };
        Some(Unit { map, is_cube: ty == Type::SAMPLER_CUBE })
    }

    pub fn units(&self) -> impl Iterator<Item = Unit> + '_ {
        self.shaders.uniforms.iter().filter_map(|&(_, index)| self.unit(index))
    }

    /// The shadow maps that it reads.
    pub fn shadows(&self) -> impl Iterator<Item = (usize, ShadowKind)> + '_ {
        self.units().filter_map(|unit| unit.map.shadow(unit.is_cube))
    }

    /// Puts the program in use, and gives what each texture unit must hold.
    pub fn bind(&self, values: &Values) -> Vec<Unit> {
        let Shaders { program, uniforms, sizes, .. } = &*self.shaders;
        program.activate();
        let mut units = Vec::new();
        for &(location, index) in uniforms {
            let binding = &self.bindings[index];
            if let Some(unit) = self.unit(index) {
                let number = units.iter().position(|&known| known == unit).unwrap_or(units.len());
                units.extend((number == units.len()).then_some(unit));
                program.set(location, Shape::Ints, &[number as f32]);
                continue;
            }
            let shape = match binding.ty.scalar() {
                _ if binding.ty.columns().is_some() => Shape::Matrix,
                Some(Scalar::Int) => Shape::Ints,
                _ => Shape::Floats,
            };
            program.set(location, shape, &binding.value(values));
        }
        for (location, unit) in
            sizes.iter().filter_map(|&(location, index)| Some((location, self.unit(index)?)))
        {
            let size = unit.texture(&values.piece.maps).map(|map| map.levels()[0].dimensions());
            let shadow =
                unit.map.shadow(unit.is_cube).map(|(lamp, kind)| values.whole.lamp_view(lamp, kind).side);
            let size = size.or(shadow.map(|side| (side, side)));
            let (width, height) = size.unwrap_or_else(|| (unit.map.stand_in().len() as u32, 1));
            program.set(location, Shape::Floats, &[width as f32, height as f32]);
        }
        units
    }
}
