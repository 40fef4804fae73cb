//! Files on a real disk, through `lightlab render`.

use super::files::{hollow_png, painted, plain_png, rgb_png, Gltf, MIRRORED_SQUARES, SQUARE, TILTED_UP};
use crate::support::{folder_with, lightlab, run, Outcome};
use image::{Rgb, RgbImage};
use serde_json::json;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// Far less than any of the refused files would take.
const MEMORY_CAP_KB: u32 = 200_000;

/// One unit of diffuse light from above and in front, so that a white surface shows N·L.
const LIGHT_ABOVE: [&str; 4] = [
    "terms=['diffuse']",
    "lights.0.kind=directional",
    "lights.0.direction=[0,-1,-1]",
    "lights.0.diffuse=[1,1,1]",
];

struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        Self(folder_with(files))
    }

    fn render(&self, command: &mut Command, scene: &str, settings: &[&str]) -> Outcome {
        command.current_dir(&self.0).args([scene, "-o", "out.png", "--size", "64x64", "--samples", "1"]);
        run(command.args(settings.iter().flat_map(|setting| ["--set", setting])))
    }

    /// Checks a pixel on each side of the centre, in both renderers, and gives the messages.
    #[track_caller]
    fn assert_shows(&self, model: &str, settings: &[&str], expected: [u8; 3]) -> String {
        let [_, messages] = ["cpu", "gpu"].map(|renderer| {
            let outcome = self.render(lightlab().args(["render", "--renderer", renderer]), model, settings);
            assert_eq!(outcome.status, 0, "{outcome:?}");
            let picture = image::open(self.0.path().join("out.png")).unwrap().into_rgb8();
            for Rgb(found) in [picture[(22, 32)], picture[(42, 32)]] {
                assert!((0..3).all(|c| found[c].abs_diff(expected[c]) <= 2), "{renderer} gives {found:?}");
            }
            outcome.stderr
        });
        messages
    }

    #[track_caller]
    fn assert_refused_under_cap(&self, scene: &str, settings: &[&str], cause: &str) {
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("ulimit -v {MEMORY_CAP_KB} && exec \"$0\" render --renderer cpu \"$@\"")]);
        let outcome = self.render(command.arg(lightlab().get_program()), scene, settings);
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{scene}: {outcome:?}");
    }
}

#[test]
fn a_normal_map_tilts_both_mirrored_halves_towards_the_light() {
    let desk = Desk::with(&[
        ("model.obj", painted(MIRRORED_SQUARES).as_bytes()),
        ("paint.mtl", b"newmtl paint\nmap_Bump up.png"),
        ("up.png", &plain_png(TILTED_UP)),
        ("bare.obj", MIRRORED_SQUARES.as_bytes()),
    ]);
    desk.assert_shows("model.obj", &LIGHT_ABOVE, [255; 3]);
    desk.assert_shows("bare.obj", &[&LIGHT_ABOVE[..], &["material.normal_map=up.png"]].concat(), [255; 3]);
}

#[test]
fn a_mirrored_node_is_lit_from_outside_with_green_up() {
    for file in [Gltf::square(), Gltf::square().with("TANGENT", &[[1.0, 0.0, 0.0, 1.0]; 4])] {
        let mut file = file.with_normal_map(TILTED_UP);
        file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
        Desk::with(&[("model.glb", &file.glb())]).assert_shows("model.glb", &LIGHT_ABOVE, [255; 3]);
    }
}

#[test]
fn a_model_without_normals_is_lit() {
    let mut file = Gltf::square();
    file.primitive()["attributes"] = json!({"POSITION": 0});
    // 255 cos 45°.
    Desk::with(&[("model.glb", &file.glb())]).assert_shows("model.glb", &LIGHT_ABOVE, [180; 3]);
}

#[test]
fn a_folder_from_windows_shows_its_odd_sized_texture() {
    let desk = Desk::with(&[
        ("Mes modèles/CARRÉ.OBJ", format!("\u{feff}{}", painted(SQUARE)).replace('\n', "\r\n").as_bytes()),
        ("Mes modèles/paint.mtl", b"newmtl paint\r\nmap_Kd ..\\My maps\\ch\xeane.PNG\r\nmap_Ks gone.png\r\n"),
        ("My maps/chêne.PNG", &rgb_png(&RgbImage::from_pixel(211, 211, Rgb([200, 100, 50])))),
    ]);
    let unlit = ["terms=['ambient']", "lights.0.ambient=[1,1,1]"];
    let messages = desk.assert_shows("Mes modèles/CARRÉ.OBJ", &unlit, [200, 100, 50]);
    assert!(messages.contains("warning: the texture \"gone.png\" is left out"), "{messages}");
}

#[test]
fn a_file_past_its_size_limit_is_refused_unread() {
    let desk = Desk::with(&[("model.gltf", &Gltf::square().text(Some("large.bin")))]);
    for (name, scene, settings, megabytes) in [
        ("large.toml", "large.toml", &[][..], 1),
        ("large.frag", "combined", &["shader.fragment=large.frag"], 1),
        ("large.obj", "large.obj", &[], 512),
        ("large.bin", "model.gltf", &[], 512),
        ("large.png", "combined", &["material.diffuse_map=large.png"], 512),
    ] {
        let file = fs::File::create(desk.0.path().join(name)).unwrap();
        for size in [(megabytes << 20) + 1, 8 << 30] {
            file.set_len(size).unwrap();
            desk.assert_refused_under_cap(
                scene,
                settings,
                &format!("larger than the limit of {megabytes} MB"),
            );
        }
    }
}

#[test]
fn too_many_triangles_are_refused_before_any_is_built() {
    let obj = format!("{SQUARE}{}f 1 2 3\n", format!("f{}\n", " 1 2 3".repeat(34)).repeat(100_000));
    let mut gltf = Gltf::new(&[[0.0; 3]; 30_000]);
    gltf.json["nodes"] = json!(vec![json!({"mesh": 0}); 1001]);
    gltf.json["scenes"][0]["nodes"] = (0..1001).collect();
    let desk = Desk::with(&[("model.obj", obj.as_bytes()), ("model.glb", &gltf.glb())]);
    for model in ["model.obj", "model.glb"] {
        desk.assert_refused_under_cap(model, &[], "limit of 10 million triangles");
    }
}

#[test]
fn too_many_pixels_are_refused_before_any_is_decoded() {
    let desk = Desk::with(&[("large.png", &hollow_png(16_000, 8001))]);
    desk.assert_refused_under_cap("combined", &["material.normal_map=large.png"], "limit of 128 megapixels");
}

#[test]
fn buffers_that_pass_the_limit_together_are_refused_unread() {
    let mut json = Gltf::square().json;
    json["buffers"] = json!([{"uri": "a.bin", "byteLength": 1}, {"uri": "b.bin", "byteLength": 1}]);
    let desk = Desk::with(&[("model.gltf", json.to_string().as_bytes())]);
    for name in ["a.bin", "b.bin"] {
        fs::File::create(desk.0.path().join(name)).unwrap().set_len(257 << 20).unwrap();
    }
    desk.assert_refused_under_cap("model.gltf", &[], "its buffers together: larger than the limit of 512 MB");
}
