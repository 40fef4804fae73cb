//! `lightlab probe` of the user's own shader: the value on each line.

use crate::color::to_bytes;
use crate::error::Result;
use crate::glsl::run::{Undefined, Within};
use crate::glsl::Stage;
use crate::judge::labels::{Label, Labels};
use crate::reference::custom::{trace, trace_spot, Assignment, Floats, Parting, PointTrace};
use crate::stage::{Lens, Side};
use glam::{Vec2, Vec3};
use serde_json::{json, Value};

pub struct Lines {
    traced: PointTrace,
    labels: Labels,
    /// Under `precision = "mediump"`.
    parting: Option<Parting>,
    background: Vec3,
}

impl Lines {
    /// `None` if the shader puts nothing at the pixel.
    pub fn at(side: &Side, lens: &Lens, pixel: Vec2) -> Result<Option<Self>> {
        let Some(traced) = trace(side, lens, pixel, Floats::of(side))? else { return Ok(None) };
        let full = match Floats::of(side) {
            Floats::Full => None,
            _ => trace_spot(side, lens, traced.spot, Floats::Full)?,
        };
        let parting = full.and_then(|full| Parting::between(&full, &traced));
        let labels = Labels::new(&traced.pair, &side.scene);
        Ok(Some(Self { traced, labels, parting, background: side.scene.background }))
    }

    /// As it goes to the screen.
    fn color(&self) -> Vec3 {
        if self.traced.is_discarded {
            self.background
        } else {
            self.traced.shown_color()
        }
    }

    fn label(&self, assignment: &Assignment) -> Option<Label> {
        self.labels.of(assignment.stage, &assignment.event)
    }

    /// The line of an undefined result, and its code.
    fn place(&self, undefined: &Undefined) -> (usize, &str) {
        let source = &self.traced.shader(undefined.stage).source;
        (source.line(undefined.span), source.slice(undefined.span))
    }

    /// Puts the shader's own results into the probe's object.
    pub fn add_to(&self, object: &mut Value) {
        let line = |it: Assignment| {
            let at = |corner| it.event.ran(corner).then(|| it.event.value(corner));
            json!({
                "stage": it.stage.name(), "line": it.line, "name": it.name, "value": it.value,
                "meaning": self.label(&it).and_then(Label::symbol),
                "description": self.label(&it).map(|label| label.describe(&it.value)),
                "passes": loop_passes(&it), "corners": (it.stage == Stage::Vertex).then(|| [0, 1, 2].map(at)),
            })
        };
        let undefined = |(it, shows): &(Undefined, bool)| {
            let (line, code) = self.place(it);
            json!({
                "stage": it.stage.name(), "line": line, "code": code, "cause": it.cause.describe(),
                "reaches_color": shows,
            })
        };
        let parting = |it: &Parting| json!({ "stage": it.stage.name(), "line": it.line, "code": it.code, "full": it.full, "half": it.half });
        object["hit"] = json!(!self.traced.is_discarded);
        object["discarded"] = json!(self.traced.is_discarded);
        object["color"] = json!(self.color());
        object["lines"] = self.traced.assignments().map(line).collect();
        object["lines_cut_short"] = json!(self.traced.is_cut_short());
        object["undefined"] = self.traced.undefined.iter().map(undefined).collect();
        object["half_floats"] = json!(self.parting.as_ref().map(parting));
    }

    pub fn describe(&self) -> String {
        let name = |it: &Assignment| match &loop_passes(it)[..] {
            [] => it.name.to_owned(),
            passes => {
                format!("{}, pass {}", it.name, Vec::from_iter(passes.iter().map(u32::to_string)).join("."))
            }
        };
        let width = self.traced.assignments().map(|it| name(&it).chars().count()).max().unwrap_or(0).min(40);
        let (mut lines, mut stage) = (Vec::new(), None);
        for it in self.traced.assignments() {
            if stage.replace(it.stage) != Some(it.stage) {
                lines.push(match it.stage {
                    Stage::Vertex => "vertex shader, blended from the triangle's corners".to_owned(),
                    Stage::Fragment => "fragment shader".to_owned(),
                });
            }
            let meaning =
                self.label(&it).map(|label| format!("  {}", label.describe(&it.value))).unwrap_or_default();
            lines.push(format!("{:>5}  {:<width$}  {}{meaning}", it.line, name(&it), numbers(&it.value)));
        }
        if self.traced.is_cut_short() {
            lines.push("There are too many values to list them all.".into());
        }
        for (it, shows) in &self.traced.undefined {
            let ((line, code), not) = (self.place(it), if *shows { "reaches" } else { "does not reach" });
            let (stage, cause) = (it.stage.name(), it.cause.describe());
            lines.push(format!("undefined  {stage} line {line}: `{code}` {cause}, which {not} the colour"));
        }
        if let Some(Parting { stage, line, code, full, half, .. }) = &self.parting {
            let (stage, full, half) = (stage.name(), numbers(full), numbers(half));
            lines.push(format!(
                "mediump    {stage} line {line}: `{code}` is {half}, and {full} in full precision"
            ));
        }
        let [r, g, b, _] = to_bytes(self.color());
        let label = if self.traced.is_discarded { "discarded, so the background:" } else { "colour    " };
        lines.push(format!("{label} {} = {r}, {g}, {b} of 255", numbers(&self.color().to_array())));
        lines.join("\n")
    }
}

/// Its pass through each loop that it is in, from 1, outermost first.
fn loop_passes(assignment: &Assignment) -> Vec<u32> {
    let passes = assignment.event.passes().into_iter();
    passes.filter(|pass| matches!(pass.within, Within::Loop(_))).map(|pass| pass.number + 1).collect()
}

pub fn numbers(value: &[f32]) -> String {
    // Adding zero turns −0 into 0.
    let each = value.iter().map(|&number| format!("{:6.3}", (f64::from(number) * 1e3).round() / 1e3 + 0.0));
    let all = Vec::from_iter(each).join(" ");
    if value.len() == 1 {
        all.trim_start().into()
    } else {
        format!("({all})")
    }
}
