//! Look-ups. ES 2.0 cannot ask a texture its size, so that comes as a uniform.

use super::builtins::definition;
use super::code::{Code, Known};
use super::printer::Printer;
use crate::glsl::builtins::Builtin;
use crate::glsl::fault::FaultKind;
use crate::glsl::source::Stage;
use crate::glsl::tree::*;
use crate::glsl::types::{Base, Sampler, Type};

/// A bias that leaves only the largest mipmap of any texture.
const SHARPEST: f32 = -16.0;

const LEVEL_BY_BIAS: &str = "vec2 dx = dFdx(at * size), dy = dFdy(at * size);
    return texture2D(map, at, level - 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 0.0001)));";
const SIZE_AT_LEVEL: &str = "max(floor(size / exp2(float(level)) + 0.001), 1.0)";

impl Printer<'_, '_> {
    pub fn look_up(
        &mut self,
        builtin: Builtin,
        call: ExprId,
        arguments: &[ExprId],
        mut codes: Vec<Code>,
    ) -> Code {
        let sampler = self.shader[arguments[0]].ty;
        let plain = if sampler == Type::SAMPLER_CUBE { "textureCube" } else { "texture2D" };
        let is_fragment = self.shader.stage == Stage::Fragment;
        match builtin {
            Builtin::TextureSize => {
                let body = format!("return ivec2({SIZE_AT_LEVEL});");
                let name = self.helper("sizeAtLevel", &definition("ivec2", "vec2 size, int level", &body));
                let sampler = codes.remove(0);
                codes.insert(
                    0,
                    Code { searches: sampler.searches.clone(), ..self.size_of(arguments[0], &sampler) },
                );
                Code::call(&name, codes)
            }
            _ if sampler.base == Base::Sampler(Sampler::Shadow) => {
                self.shadow(builtin, call, arguments, codes)
            }
            Builtin::TexelFetch => {
                let word = |text: &str| Code::word(text.into(), Known::AtRunTime);
                let inside = vec![word("map"), word("center"), word("float(level)")];
                let inside = self.at_level(call, arguments, inside, Some(word("size"))).text;
                let body = format!("vec2 center = (vec2(at) + 0.5) / {SIZE_AT_LEVEL};\n    return {inside};");
                let parameters = "sampler2D map, vec2 size, ivec2 at, int level";
                let wanted = if self.is_zero(arguments[2]) { "texelFetch" } else { "texelFetchLod" };
                let name = self.helper(wanted, &definition("vec4", parameters, &body));
                codes.insert(1, self.size_of(arguments[0], &codes[0]));
                Code::call(&name, codes)
            }
            Builtin::TextureLod => self.at_level(call, arguments, codes, None),
            Builtin::TextureGrad if is_fragment && self.options.texture_lod => {
                self.extensions.insert("GL_EXT_shader_texture_lod");
                Code::call(&format!("{plain}GradEXT"), codes)
            }
            Builtin::TextureGrad => {
                self.note(
                    self.shader[call].span,
                    "OpenGL ES 2.0 has no `textureGrad`, so it picks the mipmap itself.",
                );
                codes.truncate(2);
                Code::call(plain, codes)
            }
            Builtin::TextureProj => Code::call("texture2DProj", codes),
            _ => Code::call(plain, codes),
        }
    }

    fn is_zero(&self, level: ExprId) -> bool {
        self.shader.constant(level).is_some_and(|numbers| numbers == [0.0])
    }

    /// From the sampler, the coordinate and the level. Without an extension the fragment stage has only a bias.
    fn at_level(
        &mut self,
        call: ExprId,
        arguments: &[ExprId],
        mut codes: Vec<Code>,
        size: Option<Code>,
    ) -> Code {
        let is_cube = self.shader[arguments[0]].ty == Type::SAMPLER_CUBE;
        let plain = if is_cube { "textureCube" } else { "texture2D" };
        if self.shader.stage == Stage::Vertex {
            return Code::call(&format!("{plain}Lod"), codes);
        }
        if self.options.texture_lod {
            self.extensions.insert("GL_EXT_shader_texture_lod");
            return Code::call(&format!("{plain}LodEXT"), codes);
        }
        if self.is_zero(arguments[2]) {
            codes[2] = Code::float(SHARPEST);
        } else if !is_cube && self.options.derivatives {
            self.need_derivatives(call, "textureLod");
            let parameters = "sampler2D map, vec2 size, vec2 at, float level";
            let name = self.helper("textureLod", &definition("vec4", parameters, LEVEL_BY_BIAS));
            let size = size.unwrap_or_else(|| self.size_of(arguments[0], &codes[0]));
            codes.insert(1, size);
            return Code::call(&name, codes);
        } else {
            let message =
                "Without `GL_EXT_shader_texture_lod` this level is added to the one that the GPU picks.";
            self.note(self.shader[call].span, message);
        }
        Code::call(plain, codes)
    }

