//! The functions that ES 1.00 lacks, as short helpers. In their text `T` stands for the argument's type.

use super::code::Code;
use super::names::is_in_es;
use super::printer::Printer;
use crate::glsl::builtins::Builtin;
use crate::glsl::fault::FaultKind;
use crate::glsl::tree::ExprId;
use crate::glsl::types::{Scalar, Type};

const AXES: [&str; 4] = ["x", "y", "z", "w"];

const INVERSES: [&str; 3] = [
    "return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / (m[0].x * m[1].y - m[1].x * m[0].y);",
    "vec3 a = cross(m[1], m[2]), b = cross(m[2], m[0]), c = cross(m[0], m[1]);
    return mat3(a.x, b.x, c.x, a.y, b.y, c.y, a.z, b.z, c.z) / dot(m[0], a);",
    "vec3 s = cross(m[0].xyz, m[1].xyz), u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    vec3 t = cross(m[2].xyz, m[3].xyz), v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    vec4 a = vec4(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t));
    vec4 b = vec4(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t));
    vec4 c = vec4(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s));
    vec4 d = vec4(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s));
    return mat4(a.x, b.x, c.x, d.x, a.y, b.y, c.y, d.y, a.z, b.z, c.z, d.z, a.w, b.w, c.w, d.w) / dot(m[0], a);",
];

const DETERMINANTS: [&str; 3] = [
    "return m[0].x * m[1].y - m[1].x * m[0].y;",
    "return dot(m[0], cross(m[1], m[2]));",
    "return dot(cross(m[0].xyz, m[1].xyz), m[2].xyz * m[3].w - m[3].xyz * m[2].w)
        + dot(cross(m[2].xyz, m[3].xyz), m[0].xyz * m[1].w - m[1].xyz * m[0].w);",
];

fn list(count: u8, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count.into()).map(item)).join(", ")
}

pub fn definition(result: &str, parameters: &str, body: &str) -> String {
    format!("{result} NAME({parameters}) {{\n    {body}\n}}")
}

impl Printer<'_, '_> {
    pub fn builtin(
        &mut self,
        builtin: Builtin,
        call: ExprId,
        arguments: &[ExprId],
        codes: Vec<Code>,
    ) -> Code {
        use Builtin::*;
        if builtin.takes_sampler() {
            return self.look_up(builtin, call, arguments, codes).not_constant();
        }
        let (first, result) = (self.shader[arguments[0]].ty, self.shader[call].ty);
        let of_ints = first.scalar() == Some(Scalar::Int);
        let of_one_number = match builtin {
            Abs if of_ints => ("absInt", "int x", "x < 0 ? -x : x"),
            Sign if of_ints => ("signInt", "int x", "int(x > 0) - int(x < 0)"),
            Min if of_ints => ("minInt", "int a, int b", "a < b ? a : b"),
            Max if of_ints => ("maxInt", "int a, int b", "a > b ? a : b"),
            Clamp if of_ints => {
                ("clampInt", "int x, int low, int high", "x < low ? low : x > high ? high : x")
            }
            IsNan => ("isnan", "float x", "!(x <= 0.0 || x > 0.0)"),
            IsInf => ("isinf", "float x", "abs(x) > 3.4028234e38"),
            DFdx | DFdy | Fwidth => {
                self.need_derivatives(call, builtin.name());
                return Code::call(builtin.name(), codes).not_constant();
            }
            // Not every compiler works this one out for a constant.
            MatrixCompMult => return Code::call(builtin.name(), codes).not_constant(),
            Modf => return Code::call(&self.float_helper(builtin, first, result), codes).at_run_time(),
            _ if is_in_es(builtin) => return Code::call(builtin.name(), codes),
            _ => return Code::call(&self.float_helper(builtin, first, result), codes).not_constant(),
        };
        let types = Vec::from_iter(arguments.iter().map(|&it| self.shader[it].ty));
        self.for_each_number(of_one_number, &types, result, codes)
    }

    pub fn need_derivatives(&mut self, call: ExprId, name: &str) {
        self.extensions.insert("GL_OES_standard_derivatives");
        if !self.options.derivatives {
            let message = format!("`{name}` needs `GL_OES_standard_derivatives`, which this device lacks.");
            self.refuse(FaultKind::Unsupported, self.shader[call].span, &message);
        }
    }

