//! What the toolbar offers. Whatever it has no room for is on the More page.

use super::{Interface, Page};
use crate::lab::Lab;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Probe,
    Compare,
    Shader,
    Open,
    Share,
    Teach,
    Settings,
    Undo,
    More,
}

impl Tool {
    /// In the order in which they are shown.
    pub const ALL: [Self; 9] = {
        use Tool::*;
        [Probe, Compare, Shader, Open, Share, Settings, Undo, Teach, More]
    };

    /// Its label, and what it is for.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Probe => ["Probe", "Why a point has its colour"],
            Self::Compare => ["Compare", "Two settings, side by side"],
            Self::Shader => ["Shader", "The code that draws it"],
            Self::Open => ["Open", "Your own files"],
            Self::Share => ["Share", "Take the scene away"],
            Self::Teach => ["Teach", "Your own lesson, and marking"],
            Self::Settings => ["All settings", "Lights, shapes and maps"],
            Self::Undo => ["Undo", "Take back the last change"],
            Self::More => ["More", ""],
        }
    }

    pub fn label(self) -> &'static str {
        self.words()[0]
    }

    fn page(self) -> Option<Page> {
        match self {
            Self::Shader => Some(Page::Shader),
            Self::Open => Some(Page::Open),
            Self::Share => Some(Page::Share),
            Self::Teach => Some(Page::Teach),
            Self::Settings => Some(Page::Settings),
            Self::More => Some(Page::More),
            Self::Probe | Self::Compare | Self::Undo => None,
        }
    }
}

impl Interface {
    pub(super) fn is_on(&self, tool: Tool, lab: &Lab) -> bool {
        match tool {
            Tool::Probe => lab.probe.is_some(),
            Tool::Compare => lab.scene.is_split(),
            _ => tool.page() == Some(self.page),
        }
    }

    pub(super) fn press(&mut self, tool: Tool, lab: &mut Lab) {
        match (tool, tool.page()) {
            (_, Some(page)) => self.toggle(page),
            (Tool::Probe, _) if lab.probe.is_some() => lab.probe = None,
            (Tool::Probe, _) => {
                lab.probe_anywhere();
                if self.page != Page::Shader {
                    self.turn_to(Page::Lesson);
                }
            }
            (Tool::Compare, _) => {
                lab.toggle_comparison();

                if self.page != Page::Settings {
                    self.turn_to(Page::Lesson);
                }
            }
            _ => lab.undo(),
        }
    }
}
