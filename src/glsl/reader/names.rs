//! What a name stands for as a value, and what to say when it stands for nothing.

use super::scopes::Binding;
use super::state::{Name, Parsed, Reader, Value};
use crate::glsl::builtins::Builtin;
use crate::glsl::fault::FaultKind;
use crate::glsl::source::Span;
use crate::glsl::tree::{ExprKind, VarId};
use crate::glsl::types::Type;
use crate::glsl::words::{base_named, is_one_of};

/// Names beyond these are not compared, so that a huge shader's faults are found as quickly as a small one's.
const MOST_CANDIDATES: usize = 1000;
const LONGEST_CANDIDATE: usize = 48;

/// "Did you mean …?", only if one name is a slip of the finger away. Otherwise empty.
pub fn suggestion(name: &str, candidates: &mut dyn Iterator<Item = &str>) -> String {
    let (lower, slips) = (name.to_ascii_lowercase(), (name.len() / 4).min(2));
    let near =
        |it: &&str| it.len() <= LONGEST_CANDIDATE && it.len().abs_diff(name.len()) <= slips && *it != name;
    let scored = candidates
        .take(MOST_CANDIDATES)
        .filter(near)
        .map(|it| (strsim::osa_distance(&lower, &it.to_ascii_lowercase()), it));
    let best = scored.min_by_key(|&(distance, _)| distance).filter(|&(distance, _)| distance <= slips);
    best.map(|(_, it)| format!("Did you mean `{it}`?")).unwrap_or_default()
}

/// How GLSL says what HLSL or C call by this name.
fn translation(name: &str) -> Option<String> {
    let glsl = match name {
        "float2" | "half2" => "vec2",
        "float3" | "half3" => "vec3",
        "float4" | "half4" => "vec4",
        "float3x3" => "mat3",
        "float4x4" => "mat4",
        "half" => "float",
        "saturate" => "clamp(x, 0.0, 1.0)",
        "lerp" => "mix",
        "frac" => "fract",
        "mul" => "a * b",
        "rsqrt" => "inversesqrt",
        "atan2" => "atan(y, x)",
        "fmod" => "mod",
        "tex2D" => "texture2D",
        "PI" | "M_PI" => "const float PI = 3.14159265;` above, and then `PI",
        _ => return None,
    };
    Some(format!("In GLSL, write `{glsl}`."))
}

impl<'a> Reader<'a, '_> {
    #[inline(never)]
    pub fn named_value(&mut self, name: Name<'a>) -> Parsed<Value> {
        Ok(match self.scopes.get(name.text) {
            Some(Binding::Variable(id) | Binding::Fixed(id)) => self.use_variable(id, name.span),
            Some(Binding::Block(block)) => return self.block_member(name, block),
            Some(Binding::Broken) => None,
            Some(Binding::Functions(_) | Binding::Struct(_)) => {
                let message = format!("`{}` is a function, so it needs `(…)` after it.", name.text);
                self.fail(FaultKind::Type, name.span, &message, "")
            }
            None => self.predeclared_value(name)?.unwrap_or_else(|| self.unknown_variable(name)),
        })
    }

    pub fn use_variable(&mut self, id: VarId, span: Span) -> Value {
        self.push(ExprKind::Variable(id), self.shader[id].ty, span)
    }

    fn block_member(&mut self, instance: Name, block: usize) -> Parsed<Value> {
        if !self.eat(".") {
            return Ok(
                self.unsupported(instance.span, "structs between its stages, so use one member at a time")
            );
        }
        let (member, parts) = (self.name()?, &self.blocks[block]);
        if let Some(&(_, id)) = parts.iter().find(|(name, _)| name == member.text) {
            return Ok(self.use_variable(id, self.since(instance.span)));
        }
        let hint = suggestion(member.text, &mut parts.iter().map(|(name, _)| &**name));
        let message = format!("There is no `.{}` in `{}`.", member.text, instance.text);
        Ok(self.fail(FaultKind::Type, member.span, &message, &hint))
    }

    /// Reports a name once, however often it is used.
    fn unknown<T>(&mut self, name: Name<'a>, message: &str, hint: String) -> Option<T> {
        if self.unknown.contains(&name.text) || self.report.halted() {
            return None;
        }
        self.unknown.push(name.text);
        let hint = translation(name.text).unwrap_or(hint);
        self.fail(FaultKind::Undeclared, name.span, &format!("`{}` {message}.", name.text), &hint)
    }

    /// A suggestion among the names in scope that `fits`, and among `others`.
    fn nearest(
        &self,
        name: &str,
        fits: fn(Binding) -> bool,
        others: &mut dyn Iterator<Item = &'a str>,
    ) -> String {
        if self.unknown.contains(&name) {
            return String::new();
        }
        let own =
            self.scopes.names().take(MOST_CANDIDATES / 2).filter(|&(_, it)| fits(it)).map(|(name, _)| name);
        suggestion(name, &mut own.chain(others))
    }

    fn unknown_variable(&mut self, name: Name<'a>) -> Value {
        let is_value = |it| matches!(it, Binding::Variable(_) | Binding::Fixed(_) | Binding::Block(_));
        let usual = "gl_Position gl_FragColor gl_FragCoord gl_PointSize gl_FrontFacing true false";
        let hint = self.nearest(name.text, is_value, &mut usual.split(' '));
        self.unknown(name, "is not declared", hint)
    }

    pub fn unknown_type(&mut self, name: Name<'a>) -> Option<Type> {
        if self.scopes.get(name.text) == Some(Binding::Broken) {
            return None;
        }
        let usual = "float vec2 vec3 vec4 mat2 mat3 mat4 int bool void sampler2D samplerCube uniform varying attribute const return";
        let hint = self.nearest(name.text, |it| matches!(it, Binding::Struct(_)), &mut usual.split(' '));
        // A misspelt qualifier stands before the real type.
        if base_named(self.text()).is_some() {
            self.advance();
        }
        self.unknown(name, "is not a type", hint)
    }

    pub fn unknown_function(&mut self, name: Name<'a>) -> Value {
        let later = "textureOffset textureLodOffset texelFetchOffset textureProjLod texture2DProjLod textureGather \
            textureQueryLod textureQueryLevels texture3D texture2DRect floatBitsToInt floatBitsToUint intBitsToFloat \
            uintBitsToFloat bitfieldReverse bitfieldExtract bitCount packHalf2x16 unpackHalf2x16 packUnorm4x8 \
            unpackUnorm4x8 frexp ldexp noise1 noise2 noise3 noise4";
        if is_one_of(name.text, "imageLoad imageStore imageSize") {
            return self.unsupported(name.span, &format!("image loads and stores (`{}`)", name.text));
        }
        if is_one_of(name.text, later) {
            return self.unsupported(name.span, &format!("`{}`", name.text));
        }
        let mut usual = Builtin::ALL
            .iter()
            .map(|it| it.name())
            .chain("texture2D textureCube vec2 vec3 vec4 mat3 mat4".split(' '));
        let mut hint = self.nearest(name.text, |it| matches!(it, Binding::Functions(_)), &mut usual);
        if hint.is_empty() {
            hint = "A function must be declared above its first use.".to_owned();
        }
        self.unknown(name, "is not declared", hint)
    }
}
