//! A printed expression, with what is needed to put it into a larger one.

use crate::glsl::tree::BinaryOp;
use crate::glsl::types::Precision;

/// Up to this many elements are written out one by one, and more in a loop.
pub const FEW: u32 = 4;

/// How tightly an operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Assign,
    Select,
    Or,
    Xor,
    And,
    Equality,
    Comparison,
    Sum,
    Product,
    Prefix,
    Postfix,
}

/// ES 1.00 asks for constants in some places, and for constants and loop counters in an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Known {
    Constant,
    FromCounters,
    /// No effect of the statement can change it.
    Settled,
    AtRunTime,
}

/// An index that ES 1.00 forbids. The text has `counter` in its place, and belongs in a loop over that.
#[derive(Clone, Debug)]
pub struct Search {
    pub counter: String,
    pub length: u32,
    pub index: String,
}

#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    pub level: Level,
    pub known: Known,
    pub depth: u16,
    /// The highest among its variables.
    pub precision: Option<Precision>,
    pub searches: Vec<Search>,
}

impl Code {
    pub fn word(text: String, known: Known) -> Self {
        let level = if text.starts_with('-') { Level::Prefix } else { Level::Postfix };
        Self { text, level, known, depth: 0, precision: None, searches: Vec::new() }
    }

    pub fn int(value: i32) -> Self {
        // The lowest int has no literal: its digits alone are too large.
        let text = if value == i32::MIN { "(-2147483647 - 1)".into() } else { value.to_string() };
        Self::word(text, Known::Constant)
    }

    /// GLSL has no literal for infinity or NaN.
    pub fn float(value: f32) -> Self {
        let finite = if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) };
        Self::word(format!("{finite:?}"), Known::Constant)
    }

    pub fn call(name: &str, arguments: Vec<Self>) -> Self {
        let mut call = Self::word(String::with_capacity(48), Known::Constant).then(name).then("(");
        for (at, argument) in arguments.into_iter().enumerate() {
            call = call.then(if at == 0 { "" } else { ", " }).with(argument, Level::Assign);
        }
        call.then(")")
    }

    pub fn prefix(symbol: &str, operand: Self) -> Self {
        // `- -x` must not become `--x`.
        let level = if symbol == "!" { Level::Prefix } else { Level::Postfix };
        let start = Self::word(symbol.into(), Known::Constant);
        Self { level: Level::Prefix, ..start }.with(operand, level)
    }

    pub fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        use BinaryOp::*;
        let (level, tighter) = match op {
            Or => (Level::Or, Level::Xor),
            Xor => (Level::Xor, Level::And),
            And => (Level::And, Level::Equality),
            Equal | NotEqual => (Level::Equality, Level::Comparison),
            Less | LessEqual | Greater | GreaterEqual => (Level::Comparison, Level::Sum),
            Add | Subtract => (Level::Sum, Level::Product),
            Multiply | Divide | Remainder => (Level::Product, Level::Prefix),
        };
        left.leading(level).then(" ").then(op.symbol()).then(" ").with(right, tighter)
    }

    pub fn assign(op: Option<BinaryOp>, target: Self, value: Self) -> Self {
        let symbol = op.map_or("", BinaryOp::symbol);
        target
            .leading(Level::Assign)
            .then(" ")
            .then(symbol)
            .then("= ")
            .with(value, Level::Assign)
            .at_run_time()
    }

    pub fn select(condition: Self, then: Self, otherwise: Self) -> Self {
        let start = Self { level: Level::Select, ..condition.leading(Level::Or) };
        start.then(" ? ").with(then, Level::Or).then(" : ").with(otherwise, Level::Select)
    }

    pub fn member(self, name: &str) -> Self {
        self.leading(Level::Postfix).then(".").then(name)
    }

    pub fn index(self, index: Self) -> Self {
        self.leading(Level::Postfix)
            .then("[")
            .with(Self { precision: None, ..index }, Level::Assign)
            .then("]")
    }

    /// A short search as `i == 0 ? a[0] : a[1]`, which is easier to read, and to compile, than a loop.
    pub fn with_search_spelled_out(self) -> Self {
        let [Search { counter, length: length @ ..=FEW, index }] = &self.searches[..] else { return self };
        // Each copy of a long text could hold such copies itself.
        if self.text.len() > 60 {
            return self;
        }
        let at = |at: u32| {
            let text = self.text.replace(&format!("[{counter}]"), &format!("[{at}]"));
            Self { text, searches: Vec::new(), ..self }
        };
        (0..length - 1).rev().fold(at(length - 1), |otherwise, this| {
            let index = Self::word(index.clone(), Known::Settled);
            Self::select(Self::binary(BinaryOp::Equal, index, Self::int(this as i32)), at(this), otherwise)
        })
    }

    /// For a call that has no effect, and that ES 1.00 does not take for a constant.
    pub fn not_constant(self) -> Self {
        Self { known: self.known.max(Known::Settled), ..self }
    }

    pub fn at_run_time(self) -> Self {
        Self { known: Known::AtRunTime, ..self }
    }

    /// A name or a literal.
    pub fn is_word(&self) -> bool {
        self.depth == 0
    }

    /// As the first operand of an operator of this level.
    pub fn leading(mut self, level: Level) -> Self {
        if self.level < level {
            self.text.insert(0, '(');
            self.text.push(')');
        }
        Self { level, depth: self.depth + 1, ..self }
    }

    pub fn then(mut self, text: &str) -> Self {
        self.text.push_str(text);
        self
    }

    /// Adds an operand, in brackets if it binds less tightly than `level`.
    fn with(mut self, operand: Self, level: Level) -> Self {
        let mut operand = operand.leading(level);
        self.known = self.known.max(operand.known);
        self.depth = self.depth.max(operand.depth);
        self.precision = self.precision.max(operand.precision);
        self.searches.append(&mut operand.searches);
        self.then(&operand.text)
    }
}
