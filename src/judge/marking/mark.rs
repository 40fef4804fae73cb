//! One submission's result. It is small, whatever was handed in.

use crate::judge::grading::{Change, Flaw, Grade, Outcome, Part};
use crate::judge::review::{Kind, Level};
use serde::{Deserialize, Serialize};

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Unreadable,
    DoesNotCompile,
    Wrong,
    Correct,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Unreadable, Self::DoesNotCompile, Self::Wrong, Self::Correct];

    pub fn name(self) -> &'static str {
        ["unreadable", "does-not-compile", "wrong", "correct"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Unreadable", "Does not compile", "Wrong", "Correct"][self as usize]
    }
}

/// A finding of the review, with the code that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub file: String,
    pub line: usize,
    pub level: Level,
    pub kind: Kind,
    pub message: String,
    pub code: String,
    /// The lines as they read once mended.
    pub fix: Option<String>,
}

impl Note {
    pub fn sentence(&self) -> String {
        format!("{}:{}: {}: {}", self.file, self.line, self.level.name(), self.message)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub name: String,
    pub verdict: Verdict,
    /// It has no parts unless the verdict is `Wrong` or `Correct`.
    pub grade: Grade,
    /// What the shader does, what the picture looks like, or why there is neither.
    pub summary: String,
    pub findings: Vec<Note>,
    /// A picture's known cause.
    pub(super) diagnosis: Option<String>,
    /// Which of the student's pairs or pictures was marked.
    pub(super) choice: usize,
}

impl Mark {
    pub(super) fn new(name: &str, verdict: Verdict, summary: String) -> Self {
        let (grade, findings) = Default::default();
        Self { name: name.into(), verdict, grade, summary, findings, diagnosis: None, choice: 0 }
    }

    pub fn part(&self, part: Part) -> &'static str {
        let is_graded = self.verdict >= Verdict::Wrong;
        self.grade
            .of(part)
            .map_or(if is_graded { "not-asked" } else { Outcome::Unjudged.name() }, Outcome::name)
    }

    pub fn faults(&self) -> impl Iterator<Item = &Note> {
        self.findings.iter().filter(|note| note.level == Level::Fault)
    }

    /// All that is said of it besides the findings.
    pub fn comments(&self) -> String {
        Vec::from_iter([self.summary.clone()].into_iter().chain(self.grade.complaints()))
            .join(" ")
            .trim()
            .into()
    }

    /// The one thing to read first.
    pub fn reason(&self) -> String {
        let fault = self.faults().next().map(Note::sentence);
        let complaints = Some(self.grade.complaints().join(" ")).filter(|it| !it.is_empty());
        let otherwise = (self.verdict != Verdict::Correct).then(|| self.summary.clone());
        fault.or(self.diagnosis.clone()).or(complaints).or(otherwise).unwrap_or_default()
    }

    fn first_wrong(&self) -> Option<(Part, Flaw, Change)> {
        self.grade.parts.iter().find_map(|&(part, outcome)| match outcome {
            Outcome::Wrong(flaw, change) => Some((part, flaw, change)),
            _ => None,
        })
    }

    /// The scene in which it is first wrong.
    pub(super) fn telling_change(&self) -> Change {
        self.first_wrong().map_or(Change::None, |(.., change)| change)
    }

    /// The same for submissions with like faults.
    pub fn topic(&self) -> String {
        let of_part = |(part, flaw, _)| match flaw {
            Flaw::Constant => "A constant in place of a uniform".into(),
            _ => Outcome::Wrong(flaw, Change::None).sentence(part).trim_end_matches('.').into(),
        };
        let of_fault = || self.faults().next().map(|note| topic_of(note.kind).into());
        let topic = || self.diagnosis.clone().or_else(of_fault).or(self.first_wrong().map(of_part));
        (self.verdict == Verdict::Wrong).then(topic).flatten().unwrap_or(self.verdict.title().into())
    }
}

fn topic_of(kind: Kind) -> &'static str {
    match kind {
        Kind::DoesNotCompile => Verdict::DoesNotCompile.title(),
        Kind::NotNormalized => "A vector that is not of unit length",
        Kind::MixedSpaces => "Vectors from different spaces",
        Kind::WrongTransform => "A wrong transform",
        Kind::WrongDirection => "A vector that points the wrong way",
        Kind::NotClamped => "A cosine that is not clamped",
        Kind::Undefined => "An undefined result",
        Kind::MapDecoding => "A map that is decoded wrongly",
        Kind::WrongFormula => "A wrong formula",
        Kind::Precision => "Too little precision",
        Kind::NotPortable => "Code that is not portable",
    }
}

/// Such as "12 submissions: 1 unreadable, 4 wrong, 7 correct".
pub fn tally(marks: &[Mark]) -> String {
    let counted = Verdict::ALL.iter().filter_map(|&verdict| {
        let count = marks.iter().filter(|mark| mark.verdict == verdict).count();
        let words = ["unreadable", "not compiling", "wrong", "correct"][verdict as usize];
        (count > 0).then(|| format!("{count} {words}"))
    });
    let plural = if marks.len() == 1 { "" } else { "s" };
    format!("{} submission{plural}: {}", marks.len(), Vec::from_iter(counted).join(", "))
}

/// The places of the marks by topic. The worst verdict comes first, then the commonest topic, and within one the
/// submission with most faults.
pub fn by_topic(marks: &[Mark]) -> Vec<(String, Vec<usize>)> {
    let mut topics = std::collections::BTreeMap::<String, Vec<usize>>::new();
    marks.iter().enumerate().for_each(|(index, mark)| topics.entry(mark.topic()).or_default().push(index));
    let mut topics = Vec::from_iter(topics);
    for (_, members) in &mut topics {
        let right_parts =
            |mark: &Mark| mark.grade.parts.iter().filter(|(_, it)| *it == Outcome::Right).count();
        members
            .sort_by_key(|&index| (right_parts(&marks[index]), usize::MAX - marks[index].faults().count()));
    }
    topics.sort_by_key(|(_, members)| (marks[members[0]].verdict, usize::MAX - members.len()));
    topics
}
