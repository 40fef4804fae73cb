use super::{assert_middle, wall};
use glam::Vec3;
use lightlab::reference::microfacet::Microsurface;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

fn direction(tilt: f32, turn: f32) -> Vec3 {
    Vec3::new(tilt.sin() * turn.cos(), tilt.sin() * turn.sin(), tilt.cos())
}

/// Over the hemisphere around +Z, by the midpoint rule.
fn integral(of: impl Fn(Vec3) -> f32) -> f32 {
    let (rings, spokes) = (120, 60);
    let (down, round) = (FRAC_PI_2 / rings as f32, TAU / spokes as f32);
    let ring = |tilt: f32| {
        (0..spokes).map(|spoke| of(direction(tilt, (spoke as f32 + 0.5) * round))).sum::<f32>() * tilt.sin()
    };
    (0..rings).map(|index| ring((index as f32 + 0.5) * down)).sum::<f32>() * down * round
}

/// Of a white surface, scattered and specular together.
fn brdf(roughness: f32, metallic: f32, l: Vec3, v: Vec3) -> f32 {
    let facets = Microsurface::new(Vec3::ONE, roughness, metallic).facets(Vec3::Z, l, v);
    (facets.scattered_share + facets.microfacet().x / l.z) / PI
}

#[test]
fn the_facets_cover_the_surface_exactly_once() {
    for roughness in [0.3, 0.6, 1.0] {
        let surface = Microsurface::new(Vec3::ONE, roughness, 0.0);
        let area = integral(|h| surface.facets(Vec3::Z, h, h).distribution / PI * h.z);
        assert!((area - 1.0).abs() < 0.01, "{roughness}: {area}");
    }
}

#[test]
fn the_lamp_and_the_eye_can_trade_places() {
    for step in 0..40 {
        let step = step as f32;
        let (l, v) = (direction(step * 0.037, step), direction(1.5 - step * 0.031, 2.0 * step));
        let [there, back] = [(l, v), (v, l)].map(|(l, v)| brdf(0.2 + step / 50.0, step % 3.0 / 2.0, l, v));
        assert!((there / back - 1.0).abs() < 1e-3, "{there} and {back}");
    }
}

#[test]
fn it_never_reflects_more_than_arrives() {
    for (roughness, metallic) in
        [0.4, 0.7, 1.0].into_iter().flat_map(|roughness| [(roughness, 0.0), (roughness, 1.0)])
    {
        for tilt in [0.0, 0.8, 1.2, 1.45] {
            let share = integral(|v| brdf(roughness, metallic, direction(tilt, 0.0), v) * v.z);
            assert!((0.25..=1.0).contains(&share), "{share} at {roughness}, {metallic}, {tilt}");
        }
    }
}

#[test]
fn both_renderers_give_the_textbook_value() {
    // L is 60° from N and V, so H is 30° from each. With a roughness of 0.7, α² is 0.2401.
    let (a2, n_dot_h) = (0.2401f32, 0.75f32.sqrt());
    let d = a2 / (PI * (0.75 * (a2 - 1.0) + 1.0).powi(2));
    let g = 2.0 / (1.0 + (1.0 + a2 * 3.0).sqrt());
    let gold = Vec3::new(1.0, 0.7, 0.3);
    let f = gold + (1.0 - gold) * (1.0 - n_dot_h).powi(5);
    let lamp = "lights=[{kind='directional',direction=[0,-0.866025,-0.5],ambient=[0,0,0],specular=[2,2,2]}]";
    for precision in ["auto", "mediump"] {
        let metal = format!("{lamp} highlight=ggx precision={precision} material={{color=[1,0.7,0.3],roughness=0.7,metallic=1}}");
        assert_middle(&wall(&metal), 2.0 * PI * d * g * f / 4.0);
        assert_middle(&wall(&format!("{metal} view.channel=masking")), Vec3::splat(g));
    }
}
