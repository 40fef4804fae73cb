//! Each built-in function against its definition in the specification, worked out in doubles.

use super::Case;
use glam::{DMat2, DMat3, DMat4, DVec3, DVec4};
use lightlab::glsl::run::Options;
use lightlab::glsl::{Builtin, ExprKind};
use std::collections::HashSet;
use std::f64::consts::PI;

const XS: [f32; 8] = [-2.5, -0.75, -0.3, 0.0, 0.125, 0.5, 0.9, 3.5];
const VECTORS: &str = "vec3 a = vec3(x, 1.0, -2.0), b = vec3(0.5, x, x * x); \
    mat4 m = mat4(2, x, 0, 1,  1, 3, x, 0,  -1, 2, 5, x,  x, 0, 1, 7);";

fn a(x: f64) -> DVec3 {
    DVec3::new(x, 1.0, -2.0)
}

fn b(x: f64) -> DVec3 {
    DVec3::new(0.5, x, x * x)
}

fn m(x: f64) -> DMat4 {
    DMat4::from_cols_array(&[2., x, 0., 1., 1., 3., x, 0., -1., 2., 5., x, x, 0., 1., 7.])
}

fn m3(x: f64) -> DMat3 {
    DMat3::from_mat4(m(x))
}

fn truth(holds: bool) -> f64 {
    holds.into()
}

fn smoothstep(from: f64, to: f64, x: f64) -> f64 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

