use super::files::SQUARE;
use super::{area, assert_near, assert_only_warning, assert_refused, open, open_obj, triangles, vertices};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::fmt::Write;
use std::sync::Mutex;

/// Appends a face's vertices and the face itself, which counts back from the last vertex.
fn add_face(text: &mut String, points: &[Vec3]) {
    points.iter().for_each(|p| writeln!(text, "v {} {} {}", p.x, p.y, p.z).unwrap());
    let corners: Vec<_> = (1..=points.len()).rev().map(|back| format!("-{back}")).collect();
    writeln!(text, "f {}", corners.join(" ")).unwrap();
}

#[test]
fn a_model_is_centred_and_fitted_with_v_counted_from_the_top() {
    let far_away = "v 5000000 0 7\nv 5000000.02 0 7\nv 5000000.02 0.02 7\nv 5000000 0.02 7\n";
    let model = open_obj(&format!("{far_away}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4")).unwrap();
    assert_eq!(vertices(&model).count(), 4);
    for vertex in vertices(&model) {
        let expected = Vec3::new(2.0 * vertex.uv.x - 1.0, 1.0 - 2.0 * vertex.uv.y, 0.0) * FRAC_1_SQRT_2;
        assert_near(vertex.position, expected);
        assert_near(vertex.normal, Vec3::Z);
    }
}

#[test]
fn negative_indices_count_back_from_where_the_face_stands() {
    let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
    let (mut text, mut expected) = (String::new(), Vec::new());
    for depth in 0..18 {
        let quad = corners.map(|corner| corner.extend(depth as f32 - 8.5));
        writeln!(text, "o sheet {depth}\nusemtl default").unwrap();
        add_face(&mut text, &quad);
        expected.extend([[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]]);
    }
    let found = triangles(&open_obj(&text).unwrap());
    assert_eq!(found.len(), 36);
    for (vertex, position) in found.as_flattened().iter().zip(expected.as_flattened()) {
        assert_near(vertex.position * Vec3::new(1.0, 1.0, 8.5).length(), *position);
    }
}

#[test]
fn the_triangles_of_a_concave_face_add_up_to_its_area() {
    // A star is 2n triangles about its centre, with sides 1 and 0.4 and the angle between them.
    let (count, inner) = (64, 0.4);
    let step = TAU / count as f32;
    let star_area = count as f32 * inner * step.sin() / 2.0;
    for turn in [Quat::IDENTITY, Quat::from_rotation_x(TAU / 2.0), Quat::from_scaled_axis(Vec3::ONE)] {
        let point =
            |at: usize| turn * (Vec2::from_angle(at as f32 * step) * [1.0, inner][at % 2]).extend(0.0);
        let mut text = String::new();
        add_face(&mut text, &(0..count).map(point).collect::<Vec<_>>());
        let found = triangles(&open_obj(&text).unwrap());
        let total: f32 = found.iter().map(|triangle| area(triangle).length()).sum();
        assert!((total - star_area).abs() < 1e-4, "{total} is not {star_area}");
        assert_near(found.iter().map(area).sum(), turn * Vec3::Z * star_area);
    }
}

#[test]
fn a_face_with_a_bridge_to_a_hole_keeps_the_hole() {
    let outer = "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\n";
    let inner = "v -1 -1 0\nv -1 1 0\nv 1 1 0\nv 1 -1 0\n";
    let found = triangles(&open_obj(&format!("{outer}{inner}f 1 2 3 4 1 5 6 7 8 5")).unwrap());
    // 16 − 4, over the square of the radius.
    assert!((found.iter().map(|triangle| area(triangle).length()).sum::<f32>() - 12.0 / 8.0).abs() < 1e-5);
}

/// The normals along the ridge of a roof whose two sides each slope by `degrees`.
fn ridge_normals(degrees: f32, [left, right]: [&str; 2]) -> Vec<Vec3> {
    let drop = -degrees.to_radians().tan();
    let points = format!("v 0 0 0\nv 0 1 0\nv -1 0 {drop}\nv 1 0 {drop}");
    let model = open_obj(&format!("{points}\n{left}\nf 1 2 3\n{right}\nf 2 1 4")).unwrap();
    vertices(&model).filter(|vertex| vertex.position.x == 0.0).map(|vertex| vertex.normal).collect()
}

