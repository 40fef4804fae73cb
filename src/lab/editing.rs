//! Putting the user's shader into the scene.

use super::Lab;
use crate::scene::{Scene, Shader};

impl Lab {
    /// An edited shader is stored before it is run.
    pub fn set_shader(&mut self, shader: Shader, on_right: bool) {
        let (is_custom, before) = (shader.is_custom(), self.scene.clone());
        if on_right {
            self.set_side(true, Scene { shader, ..self.scene.side(true) });
        } else {
            self.set_left_shader(shader);
        }
        if is_custom {
            self.keep_edit(&before);
        }
    }

    /// The right side follows, unless what sets it apart is its own built-in code.
    pub(super) fn set_left_shader(&mut self, shader: Shader) {
        let right = self.scene.side(true);
        let [left_code, right_code] = [false, true].map(|on_right| &self.stage.side(on_right).pieces[0].1);
        let stays = self.scene.is_split() && left_code != right_code && !right.shader.is_custom();
        self.scene.shader = shader;
        if stays {
            self.scene.set_right_side(&right);
        }
    }
}
