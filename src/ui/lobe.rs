//! How much light leaves a point in each direction, or one of GGX's factors, in the plane of N and L.

use super::control::note_shown;
use super::rows::row;
use super::text::line;
use super::theme::{self, *};
use crate::reference::lighting::{diffuse_term, facing, highlight, lobe};
use crate::reference::microfacet::Microsurface;
use crate::scene::{Channel, Highlight, Light, Scene, Term, Word};
use egui::{vec2, Align2, Color32, Mesh, Pos2, Shape, Stroke, Ui};
use glam::Vec3;
use std::f32::consts::{FRAC_PI_2, PI};

const STEPS: u32 = 240;

/// `incidence` is the angle from N to L, and `view` that to V on the mirror side, both in radians.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    light: &Light,
    surface: Microsurface,
    incidence: f32,
    view: Option<f32>,
) {
    let rect = row(ui, 164.0);
    ui.add_space(GAP);
    let painter = ui.painter().with_clip_rect(rect);
    painter.rect_filled(rect, ROUNDING, WELL);
    let foot = rect.center_bottom() - vec2(0.0, 28.0);
    let radius = (rect.width() / 2.0 - 16.0).min(112.0);
    let at = |angle: f32, length: f32| foot + vec2(angle.sin(), -angle.cos()) * length;
    let direction = |angle: f32| Vec3::new(angle.sin(), 0.0, angle.cos());

    let (n, l) = (Vec3::Z, direction(-incidence));
    let strength = |term, color: Vec3| if scene.terms.contains(&term) { color.max_element() } else { 0.0 };
    let (diffuse, specular) = (
        strength(Term::Diffuse, light.diffuse),
        strength(Term::Specular, light.specular * scene.material.specular),
    );
    let is_ggx = scene.highlight == Highlight::Ggx;
    let facets = |angle: f32| surface.facets(n, l, direction(angle));
    let scattered =
        |angle| diffuse * diffuse_term(n, l) * if is_ggx { facets(angle).scattered_share } else { 1.0 };
    let shone = |model: Highlight, angle: f32| match (model, highlight(model, n, l, direction(angle))) {
        (Highlight::Ggx, _) => strength(Term::Specular, light.specular * facets(angle).microfacet()),
        (_, [a, b]) => specular * lobe(a.dot(b), scene.material.shininess) * facing(n.dot(l)),
    };
    // GGX's peak has no bound, so the plot shrinks to hold it.
    let peak = if is_ggx { shone(Highlight::Ggx, incidence.min(FRAC_PI_2)).max(specular) } else { specular };
    let scale = radius / (diffuse + peak).max(0.5);
    let mut angles = Vec::from_iter((0..=STEPS).map(|step| PI * step as f32 / STEPS as f32 - FRAC_PI_2));
    // A narrow lobe's very tip.
    angles.insert(
        angles.partition_point(|&angle| angle < incidence).min(STEPS as usize),
        incidence.min(FRAC_PI_2),
    );
    let curve =
        |length: &dyn Fn(f32) -> f32| Vec::from_iter(angles.iter().map(|&angle| at(angle, length(angle))));
    let (channel, own) = (scene.view.channel, scene.highlight);
    let ([matt, solid, dashed], legend) = if channel.is_factor() {
        let factor = curve(&|angle| radius * facets(angle).shown_as(channel).max_element());
        let name = if channel == Channel::Distribution { "πD / (1 + πD)" } else { channel.title() };
        ([curve(&|_| 0.0), factor, curve(&|_| radius)], format!("{name} each way: dashed is 1"))
    } else {
        let other = if own == Highlight::Blinn { Highlight::Phong } else { Highlight::Blinn };
        let sent = |model| curve(&|angle| scale * (scattered(angle) + shone(model, angle)));
        let legend = format!("Light sent each way: {} solid, {} dashed", own.title(), other.title());
        ([curve(&|angle| scale * scattered(angle)), sent(own), sent(other)], legend)
    };
    painter.add(band(&vec![foot; matt.len()], &matt, DIFFUSE.gamma_multiply(0.2)));
    painter.add(band(&matt, &solid, SPECULAR.gamma_multiply(0.22)));
    painter.hline(rect.x_range().shrink(16.0), foot.y, Stroke::new(1.5, TRACK));
    painter.extend(Shape::dashed_line(&dashed, Stroke::new(1.0, TEXT), 4.0, 3.0));
    painter.line(solid, Stroke::new(1.3, SPECULAR));
    painter.line(matt, Stroke::new(1.3, DIFFUSE));
    let rays =
        [("N", Some(0.0), MUTED), ("L", Some(-incidence.min(FRAC_PI_2 + 0.04)), DIFFUSE), ("V", view, EYE)];
    for (name, angle, color) in
        rays.into_iter().filter_map(|(name, angle, color)| Some((name, angle?, color)))
    {
        painter.line_segment([foot, at(angle, radius + 2.0)], Stroke::new(1.0, color.gamma_multiply(0.5)));
        // Names stay above the surface, clear of the legend.
        painter.text(
            at(angle.clamp(0.07 - FRAC_PI_2, FRAC_PI_2 - 0.07), radius + 10.0),
            Align2::CENTER_CENTER,
            name,
            strong(12.0),
            color,
        );
    }
    note_shown(ui, rect, &format!("Plot: {legend}"));
    line(ui, rect.shrink2(vec2(10.0, 7.0)), Align2::CENTER_BOTTOM, &legend, theme::text(12.0), MUTED);
}

/// The area between two curves of as many points.
fn band(inner: &[Pos2], outer: &[Pos2], color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    inner.iter().zip(outer).flat_map(|(a, b)| [a, b]).for_each(|&point| mesh.colored_vertex(point, color));
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
    mesh
}