#[test]
fn missing_normals_follow_smoothing_groups_or_else_the_angle() {
    for (degrees, groups) in [(15.0, ["", ""]), (45.0, ["s 1", ""]), (45.0, ["s on", "s on"])] {
        let normals = ridge_normals(degrees, groups);
        assert_eq!(normals.len(), 2);
        normals.into_iter().for_each(|normal| assert_near(normal, Vec3::Z));
    }
    for (degrees, groups) in [(25.0, ["", ""]), (5.0, ["s 1", "s 2"]), (5.0, ["s off", "s 0"])] {
        let (normals, (sin, cos)) = (ridge_normals(degrees, groups), f32::to_radians(degrees).sin_cos());
        assert_eq!(normals.len(), 4);
        normals.into_iter().for_each(|normal| assert_near(normal.abs(), Vec3::new(sin, 0.0, cos)));
    }
}

#[test]
fn a_useless_normal_gives_way_to_the_faces_own() {
    for normal in ["0 0 0", "nan nan nan", "-1.#IND00 -1.#IND00 -1.#IND00", "0 0 25"] {
        let model = open_obj(&SQUARE.replace("vn 0 0 1", &format!("vn {normal}"))).unwrap();
        vertices(&model).for_each(|vertex| assert_near(vertex.normal, Vec3::Z));
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{SQUARE}").encode_utf16().flat_map(unit).collect();
    let texts = [
        format!("\u{feff}{SQUARE}"),
        SQUARE.replace('\n', "\r\n"),
        SQUARE.replace('\n', "\r"),
        SQUARE.replace('\n', " # a remark\n\n  "),
        SQUARE.replace(' ', " \t "),
        SQUARE.replace(" 3/3/1", " \\\r\n 3/3/1"),
        SQUARE.replace(" 0\n", " 0,0\n"),
        SQUARE.replace(" 0\nv ", " +.0e0 1.0\nv "),
        SQUARE.trim_end().to_uppercase(),
        format!("# C:\\models\\\n{SQUARE}"),
    ];
    let others =
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), [b"# caf\xe9\n", SQUARE.as_bytes()].concat()];
    let clean = triangles(&open_obj(SQUARE).unwrap());
    for bytes in texts.map(String::into_bytes).into_iter().chain(others) {
        let model = open(&[("Mon modèle v1.2.OBJ", &bytes)]).unwrap();
        assert_eq!((triangles(&model), model.warnings), (clean.clone(), vec![]), "{}", bytes.escape_ascii());
    }
}

#[test]
fn what_is_not_drawn_is_a_warning() {
    assert_only_warning(&open_obj(&format!("{SQUARE}l 1 2\np 1")).unwrap(), "points and lines");
    assert_only_warning(&open_obj(&format!("{SQUARE}f 1 2")).unwrap(), "fewer than three corners");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (line, cause) in [
        ("v 1 2 three", "line 11: \"three\" is not a number"),
        ("v 1 2 nan", "line 11: \"nan\" is not a number"),
        ("v 1 2", "line 11: a vertex needs three numbers"),
        ("v 1 2 1e300", "line 11: a coordinate is too large"),
        ("f 1 2 5", "line 11: the corner \"5\" refers to a vertex that does not exist"),
        ("f 0 1 2", "counted from 1"),
        ("f 1 2 -5", "\"-5\" refers to a vertex"),
        ("f 1 2 4294967299", "refers to a vertex"),
        ("f 1//1 2//1 3//2", "refers to a normal"),
        ("f 1 2 3x", "\"3x\" is not a face's corner"),
    ] {
        assert_refused(open_obj(&format!("{SQUARE}{line}")), cause);
    }
}

#[test]
fn a_file_without_a_surface_says_so() {
    assert_refused(open_obj(""), "empty");
    assert_refused(open_obj("<html>Not found</html>"), "does not look like an OBJ file");
    assert_refused(open_obj("v 0 0 0\nv 1 0 0\nl 1 2"), "no faces");
    assert_refused(open_obj("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3"), "none of its faces has any area");
    assert_refused(open(&[("model.fbx", b"Kaydara")]), "export it as OBJ, glTF or GLB");
}

#[test]
fn progress_rises_to_one() {
    let (text, reports) = (SQUARE.repeat(20_000), Mutex::new(Vec::new()));
    let report = |done| reports.lock().unwrap().push(done);
    lightlab::import::model("large.obj", text.as_bytes(), &|_| unreachable!(), &report).unwrap();
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 4 && reports.is_sorted() && reports.ends_with(&[1.0]), "{reports:?}");
}
