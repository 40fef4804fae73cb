//! Going from one scene to another: lessons, links and files in, links and files out.

use super::{Lab, OpenedFile, Saving, Suspicion};
use crate::assets::file_name;
use crate::error::{Error, Result};
use crate::render::Renderer;
use crate::scene::{is_link, lessons, Channel, Edits, MapSlot, Scene, Source, View};
use crate::shader::ShaderStage;
use crate::stage::Lens;
use crate::{export, import, limits, open};
use std::path::Path;

/// The shorter side of a saved picture, in pixels.
const PICTURE_SIDE: f32 = 1200.0;

impl Lab {
    pub fn replace_scene(&mut self, scene: Scene) {
        self.notice = None;
        self.put_draft_aside();
        self.abandon_loading();
        (self.home, self.scene, self.origin) = (scene.clone(), scene, None);
        (self.probe, self.wanted_slot, self.suspicion, self.home_suspicion) = (None, None, None, None);
        (self.stale, self.is_another, self.lamps_circle, self.springs_paused) = (true, true, false, false);
    }

    pub fn reset(&mut self) {
        let (suspicion, origin) = (self.home_suspicion, self.origin.take());
        self.replace_scene(self.home.clone());
        (self.suspicion, self.home_suspicion, self.origin) = (suspicion, suspicion, origin);
    }

    /// Among the four demos only the terms change, so that they can be compared on any set-up.
    pub fn open_lesson(&mut self, id: &str) {
        let stays = is_classic(id) && is_classic(&self.scene.lesson) && id != self.scene.lesson;
        let (before, probe, circling) = (self.scene.clone(), self.probe.take(), self.lamps_circle);
        self.open(id);
        if stays && !before.has_custom_shader() {
            let Scene { lesson, terms, .. } = self.scene.clone();
            self.scene =
                Scene { lesson, terms, view: View { channel: Channel::Lit, ..before.view }, ..before };
            (self.probe, self.lamps_circle) = (probe, circling);
        }
    }

    /// The lights and the user's shader stay, unless they were set up for another lesson's object.
    fn open_model(&mut self, path: &str) {
        if !is_classic(&self.scene.lesson) && !self.scene.shader.is_custom() {
            return self.open(path);
        }
        open::show_model(&mut self.scene, path);
        (self.home, self.origin, self.probe, self.notice) = (self.scene.clone(), None, None, None);
        (self.is_another, self.home_suspicion) = (true, self.suspicion);
    }

    /// A lesson, a link or a file's path.
    pub fn open(&mut self, name: &str) {
        self.open_with(name.trim(), Edits::default());
    }

    pub fn open_with(&mut self, name: &str, settings: Edits) {
        self.assets.forget(name);
        match open::scene(name, settings.clone(), &self.assets.files) {
            Ok(mut scene) => {
                scene.files().iter().for_each(|path| self.assets.forget(path));
                // A picture travels without its models and maps.
                let mut missing = Vec::new();
                scene.edit_sources(&mut |_, source| {
                    if let Some(path) =
                        source.file().filter(|path| import::is_image(name) && !self.assets.files.has(path))
                    {
                        missing.push(file_name(path).to_owned());
                        *source = Source::None;
                    }
                });
                self.replace_scene(scene);
                if !missing.is_empty() {
                    let cause = format!(
                        "The scene is open, but without {}, which did not come with the picture.",
                        missing.join(", ")
                    );
                    self.report(Err(Error::Input(cause)));
                }
                if is_link(name) {
                    self.suspect_shader(Suspicion::FromLink);
                } else if lessons::find(name).is_err() && !import::is_model(name) {
                    self.origin = Some((name.into(), settings));
                }
            }
            Err(error) => self.report(Err(error)),
        }
    }

    pub fn file_changed(&mut self, path: &str) {
        match self.origin.clone().filter(|(origin, _)| origin == path) {
            Some((_, settings))
                if open::scene(path, settings.clone(), &self.assets.files).as_ref() == Ok(&self.scene) =>
            {
                self.notice.take_if(|notice| notice.is_error);
            }
            Some((_, settings)) => self.open_with(path, settings),
            None => self.reload(path),
        }
    }

    fn reload(&mut self, path: &str) {
        self.abandon_loading();
        self.assets.forget(path);
        // What it failed on before may be mended now.
        self.notice.take_if(|notice| notice.is_error);
        self.stale = true;
    }

