//! Shaders written apart from Lightlab's own, right and wrong, and the pictures that they draw.

use crate::support::{scene, with_renderer};
use glam::UVec2;
use image::RgbaImage;
use lightlab::scene::{Highlight, Mistake, Pattern, Scene, Shader, Shading, Source};
use lightlab::stage::{Lens, Stage};

/// Some text of the right shader, and what stands in its place.
pub type Slip = (&'static str, &'static str);

pub const NO_SLIP: Slip = ("void", "void");

pub fn slip(mistake: Mistake) -> Slip {
    match mistake {
        Mistake::UnlitHighlight => (" * t * t * (3.0 - 2.0 * t)", ""),
        Mistake::NoNormalMatrix => ("uNormalMatrix * aNormal", "vec3(uMMatrix * vec4(aNormal, 0.0))"),
        Mistake::UnnormalizedNormal => ("normalize(normal)", "normal"),
        Mistake::ReversedView => ("uCamera - world", "world - uCamera"),
        Mistake::LightInObjectSpace => ("uLightLocation - world", "uLightLocation - local"),
        Mistake::FlippedGreen => ("texel * 2.0 - 1.0", "vec3(texel.r, 1.0 - texel.g, texel.b) * 2.0 - 1.0"),
        Mistake::UndecodedNormalMap => ("texel * 2.0 - 1.0", "texel"),
        Mistake::SrgbNormalMap => ("texel * 2.0", "pow((texel + 0.055) / 1.055, vec3(2.4)) * 2.0"),
        // A half float has 11 significant bits.
        Mistake::HalfFloatHighlight => ("max(c, 1e-9)", "max(floor(c * 2048.0 + 0.5) / 2048.0, 1e-9)"),
        _ => panic!("the student's shader has no mirrors and no shadows"),
    }
}

/// The classic demo with some settings, which have spaces between them.
pub fn demo(settings: &str) -> Scene {
    scene("combined", &Vec::from_iter(settings.split_whitespace()))
}

/// The scene with the student's shader in it. That knows one point light, a tinted highlight and a normal map.
pub fn solving(scene: &Scene, slips: &[Slip]) -> Scene {
    let mut text = [include_str!("student.vert"), include_str!("student.frag")]
        .join("\0")
        .replace("LIGHT", include_str!("light.glsl"));
    for (right, wrong) in slips {
        assert!(text.contains(right), "the shader has no `{right}`");
        text = text.replace(right, wrong);
    }
    for (name, value) in [
        ("PHONG", scene.highlight == Highlight::Phong),
        ("PER_PIXEL", scene.shading != Shading::Vertex),
        ("BUMPY", scene.material.normal_map != Source::None),
        ("CHECKED", scene.material.pattern == Pattern::Checker),
    ] {
        text = text.replace(name, &value.to_string());
    }
    let (vertex, fragment) = text.split_once('\0').unwrap();
    let [vertex, fragment] = [vertex, fragment].map(|text| Source::inline(text.into()));
    Scene { shader: Shader { vertex, fragment, ..Shader::default() }, ..scene.clone() }
}

pub fn draw(scene: &Scene, size: [u32; 2], samples: u32) -> RgbaImage {
    let (stage, lens) = (Stage::of(scene).unwrap(), Lens::whole(UVec2::from(size)));
    with_renderer(|renderer| renderer.picture(&stage, &lens, samples)).unwrap()
}
