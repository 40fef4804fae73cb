//! The printed text is the user's own, as far as ES 1.00 allows.

use super::{fragment, printed, translate};
use lightlab::glsl::print::Options;
use lightlab::glsl::{read_pair, FaultKind, Precision, Storage};

fn fragment_text(code: &str) -> String {
    let [_, text] = printed(&fragment(code), &Options::default()).text;
    text
}

#[test]
fn a_tidy_es_100_pair_is_printed_as_it_is() {
    let vertex = "#version 100

attribute vec3 position; // in object space
uniform mat4 bones[4];
uniform int bone;
varying vec3 point;

void main() {
    point = (bones[bone] * vec4(position, 1.0)).xyz;
    gl_Position = vec4(point, 1.0);
}
";
    let fragment = "#version 100
precision mediump float;

const int LAMPS = 2;
const float PI = 3.14159265359;

// One of several.
struct Lamp {
    highp vec3 at;
};

uniform Lamp lamps[2];
varying vec3 point;
float fade(float distance);

void main() {
    float sum = 0.0;

    // Each lamp counts.
    for (int i = 0; i < LAMPS; i++) {
        if (point.z < 0.0) {
            discard;
        } else if (point.x > 0.0 && (point.y > 0.0 || i == 0)) {
            sum += fade(length(lamps[i].at - point));
        } else {
            sum -= -(point.x - (point.y - point.z)) * (sum > 1.0 ? 0.5 : 1.0);
        }
    }
    gl_FragColor = vec4(sum / PI);
}

float fade(float distance) {
    return 1.0 / (distance * distance);
}
";
    let pair = [vertex, fragment].map(String::from);
    assert_eq!(printed(&pair, &Options::default()).text, pair);
}

#[test]
fn brackets_stay_only_where_they_are_needed() {
    let text = fragment_text("color.x = ((uv.x * uv.y) + (uv.x)) - (uv.y + (1.0 / (2.0 * uv.x)));");
    assert!(text.contains("gl_FragColor.x = uv.x * uv.y + uv.x - (uv.y + 1.0 / (2.0 * uv.x));"), "{text}");
}

#[test]
fn a_helper_is_printed_once_and_takes_no_name_of_the_users() {
    let text = fragment_text(
        "const int K = 9 % 2; @ int remainder = n % 2 + n % 3; color = vec4(remainder, K, 0, 0);",
    );
    assert_eq!(text.matches("int remainder_(").count(), 1, "{text}");
    assert!(text.contains("int remainder = remainder_(n, 2) + remainder_(n, 3);"), "{text}");
    assert!(!fragment_text("const int K = 9 % 2; @ color = vec4(K);").contains("remainder"));
}

#[test]
fn each_input_is_listed_under_its_printed_name() {
    let vertex =
        "attribute vec4 tint; void main() { gl_Position = gl_Vertex + tint * gl_LightSource[1].diffuse; }";
    let fragment =
        "struct S { vec4 superp[2]; }; uniform S webgl_s; uniform vec4 tint, unused; uniform sampler2D map;
        void main() { gl_FragColor = webgl_s.superp[1] * tint / vec2(textureSize(map, 0)).x; }";
    let inputs = printed(&[vertex.into(), fragment.into()], &Options::default()).inputs;
    assert_eq!([&inputs.attributes["gl_Vertex"], &inputs.attributes["tint"]], ["Vertex", "tint_"]);
    assert_eq!(inputs.uniforms["gl_LightSource[1].diffuse"], "LightSource[1].diffuse");
    assert_eq!(inputs.uniforms["webgl_s.superp[1]"], "s.superp_[1]");
    assert_eq!([&inputs.uniforms["tint"], &inputs.sizes["map"]], ["tint", "map_size"]);
    assert!(!inputs.uniforms.contains_key("unused"));
}

#[test]
fn a_uniform_has_one_precision_in_both_stages() {
    let shared =
        "struct Lamp { vec3 at; int kind; }; uniform Lamp lamp; uniform float gain; uniform int count;";
    let sum = "vec4(lamp.at * gain, float(count + lamp.kind))";
    let pair = [
        format!("{shared} uniform mat4 own; void main() {{ gl_Position = own * {sum}; }}"),
        format!("precision mediump float; {shared} void main() {{ gl_FragColor = {sum}; }}"),
    ];
    for (highp, best) in [(true, Precision::High), (false, Precision::Medium)] {
        let text = printed(&pair, &Options { highp, ..Options::default() }).text;
        let (vertex, fragment) = read_pair(&text[0], &text[1]).unwrap();
        // Where the text names none, ES 1.00 gives the vertex stage highp, and a fragment's ints mediump.
        for (shader, unsaid) in [(&vertex, Precision::High), (&fragment, Precision::Medium)] {
            let of = |name| shader[shader.find(Storage::Uniform, name).unwrap()].precision;
            let fields = &shader.structs[0].fields;
            let found = [of("gain"), fields[0].precision, of("count"), fields[1].precision];
            assert_eq!(
                found.map(|it| it.unwrap_or(unsaid)),
                [best, best, Precision::Medium, Precision::Medium]
            );
        }
        assert!(text[0].contains("uniform mat4 own;") && text[1].contains("highp") == highp, "{text:?}");
    }
}

#[test]
fn a_constant_loop_stays_as_it_is_beside_one_that_counts_its_passes() {
    let text = fragment_text("for (int i = 0; i < 8; i += 2) color.x++; while (color.y < uv.x) color.y++;");
    assert!(text.contains("for (int i = 0; i < 8; i += 2) {\n        color.x++;\n    }"), "{text}");
}

#[test]
fn what_es_2_cannot_do_is_refused_at_its_place() {
    let bare = Options { derivatives: false, ..Options::default() };
    let nested =
        "struct A { int x; }; struct B { A x; }; struct C { B x; }; struct D { C x; };\nstruct E { D x; }; @";
    let sized =
        "struct S { sampler2D map; }; uniform S s;\nint f(S it) { return textureSize(it.map, 0).x; } @ f(s);";
    for (code, place) in [("\ncolor.x = fwidth(uv.x);", "fwidth"), (nested, "E"), (sized, "it.map")] {
        let pair = fragment(code);
        let [fault] = &translate(&pair, &bare).unwrap_err()[..] else { panic!("{code}") };
        assert_eq!((fault.kind, fault.line), (FaultKind::Unsupported, 3));
        assert!(pair[1][fault.span.range()].contains(place), "{fault}");
    }
}

#[test]
fn what_es_2_can_only_come_near_to_is_noted() {
    let pair = fragment("uniform samplerCube sky; @\ncolor = textureLod(sky, uv.xyy, 3.0);");
    let lines = |texture_lod| {
        Vec::from_iter(
            printed(&pair, &Options { texture_lod, ..Options::default() }).notes.iter().map(|it| it.line),
        )
    };
    assert_eq!([lines(false), lines(true)], [vec![3], vec![]]);
}
