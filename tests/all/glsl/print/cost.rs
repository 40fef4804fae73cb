//! The worst case of a stage.

use super::{fixtures, fragment, printed};
use lightlab::glsl::cost::Cost;
use lightlab::glsl::print::Options;

fn cost(code: &str) -> Cost {
    printed(&fragment(code), &Options::default()).cost[1]
}

#[test]
fn passes_add_up_multiply_and_stop_at_the_limit() {
    let cases = [
        ("color = vec4(1);", 0),
        ("for (int i = 0; i <= 9; i += 3) {} for (int i = 5; i > 0; i--) {}", 4 + 5),
        ("for (int i = 0; i < 3; i++) for (int j = 0; j != 8; j += 2) {}", 3 + 3 * 4),
        ("if (n > 0) for (int i = 0; i < 3; i++) {} else for (int i = 0; i < 7; i++) {}", 7),
        ("void f() { for (int i = 0; i < 6; i++) {} } @ f(); f();", 12),
        ("for (int i = 0; n > i && 5 > i; i++) {}", 5),
        ("for (int i = 0; i != 7; i += 2) {}", 4096),
        ("for (int i = 0; i < 4; i--) {}", 4096),
        ("void f(inout int i) { i = 0; } @ for (int i = 0; i < 4; i++) f(i);", 4096),
        ("int i; for (i = 0; i < 4; i++) {} for (i = 0; i < 2; i++) {}", 6),
        ("int i; for (i = 0; i < 4; i++) for (i = 0; i < 2; i++) {}", 4096),
        ("while (n > 0) {}", 4096),
    ];
    for (code, passes) in cases {
        assert_eq!(cost(code).passes, passes, "{code}");
    }
}

#[test]
fn a_loop_over_an_array_ends_with_the_array_only_if_each_pass_is_sure_to_index_it() {
    let bodies = [
        ("color += lamps[i];", 6),
        ("color += lamp(i);", 6),
        ("if (i < 6) color += lamps[i];", 4096),
        ("color += i < 6 ? lamps[i] : vec4(1);", 4096),
        ("if (i > 5) continue; color += lamps[i];", 4096),
        ("color += lamps[i % 6];", 4096),
        ("color += wrapped(i);", 4096),
    ];
    let head = "uniform vec4 lamps[6]; vec4 lamp(int at) { return lamps[at]; }
        vec4 wrapped(int at) { at %= 6; return lamps[at]; }";
    for (body, passes) in bodies {
        assert_eq!(
            cost(&format!("{head} @ for (int i = 0; i < n; i++) {{ {body} }}")).passes,
            passes,
            "{body}"
        );
    }
}

#[test]
fn work_grows_with_the_passes_and_no_further_than_the_limit() {
    let work = |head: &str| cost(&format!("{head} color += sin(color);")).work;
    let [ten, twenty, thirty] = [10, 20, 30].map(|count| work(&format!("for (int i = 0; i < {count}; i++)")));
    assert!(ten < twenty && twenty - ten == thirty - twenty);
    assert!(work("while (n > 0) while (n > 0) while (n > 0)") < 2 * work("while (n > 0)"));
}

#[test]
fn lighting_is_ordinary_and_marching_rays_is_heavy() {
    for (name, pair) in fixtures().iter().filter(|(_, pair)| !pair[1].contains("while")) {
        assert!(!printed(pair, &Options::default()).is_heavy(), "{name}");
    }
    assert!(cost("for (int i = 0; i < 2000; i++) color += sin(color * length(uv));").is_heavy());
    let doubling = (1..12).map(|at| format!("vec4 f{at}(vec4 x) {{ return f{0}(f{0}(x)); }}", at - 1));
    let calls = format!(
        "vec4 f0(vec4 x) {{ return sin(x); }} {} @ color = f11(uv.xyxy);",
        String::from_iter(doubling)
    );
    assert!(cost(&calls).is_heavy());
}
