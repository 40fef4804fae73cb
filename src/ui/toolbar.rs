//! The buttons over the picture.

use super::layout::Layout;
use super::theme::{self, *};
use super::widgets::{button_at, line, plate, width, Look};
use super::{Interface, Page};
use crate::app::Lab;
use egui::{pos2, vec2, Align2, Rect, Shape, Stroke, Ui, Vec2};

const LESSONS_WIDTH: f32 = 108.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Probe,
    Compare,
    Shader,
    Open,
    Share,
}

impl Tool {
    pub fn label(self) -> &'static str {
        ["Probe", "Compare", "Shader", "Open", "Share"][self as usize]
    }

    fn width(self, ui: &Ui) -> f32 {
        width(ui, self.label(), theme::text(14.0)) + 30.0
    }

    /// Those that the toolbar has room for, and the rest, which the panel offers.
    pub fn shared_out(ui: &Ui, lab: &Lab, layout: &Layout) -> [Vec<Self>; 2] {
        let mut room =
            layout.toolbar.width() - if layout.list.is_some() { 0.0 } else { LESSONS_WIDTH + 3.0 * GAP };
        let mut shares = [Vec::new(), Vec::new()];
        for tool in [Self::Share, Self::Shader, Self::Compare, Self::Open, Self::Probe] {
            if tool != Self::Open || lab.host.abilities().files {
                room -= tool.width(ui) + GAP;
                let fits = tool == Self::Share || (room >= 0.0 && !layout.is_cramped);
                shares[usize::from(!fits)].push(tool);
            }
        }
        shares.iter_mut().for_each(|tools| tools.sort_by_key(|&tool| tool as usize));
        shares
    }
}

impl Interface {
    pub(super) fn is_on(&self, tool: Tool, lab: &Lab) -> bool {
        match tool {
            Tool::Probe => lab.probe.is_some(),
            Tool::Compare => !lab.scene.compare.is_empty(),
            Tool::Shader => self.page == Page::Shader,
            Tool::Open => self.page == Page::Open,
            Tool::Share => self.page == Page::Share,
        }
    }

    pub(super) fn press(&mut self, tool: Tool, lab: &mut Lab) {
        match tool {
            Tool::Probe if lab.probe.is_some() => lab.probe = None,
            Tool::Probe => {
                lab.probe_anywhere();
                self.turn_to(Page::Lesson);
            }
            Tool::Compare => {
                lab.toggle_comparison();
                self.editing_right = !lab.scene.compare.is_empty();
                if self.page != Page::Settings {
                    self.turn_to(Page::Lesson);
                }
            }
            Tool::Shader => self.toggle(Page::Shader),
            Tool::Open => self.toggle(Page::Open),
            Tool::Share => self.toggle(Page::Share),
        }
    }

    pub(super) fn show_toolbar(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) {
        let ui = &ui.new_child(egui::UiBuilder::new().id_salt("toolbar"));
        let bar = layout.toolbar;
        if layout.list.is_none() {
            let rect = bar.with_max_x(bar.min.x + LESSONS_WIDTH);
            let look = Look::PILL.selected(self.page == Page::Lessons);
            if plate(ui, rect, 0.0, "Lessons", look).clicked() {
                self.toggle(Page::Lessons);
            }
            for rise in [-5.0, 0.0, 5.0] {
                ui.painter().hline(
                    rect.min.x + 16.0..=rect.min.x + 29.0,
                    rect.center().y + rise,
                    Stroke::new(1.5, look.ink),
                );
            }
            line(
                ui,
                rect.with_min_x(rect.min.x + 38.0),
                Align2::LEFT_CENTER,
                "Lessons",
                theme::text(14.0),
                look.ink,
            );
        }
        let [tools, _] = Tool::shared_out(ui, lab, layout);
        let widths = Vec::from_iter(tools.iter().map(|tool| tool.width(ui)));
        let total = widths.iter().map(|width| width + GAP).sum::<f32>() - GAP;
        let mut left = if layout.list.is_some() { bar.center().x - total / 2.0 } else { bar.max.x - total };
        for (tool, width) in tools.into_iter().zip(widths) {
            let rect = Rect::from_x_y_ranges(left..=left + width, bar.y_range());
            if button_at(ui, rect, tool.label(), Look::PILL.selected(self.is_on(tool, lab))) {
                self.press(tool, lab);
            }
            left += width + GAP;
        }
        if layout.stage.height() > 3.0 * TOUCH {
            let corner =
                |align: Align2| align.align_size_within_rect(Vec2::splat(TOUCH), layout.stage.shrink(12.0));
            play_button(ui, corner(Align2::LEFT_BOTTOM), lab);
            reset_button(ui, corner(Align2::RIGHT_BOTTOM), lab);
        }
    }
}

/// A round button that says what it does while the mouse or the focus is on it.
fn icon_button(ui: &Ui, rect: Rect, label: &str, what: &str, align: Align2) -> bool {
    let response = plate(ui, rect, 0.0, label, Look::PILL);
    if response.has_focus() || (response.hovered() && !ui.input(|input| input.any_touches())) {
        let size = vec2(width(ui, what, theme::text(13.0)) + 20.0, 28.0);
        let tip = align.align_size_within_rect(size, rect.translate(vec2(0.0, -TOUCH - GAP)));
        ui.painter().rect_filled(tip, 8.0, PANEL);
        line(ui, tip, Align2::CENTER_CENTER, what, theme::text(13.0), TEXT);
    }
    response.clicked()
}

fn play_button(ui: &Ui, rect: Rect, lab: &mut Lab) {
    let (middle, playing) = (rect.center(), lab.is_playing());
    let what = match (playing, lab.scene.springs.count) {
        (true, _) => "Pause (Space)",
        (false, 0) => "Circle the lamp (Space)",
        (false, _) => "Run the springs (Space)",
    };
    if icon_button(ui, rect, "Play", what, Align2::LEFT_BOTTOM) {
        lab.toggle_play();
    }
    if playing {
        for side in [-4.0, 4.0] {
            ui.painter().rect_filled(
                Rect::from_center_size(middle + vec2(side, 0.0), vec2(4.0, 14.0)),
                1.0,
                TEXT,
            );
        }
    } else {
        let corners = [vec2(-5.0, -8.0), vec2(8.0, 0.0), vec2(-5.0, 8.0)].map(|corner| middle + corner);
        ui.painter().add(Shape::convex_polygon(corners.into(), TEXT, Stroke::NONE));
    }
}

fn reset_button(ui: &Ui, rect: Rect, lab: &mut Lab) {
    if icon_button(ui, rect, "Reset", "Reset the scene (R)", Align2::RIGHT_BOTTOM) {
        lab.reset();
    }
    let arc =
        Vec::from_iter((0..=20).map(|step| rect.center() + Vec2::angled(-2.6 + 0.265 * step as f32) * 8.0));
    let tip = arc[0];
    ui.painter().line(arc, Stroke::new(1.8, TEXT));
    ui.painter().line(
        vec![pos2(tip.x - 0.5, tip.y - 5.0), pos2(tip.x - 0.5, tip.y + 0.5), pos2(tip.x + 5.0, tip.y + 0.5)],
        Stroke::new(1.8, TEXT),
    );
}
