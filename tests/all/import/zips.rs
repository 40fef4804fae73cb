//! Zips and folders, as the commands open them.

use super::files::{painted, plain_png, SQUARE};
use crate::support::{folder_with, lightlab, run};
use lightlab::assets::{pack, Assets, Entry};
use lightlab::errand::{self, wire::Content};
use lightlab::error::Result;
use lightlab::lab::open;
use lightlab::scene::{Edits, Scene};
use lightlab::stage::Stage;
use std::path::Path;

const TEAL: [u8; 3] = [0, 120, 130];

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let files = files.iter().map(|(path, bytes)| (path.to_string(), Content(bytes.to_vec().into())));
    errand::run(lightlab::import::Zip(files.collect())).unwrap().0.to_vec()
}

/// Changes what no writer would write.
fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..][..to.len()].copy_from_slice(to);
    }
    bytes
}

fn open_path(path: &Path) -> Result<(Scene, Assets)> {
    let mut assets = Assets::default();
    Ok((open::scene(path.to_str().unwrap(), Edits::default(), &mut assets)?, assets))
}

/// Of each part's diffuse map.
fn colors(path: &Path) -> Vec<[u8; 3]> {
    let (scene, mut assets) = open_path(path).unwrap();
    let side = Stage::new(&scene, &mut assets, None).unwrap().left;
    assert_eq!(side.warnings, [""; 0]);
    let texels =
        side.pieces.iter().map(|(piece, _)| piece.maps.diffuse.as_ref().unwrap().levels()[0][(0, 0)].0);
    texels.map(|[r, g, b, _]| [r, g, b]).collect()
}

