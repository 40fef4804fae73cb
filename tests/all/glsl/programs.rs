//! Seeded random pairs in GLSL 3.30 that are well typed, end soon, and compute nothing undefined.
//!
//! All their numbers are small multiples of 1/16, so every right implementation gives exactly the same colour.
//! They read `gl_FragCoord`, the attribute `position`, and the uniforms `int start` and `float weights[4]`,
//! which must be such numbers too.

use crate::random::Dice;

const NUMBERS: [&str; 5] = ["int", "float", "bool", "ivec3", "vec3"];
const TYPES: [&str; 9] = ["int", "float", "bool", "ivec3", "vec3", "mat2", "float[3]", "Pair", "Bag"];

const HEAD: &str = "#version 330
struct Pair { int id; vec3 at; };
struct Bag { float[3] items; Pair pairs[2]; };
uniform int start;
uniform float weights[4];
const int PRIMES[4] = int[](2, 3, 5, 7);
const int FOUR = PRIMES[3] % 4 + 1;
int ticks = start, count = 0, hash = 1;
int tick() { ticks = (ticks * 3 + 1) % 7; return ticks; }
void add(int x) { hash = (hash * 7 + abs(x) + int(x < 0)) % 65521; }
void add(float x) { add(int(x * 16.0)); }
void add(bool x) { add(int(x)); }
void add(ivec3 x) { add(x.x + 2 * x.y + 3 * x.z); }
void add(vec3 x) { add(x.x + 2 * x.y + 3 * x.z); }
void add(mat2 x) { add(vec3(x)); add(x[1].y); }
void add(float x[3]) { add(vec3(x[0], x[1], x[2])); }
void add(Pair x) { add(x.id); add(x.at); }
void add(Bag x) { add(x.items); add(x.pairs[0]); add(x.pairs[1]); }
";

/// Ways to make each type. `<type>` is any expression, `<3>` an index below 3, and `<same>` one type throughout.
#[rustfmt::skip]
const FORMS: [(&str, &[&str]); 9] = [
    ("int", &[
        "(<int> + <int>)", "(<int> - (<int> - <int>))", "(<int> * <3>)", "-(-<3>)", "(abs(<int>) / (1 + <3>))",
        "(abs(<int>) % (2 + <4>))", "min(<int>, <int>)", "clamp(<int>, -4, 9)", "sign(<int>)", "int(<float>)",
        "int(<bool>)", "<ivec3>[<3>]", "<ivec3>.y", "<Pair>.id", "PRIMES[<4>]", "tick()", "(count++ % 5)",
        "(add(<int>), <int>)", "<Bag>.pairs[<2>].id", "weights.length()", "(FOUR << 1)",
        "(<int> & 7)", "(12 & <int>)", "(<int> >> <3>)", "(<3> << <4>)",
    ]),
    ("float", &[
        "(<float> + <float>)", "(<float> - <int>)", "(<float> * <3>)", "-(<float>)", "max(<float>, <float>)",
        "trunc(<float>)", "roundEven(<float>)", "floor(<float>)", "(0.25 * <int>)", "weights[<4>]", "<vec3>[<3>]",
        "<float[3]>[<3>]", "<Bag>.items[<3>]", "<mat2>[<2>][<2>]", "dot(<vec3>, vec3(1, -1, 2))",
        "determinant(mat2(<3>, <4>, <2>, <3>))", "mix(<float>, <float>, <bool>)", "step(<float>, <float>)",
    ]),
    ("bool", &[
        "(<int> < <int>)", "(<float> >= <float>)", "(<same> == <same>)", "(<same> != <same>)", "!<bool>",
        "(<bool> && <bool>)", "(<bool> || <bool>)", "(<bool> ^^ <bool>)", "any(lessThan(<vec3>, <vec3>))",
        "((<bool> || <bool>) && <bool>)", "bool(<int>)",
    ]),
    ("ivec3", &[
        "ivec3(<int>, <int>, <int>)", "ivec3(<vec3>)", "(abs(<ivec3>) % (2 + <3>))", "max(<ivec3>, <int>)",
        "(<ivec3> - <ivec3>).zxy", "clamp(<ivec3>, ivec3(-3), ivec3(5))",
    ]),
    ("vec3", &[
        "vec3(<float>, <int>, <bool>)", "(<vec3> + <ivec3>)", "(<vec3> * <3>)", "<Pair>.at", "trunc(<vec3>)",
        "(mat3(<mat2>) * vec3(1, 2, -1))", "mix(<vec3>, <vec3>, lessThan(<ivec3>, <ivec3>))", "<vec3>.yyx",
    ]),
    ("mat2", &[
        "mat2(<vec3>, <float>)", "transpose(<mat2>)", "(<mat2> - <mat2>)", "(<mat2> * mat2(0, 1, -1, 1))",
        "outerProduct(<vec3>.xy, vec2(<2>, <3>))", "mat2(mat4(<float>))",
    ]),
    ("float[3]", &["float[](<float>, <float>, <float>)", "<Bag>.items"]),
    ("Pair", &["Pair(<int>, <vec3>)", "<Bag>.pairs[<2>]"]),
    ("Bag", &["Bag(<float[3]>, Pair[2](<Pair>, <Pair>))"]),
];

