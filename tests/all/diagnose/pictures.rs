//! Pictures as they really arrive: noisy, transparent, upside down, large, or of something else.

use super::student::{demo, draw, slip, solving};
use super::verdict;
use crate::support::scene;
use image::{imageops, Rgba, RgbaImage};
use lightlab::import;
use lightlab::judge::diagnose;
use lightlab::scene::{lessons, Mistake, Scene, Word};
use lightlab::stage::{Lens, Stage};
use quad_rand::RandGenerator;

fn squashed() -> Scene {
    demo("shading=pixel object.scale=[1.2,0.7,1] background=[0.2,0.3,0.4]")
}

fn each_level(picture: &RgbaImage, mut change: impl FnMut(u8) -> u8) -> RgbaImage {
    let mut picture = picture.clone();
    picture.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]).for_each(|level| *level = change(*level));
    picture
}

fn noisy(picture: &RgbaImage, levels: i32) -> RgbaImage {
    let random = RandGenerator::new();
    each_level(picture, |level| {
        (i32::from(level) + random.gen_range(0, 2 * levels + 1) - levels).clamp(0, 255) as u8
    })
}

fn as_jpeg(picture: &RgbaImage, quality: u8) -> RgbaImage {
    let (mut bytes, [width, height]) = (Vec::new(), [picture.width() as u16, picture.height() as u16]);
    let encoder = jpeg_encoder::Encoder::new(&mut bytes, quality);
    encoder.encode(picture, width, height, jpeg_encoder::ColorType::Rgba).unwrap();
    import::picture(&bytes).unwrap()
}

#[test]
fn noise_changes_no_verdict() {
    let scene = squashed();
    for (slips, name) in [(&[][..], "correct"), (&[slip(Mistake::NoNormalMatrix)], "no-normal-matrix")] {
        let clean = draw(&solving(&scene, slips), [256, 256], 4);
        let large = draw(&solving(&scene, slips), [512, 512], 1);
        let pictures = [
            ("driver noise", noisy(&clean, 3)),
            ("strong noise", noisy(&clean, 8)),
            (
                "5 bits",
                each_level(&clean, |level| {
                    ((f32::from(level) * 31.0 / 255.0).round() * 255.0 / 31.0).round() as u8
                }),
            ),
            ("JPEG", as_jpeg(&clean, 85)),
            ("scaled down", imageops::thumbnail(&large, 256, 256)),
        ];
        for (kind, picture) in pictures {
            assert_eq!(verdict(&scene, &picture).name(), name, "{kind}");
        }
    }
}

#[test]
fn alpha_is_no_part_of_the_lighting() {
    let scene = squashed();
    let opaque = draw(&solving(&scene, &[]), [200, 200], 1);
    let (mut cut_out, mut see_through, background) =
        (opaque.clone(), opaque.clone(), *opaque.get_pixel(0, 0));
    cut_out.pixels_mut().filter(|pixel| **pixel == background).for_each(|pixel| *pixel = Rgba([0; 4]));
    see_through.pixels_mut().for_each(|pixel| pixel[3] = 0);
    assert!(verdict(&scene, &cut_out).is_correct());
    assert!(verdict(&scene, &see_through).is_correct());
    assert_eq!(verdict(&demo(""), &RgbaImage::new(200, 200)).name(), "unknown");
}

#[test]
fn a_flipped_picture_and_another_background_are_explained_but_not_passed() {
    let scene = squashed();
    let picture = draw(&solving(&scene, &[]), [200, 200], 1);
    let flipped = verdict(&scene, &imageops::flip_vertical(&picture));
    assert_eq!(flipped.name(), "unknown");
    assert!(flipped.advice().contains("upside down") && flipped.advice().contains("`correct`"));
    let elsewhere = verdict(&scene.with(&["background=[0.25,0.35,0.4]"]).unwrap(), &picture);
    assert_eq!(elsewhere.name(), "unknown");
    assert!(elsewhere.advice().contains("The lighting is right, but the background"), "{elsewhere:?}");
}

