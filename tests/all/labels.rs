//! Each value is named from its numbers, whatever it is called.

use crate::support::{folder_with, lightlab, run};
use glam::Vec3;
use lightlab::geometry::shapes::sphere_point;
use lightlab::glsl::run::Subject;
use lightlab::glsl::Stage;
use lightlab::judge::labels::{Label, Labels};
use lightlab::scene::Scene;
use lightlab::shader::{Pair, Values};
use lightlab::stage::{self, Eye, Lens};

const VERTEX: &str = "
    attribute vec3 position, normal;
    uniform mat4 model, view, projection;
    varying vec3 a, b;
    void main() {
        vec4 c = model * vec4(position, 1.0);
        mat4 d = view * model;
        a = (view * c).xyz;
        b = (d * vec4(normal, 0.0)).xyz;
        gl_Position = projection * view * c;
    }";

const FRAGMENT: &str = "
    precision highp float;
    uniform vec3 lightPosition;
    varying vec3 a, b;
    void main() {
        vec3 e = normalize(b);
        vec3 f = normalize(a - lightPosition);
        vec3 g = -a;
        vec3 h = normalize(normalize(g) - f);
        vec3 i = f - 2.0 * dot(e, f) * e;
        float j = max(-dot(e, f), 0.0), k = dot(h, e), l = dot(i, normalize(a)), m = distance(a, lightPosition);
        vec3 tint = vec3(0.0, 0.0, 1.0);
        vec3 sun = normalize(vec3(1.0, 2.0, 3.0));
        float o = dot(sun, e);
        gl_FragColor = vec4(tint * (j + pow(max(k, 0.0), 9.0) + l / m + o), 1.0);
    }";

fn label(name: &str) -> Option<Label> {
    let pair = Pair::read([VERTEX, FRAGMENT]).unwrap();
    let labels = Labels::new(&pair, &Scene::default());
    [Stage::Vertex, Stage::Fragment].into_iter().zip(&pair.stages).find_map(|(stage, shader)| {
        let variable = shader.variable_ids().find(|&id| shader[id].name == name)?;
        labels.get(stage, Subject::Variable(variable), Vec::new())
    })
}

#[test]
fn values_are_named_with_their_space_sign_and_length() {
    let unit = [0.6, 0.0, 0.8];
    for (name, value, said) in [
        ("c", unit, "P, world space"),
        ("d", unit, "object to eye space"),
        ("e", unit, "N, eye space"),
        ("f", unit, "−L, eye space"),
        ("g", [0.0, 3.2, 0.0], "V, eye space, but 3.2 long"),
        ("h", unit, "H, eye space"),
        ("i", unit, "R, eye space"),
        ("j", unit, "max(N·L, 0)"),
        ("k", unit, "N·H"),
        ("l", unit, "−R·V"),
        ("m", unit, "distance to lamp"),
    ] {
        assert_eq!(label(name).map(|label| label.describe(&value)).as_deref(), Some(said), "{name}");
    }
}

#[test]
fn a_constant_is_a_lamp_only_if_it_is_used_as_one() {
    assert_eq!(label("tint"), None);
    assert_eq!(label("sun").and_then(Label::symbol).as_deref(), Some("L"));
    assert_eq!(label("o").and_then(Label::symbol).as_deref(), Some("N·L"));
}

#[test]
fn an_arrow_stands_in_world_space() {
    let mut scene = Scene::default();
    scene.camera.position = Vec3::new(3.0, 0.0, 0.0);
    let side = stage::Stage::of(&scene).unwrap().left;
    let eye = Eye::new(&scene.camera, &Lens::whole(glam::UVec2::splat(64)));
    let values = Values::new(&side, &side.pieces[0].0, &eye);
    // Eye space's +Z points at the camera, which stands on the world's +X.
    let arrow = label("e").unwrap().arrow(&[0.0, 0.0, 2.0], &values, &sphere_point(Vec3::X, 1.0)).unwrap();
    assert!(arrow.abs_diff_eq(Vec3::X * 2.0, 1e-5), "{arrow}");
}

#[test]
fn the_probe_says_what_each_line_is() {
    let folder = folder_with(&[("a.vert", VERTEX), ("a.frag", FRAGMENT)]);
    let words = "probe a.vert a.frag --size 32x32 --at 14,14 --json".split(' ');
    let probe: serde_json::Value =
        serde_json::from_str(&run(lightlab().current_dir(&folder).args(words)).stdout).unwrap();
    let line =
        |name: &str| probe["lines"].as_array().unwrap().iter().find(|line| line["name"] == name).unwrap();
    assert_eq!((&line("e")["meaning"], &line("e")["description"]), (&"N".into(), &"N, eye space".into()));
    assert_eq!(line("j")["meaning"], "N·L");
    assert!(line("tint")["meaning"].is_null());
}
