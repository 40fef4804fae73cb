//! The real window under Xvfb, with real clicks and keys.

use crate::support::{self, run, Outcome};
use image::RgbaImage;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// In a window of 1280×800 the panels leave x from 236 to 918, and the toolbar y from 48.
const MIDDLE: (u32, u32) = (577, 424);

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        // Politely, so that Xvfb removes its lock and a trace is flushed.
        Command::new("kill").arg(self.0.id().to_string()).status().unwrap();
        self.0.wait().unwrap();
    }
}

struct Desktop {
    app: Option<Killed>,
    _server: Killed,
    display: String,
    window: String,
    folder: TempDir,
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(240);
    loop {
        match attempt() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "gave up waiting for {what}"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    fn new() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Killed(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            app: None,
            _server: server,
            display: format!(":{number}"),
            window: String::new(),
            folder: TempDir::new().unwrap(),
        }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().into()
    }

    fn start(&mut self, command: &mut Command) {
        command
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.folder.path())
            .current_dir(&self.folder);
        self.app = Some(Killed(command.spawn().unwrap()));
        let search = || self.xdotool("search --onlyvisible --name ^Lightlab$").stdout;
        self.window = wait_for("the window", || search().lines().next().map(String::from));
        self.act("windowmove @ 0 0 windowfocus @ mousemove 300 700");
        self.see("the panel", |picture| picture[(1000, 780)].0 == [0x1e, 0x21, 0x2b, 255]);
    }

    /// `@` stands for the window.
    fn xdotool(&self, commands: &str) -> Outcome {
        let commands = commands.replace('@', &self.window);
        run(Command::new("xdotool").env("DISPLAY", &self.display).args(commands.split(' ')))
    }

    fn act(&self, commands: &str) {
        let outcome = self.xdotool(commands);
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }

    fn see(&self, what: &str, is_there: impl Fn(&RgbaImage) -> bool) {
        wait_for(what, || {
            let grab = Command::new("import")
                .env("DISPLAY", &self.display)
                .args(["-window", "root", "png24:-"])
                .output()
                .unwrap();
            is_there(&lightlab::import::picture(&grab.stdout).unwrap()).then_some(())
        });
    }

    /// How often the main thread has gone to sleep, which it does at least once a frame.
    fn sleeps(&self) -> String {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.app.as_ref().unwrap().0.id())).unwrap();
        status.lines().filter(|line| line.contains("ctxt_switches")).collect()
    }
}

/// The two kinds of cell that meet at the ball's middle, under ambient light alone.
fn shows_ambient(picture: &RgbaImage, (x, y): (u32, u32)) -> bool {
    let cells = [picture[(x + 12, y - 12)].0, picture[(x - 12, y - 12)].0];
    cells.contains(&[38, 38, 38, 255]) && cells.contains(&[26, 9, 5, 255])
}

fn red_at(picture: &RgbaImage, right: i32, down: i32) -> u8 {
    picture[(MIDDLE.0.wrapping_add_signed(right), MIDDLE.1.wrapping_add_signed(down))][0]
}

#[test]
fn the_window_switches_demos_drags_the_lamp_resizes_and_rests() {
    let mut desktop = Desktop::new();
    desktop.start(&mut support::lightlab());
    desktop.act("key 1");
    desktop.see("the ambient demo", |picture| shows_ambient(picture, MIDDLE));

    desktop.act("mousemove 70 147 click 1");
    desktop.see("scattered light from the upper left", |picture| {
        red_at(picture, -130, -130) > 100 && red_at(picture, 170, 170) == 0
    });
    desktop.act("mousemove 345 250 mousedown 1 mousemove 600 500 mousemove 810 600 mouseup 1");
    desktop.see("scattered light from the lower right", |picture| {
        red_at(picture, 130, 130) > 100 && red_at(picture, -170, -170) == 0
    });

    desktop.act("windowsize @ 390 844 key 1");
    // The sheet takes 47% of the height.
    desktop.see("the phone layout", |picture| {
        shows_ambient(picture, (195, 248)) && picture[(4, 700)].0 == [0x1e, 0x21, 0x2b, 255]
    });
    wait_for("a whole second without a frame", || {
        let before = desktop.sleeps();
        std::thread::sleep(Duration::from_secs(1));
        (desktop.sleeps() == before).then_some(())
    });
    desktop.act("windowunmap --sync @ windowmap --sync @");
    desktop.see("the window drawn again", |picture| shows_ambient(picture, (195, 248)));
}

