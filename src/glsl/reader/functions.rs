//! Prototypes and definitions of functions.

use super::scopes::Binding;
use super::specifiers::Qualifiers;
use super::state::{Name, Parsed, Reader, Stop, Within};
use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::limits;
use crate::glsl::tree::{Direction, Function, FunctionId, Item, Storage, VarId};
use crate::glsl::types::Type;

struct Parameter<'a> {
    name: Option<Name<'a>>,
    variable: Option<VarId>,
    constant: bool,
}

impl<'a> Reader<'a, '_> {
    /// From the function's name on. Its declaration began at the token `first`.
    pub fn function(&mut self, result: Option<Type>, qualifiers: &Qualifiers, first: usize) -> Parsed<()> {
        if self.scopes.level() > 0 {
            return Err(self.function_in_function(first));
        }
        let start = self.code.tokens[first].span;
        let name = self.advance();
        let result = if result == Some(Type::VOID) { result } else { self.complete(result, name) };
        let opening = self.at;
        let mut parameters = Vec::new();
        self.scopes.open();
        let is_whole =
            self.parameters(&mut parameters).inspect_err(|_| self.skip_parentheses(opening)).is_ok();
        self.scopes.close_to(0);
        let variables =
            parameters.iter().map(|it| it.variable).collect::<Option<Vec<_>>>().filter(|_| is_whole);
        let id = result.zip(variables).and_then(|(result, variables)| {
            let precision = self.precision_of(result, qualifiers.precision);
            let (text, body, span) = (name.text.to_owned(), Vec::new(), self.since(start));
            self.add_function(
                name,
                Function { name: text, result, precision, parameters: variables, body, reached: false, span },
            )
        });
        if id.is_none() {
            self.scopes.bind(name.text, Binding::Broken);
        }
        if self.eat(";") {
            self.shader.items.extend(id.map(Item::Prototype));
            return Ok(());
        }
        if self.text() != "{" {
            return Err(self.expected("`{` or `;`"));
        }
        self.scopes.open();
        for Parameter { name, variable, constant } in parameters {
            let kind = if constant { Binding::Fixed } else { Binding::Variable };
            name.into_iter().for_each(|name| self.bind(name, variable.map_or(Binding::Broken, kind)));
        }
        self.within = Within { result, ..Within::default() };
        let faults = self.report.count();
        // Without its parameters' names the body would be full of false faults.
        let body = if is_whole { self.body() } else { Err(Stop) };
        self.scopes.close_to(0);
        let within = std::mem::take(&mut self.within);
        if let Some(result) = result
            .filter(|&it| it != Type::VOID && !within.returns && faults == self.report.count() && is_whole)
        {
            self.fault(
                FaultKind::Type,
                name.span,
                &format!("`{}` must return {}.", name.text, self.a(result)),
            );
        }
        if let Some(id) = id {
            self.defined[id.0 as usize] = true;
            self.shader.items.push(Item::Function(id));
            self.shader.functions[id.0 as usize].span = self.since(start);
            self.shader.functions[id.0 as usize].body = body?;
            return Ok(());
        }
        body.map(drop)
    }

    fn function_in_function(&mut self, first: usize) -> Stop {
        let (name, start) = (self.advance(), self.code.tokens[first].span);
        let opening = self.at;
        self.advance();
        self.skip_parentheses(opening);
        if self.text() == "{" {
            let message = format!("A `}}` is missing before the function `{}`.", name.text);
            self.fault(FaultKind::Syntax, start, &message);
            self.within.unclosed = true;
            self.at = first;
        } else {
            let message = format!("`{}` is followed by `(`, as if it were a function.", name.text);
            let hint = format!("Give a variable its value with `=`, as in `vec3 {} = vec3(…);`.", name.text);
            self.fault(FaultKind::Syntax, name.span, &message).hint(&hint);
            self.scopes.bind(name.text, Binding::Broken);
        }
        Stop
    }

    fn parameters(&mut self, all: &mut Vec<Parameter<'a>>) -> Parsed<()> {
        self.expect("(")?;
        if self.ahead(1) == ")" {
            self.eat("void");
        }
        if self.eat(")") {
            return Ok(());
        }
        loop {
            let qualifiers = self.qualifiers()?;
            let direction = match qualifiers.storage {
                None | Some(Name { text: "in", .. }) => Direction::In,
                Some(Name { text: "out", .. }) => Direction::Out,
                Some(Name { text: "inout", .. }) => Direction::InOut,
                Some(Name { text, span }) => {
                    self.fault(FaultKind::Misplaced, span, &format!("A parameter cannot be `{text}`."));
                    Direction::In
                }
            };
            let ty = self.type_specifier()?;
            let name = self.at_name().then(|| self.advance());
            let label = name.unwrap_or(Name { text: "unnamed", span: self.previous() });
            let ty = self.array_of(ty)?;
            let variable = (self.complete(ty, label)).and_then(|ty| {
                self.qualified_variable(label, ty, Storage::Parameter(direction), &qualifiers)
            });
            all.push(Parameter { name, variable, constant: qualifiers.constant });
            if all.len() > limits::MEMBERS {
                self.report.refuse(Limit::Members, label.span);
            }
            if !self.eat(",") {
                return self.expect(")");
            }
        }
    }

    /// Adds the function, or finds its prototype.
    fn add_function(&mut self, name: Name<'a>, function: Function) -> Option<FunctionId> {
        let set = match self.scopes.get(name.text) {
            Some(Binding::Functions(set)) => set,
            Some(Binding::Broken) => return None,
            _ => {
                self.bind(name, Binding::Functions(self.overloads.len()));
                self.overloads.push(Vec::new());
                self.overloads.len() - 1
            }
        };
        let shader = &self.shader;
        let agree = |other: FunctionId, same: &dyn Fn(VarId, VarId) -> bool| {
            let others = &shader[other].parameters;
            others.len() == function.parameters.len()
                && others.iter().zip(&function.parameters).all(|(&a, &b)| same(a, b))
        };
        let earlier =
            self.overloads[set].iter().copied().find(|&it| agree(it, &|a, b| shader[a].ty == shader[b].ty));
        let Some(earlier) = earlier else {
            let id = FunctionId(self.defined.len() as u32);
            self.overloads[set].push(id);
            self.defined.push(false);
            self.shader.functions.push(function);
            if self.overloads[set].len() > limits::MEMBERS {
                self.report.refuse(Limit::Members, name.span);
            }
            return Some(id);
        };
        let has_body = self.text() == "{";
        let clash = if has_body && self.defined[earlier.0 as usize] {
            "is already defined"
        } else if shader[earlier].result != function.result
            || !agree(earlier, &|a, b| shader[a].storage == shader[b].storage)
        {
            "is declared otherwise"
        } else {
            if has_body {
                self.shader.functions[earlier.0 as usize] = function;
            }
            return Some(earlier);
        };
        let message =
            format!("`{}` {clash}, on line {}.", name.text, self.report.source.line(shader[earlier].span));
        self.fail(FaultKind::Redeclared, name.span, &message, "")
    }
}
