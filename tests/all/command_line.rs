//! `render`, `probe` and `lessons`, run as a user runs them.

use crate::own_shaders::{FRAGMENT, VERTEX};
use crate::support::{folder_with, gap, lightlab, pixels_off, run, Outcome};
use image::RgbaImage;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        Self(folder_with(files))
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = lightlab();
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> Outcome {
        let outcome = run(&mut self.command(arguments));
        assert_eq!(outcome.status, 0, "{arguments}: {outcome:?}");
        outcome
    }

    #[track_caller]
    fn render(&self, arguments: &str) -> RgbaImage {
        let outcome = self.succeed(&format!("render {arguments} -o out.png"));
        assert_eq!(outcome.stdout + &outcome.stderr, "");
        image::open(self.0.path().join("out.png")).unwrap().into_rgba8()
    }

    fn contents(&self) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut files = Vec::from_iter(paths.map(|path| (path.clone(), fs::read(path).ok())));
        files.sort();
        files
    }
}

fn without_gl(mut command: Command) -> Outcome {
    run(command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "no-such-driver.json"))
}

#[test]
fn lessons_lists_an_id_and_a_title_a_line() {
    let listing = Folder::with(&[]).succeed("lessons").stdout;
    let ids = Vec::from_iter(listing.lines().map(|line| line.split_once(' ').unwrap().0));
    let expected =
        "ambient diffuse specular combined per-pixel point-light springs blinn-vs-phong light-types \
                    maps normal-map bump-map parallax microfacet toon reflection shadows gamma mistakes precision";
    assert_eq!(ids.join(" "), expected);
}

#[test]
fn a_picture_opens_again_as_its_scene_with_its_shaders() {
    let scene = "lights.0.position = [2, 0, 2]\n[shader]\nvertex = 'own.vert'\nfragment = 'own.frag'";
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let folder = Folder::with(&[
        ("in/a.toml", &windows(scene)),
        ("in/own.vert", &windows(VERTEX)),
        ("in/own.frag", FRAGMENT),
    ]);
    let first = folder.render("in/a.toml --size 61x40 --set object.radius=0.6 --with-shaders");
    assert_eq!(first.dimensions(), (61, 40));
    fs::remove_dir_all(folder.0.path().join("in")).unwrap();
    fs::rename(folder.0.path().join("out.png"), folder.0.path().join("first.png")).unwrap();
    assert!(folder.render("first.png --size 61x40") == first);
}

#[test]
fn bad_input_exits_2_names_the_cause_and_touches_nothing() {
    let folder = Folder::with(&[
        ("out.png", "precious"),
        ("good.toml", "gamma = true"),
        ("typo.toml", "[material]\nshinyness = 3"),
        ("lost.toml", "material.normal_map = 'gone.png'"),
        ("bad.frag", "precision mediump float;\nvoid main() { gl_FragColor = colour; }"),
        ("folder.png/a", ""),
        ("tile.obj", "mtllib tile.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
        ("tile.mtl", "newmtl m\nmap_Kd map.png"),
    ]);
    fs::write(folder.0.path().join("map.png"), crate::saving::png_of(&Default::default())).unwrap();
    let before = folder.contents();
    for (arguments, words) in [
        ("render typo.toml -o out.png", &["typo.toml", "material.shinyness", "`shininess`"][..]),
        ("render lost.toml -o out.png", &["material.normal_map", "gone.png", "no such file"]),
        ("render gone.toml -o out.png", &["gone.toml", "no such file"]),
        ("render gone.obj -o out.png", &["gone.obj", "no such file"]),
        ("render out.png -o out.png", &["out.png", "no scene"]),
        ("render combind -o out.png", &["`combind`", "`combined`"]),
        ("render combined -o out.png --set gamma", &["key=value"]),
        ("render combined -o out.png --set camera.fov=NaN", &["camera.fov", "finite"]),
        (
            "render combined -o out.png --set compare.shader.vertex=gone",
            &["compare", "shader.vertex", "gone"],
        ),
        ("render combined -o out.png --set shader.fragment=bad.frag", &["bad.frag:2:30", "colour"]),
        ("render #shader.fragment=bad.frag -o out.png", &["local file"]),
        ("render combined -o out.png --size 0x0", &["--size", "8192"]),
        ("render combined -o out.png --size 8193x1", &["--size", "8192"]),
        ("render combined -o out.png --size 512", &["--size", "WIDTHxHEIGHT"]),
        ("render combined -o out.png --samples 0", &["--samples"]),
        ("render combined -o out.png --time -1", &["--time", "3600"]),
        ("render combined -o out.png --time nan", &["--time"]),
        ("render combined -o missing/out.png", &["missing/out.png", "cannot be written"]),
        ("render combined -o folder.png", &["folder.png", "folder"]),
        ("render combined -o out.jpg", &["out.jpg", "PNG"]),
        ("render good.toml -o ./good.toml", &["good.toml", "cannot replace"]),
        ("render combined --set material.diffuse_map=map.png -o map.png", &["map.png", "cannot replace"]),
        ("render tile.obj -o map.png", &["map.png", "cannot replace"]),
        ("probe combined --at 512,0", &["--at", "512x512"]),
        ("probe combined --at -1,0", &["--at", "outside"]),
        ("probe combined --at 5", &["--at", "two whole numbers"]),
    ] {
        let outcome = run(&mut folder.command(arguments));
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""), "{arguments}: {outcome:?}");
        assert!(words.iter().all(|word| outcome.stderr.contains(word)), "{arguments}: {}", outcome.stderr);
        assert_eq!(folder.contents(), before, "{arguments}");
    }
}