    /// A scene or a model among them is opened, and the rest are its files. Otherwise images become maps,
    /// and GLSL files the shader.
    pub fn open_files(&mut self, files: Vec<OpenedFile>) {
        let paths = Vec::from_iter(files.iter().map(|file| file.path.clone()));
        let named_by_model =
            self.scene.object.model.file().map_or(Vec::new(), |model| self.assets.files_of(model));
        let in_use = [self.scene.files(), named_by_model.clone()].concat();
        let is_main = |path: &&String| import::is_model(path) || path.to_lowercase().ends_with(".toml");
        // Files handed over one by one wait for their model; those of a model that is long gone do not.
        if paths.iter().any(|path| is_main(&path)) && !in_use.is_empty() {
            self.assets.files.retain(|name| in_use.iter().any(|used| file_name(used).to_lowercase() == name));
        }
        for OpenedFile { path, bytes } in files {
            self.reload(&path);
            bytes.into_iter().for_each(|bytes| self.assets.files.add(&path, bytes));
        }
        let main = paths.iter().filter(is_main).min_by_key(|path| import::is_model(path));
        let lone_picture = paths
            .first()
            .filter(|path| paths.len() == 1 && self.wanted_slot.is_none() && self.holds_scene(path));
        if let Some(main) = main.or(lone_picture) {
            return if import::is_model(main) { self.open_model(main) } else { self.open(main) };
        }
        // They may be what the model on screen lacks.
        let is_named = |path: &String| {
            named_by_model.iter().any(|file| file_name(file).eq_ignore_ascii_case(file_name(path)))
        };
        if self.wanted_slot.is_none() && paths.iter().any(is_named) {
            self.notice = None;
            return;
        }
        let outcome = paths.iter().map(|path| self.use_file(path)).collect::<Result<Vec<_>>>();
        self.report(outcome.map(|uses| uses.join(" ")));
    }

    fn holds_scene(&self, path: &str) -> bool {
        let scene = || export::scene_in_png(&self.assets.files.read(path, limits::FILE_BYTES)?);
        import::is_image(path) && matches!(scene(), Ok(Some(_)))
    }

    fn use_file(&mut self, path: &str) -> Result<String> {
        let (name, source) = (file_name(path), Source::File(path.into()));
        if import::is_image(path) {
            let slot = self.wanted_slot.take().unwrap_or_else(|| guess_slot(name));
            self.scene.show_map(slot, source);
            return Ok(format!("{name} is the {}.", crate::scene::Word::title(slot).to_lowercase()));
        }
        let text = self.assets.shader(&source).ok().flatten().unwrap_or_default();
        let stage = match (text.contains("gl_Position"), text.contains("main")) {
            (true, _) => ShaderStage::Vertex,
            (false, true) => ShaderStage::Fragment,
            (false, false) => {
                let kinds = "a scene (TOML), a model (OBJ, glTF, GLB), an image (PNG, JPEG) or a GLSL shader";
                return Err(Error::Input(format!("{name}: this is not {kinds}")));
            }
        };
        self.drafts.put_aside();
        *[&mut self.scene.shader.vertex, &mut self.scene.shader.fragment][stage as usize] = source;
        // Opening one stage is no consent to a link's other one.
        let mut others = self.scene.clone();
        others.edit_sources(&mut |_, source| {
            if source.file() == Some(path) {
                *source = Source::None;
            }
        });
        if !others.has_custom_shader() {
            self.trust_shader();
        }
        Ok(format!("{name} is the {} shader.", stage.name()))
    }

    /// The link to this scene, and the names of the local files that it cannot carry.
    pub fn link(&mut self) -> Result<(String, Vec<String>)> {
        let scene = export::with_shaders_inline(&self.scene, &mut self.assets);
        let link = self.host.web_address() + &scene.to_link();
        limits::check_bytes(link.len() as u64, limits::TEXT_BYTES)
            .map_err(|error| error.within("the link"))?;
        Ok((link, scene.files().iter().map(|path| file_name(path).into()).collect()))
    }

    pub fn ask_to_save(&self, saving: Saving) {
        let extension = if saving == Saving::Scene { "toml" } else { "png" };
        self.host.pick_destination(saving, &format!("{}.{extension}", self.scene.lesson));
    }

    pub(super) fn save(&mut self, renderer: &mut Renderer, saving: Saving, path: &Path) -> Result<String> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut bytes = Vec::new();
        match saving {
            Saving::Scene if crate::platform::HAS_DISK => {
                bytes = export::seen_from(&self.scene, folder).to_toml().into()
            }
            Saving::Scene => {
                bytes = export::for_picture(&self.scene, &mut self.assets, folder).to_toml().into()
            }
            Saving::Picture => {
                let frame = self.lens.frame_size;
                let size = (frame * (PICTURE_SIDE / frame.min_element()))
                    .round()
                    .min(glam::Vec2::splat(3.0 * PICTURE_SIDE));
                let picture = renderer.picture(&self.stage, &Lens::whole(size.as_uvec2()), 4)?;
                let scene = export::for_picture(&self.scene, &mut self.assets, folder);
                export::write_png(&mut bytes, &picture, Some(&scene))?;
            }
        }
        self.host.write(path, &bytes)?;
        Ok(format!("Saved {}.", path.display()))
    }
}

fn is_classic(lesson: &str) -> bool {
    lessons::classics().iter().any(|demo| demo.id == lesson)
}

/// Texture sets are named by convention: `wall_normal.png`, `wall_disp.png`.
fn guess_slot(name: &str) -> MapSlot {
    let name = name.to_lowercase();
    let words = Vec::from_iter(name.split(|c: char| !c.is_alphabetic()));
    let says = |parts: &[&str], short: &[&str]| {
        parts.iter().any(|part| name.contains(part)) || words.iter().any(|word| short.contains(word))
    };
    if says(&["normal"], &["n", "nor", "nrm", "norm", "ddn"]) {
        MapSlot::Normal
    } else if says(&["height", "displace", "bump"], &["disp"]) {
        MapSlot::Height
    } else if says(&["specular", "gloss"], &["spec"]) {
        MapSlot::Specular
    } else {
        MapSlot::Diffuse
    }
}