/// The vertex stage, then the fragment stage.
pub fn pair(seed: u64) -> [String; 2] {
    let dice = Dice::new(seed);
    let vertex = Writer::new(&dice, "start").stage(
        "in vec2 position;\nflat out int handed;\n",
        "handed = hash % 64;\ngl_Position = vec4(position, 0.0, 1.0);",
    );
    let fragment = Writer::new(&dice, "(int(gl_FragCoord.x) % 8 - int(gl_FragCoord.y) % 4)").stage(
        "flat in int handed;\nout vec4 color;\n",
        "add(handed);\ncolor = vec4(hash % 256, hash / 256, 0, 255) / 255.0;",
    );
    [vertex, fragment]
}

struct Local {
    name: String,
    ty: &'static str,
    is_counter: bool,
}

struct Writer<'a> {
    dice: &'a Dice,
    /// An int that the compiler cannot know.
    input: &'static str,
    scope: Vec<Local>,
    /// Each function's name, result and parameter. It also takes an `inout float`.
    functions: Vec<(String, &'static str, &'static str)>,
    /// What the function that is being written returns, unless it is `main`.
    result: Option<&'static str>,
    names: usize,
}

/// Which jumps a statement may make.
#[derive(Clone, Copy, Default)]
struct Jumps {
    breaks: bool,
    continues: bool,
}

impl<'a> Writer<'a> {
    fn new(dice: &'a Dice, input: &'static str) -> Self {
        Self { dice, input, scope: Vec::new(), functions: Vec::new(), result: None, names: 0 }
    }

    fn stage(mut self, interface: &str, ending: &str) -> String {
        let mut text = format!("{HEAD}{interface}");
        for _ in 0..self.dice.below(3) {
            let (name, result, parameter) = (self.name(), self.dice.pick(&TYPES), self.dice.pick(&TYPES));
            self.result = Some(result);
            let (given, shared) = (self.declare(parameter, false), self.declare("float", false));
            let (body, last) = (self.block(2, Jumps::default()), self.bounded(result));
            text += &format!(
                "{result} {name}({parameter} {given}, inout float {shared}) {{\n{body}\nreturn {last};\n}}\n"
            );
            self.scope.clear();
            self.functions.push((name, result, parameter));
        }
        self.result = None;
        let locals = Vec::from_iter((0..3).map(|_| self.declaration())).join("\n");
        let body = self.block(3, Jumps::default());
        let sums = Vec::from_iter(self.scope.iter().map(|it| format!("add({});", it.name))).join(" ");
        format!("{text}void main() {{\n{locals}\n{body}\n{sums} add(ticks); add(count);\n{ending}\n}}\n")
    }

    fn name(&mut self) -> String {
        self.names += 1;
        // First the names that the printer would like for itself.
        let awkward =
            ["item", "k", "index", "part", "pass", "remainder", "list", "choice", "result", "toMat3"];
        awkward.get(self.names).map_or_else(|| format!("v{}", self.names), |name| name.to_string())
    }

