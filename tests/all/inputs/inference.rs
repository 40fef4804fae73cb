//! What each input is taken for.

use super::{pair, with_meaningless_names};
use crate::support::{scene, PLAIN};
use lightlab::shader::inputs::{documented, Control, Input, Meaning};
use lightlab::shader::{compose, Pair};
use lightlab::stage::Stage;
use std::collections::BTreeSet;

const WORLD: &str = "attribute vec3 a, b; uniform mat4 c, d; uniform mat3 e; varying vec3 P, N;
    void main() { P = (d * vec4(a, 1.0)).xyz; N = e * b; gl_Position = c * vec4(a, 1.0); }";

pub fn inputs(vertex: &str, fragment: &str) -> Vec<Input> {
    Pair::read([vertex, fragment]).unwrap_or_else(|faults| panic!("{}", faults[0])).inputs
}

/// With `WORLD`, whose position `P` and normal `N` the body may use.
pub fn lit(declarations: &str, body: &str) -> Vec<Input> {
    inputs(WORLD, &format!("varying vec3 P, N; {declarations} void main() {{ {body} }}"))
}

/// `wanted` has `name=key` for some of the inputs.
#[track_caller]
pub fn assert_means(inputs: &[Input], wanted: &str) {
    for (name, key) in wanted.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        let input = inputs.iter().find(|input| input.name == name).unwrap_or_else(|| panic!("no {name}"));
        assert_eq!(input.meaning.key(), key, "{name}");
    }
}

pub fn start(inputs: &[Input], name: &str) -> Vec<f32> {
    inputs.iter().find(|input| input.name == name).unwrap().start.clone()
}

#[test]
fn use_alone_finds_the_geometry() {
    for name in ["world", "eye", "rows", "mapped"] {
        let geometry = |texts: &[String; 2]| {
            let meanings = inputs(&texts[0], &texts[1]).into_iter().map(|input| input.meaning);
            let is_geometry = |meaning: &Meaning| matches!(meaning, Meaning::Vertex(_) | Meaning::Map(_));
            Vec::from_iter(meanings.filter(is_geometry))
        };
        assert_eq!(geometry(&with_meaningless_names(&pair(name))), geometry(&pair(name)), "{name}");
    }
}

#[test]
fn the_eye_is_the_point_that_lights_nothing() {
    let found = lit(
        "uniform vec3 x, y; uniform float z;",
        "vec3 r = reflect(normalize(P - y), N);
         gl_FragColor = vec4(dot(N, normalize(y - P)) + pow(dot(r, normalize(x - P)), z));",
    );
    assert_means(
        &found,
        "x=camera-position-world y=lamp1-position-world z=shininess e=normals-object-to-world",
    );
    let rim = lit("uniform vec3 x;", "gl_FragColor = vec4(1.0 - dot(N, normalize(x - P)));");
    assert_means(&rim, "x=camera-position-world");
}

#[test]
fn a_directions_sign_is_the_one_that_lights_the_lamps_side() {
    for (cosine, key) in [("dot(N, x)", "towards"), ("dot(N, -x)", "travel"), ("-dot(x, N)", "travel")] {
        let found = lit("uniform vec3 x;", &format!("gl_FragColor = vec4(max({cosine}, 0.0));"));
        assert!(found.last().unwrap().meaning.key().contains(key), "{cosine}");
    }
}

#[test]
fn a_lamp_is_in_the_space_of_what_it_meets() {
    let vertex =
        "attribute vec3 a, b; uniform mat4 modelView, view, projection; uniform vec3 x, y; varying float k;
        void main() { vec3 p = (modelView * vec4(a, 1.0)).xyz, n = mat3(modelView) * b;
        k = dot(n, normalize(x - p)) + dot(n, normalize((view * vec4(y, 1.0)).xyz - p));
        gl_Position = projection * vec4(p, 1.0); }";
    let found = inputs(vertex, "varying float k; void main() { gl_FragColor = vec4(k); }");
    assert_means(&found, "x=lamp1-position-eye y=lamp2-position-world");
}

