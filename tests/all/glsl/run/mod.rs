//! The machine that runs GLSL on the CPU.

mod flow;
mod functions;
mod halves;
mod quads;
mod recording;
mod undefined;

use lightlab::glsl::run::{Machine, Maps, NoMaps, Options, Program};
use lightlab::glsl::{self, Shader, Stage, Storage};

/// A fragment shader with the input `x`, the uniform `u` and the output `o`.
struct Case {
    shader: Shader,
    program: Program,
}

impl Case {
    /// `code` is the body of `main`, after any functions and a `@`. Its first line is line 1.
    fn new(code: &str, options: Options) -> Self {
        let (functions, body) = code.split_once('@').unwrap_or(("", code));
        let head = "in float x; uniform float u = 2.0; out vec4 o;";
        Self::whole(&format!("{head} {functions} void main() {{ o = vec4(0.0); {body} }}"), options)
    }

    fn whole(text: &str, options: Options) -> Self {
        let shader = glsl::read(text, Stage::Fragment).unwrap_or_else(|faults| panic!("{text}\n{faults:?}"));
        Self { program: Program::new(&shader, options).unwrap(), shader }
    }

    /// One lane for each `x`.
    fn run(&self, xs: &[f32]) -> Machine<'_> {
        self.run_with(xs, &NoMaps)
    }

    fn run_with(&self, xs: &[f32], maps: &dyn Maps) -> Machine<'_> {
        let mut machine = Machine::new(&self.program, xs.len());
        let x = self.shader.find(Storage::Varying, "x").unwrap();
        xs.iter().enumerate().for_each(|(lane, &value)| machine.set(x, lane, &[value]));
        machine.run(xs.len(), maps);
        machine
    }
}

/// `o.x` for each `x`. It must not matter what the other lanes do, or what else the program is asked for.
fn results(code: &str, xs: &[f32]) -> Vec<f32> {
    let all = Options { check: true, record: glsl::run::Record::Everything, ..Options::default() };
    let [plain, thorough] = [Options::default(), all].map(|options| Case::new(code, options));
    let reds = |machine: Machine| Vec::from_iter((0..xs.len()).map(|lane| machine.color(lane).x));
    let together = reds(plain.run(xs));
    assert_eq!(reds(thorough.run(xs)), together, "{code}");
    assert_eq!(Vec::from_iter(xs.iter().map(|&x| plain.run(&[x]).color(0).x)), together, "{code}");
    together
}
