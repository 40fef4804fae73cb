//! Which page the main panel shows.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Lesson,
    Lessons,
    Settings,
    Shader,
    Open,
    Share,
    Check,
    More,
    Teach,
    /// A lecturer's title and text.
    Words,
    Marks,
}
