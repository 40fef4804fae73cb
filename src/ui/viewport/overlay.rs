//! The CPU's pictures of the shader in the editor, laid over the GPU's.

use super::split::{show_grip, tag};
use super::to_point;
use crate::lab::inside::{numbers, Inside, Job, Painted, Shot, View};
use crate::lab::Lab;
use crate::reference::custom::Scale;
use crate::ui::control::note_shown;
use crate::ui::text::{line, width};
use crate::ui::theme::{self, *};
use egui::{pos2, vec2, Align2, Color32, ColorImage, Mesh, Rect, Sense, Stroke, TextureHandle, Ui};
use std::rc::Rc;

const RAMP_WIDTH: f32 = 44.0;

#[derive(Default)]
pub struct Overlay {
    textures: Option<(Rc<Shot>, Vec<TextureHandle>)>,
    /// Between full precision and half floats, as a share of the width.
    divider: Option<f32>,
}

impl Overlay {
    /// egui's textures went with the GL context.
    pub fn forget_textures(&mut self) {
        self.textures = None;
    }

    pub fn show(&mut self, ui: &Ui, lab: &Lab, stage: Rect) {
        let Some((inside, shot)) = lab.inside.as_deref().and_then(|inside| Some((inside, inside.shot()?)))
        else {
            return *self = Self::default();
        };
        let scene = &lab.stage.side(inside.is_on_right()).scene;
        let is_stripes = matches!(shot.job, Job::Undefined(_));
        // The GPU's picture is ahead of them while the view moves.
        let is_in_place = shot.camera == scene.camera && shot.sight.lens == lab.lens;
        if is_stripes && !(is_in_place && shot.findings.iter().any(|finding| finding.shows)) {
            return;
        }
        let mut own = ui.max_rect();
        if lab.stage.right.is_some() && !lab.stage.shows_difference() {
            let divider = lab.stage.divider(&lab.lens) / ui.pixels_per_point();
            own = if inside.is_on_right() { own.with_min_x(divider) } else { own.with_max_x(divider) };
        }
        if !is_stripes {
            ui.painter().rect_filled(own, 0.0, screen_color(scene.background));
        }
        let own = own.intersect(stage);
        let [corner, end] = [shot.sight.area[0], shot.sight.area[0] + shot.extent].map(|at| to_point(ui, at));
        let divider = matches!(shot.job, Job::Phone(_)).then(|| self.place_divider(ui, shot, own));
        for (texture, left) in self.textures_of(ui, shot).iter().zip([own.min.x].into_iter().chain(divider)) {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let painter = ui.painter().with_clip_rect(own.with_min_x(left));
            painter.image(texture.id(), Rect::from_min_max(corner, end), whole, Color32::WHITE);
        }
        // Between the buttons in the bottom corners, and above a split view's own labels.
        let lift = if lab.stage.right.is_some() { 76.0 } else { 0.0 };
        let strip = stage.shrink2(vec2(TOUCH + MARGIN + 4.0, 20.0)).with_min_y(stage.max.y - 48.0);
        let strip = strip.translate(vec2(0.0, -lift));
        match (divider, &inside.view, shot.scale) {
            (Some(x), ..) => self.show_divider(ui, own, strip, x),
            (_, View::Painted(painted), Some(scale)) => show_legend(ui, strip, inside, painted, scale),
            _ => {}
        }
    }

    fn textures_of(&mut self, ui: &Ui, shot: &Rc<Shot>) -> &[TextureHandle] {
        self.textures.take_if(|(shown, _)| !Rc::ptr_eq(shown, shot));
        let load = |picture: &image::RgbaImage| {
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            ui.ctx().load_texture(
                "inside",
                ColorImage::from_rgba_premultiplied(size, picture),
                Default::default(),
            )
        };
        &self.textures.get_or_insert_with(|| (shot.clone(), shot.pictures.iter().map(load).collect())).1
    }

