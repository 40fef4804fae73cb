//! Prints one stage: what stands outside functions, and the head of each function.

use super::interface::Copies;
use super::page::Page;
use super::printer::{FunctionState, Printer};
use crate::glsl::fault::FaultKind;
use crate::glsl::shader::Shader;
use crate::glsl::source::Stage;
use crate::glsl::tree::*;
use crate::glsl::types::{StructId, Type};

/// WebGL1's limit on structs inside structs.
const STRUCT_DEPTH: usize = 4;

/// Whether GLSL, three.js or glmark2 declares it.
fn is_predeclared(shader: &Shader, item: Item) -> bool {
    match item {
        Item::Struct(id) => shader[id].name.starts_with("gl_"),
        Item::Variable(id) => shader[id].predeclared,
        _ => false,
    }
}

impl Printer<'_, '_> {
    pub fn stage(&mut self) -> String {
        let shader = self.shader;
        self.name_everything();
        self.passes_sizes = self.needs_sizes_passed();
        let mut items = shader.items.clone();
        items.sort_by_key(|&it| !is_predeclared(shader, it));
        let last_variable = items.iter().rposition(|it| matches!(it, Item::Variable(_)));
        let (mut copies, mut late_main) = (Copies::default(), None);
        let read_later = self.used_by_other(Storage::Varying);
        for (at, &item) in items.iter().enumerate() {
            match item {
                Item::Struct(id) => self.structure(id, !is_predeclared(shader, item)),
                Item::Variable(id) => {
                    let Variable { name, storage, reached, .. } = &shader[id];
                    let is_written = shader.stage == Stage::Vertex && *storage == Storage::Varying;
                    let is_used = *reached || is_written && read_later.contains(name.as_str());
                    self.global(id, is_used && !self.name_of(id).starts_with("gl_"), &mut copies);
                }
                Item::Prototype(id) if shader[id].reached && id != shader.main => {
                    let head = self.head(id);
                    self.page.line(&[&head, ";"]);
                }
                Item::Prototype(_) => {}
                // What runs before `main` may set any variable, so it must follow them all.
                Item::Function(id) if id == shader.main && last_variable > Some(at) => {
                    late_main = Some(self.comments.split_off(shader[id].span.end));
                }
                Item::Function(id) if id == shader.main => self.main(&copies),
                Item::Function(id) if shader[id].reached => self.definition(id, None, None),
                Item::Function(id) => self.comments.skip_to(shader[id].span.end),
            }
        }
        if let Some(comments) = late_main {
            self.comments = comments;
            self.main(&copies);
        }
        self.top() + self.page.text.trim_end() + "\n"
    }

    fn main(&mut self, copies: &Copies) {
        let start = self.added_function("setUp", &copies.before, &copies.unset);
        let ending = self.added_function("handOver", &copies.after, &[]);
        self.definition(self.shader.main, start, ending);
    }

    fn top(&self) -> String {
        let mut top = Page::default();
        top.line(&["#version 100"]);
        self.extensions.iter().for_each(|name| top.line(&["#extension ", name, " : enable"]));
        self.precisions.statements(self.shader).iter().for_each(|it| top.line(&[it]));
        for helper in &self.helpers {
            top.gap();
            top.line(&[helper]);
        }
        top.gap();
        top.text
    }

    fn structure(&mut self, id: StructId, is_users: bool) {
        let (declared, info) = (&self.shader[id], &self.structs[id.0 as usize]);
        self.page.gap();
        if is_users {
            self.comments.lead_up_to(declared.span.start, &mut self.page);
        }
        self.page.open(&["struct ", &info.name]);
        for (at, (field, name)) in declared.fields.iter().zip(&info.fields).enumerate() {
            let precision = self.precisions.of_field(self.shader, id, at);
            self.page.line(&[&self.declarator(field.ty, precision, name), ";"]);
        }
        self.page.close();
        self.page.append(";");
        self.page.gap();
        if is_users {
            self.comments.skip_to(declared.span.end);
        }
        if info.depth == STRUCT_DEPTH + 1 {
            let message = format!("WebGL1 takes at most {STRUCT_DEPTH} structs inside one another.");
            self.refuse(FaultKind::Unsupported, declared.span, &message);
        }
    }

