//! The review, on pairs of our own in eight conventions.

mod cautions;
mod command;
mod faults;
mod mutants;
mod mutation;
mod right;

use crate::support::{cpu, in_repository, pixels_off, square};
use image::RgbaImage;
use lightlab::judge::labels::revealing_scene;
use lightlab::judge::review::{review, Review};
use lightlab::scene::{BuiltIn, Scene, Source};
use lightlab::shader::{Dialect, Pair};
use lightlab::stage::{Side, Stage};

const PAIRS: [&str; 8] = ["phong", "blinn", "gouraud", "bumps", "tangent", "toon", "microfacet", "sun"];

type Texts = [String; 2];

fn pair(name: &str) -> Texts {
    let path = |extension| in_repository(&format!("tests/fixtures/review/{name}.{extension}"));
    ["vert", "frag"].map(|extension| std::fs::read_to_string(path(extension)).unwrap())
}

/// With the first `from` replaced; and the stage and line where that was.
fn edited(mut texts: Texts, from: &str, to: &str) -> (Texts, (usize, usize)) {
    let found = (0..2).find_map(|stage| Some((stage, texts[stage].find(from)?)));
    let (stage, at) = found.unwrap_or_else(|| panic!("no `{from}`"));
    let line = texts[stage][..at].matches('\n').count() + 1;
    texts[stage] = texts[stage].replacen(from, to, 1);
    (texts, (stage, line))
}

fn with_shader(mut scene: Scene, texts: &Texts) -> Scene {
    [scene.shader.vertex, scene.shader.fragment] = texts.clone().map(Source::inline);
    scene
}

fn review_scene(scene: &Scene) -> Review {
    review_side(&Stage::of(scene).unwrap().left)
}

fn review_side(side: &Side) -> Review {
    review(Pair::of(side, &side.pieces[0].1, Dialect::PLAIN).unwrap(), side)
}

fn reviewed(texts: &Texts) -> Review {
    review_scene(&with_shader(Scene::default(), texts))
}

/// Of an object that is turned, moved and evenly scaled, though not as the review's own is.
fn picture(texts: &Texts) -> RgbaImage {
    let mut scene = with_shader(revealing_scene(), texts);
    scene.object.rotation = glam::Vec3::new(-20.0, 65.0, 40.0);
    scene.object.scale = glam::Vec3::splat(1.6);
    scene.material.normal_map = Source::BuiltIn(BuiltIn::Bricks);
    cpu(&Stage::of(&scene).unwrap(), &square(40))
}

/// Whether more than a few pixels are more than 4 levels apart.
fn differ(a: &RgbaImage, b: &RgbaImage) -> bool {
    pixels_off(a, b, 4) > 3
}
