//! Where the panels go, and what is left for the object.

use super::theme::{GAP, MARGIN, TOUCH};
use super::{Page, Screen};
use crate::stage::Lens;
use egui::{vec2, Rect};
use glam::Vec2;

const LIST_WIDTH: f32 = 224.0;
/// The sheet's grip and the row under it.
pub const SHEET_LEAST: f32 = 80.0;
/// The toolbar, the buttons in the bottom corners, and a little between them.
pub const STAGE_LEAST: f32 = 3.0 * TOUCH;

pub struct Layout {
    /// The lessons, where there is room to show them always.
    pub list: Option<Rect>,
    pub panel: Rect,
    /// The panel is a sheet at the bottom.
    pub is_sheet: bool,
    pub toolbar: Rect,
    /// The toolbar keeps to its two ends, and the object rises between them.
    pub is_cramped: bool,
    /// All that no panel covers.
    pub stage: Rect,
    /// A sheet that is drawn right up leaves room for the toolbar only, and the object goes behind it.
    pub shows_picture: bool,
    /// The part that the camera's field of view spans.
    pub frame: Rect,
}

impl Layout {
    /// `sheet` is the height that the user has dragged the sheet to.
    pub fn new(screen: &Screen, page: Page, sheet: Option<f32>) -> Self {
        let safe = screen.rect() - screen.insets;
        let is_sheet = safe.width() < 520.0 || safe.height() > safe.width() * 1.1;
        let (mut list, mut stage) = (None, safe);
        let panel = if is_sheet {
            let usual = match page {
                Page::Lessons => safe.height(),
                Page::More if safe.height() < 700.0 => safe.height() * 0.66,
                Page::Shader | Page::Check | Page::Teach | Page::Words | Page::Marks => safe.height() * 0.66,
                _ => (safe.height() * 0.47).min(460.0),
            };
            // With a keyboard up there may be no room for the picture, and then none is kept for it.
            let usual = if safe.height() - usual > STAGE_LEAST { usual } else { safe.height() };
            let height = sheet.unwrap_or(usual).min(safe.height() - TOUCH - 2.0 * MARGIN).max(SHEET_LEAST);
            stage.max.y -= height;
            safe.with_min_y(stage.max.y)
        } else {
            let width = match page {
                Page::Shader => (safe.width() * 0.55).min(680.0),
                _ => (safe.width() * 0.48).min(350.0),
            };
            stage.max.x -= width + MARGIN;
            if stage.width() >= LIST_WIDTH + 480.0 && safe.height() >= 480.0 {
                stage.min.x += LIST_WIDTH + MARGIN;
                list = Some(Rect::from_x_y_ranges(
                    safe.min.x + MARGIN..=stage.min.x,
                    safe.y_range().shrink(MARGIN),
                ));
            }
            Rect::from_x_y_ranges(stage.max.x..=safe.max.x - MARGIN, safe.y_range().shrink(MARGIN))
        };
        let toolbar =
            Rect::from_min_size(stage.min + vec2(MARGIN, MARGIN), vec2(stage.width() - 2.0 * MARGIN, TOUCH));
        let is_cramped = toolbar.width() < 310.0;
        let top = if is_cramped { toolbar.center().y } else { toolbar.max.y - GAP };
        let shows_picture = !is_sheet || stage.height() > STAGE_LEAST;
        let frame = if shows_picture { stage.with_min_y(top) } else { panel.shrink(TOUCH) };
        let frame = Rect::from_center_size(frame.center(), frame.size().max(vec2(8.0, 8.0)));
        Self { list, panel, is_sheet, toolbar, is_cramped, stage, shows_picture, frame }
    }

    /// Aims the picture at the room that the panels leave. An embedded scene has none.
    pub fn lens(&self, screen: &Screen, is_embedded: bool) -> Lens {
        let frame = if is_embedded { screen.rect() } else { self.frame };
        let in_pixels = |points: egui::Vec2| (Vec2::new(points.x, points.y) * screen.scale()).round();
        Lens {
            size: screen.pixels,
            frame_corner: in_pixels(frame.min.to_vec2()),
            frame_size: in_pixels(frame.size()).max(Vec2::ONE),
        }
    }
}

/// Where the picture is when the app starts.
pub fn first_lens(screen: &Screen, is_embedded: bool) -> Lens {
    Layout::new(screen, Page::default(), None).lens(screen, is_embedded)
}