#[test]
fn a_step_with_no_matrix_goes_to_a_neighbour_but_one_left_out_stays_out() {
    let chain = |declared: &str, product: &str| {
        let vertex =
            format!("attribute vec4 a; uniform mat4 {declared}; void main() {{ gl_Position = {product}; }}");
        inputs(&vertex, "void main() { gl_FragColor = vec4(1.0); }")
    };
    assert_means(&chain("projection, view", "projection * view * a"), "view=object-to-eye");
    assert_means(&chain("projection, view, model", "projection * view * a"), "view=world-to-eye");
    assert_means(&chain("projection, view, model", "model * view * projection * a"), "model=object-to-world");
    assert_means(&chain("x, y, z", "x * y * z * a"), "x=eye-to-clip y=world-to-eye z=object-to-world");
    assert_means(&chain("mvp", "a * mvp"), "mvp=object-to-clip");
}

#[test]
fn one_matrix_on_the_right_is_not_transposed_to_excuse_it() {
    let [vertex, fragment] = pair("eye");
    let slipped = vertex.replace("u_normalMatrix * a_normal", "a_normal * u_normalMatrix");
    assert_means(&inputs(&slipped, &fragment), "u_normalMatrix=normals-object-to-eye");
}

#[test]
fn lightlabs_own_names_keep_their_meanings_unless_the_pair_lights_in_eye_space() {
    let vertex = |matrix: &str| {
        format!(
            "attribute vec3 aPosition, aNormal; uniform mat4 uMVPMatrix, {matrix}; uniform mat3 uNormalMatrix;
            varying vec3 P, N; void main() {{ P = ({matrix} * vec4(aPosition, 1.0)).xyz; N = uNormalMatrix * aNormal;
            gl_Position = uMVPMatrix * vec4(aPosition, 1.0); }}"
        )
    };
    let fragment = "varying vec3 P, N; uniform vec3 uLightLocation2, uLightDirection, uSpecular;
        void main() { gl_FragColor.rgb = uSpecular * (dot(N, uLightLocation2 - P) + dot(N, -uLightDirection)); }";
    for (matrix, space) in [("uMMatrix", "world"), ("uMVMatrix", "eye")] {
        let wanted = format!(
            "uNormalMatrix=normals-object-to-{space} uLightLocation2=lamp2-position-{space} \
             uLightDirection=lamp1-towards-{space} uSpecular=lamp1-specular"
        );
        assert_means(&inputs(&vertex(matrix), fragment), &wanted);
    }
}

#[test]
fn a_built_in_shader_keeps_its_meanings_when_a_foreign_name_is_added() {
    let stage = Stage::of(&scene("light-types", &[])).unwrap();
    let [vertex, fragment] = compose(&stage.left.pieces[0].1, PLAIN, [None; 2], &[]);
    let edited =
        fragment.replace("void main() {", "uniform vec3 backLightColor; void main() { backLightColor;");
    for input in inputs(&vertex, &edited).iter().filter(|input| input.name != "backLightColor") {
        assert_eq!(
            Some(input.meaning),
            documented(&input.name).map(|(_, meaning)| meaning),
            "{}",
            input.name
        );
    }
}

#[test]
fn a_computed_normal_is_lit_and_a_colours_brightness_is_no_direction() {
    let found = lit(
        "uniform vec3 x, y; uniform sampler2D z;",
        "vec3 n = normalize(vec3(cos(P.x), 1.0, 0.0)), c = y * texture2D(z, P.xy).rgb * dot(n, normalize(x - P));
         gl_FragColor = vec4(c, dot(c, vec3(0.2, 0.7, 0.1)));",
    );
    assert_means(&found, "x=lamp1-position-world y=lamp1-diffuse-product z=diffuse-map");
}

#[test]
fn a_mode_starts_at_the_value_that_shows_the_lighting() {
    let found =
        lit("uniform int x;", "vec3 c; if (x == 2) c = vec3(dot(N, vec3(1.0))); gl_FragColor.rgb = c;");
    assert_eq!(start(&found, "x"), [2.0]);
}