#[test]
fn under_a_memory_cap_a_limit_is_reached_and_one_more_is_refused() {
    let long_key =
        format!("[{}]\n", "a".repeat(500_000)) + &String::from_iter((0..40_000).map(|n| format!("k{n}=1\n")));
    let folder = Folder::with(&[("full.toml", &"#".repeat(1 << 20)), ("long-key.toml", &long_key)]);
    fs::File::create(folder.0.path().join("vast")).unwrap().set_len(8 << 30).unwrap();
    for (arguments, status, cause) in [
        ("full.toml", 0, ""),
        ("vast", 2, "limit of 1 MB"),
        ("combined --set shader.vertex=vast", 2, "limit of 1 MB"),
        ("long-key.toml", 2, "unknown key"),
        ("combined --set object.segments=1024 --set object.shape=plane", 0, ""),
        ("combined --set object.segments=1025", 2, "limit of 4 to 1024"),
        ("springs --set springs.count=100000", 0, ""),
        ("springs --set springs.count=4e9", 2, "limit of 0 to 100000"),
        ("combined --size 80000x80000", 2, "limit of 8192"),
    ] {
        let script = format!(
            "ulimit -v 400000 && exec \"$0\" render --renderer cpu --samples 1 -o out.png {arguments}"
        );
        let mut shell = Command::new("sh");
        // Each thread would reserve address space of its own.
        shell.current_dir(&folder.0).env("RAYON_NUM_THREADS", "1").args(["-c", &script]);
        let outcome = run(shell.arg(lightlab().get_program()));
        assert!(outcome.status == status && outcome.stderr.contains(cause), "{arguments}: {outcome:?}");
    }
}

#[test]
fn with_no_gl_auto_falls_back_and_says_so_and_gpu_fails() {
    let folder = Folder::with(&[]);
    let outcome = without_gl(folder.command("render combined -o out.png --renderer gpu"));
    assert!(outcome.status == 1 && outcome.stderr.contains("no OpenGL"), "{outcome:?}");
    assert!(folder.contents().is_empty());
    let outcome = without_gl(folder.command("render combined --size 64x64 -o auto.png"));
    assert!(outcome.status == 0 && outcome.stderr.contains("CPU reference"), "{outcome:?}");
    let drawn = image::open(folder.0.path().join("auto.png")).unwrap().into_rgba8();
    assert!(drawn == folder.render("combined --size 64x64 --renderer cpu"));
}

#[test]
fn the_longest_side_is_drawn_whole() {
    let folder = Folder::with(&[]);
    for size in ["8192x24", "24x8192"] {
        let draw =
            |renderer| folder.render(&format!("diffuse --size {size} --samples 1 --renderer {renderer}"));
        assert!(pixels_off(&draw("gpu"), &draw("cpu"), 3) <= 8, "{size}");
    }
}

#[test]
fn time_moves_the_springs_alike_on_every_renderer_and_context() {
    let folder = Folder::with(&[]);
    let arguments = "springs --size 128x128 --samples 1 --time 2.5";
    let reference = folder.render(&format!("{arguments} --renderer cpu"));
    assert!(pixels_off(&reference, &folder.render("springs --size 128x128 --samples 1"), 3) > 1000);
    // The last two have instancing.
    for (name, value) in
        [("LIGHTLAB_GL", "es"), ("MESA_GLES_VERSION_OVERRIDE", "3.0"), ("LIGHTLAB_GL", "desktop")]
    {
        let outcome =
            run(folder.command(&format!("render {arguments} --renderer gpu -o gpu.png")).env(name, value));
        assert_eq!(outcome.status, 0, "{outcome:?}");
        let drawn = image::open(folder.0.path().join("gpu.png")).unwrap().into_rgba8();
        assert!(pixels_off(&drawn, &reference, 3) <= 20, "{name}={value}");
    }
}

#[test]
fn a_long_swing_says_so_before_it_is_done() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("render springs --set springs.count=100000 --time 3600 -o out.png");
    let mut child = command.env("RAYON_NUM_THREADS", "1").stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first_line.unwrap().unwrap().contains("takes about"));
    assert_eq!(folder.contents(), []);
}

#[test]
fn a_normal_map_that_cannot_act_gets_a_warning() {
    let outcome =
        Folder::with(&[]).succeed("render combined --set material.normal_map=bricks --size 8x8 -o out.png");
    assert!(outcome.stderr.contains("only under shading = \"pixel\""), "{outcome:?}");
}

#[test]
fn probe_prints_the_pixel_that_render_draws() {
    let folder = Folder::with(&[]);
    let picture = folder.render("per-pixel --size 90x60 --samples 1 --renderer gpu");
    for (x, y, hit) in [(40, 20, true), (50, 20, true), (89, 59, false)] {
        let arguments = format!("probe per-pixel --size 90x60 --at {x},{y}");
        let json: Value =
            serde_json::from_str(&folder.succeed(&format!("{arguments} --json")).stdout).unwrap();
        let [r, g, b] =
            [0, 1, 2].map(|channel| (json["color"][channel].as_f64().unwrap() * 255.0).round() as u8);
        assert!(gap([r, g, b, 255], picture[(x, y)].0) <= 1, "{json}");
        assert_eq!(
            (&json["hit"], json["position"].is_array(), json["normal"].is_array()),
            (&hit.into(), hit, hit)
        );
        assert_eq!(json["corners"].is_array(), x < 45);
        assert!(folder.succeed(&arguments).stdout.contains(&format!("{r}, {g}, {b} of 255")));
    }
}
