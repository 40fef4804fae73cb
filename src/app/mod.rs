//! The app without its window: events in, frames out. Tests drive it offscreen.

mod double_tap;
mod input;
mod painter;
mod shell;
pub mod viewer;

pub use crate::ui::outline::{Part, Role};
pub use crate::ui::{editor_box, EditorBox, Screen};
pub use input::Event;
pub use shell::Shell;

use crate::features::with_tools;
use crate::gl::{Gl, KeptPrograms, Target};
use crate::lab::{self, Lab};
use crate::render::Renderer;
use crate::scene::plain;
use crate::stage::Lens;
use crate::ui::{self, Interface};
use double_tap::DoubleTaps;
use egui::Rect;
use glam::UVec2;
use input::Input;
use painter::Painter;
use std::cell::{Cell, LazyCell};
use std::rc::Rc;

/// Time that a frame may stand for. After a longer stall, motion slows down rather than jumps.
const LONGEST_STEP: f64 = 0.25;
/// In pixels: the picture of a lesson that is being prepared.
const UNSEEN_SIDE: u32 = 32;

pub struct App {
    pub lab: Lab,
    pub shell: Rc<dyn Shell>,
    interface: Interface,
    input: Input,
    double_taps: DoubleTaps,
    graphics: Option<Graphics>,
    /// When the last frame was, if it was in motion.
    moving_since: Option<f64>,
    /// Whether the controls are due. The first frame has none.
    has_begun: bool,
    pub frames: u64,
}

/// All that is lost with the GL context.
struct Graphics {
    renderer: Renderer,
    painter: Painter,
    egui: LazyCell<egui::Context>,
}

impl App {
    pub fn new(shell: Rc<impl Shell + 'static>) -> Self {
        Self {
            lab: Lab::new(shell.clone()),
            shell,
            interface: Interface::default(),
            input: Input::default(),
            double_taps: DoubleTaps::default(),
            graphics: None,
            moving_since: None,
            has_begun: false,
            frames: 0,
        }
    }

    pub fn attach(&mut self, gl: Gl) {
        let painter = Painter::new(&gl);
        self.graphics =
            Some(Graphics { renderer: Renderer::new(gl), painter, egui: LazyCell::new(ui::context) });
        self.interface.forget_textures();
    }

    /// Frees all that is on the GPU, while its context is still there.
    pub fn detach(&mut self) {
        self.graphics = None;
    }

    pub fn is_attached(&self) -> bool {
        self.graphics.is_some()
    }

