//! Turns the names that GLSL, three.js and glmark2 declare into ordinary variables, when they are first used.

use super::legacy::{self, ARRAY_LENGTH, GLMARK2, GLSL, THREE_JS};
use super::state::{Name, Parsed, Reader, Value};
use crate::glsl::fault::FaultKind;
use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::{BinaryOp, ExprKind, Field, Item, Storage};
use crate::glsl::types::{Base, Type};
use crate::glsl::words;

impl Reader<'_, '_> {
    /// Whether a declaration of this name only repeats GLSL's own.
    pub fn is_legacy_variable(&self, name: &str) -> bool {
        name.starts_with("gl_") && (name == "gl_TexCoord" || legacy::find(GLSL, name).is_some())
    }

    /// None if no one declares this name.
    pub fn predeclared_value(&mut self, Name { text, span }: Name) -> Parsed<Option<Value>> {
        let in_fragment = self.shader.stage == Stage::Fragment;
        Ok(match text {
            "gl_TexCoord" | "gl_FragData" => Some(self.numbered(text, span)?),
            "gl_Color" if in_fragment => self.tabled("gl_FrontColor", span),
            "gl_SecondaryColor" if in_fragment => self.tabled("gl_FrontSecondaryColor", span),
            "gl_FragDepth" | "gl_FragDepthEXT" | "gl_VertexID" | "gl_PrimitiveID" | "gl_Layer" => {
                Some(self.unsupported(span, &format!("`{text}`")))
            }
            _ => match legacy::constant(text) {
                Some(value) => Some(self.push(ExprKind::Int(value), Type::INT, span)),
                None => self.tabled(text, span),
            },
        })
    }

    fn tabled(&mut self, name: &str, span: Span) -> Option<Value> {
        if let Some(&id) = self.predeclared.iter().find(|&&id| self.shader[id].name == name) {
            return Some(self.use_variable(id, span));
        }
        let (group, ty) = legacy::find(GLSL, name)
            .or_else(|| legacy::find(THREE_JS, name).filter(|_| self.may_be_three_js()))
            .or_else(|| legacy::find(GLMARK2, name).filter(|_| self.shader.version.is_none()))?;
        if let Some(home) = group.stage.filter(|&home| home != self.shader.stage) {
            let message = format!("`{name}` belongs in the {} shader.", home.name());
            return name.starts_with("gl_").then(|| self.fail(FaultKind::Misplaced, span, &message, ""));
        }
        let ty = self.tabled_type(ty, span)?;
        Some(self.predeclare(name, ty, group.storage, span))
    }

    /// A shader for three.js has no version or 300 es, and its vertex stage uses `position` without declaring it.
    /// In any other, `normal` or `color` without a declaration is a slip.
    fn may_be_three_js(&mut self) -> bool {
        let (code, shader) = (self.code, &self.shader);
        *self.is_three_js.get_or_insert_with(|| {
            let mut pairs = code.tokens.windows(2).map(|pair| (code.text(&pair[0]), code.text(&pair[1])));
            let is_free = pairs
                .any(|(before, it)| it == "position" && before != "." && words::base_named(before).is_none())
                && !shader
                    .variables
                    .iter()
                    .any(|it| it.name == "position" && it.storage == Storage::Attribute);
            shader.version.is_none_or(|it| it.number == 300) && (is_free || shader.stage == Stage::Fragment)
        })
    }

    fn tabled_type(&mut self, text: &str, span: Span) -> Option<Type> {
        let element = text.trim_end_matches("[]");
        let base = words::base_named(element).or_else(|| self.legacy_struct(element, span))?;
        Some(Type { base, array: (element != text).then_some(ARRAY_LENGTH) })
    }

    fn predeclare(&mut self, name: &str, ty: Type, storage: Storage, span: Span) -> Value {
        let known = self.predeclared.iter().copied().find(|&id| self.shader[id].name == name);
        let id = known.unwrap_or_else(|| {
            let id = self.add_variable(name, span, ty, storage);
            self.variable(id).predeclared = true;
            // OpenGL's default, which Lightlab never changes.
            self.variable(id).value = (name == "gl_DepthRange").then(|| vec![0.0, 1.0, 1.0]);
            self.predeclared.push(id);
            self.shader.items.push(Item::Variable(id));
            id
        });
        self.use_variable(id, span)
    }

    /// Each element of `gl_TexCoord` and `gl_FragData` is a variable of its own, so that the unused ones cost nothing.
    fn numbered(&mut self, array: &str, start: Span) -> Parsed<Value> {
        let Some(index) = self.subscript()? else { return Ok(None) };
        let span = self.since(start);
        let known =
            self.shader.constant(index).filter(|_| self.ty(index) == Type::INT).map(|it| it[0] as i32);
        let Some(index) = known.and_then(|it| u32::try_from(it).ok()).filter(|&it| it < ARRAY_LENGTH) else {
            let message =
                format!("The index of `{array}` must be a constant from 0 to {}.", ARRAY_LENGTH - 1);
            return Ok(self.fail(FaultKind::NotConstant, span, &message, ""));
        };
        // Only the first output is shown.
        let storage = if array == "gl_TexCoord" { Storage::Varying } else { Storage::Global };
        Ok(match (array, index) {
            ("gl_FragData", 0) => self.tabled("gl_FragColor", span).flatten(),
            _ => self.predeclare(&format!("{array}{index}"), Type::VEC4, storage, span),
        })
    }

    pub fn legacy_struct(&mut self, name: &str, span: Span) -> Option<Base> {
        let lines = legacy::fields(name)?;
        if let Some(&id) = self.legacy_structs.iter().find(|&&id| self.shader[id].name == name) {
            return Some(Base::Struct(id));
        }
        let field = |(ty, name): (&str, &str)| {
            Some(Field { name: name.to_owned(), ty: Type::of(words::base_named(ty)?), precision: None })
        };
        let id = self.add_struct(name, legacy::entries(lines).filter_map(field).collect(), span)?;
        self.legacy_structs.push(id);
        Some(Base::Struct(id))
    }

    pub fn ftransform(&mut self, span: Span) -> Value {
        if self.shader.stage == Stage::Fragment {
            return self.fail(FaultKind::Misplaced, span, "`ftransform` belongs in the vertex shader.", "");
        }
        let (matrix, vertex) =
            (self.tabled("gl_ModelViewProjectionMatrix", span)??, self.tabled("gl_Vertex", span)??);
        self.push(ExprKind::Binary(BinaryOp::Multiply, matrix, vertex), Type::VEC4, span)
    }
}