type Definition<T> = (&'static str, fn(f64) -> T);

const SCALARS: &[Definition<f64>] = &[
    ("radians(x)", |x| x * PI / 180.0),
    ("degrees(x)", |x| x * 180.0 / PI),
    ("sin(x)", f64::sin),
    ("cos(x)", f64::cos),
    ("tan(x)", f64::tan),
    ("asin(x / 3.5)", |x| (x / 3.5).asin()),
    ("acos(x / 3.5)", |x| (x / 3.5).acos()),
    ("atan(x)", f64::atan),
    ("atan(x, -0.5)", |x| x.atan2(-0.5)),
    ("sinh(x)", f64::sinh),
    ("cosh(x)", f64::cosh),
    ("tanh(x) + tanh(100.0 * x)", |x| x.tanh() + (100.0 * x).tanh()),
    ("asinh(x)", f64::asinh),
    ("acosh(x + 3.5)", |x| (x + 3.5).acosh()),
    ("atanh(x / 4.0)", |x| (x / 4.0).atanh()),
    ("pow(x + 2.5, 1.7)", |x| (x + 2.5).powf(1.7)),
    ("pow(abs(x), 2.0) + pow(abs(x), 4.0)", |x| x.powi(2) + x.powi(4)),
    ("exp(x)", f64::exp),
    ("exp2(x)", f64::exp2),
    ("log(x + 3.0)", |x| (x + 3.0).ln()),
    ("log2(x + 3.0)", |x| (x + 3.0).log2()),
    ("sqrt(x + 2.5)", |x| (x + 2.5).sqrt()),
    ("inversesqrt(x + 3.0)", |x| (x + 3.0).sqrt().recip()),
    ("sign(x)", |x| truth(x > 0.0) - truth(x < 0.0)),
    ("floor(x)", f64::floor),
    ("ceil(x)", f64::ceil),
    ("trunc(x)", f64::trunc),
    ("round(x + 0.01)", |x| (x + 0.01).round()),
    ("roundEven(x)", f64::round_ties_even),
    ("fract(x)", |x| x - x.floor()),
    ("mod(x, -0.75)", |x| x + 0.75 * (x / -0.75).floor()),
    ("modf(x, a.y) + 10.0 * a.y", |x| x.fract() + 10.0 * x.trunc()),
    ("float(clamp(int(x), -1, 2) + abs(int(x)))", |x| x.trunc().clamp(-1.0, 2.0) + x.trunc().abs()),
    ("step(0.5, x)", |x| truth(x >= 0.5)),
    ("smoothstep(-0.5, 1.0, x)", |x| smoothstep(-0.5, 1.0, x)),
    ("fma(x, 3.0, -1.0)", |x| 3.0 * x - 1.0),
    ("float(isnan(x / x))", |x| truth(x == 0.0)),
    ("float(isinf(-1.0 / x))", |x| truth(x == 0.0)),
    ("length(a) + length(x)", |x| a(x).length() + x.abs()),
    ("distance(a, b)", |x| (a(x) - b(x)).length()),
    ("dot(a, b)", |x| x / 2.0 + x - 2.0 * x * x),
    ("determinant(m)", |x| m(x).determinant()),
    ("determinant(mat3(m))", |x| m3(x).determinant()),
    ("determinant(mat2(m))", |x| 6.0 - x),
    ("inverse(mat2(m))[0][1]", |x| DMat2::from_mat3(m3(x)).inverse().x_axis.y),
    ("float(any(greaterThan(a, vec3(1.0))))", |x| truth(x > 1.0)),
    ("float(all(not(equal(a, b))))", |x| truth(x != 0.5)),
];

const TRIPLES: &[Definition<DVec3>] = &[
    ("min(a, 0.2)", |x| a(x).min(DVec3::splat(0.2))),
    ("max(a, b)", |x| a(x).max(b(x))),
    ("clamp(a, -0.5, 0.6)", |x| a(x).map(|it| it.clamp(-0.5, 0.6))),
    ("mix(a, b, x)", |x| a(x) * (1.0 - x) + b(x) * x),
    ("mix(a, b, bvec3(true, false, x > 0.0))", |x| DVec3::new(0.5, 1.0, if x > 0.0 { x * x } else { -2.0 })),
    ("smoothstep(-1.0, 2.0, a)", |x| a(x).map(|it| smoothstep(-1.0, 2.0, it))),
    ("cross(a, b)", |x| a(x).cross(b(x))),
    ("normalize(a)", |x| a(x) / a(x).length()),
    ("faceforward(b.zxy, a, b)", |x| {
        DVec3::new(x * x, 0.5, x) * if b(x).dot(a(x)) < 0.0 { 1.0 } else { -1.0 }
    }),
    ("reflect(a, b)", |x| a(x) - 2.0 * b(x).dot(a(x)) * b(x)),
    ("refract(normalize(a), normalize(b), 1.3)", |x| a(x).normalize().refract(b(x).normalize(), 1.3)),
    ("matrixCompMult(mat3(m), mat3(a, b, a))[1]", |x| m3(x).y_axis * b(x)),
    ("outerProduct(a, b)[2]", |x| a(x) * b(x).z),
    ("transpose(mat3(m)) * a", |x| m3(x).transpose() * a(x)),
    ("a * mat3(m)", |x| m3(x).transpose() * a(x)),
    ("mat3(m) * mat3(a, b, a)  * b", |x| m3(x) * (DMat3::from_cols(a(x), b(x), a(x)) * b(x))),
    ("inverse(mat3(m)) * a", |x| m3(x).inverse() * a(x)),
    ("(inverse(m) * vec4(a, 3.0)).yzw", |x| {
        let DVec4 { y, z, w, .. } = m(x).inverse() * a(x).extend(3.0);
        DVec3::new(y, z, w)
    }),
    ("vec3(lessThan(a, b))", |x| a(x).cmplt(b(x)).into()),
    ("vec3(lessThanEqual(a, b))", |x| a(x).cmple(b(x)).into()),
    ("vec3(greaterThanEqual(a, b))", |x| a(x).cmpge(b(x)).into()),
    ("vec3(notEqual(a, b))", |x| a(x).cmpne(b(x)).into()),
];

#[test]
fn every_function_gives_what_its_definition_does() {
    let mut met = HashSet::new();
    let mut hold = |call: &str, definition: &dyn Fn(f64) -> DVec3| {
        let case = Case::new(&format!("{VECTORS} o.xyz = vec3({call});"), Options::default());
        let machine = case.run(&XS);
        for (lane, x) in XS.into_iter().enumerate() {
            let (found, expected) = (machine.color(lane).truncate().as_dvec3(), definition(x.into()));
            let allowance = 4e-6 * expected.abs().max_element().max(1.0);
            assert!(found.abs_diff_eq(expected, allowance), "{call} at {x}: {found}, not {expected}");
        }
        met.extend(case.shader.expressions.iter().filter_map(|expr| match expr.kind {
            ExprKind::Builtin(builtin, _) => Some(builtin),
            _ => None,
        }));
    };
    SCALARS.iter().for_each(|(call, definition)| hold(call, &|x| DVec3::splat(definition(x))));
    TRIPLES.iter().for_each(|(call, definition)| hold(call, definition));
    // `quads` has the others.
    for builtin in Builtin::ALL.iter().filter(|it| !it.takes_sampler() && !it.is_derivative()) {
        assert!(met.contains(builtin), "{builtin:?} is not tested");
    }
}
