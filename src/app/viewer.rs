//! The object alone, which can be turned: what a page shows while the rest of the app downloads.
//!
//! It holds the default scene, and is handed shaders that the build has composed. So it needs no parser.

use crate::error::Result;
use crate::gl::{Gl, Target};
use crate::render::Preview;
use crate::scene::{lessons, Camera, Scene};
use crate::shader::compose;
use crate::stage::{Eye, Lens, Side, Stage};
use crate::ui::{camera, first_lens, Screen};
use glam::Vec2;

pub struct Viewer {
    side: Side,
    is_embedded: bool,
    preview: Option<Preview>,
}

/// A scene that the viewer can show.
#[derive(serde::Serialize)]
pub struct Prepared {
    /// Each way in which an address names it, from the `#` on.
    pub links: Vec<String>,
    pub shaders: [String; 2],
}

/// The lessons that differ from the default scene in their shaders only.
pub fn prepare() -> Result<Vec<Prepared>> {
    let mut all = Vec::new();
    for lesson in lessons::all() {
        let scene = lesson.scene()?;
        if scene != (Scene { lesson: lesson.id.clone(), terms: scene.terms.clone(), ..Scene::default() }) {
            continue;
        }
        let mut links = vec![format!("#lesson={}", lesson.id), scene.to_link()];
        links.extend((scene == Scene::default()).then(String::new));
        let (_, variant) = &Stage::of(&scene)?.left.pieces[0];
        all.push(Prepared { links, shaders: compose(variant, Preview::DIALECT, [None; 2], &[]) });
    }
    Ok(all)
}

impl Viewer {
    pub fn new(is_embedded: bool) -> Self {
        Self { side: Side::placed(Scene::default(), false), is_embedded, preview: None }
    }

    /// Gives whether this device can run the shaders.
    pub fn attach(&mut self, gl: Gl, shaders: [String; 2]) -> bool {
        self.preview = Preview::new(gl, &self.side.scene.object, shaders);
        self.preview.is_some()
    }

    /// Frees all that is on the GPU. The camera can still be moved.
    pub fn detach(&mut self) {
        self.preview = None;
    }

    pub fn camera(&self) -> Camera {
        self.side.scene.camera
    }

    pub fn frame(&self, screen: &Screen, target: Option<&Target>) {
        if let Some(preview) = self.preview.as_ref().filter(|_| screen.pixels.min_element() > 0) {
            preview.draw(&self.side, &self.lens(screen), target);
        }
    }

    fn lens(&self, screen: &Screen) -> Lens {
        first_lens(screen, self.is_embedded)
    }

    /// `moved` is in the platform's points.
    pub fn drag(&mut self, screen: &Screen, moved: Vec2, pans: bool) {
        let (moved, focal) =
            (moved / screen.magnification(), Eye::new(&self.camera(), &self.lens(screen)).focal);
        if pans {
            camera::pan(&mut self.side.scene, moved * screen.scale() / focal);
        } else {
            camera::orbit(&mut self.side.scene, moved);
        }
    }

    /// `pinch` is the ratio by which two fingers have spread, and `wheel` is in points.
    pub fn zoom(&mut self, pinch: f32, wheel: f32) {
        camera::zoom(&mut self.side.scene, pinch * camera::wheel_factor(wheel));
    }
}
