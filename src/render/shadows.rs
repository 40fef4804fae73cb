//! Drawing shadow maps.

use super::programs::Purpose;
use super::shadow_maps::Subject;
use super::Renderer;
use crate::error::Result;
use crate::gl::{Area, State, Target, Uniform};
use crate::shader::Values;
use crate::stage::{Backdrop, Eye, LampView, Lens, ShadowKind, Side};
use glam::{UVec2, Vec3};

/// A depth of 1, as `packDepth` writes it.
const NOTHING_THERE: Vec3 = Vec3::new(1.0, 0.0, 1.0);

impl Renderer {
    /// Draws the maps that these sides read. It changes the target, so it comes before they are begun.
    /// `is_whole_picture` drops any other.
    pub(super) fn draw_shadow_maps(
        &mut self,
        sides: &[&Side],
        is_window: bool,
        is_whole_picture: bool,
    ) -> Result<()> {
        let mut spare = std::mem::take(&mut self.shadows.0);
        let mut missing: Vec<(&Side, Subject)> = Vec::new();
        for side in sides {
            for view in self.views_read_by(side, is_window) {
                let is_it = |subject: &Subject| subject.is(side, &view);
                let mut known =
                    self.shadows.0.iter().map(|kept| &kept.0).chain(missing.iter().map(|new| &new.1));
                if let Some(index) = spare.iter().position(|(subject, _)| is_it(subject)) {
                    self.shadows.0.push(spare.swap_remove(index));
                } else if !known.any(is_it) {
                    missing.push((side, Subject::new(side, view)));
                }
            }
        }
        for (side, subject) in missing {
            let shape = |view: &LampView| (view.side, view.kind == ShadowKind::Cube);
            let (length, is_cube) = shape(&subject.view);
            let target = match spare.iter().position(|(old, _)| shape(&old.view) == (length, is_cube)) {
                Some(index) => spare.swap_remove(index).1,
                None => Target::exact(&self.gl, length, is_cube)?,
            };
            self.draw_casters(side, &subject.view, &target)?;
            self.shadows.0.push((subject, target));
        }
        if !is_whole_picture {
            self.shadows.0.append(&mut spare);
        }
        Ok(())
    }

    fn views_read_by(&mut self, side: &Side, is_window: bool) -> Vec<LampView> {
        let mut wanted = Vec::new();
        if let Some(Backdrop::ShadowMap(lamp, kind)) = side.backdrop() {
            wanted.push((lamp, kind));
        } else if side.has_custom_shader() || side.scene.lights.iter().any(|light| light.shadow) {
            let dialect = self.dialect(is_window);
            for (_, variant) in side.objects().flat_map(|object| &object.pieces) {
                // A fault is reported when the side is drawn.
                let Ok(ready) = self.programs.get(&self.gl, side, variant, dialect, Purpose::Surface) else {
                    continue;
                };
                for map in ready.shadows() {
                    wanted.extend((!wanted.contains(&map)).then_some(map));
                }
            }
        }
        wanted.into_iter().map(|(lamp, kind)| side.lamp_view(lamp, kind)).collect()
    }

    fn draw_casters(&mut self, side: &Side, view: &LampView, target: &Target) -> Result<()> {
        let (gl, dialect) = (self.gl.clone(), self.dialect(false));
        // Only for the uniforms that are then replaced.
        let eye = Eye::new(&side.scene.camera, &Lens::whole(target.size));
        for (face, &clip) in view.clips.iter().enumerate() {
            target.turn_to(face);
            gl.begin(Some(target), target.size);
            gl.clear(NOTHING_THERE, true);
            if view.kind != ShadowKind::Cube {
                let corner = UVec2::splat(LampView::BORDER);
                gl.clip(Area { corner, size: target.size - 2 * corner }, view.side);
            }
            for (_, object) in side.objects().enumerate().filter(|(index, _)| !view.left_out.contains(index))
            {
                // A camera's matrix has a negative determinant, and shows fronts anticlockwise.
                let fronts_run_clockwise = (clip.as_dmat4().determinant() > 0.0) != (object.mirror() < 0.0);
                let culls = view.sees_only_fronts(object);
                gl.set_state(State {
                    depth_test: true,
                    cull: culls.then_some(fronts_run_clockwise),
                    ..State::default()
                });
                let lamp = object.normal_matrix.transpose() * (view.position - object.scene.object.position);
                for (piece, variant) in &object.pieces {
                    let ready = self.programs.get(
                        &gl,
                        side,
                        &variant.as_caster(view.kind),
                        dialect,
                        Purpose::Surface,
                    )?;
                    let units = ready.bind(&Values::new(object, piece, &eye));
                    ready.shaders.program.bind_named(&[
                        ("uMVPMatrix", Uniform::Mat4(clip * object.matrix)),
                        ("uVPMatrix", Uniform::Mat4(clip)),
                        ("uSpringsCamera", Uniform::Vec3(view.position)),
                        ("uDepthMatrix", Uniform::Mat4(view.to_depth)),
                    ]);
                    self.residents.bind_maps(&gl, side, &piece.maps, &units, &self.shadows);
                    self.draw_piece(
                        object,
                        piece,
                        &ready,
                        None,
                        (culls && view.has_perspective()).then_some((lamp, 1.0)),
                    );
                }
            }
        }
        Ok(())
    }
}
