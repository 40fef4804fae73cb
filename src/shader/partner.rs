//! A vertex shader for a lone fragment shader that was written for another program.

use super::inputs::{documented, varyings, Expected, Space, Varying};
use super::snippets::{declared, file, names};
use crate::glsl::{Shader, Type};

/// Each local of `main`, after those that it uses. The names are long so as to hide no varying of the user's.
const STEPS: [(&str, &str); 7] = [
    ("surface_position", "vec3 surface_position = ($MODEL * vec4(aPosition, 1.0)).xyz;"),
    ("surface_normal", "vec3 surface_normal = normalize(uNormalMatrix * aNormal);"),
    ("surface_tangent", "vec3 surface_tangent = normalize(($MODEL * vec4(aTangent.xyz, 0.0)).xyz);"),
    ("surface_bitangent", "vec3 surface_bitangent = aTangent.w * cross(surface_normal, surface_tangent);"),
    ("surface_to_lamp", "vec3 surface_to_lamp = uLightLocation - surface_position;"),
    ("surface_to_eye", "vec3 surface_to_eye = $EYE - surface_position;"),
    ("surface_uv", "vec2 surface_uv = aTexCoor * uTiling;"),
];

/// `None` if the usual vertex shader serves, or if some varying's meaning is not plain.
pub fn vertex_for(fragment: &Shader) -> Option<String> {
    let ours = Vec::from_iter(declared(file("interface.glsl"), "varying"));
    let Expected { varyings: wanted, space } = varyings(fragment)?;
    if space == Space::World && wanted.iter().all(|(name, ty, _)| ours.contains(&(*ty, name))) {
        return None;
    }
    let (mut declarations, mut stores) = (String::new(), String::new());
    for (name, ty, varying) in wanted {
        let (value, w) = match varying {
            Varying::Position => ("surface_position", "1.0"),
            Varying::Normal => ("surface_normal", "0.0"),
            Varying::Tangent => ("surface_tangent", "aTangent.w"),
            Varying::Bitangent => ("surface_bitangent", "0.0"),
            Varying::Frame => ("mat3(surface_tangent, surface_bitangent, surface_normal)", ""),
            Varying::ToLamp => ("surface_to_lamp", "0.0"),
            Varying::FromLamp => ("-surface_to_lamp", "0.0"),
            Varying::ToEye => ("surface_to_eye", "0.0"),
            Varying::Uv if ty == Type::VEC2 => ("surface_uv", ""),
            Varying::Uv => ("vec3(surface_uv, 0.0)", "1.0"),
            Varying::Color => ("uColor", "1.0"),
        };
        let value = if ty == Type::VEC4 { format!("vec4({value}, {w})") } else { value.into() };
        declarations += &format!("varying {} {name};\n", ty.base.keyword()?);
        stores += &format!("    {name} = {value};\n");
    }
    let (model, eye) = if space == Space::Eye { ("uMVMatrix", "vec3(0.0)") } else { ("uMMatrix", "uCamera") };
    let mut body = stores;
    for (name, step) in STEPS.iter().rev() {
        if names(&body).any(|used| used == *name) {
            body = format!("    {}\n{body}", step.replace("$MODEL", model).replace("$EYE", eye));
        }
    }
    let main = format!("void main() {{\n    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);\n{body}}}\n");
    let mut inputs = String::new();
    for name in names(&main) {
        let qualifier = if name.starts_with('a') { "attribute" } else { "uniform" };
        let declaration = documented(name)
            .and_then(|(ty, _)| ty.base.keyword())
            .map(|ty| format!("{qualifier} {ty} {name};\n"));
        inputs.extend(declaration.filter(|declaration| !inputs.contains(declaration)));
    }
    Some(format!("#version 100\n\n{inputs}\n{declarations}\n{main}"))
}