    fn declare(&mut self, ty: &'static str, is_counter: bool) -> String {
        let name = self.name();
        self.scope.push(Local { name: name.clone(), ty, is_counter });
        name
    }

    fn declaration(&mut self) -> String {
        let ty = self.dice.pick(&TYPES);
        let value = self.bounded(ty);
        format!("{ty} {} = {value};", self.declare(ty, false))
    }

    fn variable(&self, ty: &str, to_write: bool) -> Option<String> {
        let found =
            Vec::from_iter(self.scope.iter().filter(|it| it.ty == ty && !(to_write && it.is_counter)));
        (!found.is_empty()).then(|| self.dice.pick(&found).name.clone())
    }

    /// A value to store. Those that could grow from pass to pass are clamped, or made of nothing that is stored.
    fn bounded(&mut self, ty: &'static str) -> String {
        match ty {
            "bool" => self.expression(ty, 3),
            _ if NUMBERS.contains(&ty) => format!("clamp({}, {ty}(-40), {ty}(40))", self.expression(ty, 3)),
            _ if self.dice.one_in(2) => self.expression(ty, 0),
            _ => {
                let scope = std::mem::take(&mut self.scope);
                let value = self.expression(ty, 2);
                self.scope = scope;
                value
            }
        }
    }

    fn expression(&mut self, ty: &'static str, depth: usize) -> String {
        let dice = self.dice;
        let forms = FORMS.iter().find(|it| it.0 == ty).unwrap().1;
        if depth == 0 || dice.one_in(5) {
            return match (self.variable(ty, false).filter(|_| !dice.one_in(4)), ty) {
                (Some(name), _) => name,
                (_, "int") => dice.pick(&["0", "1", "3", "(-2)", self.input, self.input]).into(),
                (_, "float") => dice.pick(&["0.5", "(-1.25f)", "2.", "3e0", "weights[1]"]).into(),
                (_, "bool") => format!("({} > {})", self.input, dice.below(4)),
                _ => self.fill(forms[0], 0),
            };
        }
        if dice.one_in(7) {
            return self.fill(&format!("(<bool> ? <{ty}> : <{ty}>)"), depth - 1);
        }
        self.fill(dice.pick(forms), depth - 1)
    }