    pub fn remainder(&mut self, types: [Type; 2], codes: Vec<Code>) -> Code {
        let result = if types[0] == Type::INT { types[1] } else { types[0] };
        self.for_each_number(("remainder", "int a, int b", "a - a / b * b"), &types, result, codes)
    }

    /// The name of a function that does what `mat3(m)` does. Some ES 2.0 drivers lack that constructor.
    pub fn resize(&mut self, from: u8, to: u8) -> String {
        let column = |at: usize| {
            let start = if at < from.into() { from.min(to) } else { 0 };
            let rest =
                list(to - start, |row| if row + usize::from(start) == at { "1.0" } else { "0.0" }.into());
            match start {
                0 => rest,
                _ if start == to => format!("m[{at}].{}", AXES[..to.into()].concat()),
                _ => format!("m[{at}], {rest}"),
            }
        };
        let (ty, parameter) = (format!("mat{to}"), format!("mat{from} m"));
        let body = format!("return {ty}({});", list(to, column));
        self.helper(&format!("toMat{to}"), &definition(&ty, &parameter, &body))
    }

    pub fn float_helper(&mut self, builtin: Builtin, argument: Type, result: Type) -> String {
        use Builtin::*;
        let size = argument.columns().or(argument.width()).unwrap_or(2);
        let of_matrix = |bodies: [&str; 3]| bodies[usize::from(size) - 2].to_owned();
        let (parameters, body) = match builtin {
            Sinh => ("T x", "return (exp(x) - exp(-x)) / 2.0;".into()),
            Cosh => ("T x", "return (exp(x) + exp(-x)) / 2.0;".into()),
            Tanh => ("T x", "T e = exp(-2.0 * abs(x));\n    return sign(x) * (1.0 - e) / (1.0 + e);".into()),
            Asinh => ("T x", "return sign(x) * log(abs(x) + sqrt(x * x + 1.0));".into()),
            Acosh => ("T x", "return log(x + sqrt(x * x - 1.0));".into()),
            Atanh => ("T x", "return log((1.0 + x) / (1.0 - x)) / 2.0;".into()),
            Trunc => ("T x", "return sign(x) * floor(abs(x));".into()),
            Round | RoundEven => {
                ("T x", "T up = floor(x + 0.5);\n    return up - step(0.5, up - x) * mod(up, 2.0);".into())
            }
            Modf => ("T x, out T whole", "whole = sign(x) * floor(abs(x));\n    return x - whole;".into()),
            OuterProduct => {
                let columns = list(size, |at| format!("column * row.{}", AXES[at]));
                ("T column, T row", format!("return mat{size}({columns});"))
            }
            Transpose => {
                let rows = list(size, |row| list(size, |column| format!("m[{column}].{}", AXES[row])));
                ("T m", format!("return T({rows});"))
            }
            Determinant => ("T m", of_matrix(DETERMINANTS)),
            Inverse => ("T m", of_matrix(INVERSES)),
            _ => ("T a, T b, T c", "return a * b + c;".into()),
        };
        let text =
            definition(self.type_name(result), parameters, &body).replace('T', self.type_name(argument));
        self.helper(builtin.name(), &text)
    }

    /// Calls a helper that is written for single numbers, and overloads it for vectors where needed.
    fn for_each_number(
        &mut self,
        helper: (&str, &str, &str),
        types: &[Type],
        result: Type,
        codes: Vec<Code>,
    ) -> Code {
        let (wanted, parameters, formula) = helper;
        let number = result.indexed().map_or(result, |(number, _)| number);
        let name = self
            .helper(wanted, &definition(self.type_name(number), parameters, &format!("return {formula};")));
        if let Some(width) = result.width().filter(|&width| width > 1) {
            let (count, letters) = (types.len() as u8, ["a", "b", "c"]);
            let parameters = list(count, |at| format!("{} {}", self.type_name(types[at]), letters[at]));
            let argument = |at: usize, axis: usize| match types[at].width() {
                Some(1) => letters[at].to_owned(),
                _ => format!("{}.{}", letters[at], AXES[axis]),
            };
            let calls = list(width, |axis| format!("NAME({})", list(count, |at| argument(at, axis))));
            let ty = self.type_name(result);
            self.helper(wanted, &definition(ty, &parameters, &format!("return {ty}({calls});")));
        }
        Code::call(&name, codes).not_constant()
    }
}
