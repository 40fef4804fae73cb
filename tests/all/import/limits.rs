use super::files::{hollow_png, jpeg};
use super::{assert_refused, open, open_obj};
use glam::Vec2;
use image::RgbImage;
use lightlab::import;
use std::f32::consts::TAU;

#[test]
fn a_file_past_512_megabytes_is_refused_unread() {
    let zeros = vec![0; (512 << 20) + 1];
    assert_refused(open(&[("model.obj", &zeros)]), "limit of 512 MB");
    assert_refused(import::map(&zeros), "limit of 512 MB");
}

#[test]
fn an_image_past_128_megapixels_is_refused_by_its_header() {
    assert_refused(
        import::map(&hollow_png(16_000, 8001)),
        "16000×8001 is more than the limit of 128 megapixels",
    );
    assert_refused(import::map(&hollow_png(i32::MAX as u32, i32::MAX as u32)), "limit of 128 megapixels");

    let mut bytes = jpeg(&RgbImage::new(8, 8), 1);
    let frame = bytes.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    bytes[frame + 5..][..4].fill(0xFF);
    assert_refused(import::map(&bytes), "65535×65535 is more than the limit");
}

#[test]
fn only_a_concave_face_has_a_limit_on_its_corners() {
    let star = |inner: f32| {
        let points =
            (0..20_000).map(|at| Vec2::from_angle(TAU * at as f32 / 20_000.0) * [1.0, inner][at % 2]);
        let corners: String = (1..=20_000).map(|at| format!(" {at}")).collect();
        let lines = points.map(|Vec2 { x, y }| format!("v {x:.6} {y:.6} 0\n"));
        open_obj(&format!("{}f{corners}", lines.collect::<String>()))
    };
    assert_refused(star(0.5), "limit of 10000 corners");
    assert_eq!(star(1.0).unwrap().parts[0].mesh.triangles.len(), 19_998);
}
