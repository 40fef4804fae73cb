//! Prints a `switch` as a chain of `if`s, or where cases fall through or leave early, as a loop of one pass.

use super::code::{Code, Known};
use super::loops::continues;
use super::printer::Printer;
use crate::glsl::shader::Shader;
use crate::glsl::source::Span;
use crate::glsl::tree::*;
use crate::glsl::types::Type;
use std::collections::BTreeSet;

/// Each `else if` and each `||` is a level of the tree, and browsers limit those.
const LONGEST_CHAIN: usize = 24;

/// Labels that lead to the same statements.
struct Arm<'a> {
    labels: Vec<i32>,
    is_default: bool,
    body: &'a [StmtId],
}

fn arms(cases: &[Case]) -> Vec<Arm<'_>> {
    let arms = cases.split_inclusive(|case| !case.body.is_empty()).map(|cases| Arm {
        labels: cases.iter().filter_map(|case| case.label).collect(),
        is_default: cases.iter().any(|case| case.label.is_none()),
        body: cases.last().map_or(&[], |case| &case.body),
    });
    arms.collect()
}

/// The last statement, looking into blocks.
fn last_of(shader: &Shader, body: &[StmtId]) -> Option<StmtId> {
    let mut last = *body.last()?;
    while let StmtKind::Block(inner) = &shader[last].kind {
        last = *inner.last()?;
    }
    Some(last)
}

/// Whether the arm never falls through, and has no `break` but at its end.
fn stands_alone(shader: &Shader, arm: &Arm, is_last: bool) -> bool {
    use StmtKind::*;
    let last = last_of(shader, arm.body);
    let mut stack = arm.body.to_vec();
    while let Some(statement) = stack.pop() {
        match &shader[statement].kind {
            Break if Some(statement) != last => return false,
            Loop { .. } | Switch { .. } => {}
            kind => stack.extend(kind.inner()),
        }
    }
    is_last || last.is_some_and(|it| matches!(shader[it].kind, Break | Continue | Return(_) | Discard))
}

impl Printer<'_, '_> {
    pub fn switch(&mut self, selector: ExprId, cases: &[Case]) {
        let (shader, mut arms) = (self.shader, arms(cases));
        let is_chain = cases.len() <= LONGEST_CHAIN
            && arms.iter().enumerate().all(|(at, arm)| stands_alone(shader, arm, at + 1 == arms.len()));
        let mut choice = self.expression(selector);
        // A chain reads the selector before any case can change it.
        let shares = self.shares_variables(&arms);
        if !is_chain || !choice.is_word() || shares {
            choice = self.keep("choice", choice, Type::INT);
        }
        let span = shader[selector].span;
        if shares {
            self.open_block(&[], span);
            self.declare_above(&arms);
        }
        if is_chain {
            arms.sort_by_key(|arm| arm.is_default);
            self.chain(&choice, &arms, span);
        } else {
            self.one_pass(&choice, &arms, span);
        }
        if shares {
            self.close_block();
        }
    }

    /// Whether a case uses what an earlier one declares.
    fn shares_variables(&self, arms: &[Arm]) -> bool {
        let (shader, mut declared) = (self.shader, BTreeSet::new());
        arms.iter().any(|arm| {
            let is_earlier =
                |it: ExprId| matches!(shader[it].kind, ExprKind::Variable(id) if declared.contains(&id));
            let shares = !declared.is_empty() && shader.expressions_in(arm.body).any(is_earlier);
            declared.extend(arm.body.iter().filter_map(|&it| match shader[it].kind {
                StmtKind::Declare(id) => Some(id),
                _ => None,
            }));
            shares
        })
    }

    fn declare_above(&mut self, arms: &[Arm]) {
        for &statement in arms.iter().flat_map(|arm| arm.body) {
            let StmtKind::Declare(id) = self.shader[statement].kind else { continue };
            // Up here it could hide what the code before its declaration uses.
            self.rename(id);
            if self.shader[id].storage == Storage::Const {
                self.local(id);
            } else {
                self.page.line(&[&self.declarator_of(id), ";"]);
            }
            self.function.moved.insert(statement);
        }
    }

    fn is_among(&mut self, choice: &Code, labels: &[i32]) -> Code {
        let mut any: Option<Code> = None;
        for &label in labels {
            let equal = Code::binary(BinaryOp::Equal, choice.clone(), Code::int(label));
            any = Some(match any {
                None => equal,
                Some(any) if usize::from(any.depth) > LONGEST_CHAIN => {
                    Code::binary(BinaryOp::Or, self.keep("listed", any, Type::BOOL), equal)
                }
                Some(any) => Code::binary(BinaryOp::Or, any, equal),
            });
        }
        any.unwrap_or_else(|| Code::word("false".into(), Known::Constant))
    }

    fn chain(&mut self, choice: &Code, arms: &[Arm], span: Span) {
        let shader = self.shader;
        for (at, arm) in arms.iter().enumerate() {
            let test = format!("if ({})", self.is_among(choice, &arm.labels).text);
            match (at, arm.is_default) {
                (0, true) => self.open_block(&[], span),
                (0, false) => self.open_block(&[&test], span),
                (_, true) => self.page.turn("else"),
                (_, false) => self.page.turn(&format!("else {test}")),
            }
            let last = last_of(shader, arm.body).filter(|&it| shader[it].kind == StmtKind::Break);
            self.function.moved.extend(last);
            self.function.nesting += at;
            self.arm(arm);
            self.function.nesting -= at;
        }
        if !arms.is_empty() {
            self.close_block();
        }
    }

    fn one_pass(&mut self, choice: &Code, arms: &[Arm], span: Span) {
        let no = Code::word("false".into(), Known::Constant);
        let entered = self.keep("entered", no.clone(), Type::BOOL);
        let continues = arms.iter().any(|arm| continues(self.shader, arm.body));
        let flag = continues.then(|| self.keep("continuing", no, Type::BOOL).text);
        let outer = std::mem::replace(&mut self.function.continuing, flag);
        let once = self.temporary_name("once");
        self.open_block(&[&format!("for (int {once} = 0; {once} < 1; {once}++)")], span);
        for arm in arms {
            let test = if arm.is_default {
                let others = arms.iter().filter(|it| !it.is_default).flat_map(|it| it.labels.clone());
                Code::prefix("!", self.is_among(choice, &Vec::from_iter(others)))
            } else {
                self.is_among(choice, &arm.labels)
            };
            self.open_block(&["if (", &entered.text, " || ", &test.text, ")"], span);
            self.page.line(&[&entered.text, " = true;"]);
            self.arm(arm);
            self.close_block();
        }
        self.close_block();
        if let Some(flag) = std::mem::replace(&mut self.function.continuing, outer) {
            self.page.open(&["if (", &flag, ")"]);
            self.next_pass();
            self.page.close();
        }
    }

    /// The arm has braces of its own now, so those of `case 1: { … }` can go.
    fn arm(&mut self, arm: &Arm) {
        match (arm.body, arm.body.first().map(|&it| &self.shader[it].kind)) {
            ([_], Some(StmtKind::Block(body))) => self.statements(body),
            (body, _) => self.statements(body),
        }
    }
}
