//! Derivatives and textures.

use super::Case;
use glam::{Vec2, Vec3, Vec4};
use lightlab::glsl::run::{Lookup, Maps, Options};
use std::cell::RefCell;

const QUADS: [f32; 8] = [1.0, 3.0, 6.0, 2.0, 0.0, 0.0, 0.0, 0.5];

fn reds(code: &str, options: Options) -> Vec<f32> {
    let case = Case::new(code, options);
    let machine = case.run(&QUADS);
    (0..8).map(|lane| machine.color(lane).x).collect()
}

#[test]
fn a_derivative_is_the_step_to_the_neighbour_in_the_quad() {
    let plain = Options::default();
    assert_eq!(reds("o.x = dFdx(x);", plain), [2.0, 2.0, -4.0, -4.0, 0.0, 0.0, 0.5, 0.5]);
    assert_eq!(reds("o.x = dFdy(x);", plain), [5.0, -1.0, 5.0, -1.0, 0.0, 0.5, 0.0, 0.5]);
    assert_eq!(reds("o.x = fwidth(x) + fwidth(u);", plain), [7.0, 3.0, 9.0, 5.0, 0.0, 0.5, 0.5, 1.0]);
    assert_eq!(reds("o.x = fwidth(x);", Options { scattered: true, ..plain }), [0.0; 8]);
}

#[test]
fn a_discarded_pixel_still_serves_its_neighbours() {
    let code = "float y = x; if (x == 3.0) discard; y *= 2.0; o.x = dFdx(y);";
    assert_eq!(reds(code, Options::default())[0], 4.0);
}

#[derive(Default)]
struct Spy(RefCell<Vec<Lookup>>);

impl Maps for Spy {
    fn sample(&self, lookup: &Lookup) -> Vec4 {
        self.0.borrow_mut().push(*lookup);
        Vec4::new(0.25, 0.5, 0.75, 1.0)
    }

    fn size(&self, _: usize) -> Vec2 {
        Vec2::new(16.0, 2.0)
    }
}

/// What the last lane of the first quad, where `x` is 2, asks for and gets.
fn lookup(call: &str) -> (Option<Lookup>, Vec4) {
    let samplers = "uniform sampler2D map; uniform samplerCube cube; uniform sampler2DShadow depths;";
    let (case, spy) =
        (Case::new(&format!("{samplers} @ o = vec4({call});"), Options::default()), Spy::default());
    let color = case.run_with(&QUADS[..4], &spy).color(3);
    (spy.0.into_inner().pop(), color)
}

#[test]
fn each_kind_of_lookup_asks_for_its_place_and_level() {
    let asked = |call| lookup(call).0.map(|it| (it.at.to_array(), it.steps, it.level)).unwrap();
    let along_x = |across: f32, up: f32| Some([Vec3::X * across, Vec3::X * up]);
    assert_eq!(asked("texture(map, vec2(x, 7))"), ([2.0, 7.0, 0.0], along_x(2.0, 5.0), 0.0));
    assert_eq!(asked("texture(cube, vec3(x, 7, 8), 1.5)"), ([2.0, 7.0, 8.0], along_x(2.0, 5.0), 1.5));
    assert_eq!(asked("textureProj(map, vec4(x, 7, 9, 2))"), ([1.0, 3.5, 0.0], along_x(1.0, 2.5), 0.0));
    assert_eq!(asked("textureLod(map, vec2(x), 3.0)"), ([2.0, 2.0, 0.0], None, 3.0));
    assert_eq!(
        asked("textureGrad(map, vec2(x), vec2(8, 0), vec2(9, 0))"),
        ([2.0, 2.0, 0.0], along_x(8.0, 9.0), 0.0)
    );
    assert_eq!(asked("texelFetch(map, ivec2(x, 0), 2)"), ([0.625, 0.5, 0.0], None, 2.0));
}

#[test]
fn a_lookup_gives_the_texel_the_size_or_the_comparison() {
    assert_eq!(lookup("texture(map, vec2(x))").1, Vec4::new(0.25, 0.5, 0.75, 1.0));
    assert_eq!(lookup("textureSize(map, 0), textureSize(map, 2)").1, Vec4::new(16.0, 2.0, 4.0, 1.0));
    assert_eq!(lookup("texture(depths, vec3(x, x, 0.25))").1, Vec4::ONE);
    assert_eq!(lookup("texture(depths, vec3(x, x, 0.26))").1, Vec4::ZERO);
    assert_eq!(lookup("x > 9.0 ? texture(map, vec2(x)) : vec4(0)").0, None);
}