    fn global(&mut self, id: VarId, is_printed: bool, copies: &mut Copies) {
        let Variable { predeclared, span, initializer, .. } = self.shader[id];
        let end = initializer.map_or(span.end, |it| self.shader[it].span.end);
        match (is_printed, predeclared) {
            (false, true) => {}
            (false, false) => self.comments.skip_to(end),
            (true, true) => self.declare_global(id, copies),
            (true, false) => {
                self.comments.lead_up_to(span.start, &mut self.page);
                self.declare_global(id, copies);
                self.comments.follow(end, &mut self.page);
            }
        }
    }

    fn declare_global(&mut self, id: VarId, copies: &mut Copies) {
        let Variable { storage, ty, initializer, .. } = self.shader[id];
        match storage {
            Storage::Uniform => self.uniform(id),
            Storage::Attribute | Storage::Varying => self.attribute_or_varying(id, copies),
            Storage::Output => self.output(id, self.color == Some(id), copies),
            _ if self.is_constant(id) => self.declare_constant(id),
            _ => match initializer.filter(|_| !self.holds_array(ty)).and_then(|it| self.constant(it)) {
                Some(value) => self.page.line(&[&self.declarator_of(id), " = ", &value.text, ";"]),
                None => {
                    self.page.line(&[&self.declarator_of(id), ";"]);
                    copies.unset.extend(initializer.map(|_| id));
                }
            },
        }
    }

    /// Prints a function of these lines and initializers, if there are any, and gives its name.
    fn added_function(&mut self, wanted: &str, lines: &[String], unset: &[VarId]) -> Option<String> {
        if lines.is_empty() && unset.is_empty() {
            return None;
        }
        let name = self.names.shared(wanted, "helper");
        self.function = FunctionState::default();
        self.page.gap();
        self.page.open(&["void ", &name, "()"]);
        lines.iter().for_each(|line| self.page.line(&[line]));
        unset.iter().for_each(|&id| self.initialize(id));
        self.page.close();
        Some(name)
    }

    fn head(&mut self, id: FunctionId) -> String {
        let shader = self.shader;
        let Function { result, precision, ref parameters, .. } = shader[id];
        self.function = FunctionState::default();
        let mut declarators = Vec::new();
        for &parameter in parameters {
            let direction = match shader[parameter].storage {
                Storage::Parameter(Direction::Out) => "out ",
                Storage::Parameter(Direction::InOut) => "inout ",
                _ => "",
            };
            declarators.push(direction.to_owned() + &self.declarator_of(parameter));
            if self.has_size_beside(shader[parameter].ty) {
                declarators.push(format!("vec2 {}", self.size_parameter(parameter)));
            }
        }
        let precision = self.precisions.of(result, precision);
        let mut returned = result;
        if self.holds_array(result) {
            let name = self.temporary_name("result");
            declarators.push(format!("out {}", self.declarator(result, precision, &name)));
            (returned, self.function.result) = (Type::VOID, Some(name));
        }
        format!(
            "{}({})",
            self.declarator(returned, precision, &self.functions[id.0 as usize]),
            declarators.join(", ")
        )
    }

    fn definition(&mut self, id: FunctionId, start: Option<String>, ending: Option<String>) {
        let shader = self.shader;
        let Function { parameters, body, span, .. } = &shader[id];
        self.page.gap();
        self.comments.lead_up_to(span.start, &mut self.page);
        let head = self.head(id);
        self.function.ending = ending;
        self.keep_visible(parameters.iter().map(|&it| shader[it].name.as_str()).collect(), body);
        self.page.open(&[&head]);
        start.iter().for_each(|name| self.page.line(&[name, "();"]));
        self.statements(body);
        self.comments.print_before(span.end, &mut self.page);
        self.end_main();
        self.page.close();
        self.page.gap();
    }
}