    /// Whether an event needs a frame. A mouse that only passes over the picture, or along one control, does not.
    pub fn notices(&self, event: &Event) -> bool {
        match (event, &self.graphics) {
            (Event::Ui(egui::Event::PointerMoved(to)), Some(Graphics { egui, .. })) => {
                self.interface.notices_hover(egui, &self.lab, *to)
            }
            _ => true,
        }
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::Ui(event) => self.input.push(event),
            Event::Touch { id, phase, at } => self.input.touch(id, phase, at),
            Event::Camera { position, target } => self.interface.move_camera(&mut self.lab, position, target),
            Event::Files(files) => self.lab.open_files(files),
            Event::FileChanged(path) => self.lab.file_changed(&path),
            Event::Link(link) => self.lab.open(&link),
            Event::ShaderCaret { line, column, is_tap } => {
                self.interface.point_at_shader(line, column, is_tap)
            }
            Event::ShaderText(text) => with_tools(|| self.interface.type_shader(&mut self.lab, text)),
            Event::SaveAs(saving, path) => self.lab.pending_save = Some((saving, path)),
            Event::Outcome(outcome) => self.lab.report(outcome),
            Event::Back if self.interface.back(&mut self.lab) => {}
            Event::Back => self.shell.leave(),
            Event::ContextLost => {
                self.graphics = None;
                self.lab.suspect_shader();
            }
        }
    }

    /// Draws into `target`, or the window. `time` is in seconds. Returns whether another frame is due.
    pub fn frame(&mut self, screen: Screen, time: f64, target: Option<&Target>) -> bool {
        self.step(screen, time, true, target)
    }

    /// Does the work of a frame, but leaves the screen as it is. Two of these make a new app ready to draw quickly.
    pub fn warm_up(&mut self, screen: Screen, time: f64) {
        self.step(screen, time, false, None);
    }

    /// For `take_over`. This app is of no more use.
    pub fn hand_over(&mut self) -> String {
        let built = self.gl().map_or([0; 2], |gl| gl.counts.built().map(Cell::get));
        let egui = self.graphics.as_ref().map_or_else(ui::context, |graphics| graphics.egui.clone());
        let programs = self.gl().cloned().map(|gl| gl.keep_programs_of(self.graphics.take()));
        let (lab, interface) = (self.lab.hand_over(), self.interface.hand_over(&egui));
        plain::to_line(&(lab, interface, self.frames, built, programs.unwrap_or_default()))
    }

    /// Goes on where another build has left off. Call it once attached.
    pub fn take_over(&mut self, handover: &str) {
        let read: Option<(lab::Handover, ui::Handover, u64, [usize; 2], KeptPrograms)> =
            plain::from_line(handover);
        let ((lab, interface, frames, built, programs), graphics) =
            read.zip(self.graphics.as_ref()).expect("it is handed over whole");
        graphics.renderer.gl().inherit(programs);
        self.lab.take_over(lab);
        self.interface.take_over(&graphics.egui, &self.lab, interface);
        self.frames = frames;
        for (count, earlier) in graphics.renderer.gl().counts.built().into_iter().zip(built) {
            count.set(count.get() + earlier);
        }
    }

    fn step(&mut self, screen: Screen, time: f64, is_seen: bool, target: Option<&Target>) -> bool {
        let Some(graphics) = self.graphics.as_mut().filter(|_| screen.pixels.min_element() > 0) else {
            return false;
        };
        let Graphics { renderer, painter, egui } = graphics;
        if let Some(then) = self.moving_since {
            self.lab.advance((time - then).clamp(0.0, LONGEST_STEP));
        }
        self.frames += u64::from(is_seen);
        // The first frame is the scene alone, which the GPU can work on while the fonts and controls are made.
        if !std::mem::replace(&mut self.has_begun, true) {
            self.interface.place_picture(&screen, &mut self.lab);
            self.lab.settle(renderer);
            if is_seen {
                draw_scene(&mut self.lab, &self.interface, renderer, target);
            }
            return true;
        }
        let mut output = egui::FullOutput::default();
        self.double_taps.start_frame(time);
        let is_held = egui.input(|input| input.pointer.any_down());
        for mut raw in self.input.take_passes(screen.magnification(), is_held) {
            self.double_taps.filter(&mut raw, egui, time);
            raw.screen_rect = Some(screen.rect());
            raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point = Some(screen.scale());
            raw.max_texture_side = Some(renderer.gl().device.target_side().clamp(1024, 2048) as usize);
            raw.time = Some(time);
            let pass = egui.run(raw, |egui| {
                let settle = &mut |lab: &mut Lab| lab.settle(renderer);
                let editor = self.interface.show(egui, &screen, &mut self.lab, settle);
                self.shell.place_editor(editor.as_ref());
            });
            // `FullOutput::append` would add the code for several windows to the download.
            output.shapes = pass.shapes;
            output.textures_delta.append(pass.textures_delta);
            output.platform_output.append(pass.platform_output);
        }
        if is_seen {
            if let Some(stage) = self.lab.stage_expected_lesson() {
                // The scene is drawn over it. Any error shows once the lesson is opened.
                renderer
                    .draw_window(&stage, &Lens::whole(UVec2::splat(UNSEEN_SIDE)), UNSEEN_SIDE, target)
                    .ok();
            }
            draw_scene(&mut self.lab, &self.interface, renderer, target);
        }
        let shapes = egui.tessellate(Painter::hollow_out(output.shapes), screen.scale());
        let shapes = if is_seen { &shapes[..] } else { &[] };
        painter.paint(renderer.gl(), screen.pixels, screen.scale(), shapes, &output.textures_delta);

        if is_seen {
            self.shell.set_cursor(output.platform_output.cursor_icon);
        }
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.lab.host.copy(&text);
            }
        }
        self.moving_since = self.lab.is_moving().then_some(time);
        self.moving_since.is_some()
            || self.lab.needs_frames_to_load()
            || self.lab.expects_lesson()
            || self.double_taps.needs_frame()
            || egui.has_requested_repaint()
    }

    pub fn gl(&self) -> Option<&Gl> {
        self.graphics.as_ref().map(|graphics| graphics.renderer.gl())
    }

    /// The label and place, in points, of every control that the last frame showed.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        self.graphics.as_ref().map(|graphics| ui::shown(&graphics.egui).controls).unwrap_or_default()
    }

    /// What the last frame showed, for a screen reader. Places are in the platform's points.
    pub fn outline(&self) -> Vec<Part> {
        let Some(Graphics { egui, .. }) = &self.graphics else { return Vec::new() };
        let (mut parts, magnification) = (ui::outline::parts(egui), ui::magnification(egui));
        parts.iter_mut().for_each(|part| part.place = part.place * magnification);
        parts
    }

    /// In the next frame, this part of the outline has the keyboard's focus.
    pub fn focus(&self, id: u64) {
        self.graphics.iter().for_each(|graphics| ui::outline::ask_for_focus(&graphics.egui, id));
    }

    /// The label of the control that the keyboard works.
    pub fn focused_control(&self) -> Option<String> {
        ui::shown(&self.graphics.as_ref()?.egui).focused
    }
}

fn draw_scene(lab: &mut Lab, interface: &Interface, renderer: &mut Renderer, target: Option<&Target>) {
    if let Err(error) = renderer.draw_window(&lab.stage, &lab.lens, interface.open_rows, target) {
        lab.report(Err(error));
    }
}
