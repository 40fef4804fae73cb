//! Lessons are data: one file each in `lessons/`, named `NN-id.toml`, and one per mistake in `lessons/mistakes/`.

use super::guide::{holds_end_of_turn, EXERCISE_KEY, YOUR_TURN};
use super::Source;
use super::{tidy, tree, unknown, Edits, Exercise, Mistake, Scene, SceneError, Word, VERSION};
use crate::error::{Kind, Result};
use include_dir::{include_dir, Dir, File};
use serde::Deserialize;
use std::sync::{LazyLock, OnceLock};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(skip)]
    pub id: String,
    pub alias: Option<String>,
    pub title: String,
    pub group: String,
    pub text: String,
    /// In the markup that `ui::formula` reads. Without one, the lesson shows the scene's own sum of terms.
    pub formula: Option<String>,
    /// The names of the controls that teach it.
    pub controls: Vec<String>,
    #[serde(default)]
    pub beside: Vec<Comparison>,
    scene: toml::Table,
}

/// Something that a lesson offers to show on the right of the split.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comparison {
    pub title: String,
    compare: toml::Table,
}

impl Comparison {
    pub fn is_shown_by(&self, scene: &Scene) -> bool {
        let mut settings = Vec::new();
        tree::leaves("", self.compare.clone().into(), &mut settings);
        settings.iter().all(|(key, value)| scene.compare.get(key) == Some(value))
    }

    pub fn applied_to(&self, scene: &Scene) -> Result<Scene> {
        let mut keys = toml::Table::new();
        keys.insert("compare".into(), self.compare.clone().into());
        Edits::from_table(keys).apply(scene)
    }
}

/// A mistake as the `mistakes` lesson presents it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhibit {
    pub symptom: String,
    pub cause: String,
    /// GLSL to take the place of the first line of the mistake's function.
    pub fix: String,
    scene: toml::Table,
}

fn parse<T: serde::de::DeserializeOwned>(file: &File) -> T {
    let table: toml::Table =
        file.contents_utf8().and_then(|text| text.parse().ok()).expect("a lesson is TOML");
    super::plain::from_value(&table.into()).expect("a lesson has the right keys")
}

/// Each is read when it is first wanted, so that a link waits for one only.
type Listed = (&'static str, &'static File<'static>, OnceLock<Lesson>);

static LISTED: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let listed = |file: &'static File| {
        let (_number, id) = file.path().file_stem()?.to_str()?.split_once('-')?;
        Some((id, file, OnceLock::new()))
    };
    FILES.files().filter_map(listed).collect()
});

fn read((id, file, lesson): &'static Listed) -> &'static Lesson {
    lesson.get_or_init(|| Lesson { id: (*id).into(), ..parse(file) })
}

pub fn all() -> &'static [&'static Lesson] {
    static LESSONS: LazyLock<Vec<&Lesson>> = LazyLock::new(|| LISTED.iter().map(read).collect());
    &LESSONS
}

/// The four demos, which come first.
pub fn classics() -> &'static [&'static Lesson] {
    &all()[..4]
}

pub fn is_classic(id: &str) -> bool {
    classics().iter().any(|demo| demo.id == id)
}

pub fn find(name: &str) -> Result<&'static Lesson> {
    let id = tidy(name);
    let by_id = LISTED.iter().find(|(known, ..)| *known == id).map(read);
    let by_alias = || all().iter().copied().find(|lesson| lesson.alias.as_ref() == Some(&id));
    let ids = || Vec::from_iter(LISTED.iter().map(|(id, ..)| *id));
    by_id.or_else(by_alias).ok_or_else(|| unknown("lesson", name, &ids()))
}

impl Lesson {
    /// Whether it opens as a split view.
    pub fn compares(&self) -> bool {
        self.scene.contains_key("compare")
    }

    pub fn scene(&self) -> Result<Scene> {
        Edits::from_table(self.scene.clone()).apply(&Scene { lesson: self.id.clone(), ..Scene::default() })
    }
}

impl Edits {
    /// The scene that these keys make of the lesson that they name.
    pub fn build(&self) -> Result<Scene> {
        if let Some(version) = self.last("version") {
            let version = tree::number(version).map_err(|error| error.within("version"))?;
            if version != f64::from(VERSION) {
                return Err(SceneError::OtherVersion(version).within("version"));
            }
        }
        let lesson = self.last("lesson").map_or_else(|| Scene::default().lesson, tree::plain);
        let mut scene = self.apply(&find(&lesson)?.scene()?)?;
        if !self.sets(EXERCISE_KEY) && scene.looks_like_an_exercise() {
            scene.guide.exercise = Exercise::Lesson;
        }
        if scene.guide.exercise == Exercise::Lesson && !is_classic(&scene.lesson) {
            return Err(SceneError::NoExercise.within(EXERCISE_KEY));
        }
        Ok(scene)
    }
}

impl Scene {
    /// The lecturer's, or else the lesson's.
    pub fn title(&self) -> &str {
        let of_lesson = find(&self.lesson).ok().filter(|_| self.guide.title.is_empty());
        of_lesson.map_or(&self.guide.title, |lesson| &lesson.title)
    }

    /// Lightlab 0.1 had no key for an exercise, and knew one by its comment.
    pub(super) fn looks_like_an_exercise(&self) -> bool {
        let is_marked = |text: &str| text.contains(YOUR_TURN) && !holds_end_of_turn(text);
        matches!(&self.shader.vertex, Source::Inline(text) if is_marked(text)) && is_classic(&self.lesson)
    }
}

impl Mistake {
    /// False for a mistake in reflections or shadows, in a scene that has none.
    pub fn can_occur_in(self, scene: &Scene) -> bool {
        match self {
            Self::ReversedRay | Self::RayInEyeSpace => scene.environment != Source::None,
            Self::ShadowAcne | Self::DetachedShadow => scene.lights.iter().any(|light| light.shadow),
            _ => true,
        }
    }

    pub fn exhibit(self) -> &'static Exhibit {
        static EXHIBITS: LazyLock<Vec<Exhibit>> = LazyLock::new(|| {
            let file = |mistake: &Mistake| FILES.get_file(format!("mistakes/{}.toml", mistake.name()));
            Mistake::ALL
                .iter()
                .map(|mistake| parse(file(mistake).expect("every mistake has a file")))
                .collect()
        });
        &EXHIBITS[self as usize]
    }

    /// A scene where the mistake is obvious: right on the left, wrong on the right.
    pub fn scene(self) -> Result<Scene> {
        let base = Scene { lesson: "mistakes".into(), ..Scene::default() };
        let wrong = Edits::from_settings(&[format!("compare.mistakes={}", self.name())])?;
        Edits::from_table(self.exhibit().scene.clone()).then(wrong).apply(&base)
    }
}
