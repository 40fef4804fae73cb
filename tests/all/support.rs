//! What the test modules share: an ES 2.0 renderer, scenes, picture comparison and the binary.

use glam::UVec2;
use image::RgbaImage;
use lightlab::assets::Maps;
use lightlab::gl::headless;
use lightlab::gl::Gl;
use lightlab::reference;
use lightlab::render::Renderer;
use lightlab::scene::{Edits, Scene, Shader, Source};
use lightlab::shader::{compose, Dialect};
use lightlab::stage::{Lens, Stage, Variant};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use tempfile::TempDir;

/// Without it Mesa answers a request for ES 2.0 with ES 3.2, which forgives much.
const ES2: (&str, &str) = ("MESA_GLES_VERSION_OVERRIDE", "2.0");

/// The shaders of a picture on a device with highp.
pub const PLAIN: Dialect = Dialect { highp: true, smooth_edges: false };

/// This thread's headless context, which is OpenGL ES 2.0 and nothing later.
pub fn gl() -> Gl {
    static OVERRIDE: Once = Once::new();
    OVERRIDE.call_once(|| std::env::set_var(ES2.0, ES2.1));
    let gl = headless::context().unwrap();
    assert!(gl.device.version().starts_with("OpenGL ES 2.0"), "the context is {}", gl.device.version());
    gl
}

/// A lesson with some `key=value` settings.
pub fn scene(lesson: &str, settings: &[&str]) -> Scene {
    Edits::lesson(lesson).then(Edits::from_settings(settings).unwrap()).build().unwrap()
}

/// The built-in shaders of a scene with no maps, as the user's own and with some text replaced.
pub fn altered_shader(scene: &Scene, from: &str, to: &str) -> Shader {
    let sources = compose(&Variant::new(scene, &Maps::default()), PLAIN, [None; 2], &[]);
    let [vertex, fragment] = sources.map(|text| Source::inline(text.replace(from, to)));
    Shader { vertex, fragment, ..Shader::default() }
}

pub fn square(side: u32) -> Lens {
    Lens::whole(UVec2::splat(side))
}

/// This thread's renderer, which keeps its programs from one picture to the next.
pub fn with_renderer<T>(work: impl FnOnce(&mut Renderer) -> T) -> T {
    thread_local! {
        static RENDERER: RefCell<Renderer> = RefCell::new(Renderer::new(gl()));
    }
    RENDERER.with_borrow_mut(work)
}

/// One sample a pixel, by the shaders. Any GL error fails the test.
pub fn gpu(stage: &Stage, lens: &Lens) -> RgbaImage {
    let picture = with_renderer(|renderer| renderer.picture(stage, lens, 1)).unwrap();
    assert_eq!(gl().take_error(), None);
    picture
}

/// One sample a pixel, by the reference.
pub fn cpu(stage: &Stage, lens: &Lens) -> RgbaImage {
    reference::picture(stage, lens, 1).unwrap()
}

/// A square picture of the scene from each renderer, with the renderer's name.
pub fn on_both(scene: &Scene, side: u32) -> [(&'static str, RgbaImage); 2] {
    let stage = Stage::of(scene).unwrap();
    [("GPU", gpu(&stage, &square(side))), ("CPU", cpu(&stage, &square(side)))]
}

/// The largest difference in any channel, alpha included.
pub fn gap(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// How many pixels are more than `tolerance` levels apart.
pub fn pixels_off(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| gap(a.0, b.0) > tolerance).count()
}

/// A path from the top of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder with these files in it.
pub fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Checks a file that `apitrace` wrote against the header of ES 2.0, and gives the functions that were called.
pub fn assert_only_es2_calls(trace: &Path) -> BTreeSet<String> {
    let dump = run(Command::new("apitrace")
        .args(["dump", "--call-nos=no", "--multiline=no", "--verbose"])
        .arg(trace))
    .stdout;
    assert!(dump.contains("OpenGL ES 2.0") && !dump.contains("GL_UNSIGNED_INT,"));
    let lines = dump.lines().filter(|line| line.starts_with("gl") && !line.ends_with("// fake"));
    let calls = BTreeSet::from_iter(lines.filter_map(|line| line.split('(').next()).map(String::from));
    let header = fs::read_to_string("/usr/include/GLES2/gl2.h").unwrap();
    for name in &calls {
        assert!(header.contains(&format!(" {name} (")), "{name} is not in ES 2.0");
    }
    calls
}

/// What glslang finds wrong with these ES 1.00 stages, each after its extension. A faulty line is quoted.
pub fn glslang_complaints(stages: &[(&str, &str)]) -> Vec<String> {
    assert!(stages.iter().all(|(_, text)| text.starts_with("#version 100\n")));
    // Its default limits allow the loops and the indexing that ES 2.0 and WebGL1 need not.
    let limits = run(Command::new("glslangValidator").arg("-c")).stdout;
    let strict =
        |line: &str| line.replace(" 1", if line.starts_with(char::is_lowercase) { " 0" } else { " 1" });
    let strict = Vec::from_iter(limits.lines().map(strict)).join("\n");
    let names = Vec::from_iter((0..).zip(stages).map(|(at, (extension, _))| format!("{at}.{extension}")));
    let files = names.iter().zip(stages).map(|(name, (_, text))| (&**name, *text));
    let folder = folder_with(&Vec::from_iter(files.chain([("es2.conf", &*strict)])));
    let outcome = run(Command::new("glslangValidator").current_dir(&folder).arg("es2.conf").args(&names));
    let (mut complaints, mut text) = (Vec::new(), "");
    for line in outcome.stdout.lines() {
        text = names.iter().position(|name| name == line).map_or(text, |at| stages[at].1);
        if line.contains("ERROR") || line.contains("WARNING") {
            let number = line.split(':').nth(2).and_then(|number| number.parse::<usize>().ok());
            let quoted = number.and_then(|number| text.lines().nth(number.checked_sub(1)?));
            complaints.push(format!("{line} {}", quoted.unwrap_or_default()));
        }
    }
    assert!(outcome.status == 0 || !complaints.is_empty(), "{outcome:?}");
    complaints
}

/// The binary on ES 2.0, with no display.
pub fn lightlab() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lightlab"));
    command.env(ES2.0, ES2.1).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command to its end, which must not be a signal or a panic.
pub fn run(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    assert!(!stderr.contains("panicked"), "{command:?}: {stderr}");
    let status = output.status.code().unwrap_or_else(|| panic!("{command:?}: {}\n{stderr}", output.status));
    Outcome { status, stdout, stderr }
}
