//! The buttons over the picture.

use super::icons::{self, Icon};
use super::layout::{Layout, STAGE_LEAST};
use super::outline::{describe, Role};
use super::text::{line, width};
use super::theme::{self, *};
use super::tools::Tool;
use super::widgets::{button_at, icon_button, plate, Look};
use super::{Interface, Page};
use crate::lab::Lab;
use egui::{vec2, Align2, Rect, Ui, UiBuilder, Vec2};

const LESSONS_WIDTH: f32 = 108.0;

fn pill_width(ui: &Ui, tool: Tool) -> f32 {
    width(ui, tool.label(), theme::text(14.0)) + 28.0
}

/// Those that it has room for.
pub fn tools(ui: &Ui, layout: &Layout) -> Vec<Tool> {
    let mut room = layout.toolbar.width() - if layout.list.is_some() { 0.0 } else { LESSONS_WIDTH + GAP };
    let mut fitting = Vec::new();
    for tool in [Tool::More, Tool::Share, Tool::Shader, Tool::Compare, Tool::Probe, Tool::Open] {
        room -= pill_width(ui, tool) + GAP;
        if tool == Tool::More || (room >= 0.0 && !layout.is_cramped) {
            fitting.push(tool);
        }
    }
    let mut tools = Tool::ALL.to_vec();
    tools.retain(|tool| fitting.contains(tool));
    tools
}

impl Interface {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) {
        let ui = &ui.new_child(UiBuilder::new().id_salt("toolbar"));
        let bar = layout.toolbar;
        if layout.list.is_none() {
            self.show_lessons_button(ui, bar.with_max_x(bar.min.x + LESSONS_WIDTH));
        }
        let tools = tools(ui, layout);
        let total = tools.iter().map(|&tool| pill_width(ui, tool) + GAP).sum::<f32>() - GAP;
        let mut left = if layout.list.is_some() { bar.center().x - total / 2.0 } else { bar.max.x - total };
        for tool in tools {
            let rect = bar.with_min_x(left).with_max_x(left + pill_width(ui, tool));
            if button_at(ui, rect, tool.label(), Look::PILL.selected(self.is_on(tool, lab))) {
                self.press(tool, lab);
            }
            left = rect.max.x + GAP;
        }
        if layout.stage.height() <= STAGE_LEAST {
            return;
        }
        show_play(ui, lab, layout.stage);
        if corner_button(ui, layout.stage, Align2::RIGHT_BOTTOM, "Reset", icons::reset, "Reset the scene (R)")
        {
            lab.reset();
        }
    }

    fn show_lessons_button(&mut self, ui: &Ui, rect: Rect) {
        let look = Look::PILL.selected(self.page == Page::Lessons);
        if plate(ui, rect, 0.0, "Lessons", look).clicked() {
            self.toggle(Page::Lessons);
        }
        icons::menu(ui.painter(), rect.left_center() + vec2(22.5, 0.0), look.ink);
        let label = rect.with_min_x(rect.min.x + 38.0);
        line(ui, label, Align2::LEFT_CENTER, "Lessons", theme::text(14.0), look.ink);
    }
}

pub fn show_play(ui: &Ui, lab: &mut Lab, stage: Rect) {
    let (icon, tip): (Icon, _) = match (lab.is_playing(), lab.scene.springs.count) {
        (true, _) => (icons::pause, "Pause (Space)"),
        (false, 0) => (icons::play, "Circle the lamp (Space)"),
        (false, _) => (icons::play, "Run the springs (Space)"),
    };
    if corner_button(ui, stage, Align2::LEFT_BOTTOM, "Play", icon, tip) {
        lab.toggle_play();
    }
    describe(ui, Role::Choice(lab.is_playing()));
}

/// A round button that shows its `tip` while the mouse or the focus is on it.
fn corner_button(ui: &Ui, stage: Rect, corner: Align2, label: &str, icon: Icon, tip: &str) -> bool {
    let rect = corner.align_size_within_rect(Vec2::splat(TOUCH), stage.shrink(MARGIN));
    let response = icon_button(ui, rect, label, Look::PILL, icon);
    if response.has_focus() || (response.hovered() && !ui.input(|input| input.any_touches())) {
        let size = vec2(width(ui, tip, theme::text(13.0)) + 20.0, 28.0);
        let place = corner.align_size_within_rect(size, rect.translate(vec2(0.0, -TOUCH - GAP)));
        ui.painter().rect_filled(place, 8.0, PANEL);
        line(ui, place, Align2::CENTER_CENTER, tip, theme::text(13.0), TEXT);
    }
    response.clicked()
}
