//! Habits of other programs, and slips, that must not mislead the inference.

use super::inference::{assert_means, inputs, lit, start};

const ANY_COLOR: &str = "varying float k; void main() { gl_FragColor = vec4(k); }";

/// A vertex shader with the position `a` and the normal `b`, whose body sets the brightness `k`.
fn per_vertex(declarations: &str, body: &str) -> Vec<lightlab::shader::inputs::Input> {
    let head = "attribute vec4 a; attribute vec3 b; varying float k;";
    inputs(&format!("{head} {declarations} void main() {{ {body} }}"), ANY_COLOR)
}

#[test]
fn a_matrix_that_is_named_in_another_language_is_understood_whole() {
    let found = per_vertex(
        "uniform mat4 matrizModeloVista, matrizTotal; uniform vec3 posLuz;",
        "k = dot(mat3(matrizModeloVista) * b, posLuz - (matrizModeloVista * a).xyz); gl_Position = matrizTotal * a;",
    );
    assert_means(
        &found,
        "matrizModeloVista=object-to-eye matrizTotal=object-to-clip posLuz=lamp1-position-eye",
    );
}

#[test]
fn a_half_known_name_yields_to_use_but_a_plain_model_matrix_keeps_its_role() {
    for (name, to) in [
        ("modelBakis", "eye"),
        ("modellansichtmatrix", "eye"),
        ("u_modelMatrix", "world"),
        ("matrizModelo", "world"),
    ] {
        let found = per_vertex(
            &format!("uniform mat4 {name}, mvp;"),
            &format!("k = dot(mat3({name}) * b, normalize(-({name} * a).xyz)); gl_Position = mvp * a;"),
        );
        assert_means(&found, &format!("{name}=object-to-{to}"));
    }
}

#[test]
fn a_pair_with_an_eye_and_no_view_matrix_lights_in_world_space() {
    let found = per_vertex(
        "uniform mat4 proj, x; uniform vec3 eye;",
        "k = 1.0 - dot(mat3(x) * b, normalize(eye - (x * a).xyz)); gl_Position = proj * x * a;",
    );
    assert_means(&found, "proj=world-to-clip x=object-to-world eye=camera-position-world");
}

#[test]
fn a_matrix_that_is_applied_twice_or_negated_keeps_its_step() {
    let twice = per_vertex("uniform mat4 x, y, z;", "gl_Position = x * y * z * (z * a);");
    assert_means(&twice, "z=object-to-world y=world-to-eye");
    let negated = per_vertex("uniform mat4 camera, model, x;", "gl_Position = camera * model * -x * a;");
    assert_means(&negated, "camera=world-to-clip");
}

#[test]
fn a_lamp_that_passes_through_a_view_matrix_of_the_shaders_own_is_in_world_space() {
    let found = per_vertex(
        "uniform vec3 eyePosition, x; uniform float near;",
        "mat4 view = mat4(1.0); view[3] = vec4(-eyePosition, 1.0);
         k = dot(mat3(view) * b, (view * vec4(x, 1.0)).xyz - (view * a).xyz); gl_Position = mat4(near) * view * a;",
    );
    assert_means(&found, "x=lamp1-position-world eyePosition=camera-position-world");
}

#[test]
fn the_eye_may_be_the_last_column_of_a_matrix() {
    let found = lit(
        "uniform mat4 x; uniform vec3 y; uniform float z;",
        "vec3 l = normalize(y - P), h = normalize(l + normalize(x[3].xyz - P));
         vec4 terms = vec4(1.0, dot(N, l), dot(N, h), 1.0); gl_FragColor = vec4(terms.y + pow(terms.z, z));",
    );
    assert_means(&found, "x=eye-to-world y=lamp1-position-world z=shininess");
}