    /// Replaces each `<…>` in a form.
    fn fill(&mut self, form: &str, depth: usize) -> String {
        let same = self.dice.pick(&TYPES);
        let mut pieces = form.split('<');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_once('>').unwrap_or_default();
            let ty = TYPES.into_iter().find(|&ty| ty == hole).or((hole == "same").then_some(same));
            text += &match (ty, hole.parse::<usize>()) {
                (Some(ty), _) => self.expression(ty, depth) + rest,
                (_, Ok(end)) if self.dice.one_in(3) => format!("{}{rest}", self.dice.below(end)),
                (_, Ok(end)) => format!("(abs({}) % {end}){rest}", self.expression("int", depth)),
                _ => format!("<{piece}"),
            };
        }
        text
    }

    fn block(&mut self, depth: usize, jumps: Jumps) -> String {
        let outside = self.scope.len();
        let lines = Vec::from_iter((0..=self.dice.below(3)).map(|_| self.statement(depth, jumps)));
        self.scope.truncate(outside);
        lines.join("\n")
    }

    fn statement(&mut self, depth: usize, jumps: Jumps) -> String {
        let dice = self.dice;
        let inner = |this: &mut Self| this.block(depth - 1, jumps);
        match dice.below(if depth == 0 { 6 } else { 11 }) {
            0 => self.declaration(),
            1 | 2 => self.assignment(),
            3 if !self.functions.is_empty() => {
                let (name, _, parameter) = dice.pick(&self.functions);
                let (value, own) = (self.bounded(parameter), self.declare("float[3]", false));
                let call =
                    self.fill(&format!("add({name}($, {own}[<3>])); add({own});"), 0).replace('$', &value);
                format!("float {own}[3] = float[3](1, 2, 3); {call}")
            }
            4 => {
                let leave = self.result.map(|ty| format!("return {};", self.bounded(ty)));
                let ways = [
                    jumps.breaks.then(|| "break;".into()),
                    jumps.continues.then(|| "continue;".into()),
                    leave,
                ];
                let way = dice.pick(&ways).unwrap_or("count++;".into());
                format!("if ({}) {way}", self.expression("bool", 2))
            }
            6 => {
                self.fill("if (<bool>) {\n", 2)
                    + &inner(self)
                    + &self.fill("\n} else if (<bool>) {\n", 2)
                    + &inner(self)
                    + "\n}"
            }
            7 => self.switch(depth, jumps),
            8..=10 => self.repetition(depth),
            _ => self.fill("add(<same>);", 3),
        }
    }

    fn assignment(&mut self) -> String {
        #[rustfmt::skip]
        let forms = [
            ("int", "$ = @;", "int"), ("int", "$ -= <3>;", "int"), ("float", "$ += <2>;", "int"),
            ("float", "$ = @;", "float"), ("bool", "$ = @;", "bool"), ("vec3", "$[<3>] = @;", "float"),
            ("vec3", "$.zx = @.xy;", "vec3"), ("ivec3", "$ = abs($); $[<3>] %= 3;", "int"),
            ("ivec3", "add($[<3>]++);", "int"), ("mat2", "$[<2>][<2>] = @;", "float"),
            ("float[3]", "$ = float[]($[2], $[0], $[1]);", "int"), ("float[3]", "$[<3>] = @;", "float"),
            ("Pair", "$ = @;", "Pair"), ("Bag", "$ = @;", "Bag"), ("Bag", "$.pairs[<2>].at[<3>] -= 0.5;", "int"),
            ("Bag", "$.items = @;", "float[3]"),
        ];
        let usable = Vec::from_iter(forms.into_iter().filter(|form| self.variable(form.0, true).is_some()));
        if usable.is_empty() {
            return self.declaration();
        }
        let (ty, form, value) = self.dice.pick(&usable);
        let target = self.variable(ty, true).unwrap();
        let form = self.fill(form, 1).replace('$', &target);
        // GLSL leaves the order of an assignment's two sides open.
        format!("{{ {value} given = {}; {} }}", self.bounded(value), form.replace('@', "given"))
    }

    fn switch(&mut self, depth: usize, jumps: Jumps) -> String {
        let mut labels = vec!["case 0:", "case 1: case FOUR:", "case 2:", "default:"];
        let mut text = self.fill("switch (abs(<int>) % 6) {\n", 2);
        while labels.len() > self.dice.below(2) {
            let label = labels.remove(self.dice.below(labels.len()));
            let jumps = Jumps { breaks: self.dice.one_in(3), ..jumps };
            let end = if self.dice.one_in(5) { "" } else { "break;" };
            text += &format!("{label} {{\n{}\n}} {end}\n", self.block(depth - 1, jumps));
        }
        text + "}"
    }

    fn repetition(&mut self, depth: usize) -> String {
        let form = self.dice.pick(&[
            "for (int $ = 0; $ < 3; $++) {@}",
            "for (int $ = FOUR; 0 < $; $ -= 2) {@}",
            "{ int $; for ($ = 1; $ != 3; ++$) {@} }",
            "{ int $; for ($ = 0; $ < 3; $ = $ + 1) {@} add($); }",
            "for (int $ = 0; $ < <4>; $++) { add(weights[$]); @}",
            "for (int $ = 0; $ < 3 && <bool>; $++) {@}",
            "for (int $ = <3>, end = 3; $ < end; $++, end--) {@}",
            "{ int $ = 0; while ($++ < <3>) {@} }",
            "{ int $ = 0; do {@} while (++$ < <4>); }",
            "{ int $ = 3; for (;;) { if (--$ == 0) break; @} }",
        ]);
        let form = self.fill(form, 1);
        let counter = self.declare("int", true);
        let body = self.block(depth - 1, Jumps { breaks: true, continues: true });
        self.scope.pop();
        form.replace('$', &counter).replace('@', &format!("\n{body}\n"))
    }
}