    /// Its x. It starts where the two pictures differ most.
    fn place_divider(&mut self, ui: &Ui, shot: &Shot, own: Rect) -> f32 {
        let worst = shot.parting.as_ref().map_or(own.center().x, |parting| to_point(ui, parting.pixel).x);
        own.min.x + own.width() * *self.divider.get_or_insert(share(own, worst).clamp(0.3, 0.7))
    }

    fn show_divider(&mut self, ui: &Ui, own: Rect, strip: Rect, x: f32) {
        ui.painter().vline(
            x,
            own.min.y + TOUCH + 2.0 * MARGIN..=own.max.y,
            Stroke::new(1.0, Color32::from_white_alpha(150)),
        );
        let grip = pos2(x.max(strip.min.x + TOUCH / 2.0).min(strip.max.x - TOUCH / 2.0), strip.center().y);
        let response = ui.interact(
            Rect::from_center_size(grip, egui::Vec2::splat(TOUCH)),
            ui.id().with("precision"),
            Sense::DRAG,
        );
        let divider = self.divider.get_or_insert(0.5);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            *divider = share(own, pointer.x);
        }
        show_grip(ui, grip, "Half floats divider", divider);
        tag(ui, "32 bits", strip.with_max_x(grip.x - 17.0), Align2::RIGHT_CENTER);
        tag(ui, "16 bits", strip.with_min_x(grip.x + 17.0), Align2::LEFT_CENTER);
    }
}

fn share(rect: Rect, x: f32) -> f32 {
    ((x - rect.min.x) / rect.width().max(1.0)).clamp(0.0, 1.0)
}

/// The painted value's name, and the numbers at the two ends of its colours.
fn show_legend(ui: &Ui, strip: Rect, inside: &Inside, painted: &Painted, Scale { low, high }: Scale) {
    let Some(shader) = inside.shader(painted.stage) else { return };
    let name = String::from_iter(shader.source.slice(painted.span).split_whitespace());
    let [low, high] =
        [low, high]
            .map(|end| if end.abs() < 1e5 { end.to_string().replace('-', "−") } else { numbers(&[end]) });
    let font = theme::text(12.0);
    let [low_width, high_width] = [&low, &high].map(|end| width(ui, end, font.clone()) + GAP);
    let ramp_and_ends = low_width + RAMP_WIDTH + high_width;
    let size = vec2(
        (width(ui, &name, code()) + GAP + ramp_and_ends + 2.0 * MARGIN).min(strip.width()),
        strip.height(),
    );
    let whole = Align2::CENTER_CENTER.align_size_within_rect(size, strip);
    note_shown(ui, whole, &format!("Painted: {name} from {low} to {high}"));
    ui.painter().rect_filled(whole, 14.0, PANEL);
    let room = whole.shrink2(vec2(MARGIN, 0.0));
    let (words, scale) = room.split_left_right_at_x(room.max.x - ramp_and_ends);
    line(ui, words.with_max_x(words.max.x - GAP + 1.0), Align2::LEFT_CENTER, &name, code(), TEXT);
    line(ui, scale, Align2::LEFT_CENTER, &low, font.clone(), MUTED);
    line(ui, scale, Align2::RIGHT_CENTER, &high, font, MUTED);

    let ramp =
        Rect::from_min_size(pos2(scale.min.x + low_width, scale.center().y - 6.0), vec2(RAMP_WIDTH, 12.0));
    let primaries = [Color32::RED, Color32::GREEN, Color32::BLUE];
    let inks =
        if painted.components == 1 { &[Color32::WHITE][..] } else { &primaries[..painted.components.min(3)] };
    let mut mesh = Mesh::default();
    for (index, &ink) in inks.iter().enumerate() {
        let first = mesh.vertices.len() as u32;
        for y in [index, index + 1].map(|edge| ramp.min.y + ramp.height() * edge as f32 / inks.len() as f32) {
            mesh.colored_vertex(pos2(ramp.min.x, y), Color32::BLACK);
            mesh.colored_vertex(pos2(ramp.max.x, y), ink);
        }
        mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
    }
    ui.painter().add(mesh);
}