#[test]
fn a_point_that_lights_is_a_lamp_though_its_name_says_view() {
    let found = per_vertex(
        "uniform mat4 modelView, projection; uniform vec3 pInView;",
        "vec3 p = (modelView * a).xyz, n = mat3(modelView) * b, l = normalize(pInView - p);
         k = dot(n, l) + pow(dot(reflect(-l, n), normalize(-p)), 9.0); gl_Position = projection * vec4(p, 1.0);",
    );
    assert_means(&found, "pInView=lamp1-position-eye");
}

#[test]
fn a_slip_in_the_highlight_leaves_the_eye_and_the_shininess_their_meanings() {
    for highlight in [
        "pow(dot(reflect(N, -l), v), z)",
        "pow(z, dot(reflect(-l, N), v))",
        "pow(dot(reflect(normalize(P) - normalize(y), N), v), z)",
    ] {
        let found = lit(
            "uniform vec3 x, y; uniform float z;",
            &format!(
                "vec3 v = normalize(x - P), l = normalize(y - P); gl_FragColor.r = dot(N, l) + {highlight};"
            ),
        );
        let means = |at: usize, key| found[found.len() - at].meaning.key().starts_with(key);
        assert!(means(3, "camera-position") && means(2, "lamp1-position"), "{highlight}");
    }
    let swapped = lit(
        "uniform vec3 x; uniform float z;",
        "gl_FragColor.r = dot(N, x) + pow(z, dot(N, normalize(normalize(x) + vec3(0.0, 0.0, 1.0))));",
    );
    assert_means(&swapped, "z=shininess");
}

#[test]
fn a_cone_is_in_the_unit_that_the_shader_converts_from() {
    for (test, key, gain) in [
        ("c > cos(z * 3.14159 / 180.0)", "z=lamp1-outer-degrees", 1.0),
        ("acos(c) * (180.0 / 3.14159) < z", "z=lamp1-outer-degrees", 1.0),
        ("c > cos(radians(z / 2.0))", "z=lamp1-outer-degrees", 2.0),
        ("c > cos(z)", "z=lamp1-outer-radians", 1.0),
    ] {
        let found = lit(
            "uniform vec3 x, y; uniform float z;",
            &format!(
                "vec3 l = normalize(x - P); float c = dot(-l, y); gl_FragColor.r = {test} ? dot(N, l) : 0.0;"
            ),
        );
        assert_means(&found, key);
        assert_eq!(found.last().unwrap().gain, gain, "{test}");
    }
}

#[test]
fn a_number_under_the_squared_distance_is_the_lamps_power() {
    let found = lit(
        "uniform vec3 x; uniform float z;",
        "vec3 l = x - P; gl_FragColor.r = z * dot(N, normalize(l)) / dot(l, l);",
    );
    assert_means(&found, "z=lamp1-power");
}

#[test]
fn maps_are_told_apart_by_how_their_colours_are_used() {
    let found = lit(
        "uniform sampler2D x, y, z;",
        "vec3 n = texture2D(y, P.xy).rgb * 2.0 - 1.0;
         gl_FragColor = texture2D(x, P.xy) * dot(N, vec3(1.0)) * dot(n, vec3(0.6, 0.0, 0.8)) + texture2D(z, P.xy);",
    );
    assert_means(&found, "x=diffuse-map y=normal-map z=black-map");
}

#[test]
fn switches_and_blends_start_where_the_lighting_shows() {
    let found = lit(
        "uniform vec3 x, ambient; uniform bool f, g; uniform int pass; uniform float m, hi, lo;",
        "vec3 n = N; if (f) n = -n; vec3 c = vec3(dot(n, x)); if (pass == 0) c += ambient;
         c = mix(c, vec3(1.0), m) * (hi - length(P)) / (hi - lo);
         if (g) { if (P.x > 0.0) { gl_FragColor = vec4(1.0); return; } else return; }
         gl_FragColor.rgb = c;",
    );
    for name in ["f", "g", "pass", "m"] {
        assert_eq!(start(&found, name), [0.0], "{name}");
    }
    assert!(start(&found, "hi") > start(&found, "lo"));
}