#[test]
fn a_download_with_a_zip_inside_and_its_textures_apart_renders_and_stores_nothing() {
    let inner = zip(&[
        ("m/model.obj", painted(SQUARE).as_bytes()),
        ("m/paint.mtl", b"newmtl paint\nmap_Kd C:\\art\\Teal.PNG"),
    ]);
    let download = zip(&[
        ("__MACOSX/._a.obj", b"\0\x05"),
        ("thing/Cargo.toml", b"[package]"),
        ("thing/source/model.zip", &inner),
        ("thing/textures/teal.png", &plain_png(TEAL)),
    ]);
    let folder = folder_with(&[("thing.zip", download)]);
    let mut command = lightlab();
    command.current_dir(&folder).env("XDG_DATA_HOME", folder.path().join("data"));
    command.args("render thing.zip -o out.png --size 8x8 --renderer cpu --set terms=ambient".split(' '));
    let outcome = run(command.args(["--set", "lights.0.ambient=1,1,1"]));
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
    assert_eq!(image::open(folder.path().join("out.png")).unwrap().into_rgb8()[(4, 4)].0, TEAL);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_folder_lists_its_files_and_those_of_its_zips_and_one_broken_zip_spoils_only_itself() {
    let sound = zip(&[("lab/a.frag", b"A"), ("lab/.DS_Store", b"?")]);
    let folder = folder_with(&[
        ("ann.zip", &sound[..]),
        ("bo/b.frag", b"B"),
        ("cy.zip", &sound[..30]),
        (".git/x", b"?"),
    ]);
    let root = folder.path().to_str().unwrap();
    let read = |entry: Entry| (entry.path[root.len()..].to_owned(), entry.read(9).ok().map(|bytes| bytes[0]));
    let expected = [("/ann.zip/lab/a.frag", Some(b'A')), ("/bo/b.frag", Some(b'B')), ("/cy.zip", None)];
    assert_eq!(
        Vec::from_iter(Entry::list(root).unwrap().into_iter().map(read)),
        expected.map(|(path, byte)| (path.into(), byte))
    );
}

#[test]
fn a_saved_zip_opens_whole_and_so_do_its_unpacked_files() {
    let obj = format!("{}usemtl other\nf 1/1/1 2/2/1 3/3/1\n", painted(SQUARE));
    let folder = folder_with(&[
        ("private/model/m.obj", obj.as_bytes()),
        (
            "private/model/paint.mtl",
            b"newmtl paint\nmap_Kd ../wood/d.png\nnewmtl other\nmap_Kd ..\\metal\\d.png",
        ),
        ("private/wood/d.png", &plain_png(TEAL)),
        ("private/metal/d.png", &plain_png([9; 3])),
    ]);
    let (scene, assets) = open_path(&folder.path().join("private/model/m.obj")).unwrap();
    assert!(scene.file_refs()[0]
        .with_companions()
        .map(|file| file.is_outside)
        .eq([false, false, true, true]));
    let saved = folder_with(&[("saved.zip", &*errand::run(pack(&scene, &assets.files).unwrap()).unwrap().0)]);
    let path = saved.path().join("saved.zip");
    assert_eq!(colors(&path), [TEAL, [9; 3]]);

    let entries = Entry::list(path.to_str().unwrap()).unwrap();
    let files = Vec::from_iter(
        entries
            .iter()
            .map(|entry| (entry.path.split_once(".zip/").unwrap().1, entry.read(9999).unwrap().to_vec())),
    );
    assert!(files.iter().map(|(name, _)| *name).eq([
        "m.obj",
        "metal/d.png",
        "paint.mtl",
        "scene.toml",
        "wood/d.png"
    ]));
    assert_eq!(colors(&folder_with(&files).path().join("scene.toml")), [TEAL, [9; 3]]);
}

#[test]
fn nothing_in_a_zip_leads_out_of_it() {
    let folder = folder_with(&[("outside.png", plain_png(TEAL))]);
    let absolute = format!("material.diffuse_map = '{}/outside.png'", folder.path().display());
    for (bytes, cause) in [
        (patched(zip(&[("up/a.obj", SQUARE.as_bytes())]), b"up/", b"../"), "leads out of the zip"),
        (patched(zip(&[("up/a.obj", SQUARE.as_bytes())]), b"up/", b"/e/"), "leads out of the zip"),
        (zip(&[("a.toml", b"material.diffuse_map = '../outside.png'")]), "outside.png: no such file"),
        (zip(&[("a.toml", absolute.as_bytes())]), "outside.png: no such file"),
    ] {
        std::fs::write(folder.path().join("a.zip"), bytes).unwrap();
        super::assert_refused(open_path(&folder.path().join("a.zip")), cause);
    }
}

#[test]
fn a_zip_past_a_limit_or_with_a_false_size_is_refused() {
    let model = [SQUARE.as_bytes(), &[b' '; 77_777]].concat();
    let declaring = |size: u32, names: &[&str]| {
        let sound = zip(&Vec::from_iter(names.iter().map(|name| (*name, &model[..]))));
        patched(sound, &(model.len() as u32).to_le_bytes(), &size.to_le_bytes())
    };
    let nested = (0..4).fold(zip(&[("a.obj", &model)]), |inner, _| zip(&[("inner.zip", &inner)]));
    for (bytes, cause) in [
        (declaring(600 << 20, &["a.obj"]), "limit of 512 MB"),
        (
            declaring(400 << 20, &["a.obj", "b.dat", "c.dat"]),
            "once unpacked: larger than the limit of 1024 MB",
        ),
        (declaring(100, &["a.obj"]), "damaged"),
        (nested, "limit of 3 zips"),
    ] {
        super::assert_refused(open_path(&folder_with(&[("a.zip", bytes)]).path().join("a.zip")), cause);
    }
}

#[test]
fn a_texture_is_found_whatever_its_encoding_case_or_accents_on_the_disk_and_in_a_zip() {
    for (written, name) in [
        (&b"//maps/ch\xc3\xaane.png"[..], "Maps/CHE\u{302}NE.PNG"),
        ("che\u{302}ne.png".as_bytes(), "chêne.png"),
        ("ДУБ.png".as_bytes(), "дуб.png"),
        // Windows-1251, GBK, and UTF-8 in a file that is not.
        (b"\xe4\xf3\xe1.png", "дуб.png"),
        (b"\xc4\xbe\xcd\xb7.png", "木头.png"),
        (b"ch\xc3\xaane.png\n# \xa9", "chêne.png"),
    ] {
        let mtl = [b"newmtl paint\nmap_Kd ", written].concat();
        let obj = painted(SQUARE);
        let files = [
            ("m.obj", obj.as_bytes()),
            ("paint.mtl", &mtl),
            (name, &plain_png(TEAL)),
            ("chène.png", &plain_png([9; 3])),
        ];
        assert_eq!(colors(&folder_with(&files).path().join("m.obj")), [TEAL], "{name}");
        assert_eq!(colors(&folder_with(&[("m.zip", zip(&files))]).path().join("m.zip")), [TEAL], "{name}");
    }
}

#[test]
fn a_zip_from_windows_names_its_files_in_code_page_437() {
    let obj = painted(SQUARE);
    let files = [
        ("m.obj", obj.as_bytes()),
        ("paint.mtl", "newmtl paint\nmap_Kd chêne.png".as_bytes()),
        ("ch_ne.png", &plain_png(TEAL)),
    ];
    let folder = folder_with(&[("m.zip", patched(zip(&files), b"ch_ne", b"ch\x88ne"))]);
    assert_eq!(colors(&folder.path().join("m.zip")), [TEAL]);
}

#[test]
fn a_byte_order_mark_in_the_middle_of_a_file_drops_no_material() {
    let mtl = "newmtl first\n\u{feff}newmtl paint\nmap_Kd t.png";
    let obj = format!("# joined\n\u{feff}{}", painted(SQUARE));
    let folder =
        folder_with(&[("m.obj", obj.as_bytes()), ("paint.mtl", mtl.as_bytes()), ("t.png", &plain_png(TEAL))]);
    assert_eq!(colors(&folder.path().join("m.obj")), [TEAL]);
}

#[test]
fn a_command_names_every_missing_file_with_its_key_and_hints_at_a_backslash() {
    let open = |text: &str| {
        open_path(&folder_with(&[("a.toml", text)]).path().join("a.toml")).err().unwrap().to_string()
    };
    let error = open("object.model = 'a.obj'\nmaterial.normal_map = 'b.png'");
    assert!(
        ["object.model: ", "a.obj: no such file", "material.normal_map: ", "b.png"]
            .iter()
            .all(|part| error.contains(part)),
        "{error}"
    );
    for path in [r"maps\tile.png", r"maps\new.png", r"maps\wall.png", r"maps\brick.png", r"C:\Users\a.png"] {
        let error = open(&format!("material.diffuse_map = \"{path}\""));
        assert!(error.contains(r"write / for \"), "{error}");
    }
}
