use super::assert_refused;
use super::files::{jpeg, png, rgb_png};
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use lightlab::assets::Texture;
use lightlab::import;
use png::{BitDepth, ColorType};

const COLORS: [[u8; 3]; 4] = [[250, 0, 0], [0, 250, 0], [0, 0, 250], [250, 250, 0]];

/// Colours the quarters of an image: top left, top right, bottom left, bottom right.
fn quartered(width: u32, height: u32, colors: [usize; 4]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        Rgb(COLORS[colors[(2 * (2 * y / height) + 2 * x / width) as usize]])
    })
}

#[track_caller]
fn assert_upright(bytes: &[u8], size: (u32, u32)) {
    let image = import::map(bytes).unwrap();
    assert_eq!(image.dimensions(), size);
    for ((x, y), color) in [(1, 1), (3, 1), (1, 3), (3, 3)].into_iter().zip(COLORS) {
        let pixel = image.get_pixel(x * size.0 / 4, y * size.1 / 4).0;
        assert!((0..3).all(|c| pixel[c].abs_diff(color[c]) <= 4), "{pixel:?} is not {color:?}");
    }
}

#[test]
fn every_exif_orientation_comes_out_upright() {
    // EXIF says which side of the scene the stored top row and left column show. 0 is undefined.
    let stored = [
        [0, 1, 2, 3],
        [0, 1, 2, 3], // top, left
        [1, 0, 3, 2], // top, right
        [3, 2, 1, 0], // bottom, right
        [2, 3, 0, 1], // bottom, left
        [0, 2, 1, 3], // left, top
        [1, 3, 0, 2], // right, top
        [3, 1, 2, 0], // right, bottom
        [2, 0, 3, 1], // left, bottom
    ];
    for (orientation, colors) in (0..).zip(stored) {
        let (width, height) = if orientation < 5 { (180, 120) } else { (120, 180) };
        assert_upright(&jpeg(&quartered(width, height, colors), orientation), (180, 120));
    }
}

#[test]
fn a_long_side_is_scaled_down_for_a_map_but_not_for_a_picture() {
    let bytes = jpeg(&quartered(64, 6000, [1, 3, 0, 2]), 6);
    assert_upright(&bytes, (4096, 64));
    assert_eq!(import::picture(&bytes).unwrap().dimensions(), (6000, 64));

    let stripes = RgbImage::from_fn(8192, 1, |x, _| Rgb([200 * (x % 2) as u8; 3]));
    assert!(import::map(&rgb_png(&stripes)).unwrap().pixels().all(|pixel| pixel.0 == [100, 100, 100, 255]));
}

#[test]
fn sixteen_bits_round_to_eight() {
    let rows: Vec<u8> = (0..=u16::MAX).flat_map(|value| [value; 3]).flat_map(u16::to_be_bytes).collect();
    let image = import::map(&png([256, 256], ColorType::Rgb, BitDepth::Sixteen, &rows)).unwrap();
    for (value, pixel) in (0..=u16::MAX).zip(image.pixels()) {
        assert_eq!(pixel.0[..3], [(f32::from(value) / 257.0).round() as u8; 3]);
    }
}

#[test]
fn grey_and_alpha_become_rgba() {
    for (color, depth, row, expected) in [
        (ColorType::Grayscale, BitDepth::One, &[0x80][..], [255; 4]),
        (ColorType::Grayscale, BitDepth::Four, &[0x50], [85, 85, 85, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[7, 7, 9, 9], [7, 7, 7, 9]),
        (ColorType::Rgba, BitDepth::Eight, &[1, 2, 3, 0], [1, 2, 3, 0]),
    ] {
        assert_eq!(import::map(&png([1, 1], color, depth, row)).unwrap().into_raw(), expected);
    }
}

#[test]
fn grey_progressive_and_print_jpegs_become_rgba() {
    use jpeg_encoder::ColorType::{Cmyk, CmykAsYcck, Luma, Rgb};
    for (color, pixel, expected) in [
        (Luma, &[90][..], [90, 90, 90, 255]),
        (Rgb, &[200, 100, 0], [200, 100, 0, 255]),
        (Cmyk, &[255, 0, 51, 51], [0, 204, 163, 255]),
        (CmykAsYcck, &[255, 0, 51, 51], [0, 204, 163, 255]),
    ] {
        let mut bytes = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
        encoder.set_progressive(true);
        encoder.encode(&pixel.repeat(64), 8, 8, color).unwrap();
        let found = import::map(&bytes).unwrap().get_pixel(4, 4).0;
        assert!((0..4).all(|c| found[c].abs_diff(expected[c]) <= 2), "{color:?} gives {found:?}");
    }
}

#[test]
fn an_odd_size_becomes_a_power_of_two_with_the_same_picture() {
    let ramps = RgbImage::from_fn(211, 211, |x, y| Rgb([x as u8, y as u8, 0]));
    let texture = Texture::new(import::map(&rgb_png(&ramps)).unwrap());
    let sides: Vec<_> = texture.levels().iter().map(|level| level.dimensions()).collect();
    assert_eq!(sides, [256, 128, 64, 32, 16, 8, 4, 2, 1].map(|side| (side, side)));
    for uv in [Vec2::new(0.1, 0.8), Vec2::splat(0.5), Vec2::new(0.9, 0.3)] {
        let expected: Vec3 = (211.0 * uv - 0.5).extend(0.0);
        assert!((255.0 * texture.sample_finest(uv)).abs_diff_eq(expected, 1.0));
    }
}

#[test]
fn another_format_is_named() {
    assert_refused(import::map(b"GIF89a\x01\0\x01\0"), "this image is Gif: save it as PNG or JPEG");
    assert_refused(import::map(b"<html>"), "not a PNG or JPEG");
    assert_refused(import::map(b""), "empty");
}

#[test]
fn half_a_download_is_refused_but_a_trailer_is_not() {
    let image = quartered(256, 256, [0, 1, 2, 3]);
    for bytes in [rgb_png(&image), jpeg(&image, 1)] {
        assert_refused(import::map(&bytes[..bytes.len() * 2 / 3]), "cut short");
        assert_upright(&[&bytes[..], b"a phone's video \xff\xda"].concat(), (256, 256));
    }
}