#[test]
fn an_unrelated_picture_is_unknown() {
    let grey = RgbaImage::from_pixel(160, 160, Rgba([128, 128, 128, 255]));
    let pictures = [
        noisy(&grey, 127),
        each_level(&grey, |_| 255),
        RgbaImage::from_fn(160, 120, |x, y| Rgba([x as u8, y as u8, 0, 255])),
        draw(&demo("object.shape=torus object.rotation=[40,0,0]"), [160, 160], 4),
        grey,
    ];
    for lesson in ["ambient", "specular", "combined", "point-light", "springs", "normal-map"] {
        for (index, picture) in pictures.iter().enumerate() {
            assert_eq!(verdict(&scene(lesson, &[]), picture).name(), "unknown", "{lesson}, picture {index}");
        }
    }
}

#[test]
fn every_lesson_is_correct_split_or_whole_unless_it_shows_a_mistake() {
    for lesson in lessons::all() {
        let scene = lesson.scene().unwrap();
        let shown = scene.mistakes.iter().chain(&scene.right_side().unwrap().mistakes).next().copied();
        let found = verdict(&scene, &draw(&scene, [240, 180], 4));
        assert_eq!(found.name(), shown.map_or("correct", Mistake::name), "{}: {found:?}", lesson.id);
        if scene.is_split() {
            let left = Scene { mistakes: Vec::new(), ..scene.left_side() };
            assert!(verdict(&scene, &draw(&left, [128, 128], 1)).is_correct(), "{}", lesson.id);
        }
    }
}

#[test]
fn wires_and_channel_views_are_judged_by_what_they_show() {
    let wired = demo("view.wireframe=true object.segments=12 object.scale=[1.2,0.7,1]");
    assert!(verdict(&wired, &draw(&wired, [256, 256], 4)).is_correct());
    let normals = demo("view.channel=normal object.scale=[1.2,0.7,1]");
    assert!(verdict(&normals, &draw(&normals, [128, 128], 4)).is_correct());
    for scene in [wired, normals] {
        let wrong = scene.with(&["mistakes=no-normal-matrix"]).unwrap();
        assert_eq!(verdict(&scene, &draw(&wrong, [256, 256], 4)).name(), "no-normal-matrix");
    }
}

#[test]
fn springs_are_judged_at_the_time_given() {
    let scene = scene("springs", &[]);
    let mut stage = Stage::of(&scene).unwrap();
    stage.advance(1.5);
    let picture = crate::support::gpu(&stage, &Lens::whole([256, 256].into()));
    assert!(diagnose::picture(&scene, 1.5, &mut Default::default(), &picture).unwrap().is_correct());
    assert_eq!(verdict(&scene, &picture).name(), "unknown");
}

#[test]
fn a_large_picture_of_a_small_object_is_judged() {
    let scene = demo("shading=pixel object.scale=[1.2,0.7,1] camera.position=[0,0,20]");
    let picture = draw(&solving(&scene, &[slip(Mistake::NoNormalMatrix)]), [3000, 2000], 1);
    assert_eq!(verdict(&scene, &picture).name(), "no-normal-matrix");
}

#[test]
fn a_picture_of_nothing_proves_nothing() {
    let scene = demo("camera.target=[0,0,9]");
    let found = verdict(&scene, &draw(&scene, [64, 64], 1));
    assert_eq!((found.name(), &found.not_tested[..]), ("unknown", Mistake::ALL));
    assert!(found.advice().contains("Too little of the object"));
}

#[test]
fn a_pixel_across_two_triangles_may_blend_two_mipmaps() {
    let coarse = "object={shape='sphere',radius=0.6,segments=12,rotation=[2,-20,19],scale=[1.23,0.6,1.26]}";
    let scene = scene("maps", &[coarse]);
    assert!(verdict(&scene, &draw(&scene, [401, 333], 4)).is_correct());
}
