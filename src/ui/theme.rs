//! Colours, type and sizes. Every text colour has a contrast of 4.5:1 or more on every fill.

use crate::scene::Term;
use egui::epaint::AlphaFromCoverage;
use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke};
use glam::Vec3;

pub const PANEL: Color32 = Color32::from_rgb(0x1e, 0x21, 0x2b);
pub const WELL: Color32 = Color32::from_rgb(0x12, 0x14, 0x1b);
pub const RAISED: Color32 = Color32::from_rgb(0x2d, 0x31, 0x40);
pub const TRACK: Color32 = Color32::from_rgb(0x3b, 0x40, 0x52);
pub const TEXT: Color32 = Color32::from_rgb(0xe8, 0xea, 0xf2);
pub const MUTED: Color32 = Color32::from_rgb(0xa9, 0xaf, 0xc0);
pub const AMBIENT: Color32 = Color32::from_rgb(0x8c, 0xb4, 0xff);
pub const DIFFUSE: Color32 = Color32::from_rgb(0xff, 0xbb, 0x66);
pub const SPECULAR: Color32 = Color32::from_rgb(0x7c, 0xe6, 0xc8);
pub const EYE: Color32 = Color32::from_rgb(0xc9, 0xa8, 0xff);
pub const WRONG: Color32 = Color32::from_rgb(0xff, 0x96, 0x8c);
pub const FOCUS: Stroke = Stroke { width: 2.0, color: AMBIENT };

/// The least that a finger can hit, in points.
pub const TOUCH: f32 = 44.0;
pub const GAP: f32 = 8.0;
/// Between a panel or a button and the edge of the screen.
pub const MARGIN: f32 = 12.0;
pub const PADDING: f32 = 16.0;
pub const ROUNDING: f32 = 12.0;

pub fn of_term(term: Term) -> Color32 {
    [AMBIENT, DIFFUSE, SPECULAR][term as usize]
}

pub fn screen_color(color: Vec3) -> Color32 {
    let [r, g, b, _] = crate::color::to_bytes(color);
    Color32::from_rgb(r, g, b)
}

pub fn text(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub fn code() -> FontId {
    FontId::monospace(12.5)
}

/// Nothing fades or blinks, so that an app at rest draws nothing.
pub fn context() -> egui::Context {
    let mut fonts = FontDefinitions::empty();
    let faces: [(FontFamily, &str, &[u8]); 3] = [
        (FontFamily::Proportional, "text", include_bytes!("../../fonts/text.otf")),
        (strong(1.0).family, "strong", include_bytes!("../../fonts/strong.otf")),
        (FontFamily::Monospace, "code", include_bytes!("../../fonts/code.ttf")),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, vec![name.into(), "text".into()]);
    }
    let context = egui::Context::default();
    context.set_fonts(fonts);
    context.options_mut(|options| (options.zoom_with_keyboard, options.preload_font_glyphs) = (false, false));
    // Otherwise egui takes a resting finger for a call for a menu, and lets go of what it holds.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.interaction.interact_radius = 0.0;
        style.spacing.item_spacing = egui::vec2(GAP, 0.0);
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 6.0,
            floating_width: 4.0,
            dormant_handle_opacity: 0.45,
            active_background_opacity: 0.0,
            ..egui::style::ScrollStyle::floating()
        };
        style.visuals = egui::Visuals::dark();
        style.visuals.text_alpha_from_coverage = AlphaFromCoverage::Gamma(0.8);
        style.visuals.clip_rect_margin = 0.0;
        style.visuals.text_cursor.blink = false;
        style.visuals.selection.bg_fill = Color32::from_rgb(0x35, 0x4a, 0x78);
        style.visuals.override_text_color = Some(TEXT);
    });
    context
}
