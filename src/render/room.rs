//! Whether a program fits the device.

use crate::gl::{Device, Limit};
use crate::glsl::{Base, Type};
use crate::shader::Fault;

/// Takes the types of each stage's uniforms, and of the varyings.
pub fn check(device: &Device, [vertex, fragment]: &[Vec<Type>; 2], varyings: &[Type]) -> Result<(), Fault> {
    let needs = [
        (Limit::VertexUniformVectors, vectors(vertex)),
        (Limit::FragmentUniformVectors, vectors(fragment)),
        (Limit::VaryingVectors, vectors(varyings)),
        (Limit::TextureImageUnits, fragment.iter().filter(|ty| matches!(ty.base, Base::Sampler(_))).count()),
    ];
    match needs.into_iter().find(|(limit, needed)| *needed > device.limit(*limit)) {
        Some((limit, needed)) => {
            Err(Fault::PastLimit { limit: limit.name(), needed, most: device.limit(limit) })
        }
        None => Ok(()),
    }
}

/// Rows of four floats, packed as GLSL ES 1.00's appendix A promises: a float fits beside a vec3, and vec2s pair up.
fn vectors(types: &[Type]) -> usize {
    let mut rows = [0; 5];
    for ty in types {
        match ty.base {
            Base::Matrix(size) => rows[if size == 3 { 3 } else { 4 }] += usize::from(size),
            _ => rows[usize::from(ty.width().unwrap_or(0))] += 1,
        }
    }
    let [_, ones, twos, threes, fours] = rows;
    fours + threes + twos.div_ceil(2) + ones.saturating_sub(threes + 2 * (twos % 2)).div_ceil(4)
}
