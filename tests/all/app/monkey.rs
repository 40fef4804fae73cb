//! A seeded monkey. `MONKEY_EVENTS=100000 cargo test monkey -- --nocapture` is the endurance run.

use super::driver::{key, mouse, wheel, Driver};
use super::editing::GREEN;
use super::files::{png, MATERIAL, QUAD};
use crate::random::Dice;
use crate::support;
use egui::{Key, Modifiers, PointerButton, Pos2, TouchPhase};
use lightlab::app::Event;
use lightlab::lab::{OpenedFile, Saving};
use lightlab::scene::lessons;
use std::rc::Rc;

/// The bounded caches hold 32 programs, 3 meshes and 20 maps; a mesh of 1024 segments, faceted, is 98 buffers.
const MOST_GL_OBJECTS: usize = 400;

const SAVINGS: [Saving; 4] = [Saving::Scene, Saving::Handout, Saving::Table, Saving::Report];
const LINK_ENDS: [&str; 9] = [
    "",
    "",
    "&lights=",
    "&zz",
    "&shader.fragment=void main() { discard; }",
    "&props.0.shape=torus&props.1.shape=plane&lights.0.shadow=true&shadows.resolution=128",
    "&environment=studio&material.reflectivity=0.5&highlight=ggx",
    "&material.toon=true&compare.material.bump=true&material.height_map=tiles",
    "&guide.title=Week 3&guide.text=Try it",
];
/// Right, with faults for the review to mend, with an undefined result, and reading a cube map.
const FRAGMENTS: [&str; 4] = [
    include_str!("../../fixtures/tutorial.frag"),
    "varying vec3 vNormal, vPosition; uniform vec3 uLightLocation;
     void main() { gl_FragColor = vec4(dot(vNormal, vPosition - uLightLocation) + 0.2); }",
    "varying vec3 vNormal; void main() { for (int i = 0; i < 3; i++) gl_FragColor += vec4(pow(vNormal.x, 2.0)); }",
    "varying vec3 vNormal; uniform samplerCube sky; void main() { gl_FragColor = textureCube(sky, vNormal); }",
];

struct Monkey {
    user: Driver,
    dice: Dice,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

impl Monkey {
    /// Mostly on a control, or few would ever be hit.
    fn place(&self) -> Pos2 {
        let size = self.user.screen.pixels.as_vec2() / self.user.screen.pixels_per_point;
        let mut rects = Vec::from_iter(self.user.app.controls().into_iter().map(|(_, rect)| rect));
        rects.extend([egui::Rect::from_min_size(Pos2::ZERO, size.to_array().into()).expand(8.0); 4]);
        self.dice
            .pick(&rects)
            .lerp_inside(egui::vec2(self.dice.between(0.0, 1.0), self.dice.between(0.0, 1.0)))
    }

