//! The user's text with the fixes so far, and the way from a place in that back to their own text.

use super::finding::{Edit, Finding, Fix, Kind, Level};
use super::showing::Showing;
use crate::glsl::{Source, Span, Stage};

#[derive(Clone)]
pub struct Draft {
    own: [Source; 2],
    fixes: [Fix; 2],
}

impl Draft {
    pub fn new(own: [Source; 2]) -> Self {
        Self { own, fixes: [Stage::Vertex, Stage::Fragment].map(|stage| Fix { stage, edits: Vec::new() }) }
    }

    pub fn own_texts(&self) -> [String; 2] {
        self.own.each_ref().map(|source| source.text.clone())
    }

    pub fn text(&self, stage: Stage) -> String {
        self.fixes[stage as usize].apply(&self.own[stage as usize].text)
    }

    /// The edits that lie before a span of the draft, and those that it touches; the span widened to hold those;
    /// and that span in the user's text.
    fn locate(&self, stage: Stage, span: Span) -> (std::ops::Range<usize>, Span, Span) {
        let (mut touched, mut wide, mut shifts) = (0..0, span, [0, 0]);
        for edit in &self.fixes[stage as usize].edits {
            let start = (edit.span.start as usize).saturating_add_signed(shifts[1]);
            let drafted = Span::new(start, start + edit.text.len());
            if drafted.start >= span.end && drafted.end > span.start {
                break;
            }
            shifts[1] += edit.text.len() as isize - edit.span.range().len() as isize;
            touched.end += 1;
            if drafted.end <= span.start {
                (touched.start, shifts[0]) = (touched.end, shifts[1]);
            } else {
                wide = wide.to(drafted);
            }
        }
        let back = |at: u32, shift: isize| (at as usize).saturating_add_signed(-shift);
        (touched, wide, Span::new(back(wide.start, shifts[0]), back(wide.end, shifts[1])))
    }

    pub fn line(&self, stage: Stage, span: Span) -> usize {
        self.own[stage as usize].line(self.locate(stage, span).2)
    }

    /// Takes a fix of the draft, and gives it as one of the user's text. That includes any earlier fix inside it.
    pub fn add(&mut self, fix: &Fix) -> Fix {
        let mut edits: Vec<Edit> = Vec::new();
        for edit in fix.edits.iter().rev() {
            let text = self.text(fix.stage);
            let (touched, wide, span) = self.locate(fix.stage, edit.span);
            let [before, after] = [wide.start..edit.span.start, edit.span.end..wide.end]
                .map(|range| &text[range.start as usize..range.end as usize]);
            let merged = Edit { span, text: [before, &edit.text, after].concat() };
            self.fixes[fix.stage as usize].edits.splice(touched, [merged.clone()]);
            edits.retain(|later| !span.contains(later.span));
            edits.insert(0, merged);
        }
        Fix { stage: fix.stage, edits }
    }

    /// At a span of the draft, and with no fix as yet.
    pub fn finding(
        &self,
        level: Level,
        kind: Kind,
        (stage, span): (Stage, Span),
        message: String,
    ) -> Finding {
        let (source, span) = (&self.own[stage as usize], self.locate(stage, span).2);
        let (line, column) = (source.line(span), source.column(span));
        Finding { level, kind, stage, span, line, column, message, fix: None, showing: Showing::Anywhere }
    }
}
