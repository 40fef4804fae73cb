//! The pinned point, read again whenever the picture changes: by the formula, and from this GPU.

use super::Lab;
use crate::reference::probe::{self, Pin, Reading};
use crate::render::Renderer;
use crate::scene::Scene;
use crate::stage::{Backdrop, Lens, Side, Stage};
use glam::Vec2;

pub struct Probe {
    pub reading: Reading,
    /// At the point, and then around it. `None` while the point is hidden.
    pub drawn: Option<[[u8; 3]; 9]>,
    /// In the difference view, what the other side draws at the same pixel.
    pub drawn_opposite: Option<[u8; 3]>,
    pub on_right: bool,
    pub(super) pin: Pin,
    /// The picture that was read.
    read_from: Option<(u64, Lens)>,
}

impl Probe {
    fn new(pin: Pin, reading: Reading, on_right: bool) -> Self {
        Self { pin, reading, drawn: None, drawn_opposite: None, on_right, read_from: None }
    }

    pub fn side<'a>(&self, stage: &'a Stage) -> &'a Side {
        stage.side(self.on_right)
    }

    /// The scene with the probed object as its own.
    pub fn scene<'a>(&self, stage: &'a Stage) -> &'a Scene {
        let side = self.side(stage);
        &side.objects().nth(self.pin.object).unwrap_or(side).scene
    }
}

impl Lab {
    /// Pins the probe to what this pixel shows, or takes it off if that is nothing.
    pub fn probe_at(&mut self, pixel: Vec2) {
        self.inside.iter_mut().for_each(|inside| inside.aim_at(Some(pixel)));
        let on_right = pixel.x >= self.stage.divider(&self.lens);
        let reading = probe::at_pixel(self.stage.side(on_right), &self.lens, pixel);
        self.chosen_object = reading.as_ref().map_or(self.chosen_object, |reading| reading.pin.object);
        self.probe = reading.map(|reading| Probe::new(reading.pin, reading, on_right));
    }

    pub(super) fn probe_again(&mut self, pin: Pin, on_right: bool) {
        let reading = pin.read(self.stage.side(on_right), &self.lens);
        self.probe = reading.map(|(reading, _)| Probe::new(pin, reading, on_right));
    }

    /// Pins it somewhere on the object, for those who have not tapped.
    pub fn probe_anywhere(&mut self) {
        let centre = self.lens.frame_corner + self.lens.frame_size / 2.0;
        let span = self.lens.frame_size.min_element();
        // Turns by the golden angle cover the frame evenly. The first lands up and to the left, where lamps usually are.
        for turn in 0..64 {
            let spiral = Vec2::from_angle(-1.75 + 2.4 * turn as f32) * (0.17 + 0.17 * (turn as f32).sin());
            self.probe_at(centre + spiral * span);
            if self.probe.is_some() {
                return;
            }
        }
        let advice = match self.stage.left.backdrop() {
            Some(Backdrop::ShadowMap(..)) => "The lamp's map has no point to probe.",
            _ => "Tap the object to probe a point.",
        };
        self.report(Ok(advice.into()));
    }

    pub(super) fn update_probe(&mut self, renderer: &mut Renderer) {
        let now = Some((self.revision, self.lens));
        let Some(mut probe) = self.probe.take_if(|probe| probe.read_from != now) else { return };
        let Some((mut reading, mut pixel)) = probe.pin.read(probe.side(&self.stage), &self.lens) else {
            return;
        };
        // The numbers are those of the side on which the point now shows.
        if pixel.is_some_and(|pixel| (pixel.x >= self.stage.divider(&self.lens)) != probe.on_right) {
            probe.on_right = !probe.on_right;
            let Some(crossed) = probe.pin.read(probe.side(&self.stage), &self.lens) else { return };
            (reading, pixel) = crossed;
        }
        let mut drawn_by = |on_right| renderer.colors_at(self.stage.side(on_right), &self.lens, pixel?).ok();
        let drawn = drawn_by(probe.on_right);
        let drawn_opposite =
            self.stage.shows_difference().then(|| Some(drawn_by(!probe.on_right)?[0])).flatten();
        self.probe = Some(Probe { reading, drawn, drawn_opposite, read_from: now, ..probe });
    }
}