    fn shadow(&mut self, builtin: Builtin, call: ExprId, arguments: &[ExprId], mut codes: Vec<Code>) -> Code {
        let is_projected = builtin == Builtin::TextureProj;
        let (wanted, at) = if is_projected { ("shadowProj", "at.xyz / at.w") } else { ("shadow", "at") };
        let parameters = format!("sampler2D map, {} at", self.type_name(self.shader[arguments[1]].ty));
        let body =
            format!("vec3 point = {at};\n    return step(min(point.z, 1.0), texture2D(map, point.xy).r);");
        let name = self.helper(wanted, &definition("float", &parameters, &body));
        codes.truncate(2);
        match self.shader[call].ty {
            Type::FLOAT => Code::call(&name, codes),
            ty => Code::call(self.type_name(ty), vec![Code::call(&name, codes)]),
        }
    }

    /// Whether any look-up may need the size of a sampler that is a parameter.
    pub fn needs_sizes_passed(&self) -> bool {
        let shader = self.shader;
        let by_bias =
            shader.stage == Stage::Fragment && !self.options.texture_lod && self.options.derivatives;
        shader.expressions.iter().any(|expr| {
            let ExprKind::Builtin(builtin, arguments) = &expr.kind else { return false };
            let needs_size = match builtin {
                Builtin::TextureSize | Builtin::TexelFetch => true,
                Builtin::TextureLod => {
                    by_bias && shader[arguments[0]].ty == Type::SAMPLER_2D && !self.is_zero(arguments[2])
                }
                _ => false,
            };
            let is_parameter = |id: VarId| shader[id].storage != Storage::Uniform;
            needs_size && shader.root_variable(arguments[0]).is_some_and(is_parameter)
        })
    }

    pub fn has_size_beside(&self, ty: Type) -> bool {
        self.passes_sizes && matches!(ty.single(), Some(Base::Sampler(_)))
    }

    pub fn size_parameter(&mut self, sampler: VarId) -> String {
        self.names.shared(&format!("{}Size", self.shader[sampler].name), "size parameter")
    }

    /// The size of the sampler `expr`, which is printed as `code`.
    pub fn size_of(&mut self, expr: ExprId, code: &Code) -> Code {
        let shader = self.shader;
        // The sampler's path, with `[]` for its index.
        let (mut path, mut lengths, mut part) = (String::new(), Vec::new(), expr);
        let root = loop {
            part = match shader[part].kind {
                ExprKind::Variable(id) => break Some(id),
                ExprKind::Index(whole, _) => {
                    path.insert_str(0, "[]");
                    lengths.extend(shader[whole].ty.array);
                    whole
                }
                ExprKind::Field(whole, at) => {
                    let Base::Struct(id) = shader[whole].ty.base else { break None };
                    path.insert_str(0, &format!(".{}", shader[id].fields[at].name));
                    whole
                }
                _ => break None,
            };
        };
        let text = match root {
            Some(id) if shader[id].storage == Storage::Uniform && lengths.len() < 2 => {
                let index =
                    code.text.find('[').zip(code.text.rfind(']')).map_or("", |(a, b)| &code.text[a..=b]);
                self.size_uniform(&(shader[id].name.clone() + &path), lengths.pop()) + index
            }
            Some(id) if path.is_empty() => self.size_parameter(id),
            _ => {
                let message =
                    "OpenGL ES 2.0 cannot tell the size of this texture. Give it a uniform of its own.";
                self.refuse(FaultKind::Unsupported, shader[expr].span, message);
                String::new()
            }
        };
        Code::word(text, Known::AtRunTime)
    }

    fn size_uniform(&mut self, path: &str, length: Option<u32>) -> String {
        let name = self.names.shared(&format!("{path}_size"), "size");
        for at in 0..length.unwrap_or(1) {
            let index = if length.is_some() { format!("[{at}]") } else { String::new() };
            self.inputs.sizes.insert(path.replace("[]", &index), name.clone() + &index);
        }
        let ty = Type { array: length, ..Type::VEC2 };
        let declarator = self.declarator(ty, Some(self.options.best_fragment_precision()), &name);
        self.add_helper(format!("uniform {declarator}; // Set this to the size of {path}, in texels."));
        name
    }
}