#[test]
fn a_shader_that_treats_kinds_of_lamp_apart_gets_each_kind() {
    let found = lit(
        "uniform vec3 x, y[2], xc, yc[2]; uniform int n;",
        "vec3 sum = xc * dot(N, -x); for (int i = 0; i < n; i++) sum += yc[i] * dot(N, normalize(y[i] - P));
         gl_FragColor.rgb = sum;",
    );
    assert_means(
        &found,
        "x=directional-lamp1-travel-world y[1]=point-spot-lamp2-position-world n=point-spot-lamp-count-to-2",
    );
}

#[test]
fn a_lamps_kind_and_switch_take_the_shaders_own_numbers() {
    let found = lit(
        "struct S { int f, g; vec3 p, d; }; uniform S s[2];",
        "float sum = 0.0; for (int i = 0; i < 2; i++) { if (s[i].f == 0) continue; vec3 l = -s[i].d;
         if (s[i].g == 7) l = normalize(s[i].p - P); sum += dot(N, l); } gl_FragColor = vec4(sum);",
    );
    assert_means(&found, "s[1].f=lamp2-on s[0].g=lamp1-kind-7-0-7 s[1].d=lamp2-travel-world");
}

#[test]
fn any_other_input_is_free_with_a_sensible_start() {
    let found = lit(
        "uniform float x, roughness, gamma; uniform float own = 7.0; uniform bool shaded, debugNormals;
         uniform vec3 rimColor; uniform mat2 turn; uniform float uTime;",
        "vec3 c = vec3(1.0); if (shaded) c *= x * dot(N, vec3(1.0)); if (debugNormals) c = N;
         gl_FragColor.rgb = pow(c + rimColor * own, vec3(1.0 / gamma)) / roughness; gl_FragColor.xy *= turn * uTime;",
    );
    assert_means(&found, "x=free roughness=free own=free shaded=free rimColor=free uTime=time");
    for (name, numbers) in [
        ("x", &[1.0][..]),
        ("gamma", &[2.2]),
        ("own", &[7.0]),
        ("shaded", &[1.0]),
        ("debugNormals", &[0.0]),
        ("turn", &[1.0, 0.0, 0.0, 1.0]),
    ] {
        assert_eq!(start(&found, name), numbers, "{name}");
    }
    let control = |name: &str| found.iter().find(|input| input.name == name).unwrap().control;
    assert_eq!([control("rimColor"), control("shaded")], [Control::Color, Control::Switch]);
    assert!(matches!(control("own"), Control::Slider { least, most } if least < 7.0 && most > 7.0));
}

#[test]
fn every_choice_has_a_key_of_its_own_that_reads_back() {
    let [vertex, fragment] = pair("eye");
    for input in inputs(&vertex, &fragment)
        .iter()
        .filter(|input| input.name.starts_with("u_l") || input.name == "u_projection")
    {
        let choices = input.choices();
        assert!(choices.contains(&input.meaning));
        assert_eq!(BTreeSet::from_iter(choices.iter().map(|meaning| meaning.key())).len(), choices.len());
        choices
            .iter()
            .step_by(7)
            .for_each(|&meaning| assert_eq!(Meaning::from_key(&meaning.key()), Some(meaning)));
    }
    assert_eq!(
        Meaning::from_key("lamp1-position-eye").unwrap().sentence(),
        "lamp 1's position, in eye space"
    );
}

#[test]
fn large_and_deep_shaders_are_understood_within_the_stack() {
    let many = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let declarations = many(600, &|i| format!("uniform vec3 p{i}, c{i};"));
    let sum = many(600, &|i| format!("if (s.x > 9.0) return; s += c{i} * dot(N, p{i} - P) * (s + 1.0);"));
    let found = lit(&declarations, &format!("vec3 s = vec3(0.0); {sum} gl_FragColor.rgb = s;"));
    assert_means(&found, "p0=lamp1-position-world p599=lamp600-position-world");
    let deep = format!("gl_FragColor.r = dot(N, {}x{});", "-(".repeat(201), ")".repeat(201));
    assert!(lit("uniform vec3 x;", &deep).last().unwrap().meaning.key().contains("travel"));
}