    fn events(&mut self) -> Vec<Event> {
        let (from, to) = (self.place(), self.place());
        let touch = |id, phase, at| Event::Touch { id, phase, at };
        let end = if self.dice.below(8) == 0 { TouchPhase::Cancel } else { TouchPhase::End };
        match self.dice.below(100) {
            0..2 => vec![Event::ShaderText(self.dice.pick(&FRAGMENTS).into())],
            2..4 => {
                let (line, column) = (1 + self.dice.below(40), 1 + self.dice.below(60));
                vec![Event::ShaderCaret { line, column, is_tap: self.dice.one_in(2) }]
            }
            4 if self.dice.one_in(4) => vec![Event::SaveAs(self.dice.pick(&SAVINGS), "saved.zip".into())],
            4 if self.dice.one_in(8) => {
                let handed_in = |student| OpenedFile {
                    path: format!("class/{student}/own.frag"),
                    bytes: Some(self.dice.pick(&FRAGMENTS).into()),
                };
                vec![Event::Files((0..6).map(handed_in).collect())]
            }
            4..40 => vec![touch(0, TouchPhase::Start, from), touch(0, end, from)],
            40..55 => {
                vec![touch(0, TouchPhase::Start, from), touch(0, TouchPhase::Move, to), touch(0, end, to)]
            }
            55..60 => {
                let button = self.dice.pick(&[PointerButton::Primary, PointerButton::Secondary]);
                vec![
                    mouse(from, button, true),
                    Event::Ui(egui::Event::PointerMoved(to)),
                    mouse(to, button, false),
                ]
            }
            60..64 => {
                let other = self.dice.pick(&[from, self.place()]);
                let starts = [touch(0, TouchPhase::Start, from), touch(1, TouchPhase::Start, other)];
                starts
                    .into_iter()
                    .chain([touch(1, TouchPhase::Move, to), touch(0, end, from), touch(1, end, to)])
                    .collect()
            }
            64..74 => {
                vec![Event::Ui(egui::Event::PointerMoved(from)), wheel(self.dice.between(-400.0, 300.0))]
            }
            74..81 => vec![Event::Ui(egui::Event::Text(
                self.dice
                    .pick(&["1", "3", "[", "]", "+", "-", "r", "p", "c", "e", "l", "a", "a", "é}"])
                    .into(),
            ))],
            81..88 => {
                let name = self.dice.pick(&[
                    Key::Tab,
                    Key::Enter,
                    Key::Space,
                    Key::Escape,
                    Key::ArrowUp,
                    Key::ArrowLeft,
                    Key::Backspace,
                    Key::A,
                    Key::Z,
                ]);
                let modifiers =
                    self.dice.pick(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND]);
                vec![key(name, modifiers, true), key(name, Modifiers::NONE, false)]
            }
            88..91 => {
                let (width, height) = match self.dice.below(10) {
                    0 => self.dice.pick(&[(0, 0), (1, 1), (37, 900), (700, 20)]),
                    _ => self.dice.pick(&[(320, 568), (390, 844), (844, 390), (1280, 800)]),
                };
                self.user.resize(width, height, self.dice.pick(&[0.25, 0.25, 0.4, 0.5]));
                Vec::new()
            }
            91..93 => vec![Event::Link(format!(
                "#lesson={}{}",
                self.dice.pick(&Vec::from_iter(lessons::all())).id,
                self.dice.pick(&LINK_ENDS)
            ))],
            93..95 => {
                let white = format!("void main() {{ gl_FragColor = vec4({}.0); }}", self.dice.below(1000));
                vec![Event::ShaderText(
                    self.dice
                        .pick(&[
                            "",
                            "void main() {",
                            "/* é",
                            &white,
                            "void main() { gl_Position = vec4(1.0); }",
                        ])
                        .into(),
                )]
            }
            95..98 => {
                let map = png([self.dice.below(256) as u8, 128, 255, 255]);
                let saved = [&self.user.host.written.borrow()[..], b" "].concat();
                let files = [
                    ("q.obj", QUAD),
                    ("Q.mtl", MATERIAL),
                    ("blue.png", &map),
                    ("a_normal.png", &map),
                    ("s.toml", b"gamma = true"),
                    ("saved.zip", &saved),
                    ("own.frag", GREEN.as_bytes()),
                ];
                let file = |_| {
                    let (path, bytes) = self.dice.pick(&files);
                    let length = if self.dice.one_in(3) { self.dice.below(bytes.len()) } else { bytes.len() };
                    OpenedFile { path: path.into(), bytes: Some(bytes[..length].into()) }
                };
                vec![Event::Files((0..=self.dice.below(3)).map(file).collect())]
            }
            // Seldom, because it would sweep a leak away.
            _ if self.dice.below(40) == 0 => vec![Event::ContextLost],
            _ => vec![Event::Back],
        }
    }

    fn act(&mut self) {
        for event in self.events() {
            self.user.app.event(event);
        }
        if !self.user.app.is_attached() {
            self.user.app.attach(self.user.gl.clone());
        }
        self.user.frame();
        // Stored drafts are the user's to delete, and no part of the app's memory.
        let mut drafts = self.user.host.drafts.borrow_mut();
        if drafts.len() > 5 {
            drafts.pop_first();
        }
    }
}

fn resident_megabytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok())
        .unwrap()
        / 1024
}

#[test]
fn a_monkey_causes_no_panic_no_gl_error_and_no_leak() {
    let events = setting("MONKEY_EVENTS", 1500);
    let gl = support::gl();
    let before = gl.counts.live_objects.get();
    let mut monkey = Monkey {
        user: Driver::new(Rc::default(), gl.clone(), 390, 844),
        dice: Dice::new(setting("MONKEY_SEED", 1)),
    };
    monkey.user.resize(390, 844, 0.25);
    for done in 1..=events {
        monkey.act();
        let objects = gl.counts.live_objects.get() - before;
        assert!(objects <= MOST_GL_OBJECTS, "{objects} GL objects after {done} events");
        if done % (events / 10).max(1) == 0 {
            println!("{done} events: {objects} GL objects, {} MB", resident_megabytes());
        }
    }
    drop(monkey);
    assert_eq!(gl.counts.live_objects.get(), before);
}
