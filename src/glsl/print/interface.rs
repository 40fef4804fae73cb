//! Inputs and outputs. One that ES 1.00 cannot declare becomes a plain global, and is copied from or to
//! a carrier of floats at the start or end of `main`.

use super::builtins::definition;
use super::code::{Code, Known};
use super::printer::Printer;
use crate::glsl::builtins::Builtin;
use crate::glsl::source::Stage;
use crate::glsl::tree::*;
use crate::glsl::types::{Scalar, Type};

/// What runs before the user's `main`, and after it.
#[derive(Default)]
pub struct Copies {
    pub before: Vec<String>,
    /// The globals whose first value ES 1.00 cannot give in their declaration.
    pub unset: Vec<VarId>,
    pub after: Vec<String>,
}

impl Printer<'_, '_> {
    /// Whether the output can be `gl_FragColor` itself. That is `mediump`, and so no place to add up light.
    pub fn is_frag_color(&self, id: VarId) -> bool {
        let shader = self.shader;
        let is_it = |expr| shader.root_variable(expr) == Some(id);
        let uses = shader.expressions.iter().filter(|it| it.kind == ExprKind::Variable(id));
        let stores = (shader.expressions.iter())
            .filter(|it| matches!(it.kind, ExprKind::Assign { op: None, target, .. } if is_it(target)));
        shader[id].ty == Type::VEC4 && (shader[id].predeclared || uses.count() == stores.count())
    }

    pub fn uniform(&mut self, id: VarId) {
        self.page.line(&["uniform ", &self.declarator_of(id), ";"]);
        for leaf in self.shader.leaves(id) {
            let printed = self.printed_path(id, &leaf.path);
            self.inputs.uniforms.insert(leaf.path, printed);
        }
    }

    fn printed_path(&mut self, id: VarId, path: &str) -> String {
        let mut steps = path[self.shader[id].name.len()..].split('.');
        let mut printed = self.name_of(id).to_owned() + steps.next().unwrap_or_default();
        for step in steps {
            let (field, index) = step.split_at(step.find('[').unwrap_or(step.len()));
            printed.extend([".", &self.names.of_value(field), index]);
        }
        printed
    }

    pub fn attribute_or_varying(&mut self, id: VarId, copies: &mut Copies) {
        let variable = &self.shader[id];
        let is_attribute = variable.storage == Storage::Attribute;
        let is_read = is_attribute || self.shader.stage == Stage::Fragment;
        let keyword = if is_attribute { "attribute " } else { "varying " };
        if variable.flat && is_read {
            let message = format!(
                "OpenGL ES 2.0 has no `flat`, so `{}` is blended across each triangle.",
                variable.name
            );
            self.note(variable.span, &message);
        }
        let of_floats = Type::of(variable.ty.base).scalar() == Some(Scalar::Float);
        if of_floats && !(is_attribute && variable.ty.array.is_some()) {
            let name = self.name_of(id).to_owned();
            self.page.line(&[keyword, &self.declarator_of(id), ";"]);
            if !is_read && matches!(&*variable.name, "gl_FrontColor" | "gl_FrontSecondaryColor") {
                // Desktop GL clamps these before it blends them across the triangle.
                let clamp = self
                    .helper("saturate", &definition("vec4", "vec4 color", "return clamp(color, 0.0, 1.0);"));
                copies.after.push(format!("{name} = {clamp}({name});"));
            }
            self.inputs.attributes.extend(is_attribute.then(|| (variable.name.clone(), name)));
            return;
        }
        for leaf in self.shader.leaves(id) {
            let (own, floats) = (self.printed_path(id, &leaf.path), leaf.ty.with_scalar(Scalar::Float));
            let carrier = self.names.shared(&format!("{}_{}", leaf.path, keyword.trim()), "carrier");
            self.page.line(&[keyword, &self.declarator(floats, None, &carrier), ";"]);
            let mut value = Code::word(if is_read { carrier.clone() } else { own.clone() }, Known::AtRunTime);
            if is_read && !of_floats {
                value = Code::call(&self.float_helper(Builtin::Round, floats, floats), vec![value]);
            }
            if !of_floats {
                value = Code::call(self.type_name(if is_read { leaf.ty } else { floats }), vec![value]);
            }
            match is_read {
                true => copies.before.push(format!("{own} = {};", value.text)),
                false => copies.after.push(format!("{carrier} = {};", value.text)),
            }
            self.inputs.attributes.extend(is_attribute.then_some((leaf.path, carrier)));
        }
        self.page.line(&[&self.declarator_of(id), ";"]);
    }

    /// ES 2.0 draws to one target, so the other outputs lead nowhere.
    pub fn output(&mut self, id: VarId, is_color: bool, copies: &mut Copies) {
        self.page.line(&[&self.declarator_of(id), ";"]);
        if is_color {
            let name = self.name_of(id);
            let color = match self.shader[id].ty.width() {
                Some(1) => format!("vec4({name}, 0.0, 0.0, 1.0)"),
                Some(2) => format!("vec4({name}, 0.0, 1.0)"),
                Some(3) => format!("vec4({name}, 1.0)"),
                _ if self.shader[id].ty == Type::VEC4 => name.to_owned(),
                _ => format!("vec4({name})"),
            };
            copies.after.push(format!("gl_FragColor = {color};"));
        }
    }
}