#[test]
fn a_saved_shader_map_or_scene_file_is_reloaded() {
    let mut desktop = Desktop::new();
    let save = |path: String, bytes: &[u8]| lightlab::shell::disk::save(Path::new(&path), bytes).unwrap();
    let shader = |color: &str| {
        format!("precision mediump float; uniform sampler2D uDiffuseMap; void main() {{ gl_FragColor = {color}; }}")
    };
    save(desktop.path("own.frag"), shader("vec4(1.0, 0.0, 0.0, 1.0)").as_bytes());
    save(desktop.path("map.png"), &super::files::png([0, 255, 0, 255]));
    save(desktop.path("scene.toml"), b"shader.fragment = 'own.frag'\nmaterial.diffuse_map = 'map.png'");
    desktop.start(support::lightlab().arg("scene.toml"));
    let see = |what, color| desktop.see(what, |picture| picture[MIDDLE].0 == color);
    see("the first shader", [255, 0, 0, 255]);
    std::fs::write(desktop.path("own.frag"), shader("texture2D(uDiffuseMap, vec2(0.5))")).unwrap();
    see("the second shader", [0, 255, 0, 255]);
    save(desktop.path("map.png"), &super::files::png([0, 0, 255, 255]));
    see("the second map", [0, 0, 255, 255]);
    save(desktop.path("scene.toml"), b"lesson = 'ambient'");
    desktop.see("the second scene", |picture| shows_ambient(picture, MIDDLE));
}

#[test]
fn a_trace_of_every_lesson_has_no_gl_error_and_no_call_outside_es_2() {
    let mut desktop = Desktop::new();
    let (trace, log) = (desktop.path("app.trace"), desktop.path("app.log"));
    let mut traced = Command::new("apitrace");
    traced.args(["trace", "--api", "egl", "--output", &trace, env!("CARGO_BIN_EXE_lightlab")]);
    // Mesa then reports each GL error on standard error.
    traced
        .env("MESA_GLES_VERSION_OVERRIDE", "2.0")
        .env("MESA_DEBUG", "1")
        .stderr(std::fs::File::create(&log).unwrap());
    desktop.start(&mut traced);
    for _ in lightlab::scene::lessons::all() {
        desktop.act("key bracketright sleep 0.2 key p sleep 0.1");
    }
    desktop.act("key 1 r");
    desktop.see("the ambient demo", |picture| shows_ambient(picture, MIDDLE));
    let tracer = desktop.app.as_ref().unwrap().0.id().to_string();
    run(Command::new("pkill").args(["-P", &tracer]));
    desktop.app.take();

    let calls = support::assert_only_es2_calls(Path::new(&trace));
    assert!(
        ["glDrawElements", "glTexImage2D", "glReadPixels"].iter().all(|&call| calls.contains(call)),
        "{calls:?}"
    );
    let log = std::fs::read_to_string(log).unwrap();
    assert!(!log.contains("GL_INVALID") && !log.contains("User error"), "{log}");
}

#[test]
fn with_no_display_or_no_gl_it_says_what_to_do() {
    let outcome = run(&mut support::lightlab());
    assert!(
        outcome.status == 1
            && outcome.stderr.contains("no X display")
            && outcome.stderr.contains("lightlab render"),
        "{outcome:?}"
    );

    let desktop = Desktop::new();
    let nowhere = desktop.path("nowhere");
    let outcome = run(support::lightlab()
        .env("DISPLAY", &desktop.display)
        .env("LIBGL_DRIVERS_PATH", &nowhere)
        .env("__EGL_VENDOR_LIBRARY_DIRS", &nowhere)
        .env("__GLX_VENDOR_LIBRARY_NAME", "none")
        .env("GALLIUM_DRIVER", "none"));
    assert!(outcome.status == 1 && outcome.stderr.contains("install libegl1"), "{outcome:?}");
}
