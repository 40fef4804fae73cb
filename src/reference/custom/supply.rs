//! Gives the machine what the GPU renderer gives the driver: uniforms, attributes and maps.

use crate::assets::{Cube, Piece, Texture};
use crate::error::Result;
use crate::glsl::run::{Lookup, Machine, Maps};
use crate::glsl::{Sampler, Shader, Stage, Type};
use crate::reference::shadows::ShadowMap;
use crate::shader::inputs::{Map, Meaning, VertexPart};
use crate::shader::{Binding, Dialect, Fault, Pair, Values};
use crate::stage::{Side, Variant};
use glam::{Vec2, Vec4};
use std::sync::{Arc, OnceLock};

const SQUARE: [Vec2; 4] = [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

/// For each lamp and each kind. The pieces of a side share them.
pub type ShadowMaps = [[OnceLock<ShadowMap>; 4]; crate::limits::LIGHTS];

/// For one piece of a side.
pub struct Supply {
    pub pair: Arc<Pair>,
    bindings: Vec<Binding>,
    piece: Piece,
    /// By the number of each `Map`.
    stand_ins: Vec<Vec<[u8; 4]>>,
    /// These hold what the shader reads.
    shadows: Arc<ShadowMaps>,
    environment: Option<Arc<Cube>>,
}

impl Supply {
    pub fn new(side: &Side, piece: &Piece, variant: &Variant, shadows: &Arc<ShadowMaps>) -> Result<Self> {
        let in_files = |fault: Fault| fault.in_files(&side.scene.shader);
        let pair = Pair::of(side, variant, Dialect::PLAIN).map_err(in_files)?;
        let bindings = pair.bind(&side.scene.shader.inputs);
        pair.check_attributes(&bindings, variant.springs).map_err(in_files)?;
        let stand_ins = Map::ALL.iter().map(|map| map.stand_in()).collect();
        let mut environment = None;
        for binding in &bindings {
            let Meaning::Map(map) = binding.meaning else { continue };
            if let Some((lamp, kind)) = map.shadow(binding.ty == Type::SAMPLER_CUBE) {
                shadows[lamp][kind as usize].get_or_init(|| ShadowMap::new(side, lamp, kind));
            } else if map == Map::Environment {
                environment = Some(side.environment_or_sky());
            }
        }
        Ok(Self { pair, bindings, piece: piece.clone(), stand_ins, shadows: shadows.clone(), environment })
    }

    pub fn shader(&self, stage: Stage) -> &Shader {
        &self.pair.stages[stage as usize]
    }

    /// And the attributes that are the same at every vertex.
    pub fn set_uniforms(&self, values: &Values, stage: Stage, machine: &mut Machine) {
        for (input, binding) in self.pair.inputs.iter().zip(&self.bindings) {
            if let Some((variable, offset)) = input.places[stage as usize] {
                machine.set_uniform(variable, offset, &binding.value(values));
            }
        }
    }

    /// A lane for each vertex. With `spheres`, each four vertices are the square around one.
    pub fn set_attributes(&self, spheres: &[Vec4], vertices: &[u32], machine: &mut Machine) {
        for (input, binding) in self.pair.inputs.iter().zip(&self.bindings) {
            let (Some((variable, _)), Some(part)) = (input.places[0], binding.vertex_part()) else {
                continue;
            };
            machine.set_vectors(
                variable,
                vertices.iter().map(|&index| match part {
                    VertexPart::Corner => SQUARE[index as usize % 4].extend(0.0).extend(1.0),
                    VertexPart::Sphere => spheres[index as usize / 4],
                    _ => part.of(&self.piece.mesh.vertices[index as usize]),
                }),
            );
        }
    }

    fn texture(&self, map: usize) -> Option<&Texture> {
        self.piece.maps.by_slot().get(map).and_then(|texture| texture.as_deref())
    }

    fn shadow(&self, map: usize, is_cube: bool) -> Option<&ShadowMap> {
        let (lamp, kind) = Map::ALL.get(map)?.shadow(is_cube)?;
        self.shadows[lamp][kind as usize].get()
    }

    fn stand_in(&self, map: usize) -> &[[u8; 4]] {
        &self.stand_ins[map.min(self.stand_ins.len() - 1)]
    }
}

impl Maps for Supply {
    fn sample(&self, lookup: &Lookup) -> Vec4 {
        if let Some(shadow) = self.shadow(lookup.map, lookup.kind == Sampler::Cube) {
            return shadow.sample(lookup.at);
        } else if let Some(cube) =
            self.environment.as_ref().filter(|_| lookup.map == Map::Environment as usize)
        {
            return cube.sample(lookup.at);
        }
        let uv = lookup.at.truncate();
        let Some(texture) = self.texture(lookup.map).filter(|_| lookup.kind != Sampler::Cube) else {
            let row = self.stand_in(lookup.map);
            let place =
                if lookup.kind == Sampler::Cube { 0.0 } else { (uv.x * row.len() as f32 - 0.5).max(0.0) };
            let texel =
                |index: f32| Vec4::from(row[(index as usize).min(row.len() - 1)].map(f32::from)) / 255.0;
            return if row.len() == 1 {
                texel(0.0)
            } else {
                texel(place).lerp(texel(place + 1.0), place.fract())
            };
        };
        // The height map has no mipmaps on the GPU.
        if lookup.map == Map::Height as usize {
            return texture.sample_level(uv, 0.0);
        }
        let level =
            lookup.steps.map_or(0.0, |[across, up]| texture.level([across.truncate(), up.truncate()]));
        texture.sample_level(uv, level + lookup.level)
    }

    fn size(&self, map: usize) -> Vec2 {
        if let Some(shadow) = self.shadow(map, false).or(self.shadow(map, true)) {
            return Vec2::splat(shadow.view.side as f32);
        }
        self.texture(map).map_or(Vec2::new(self.stand_in(map).len() as f32, 1.0), Texture::size)
    }
}
