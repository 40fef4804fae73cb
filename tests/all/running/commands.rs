//! `render --renderer cpu` and `probe` with the user's shader.

use super::{fragment, VERTEX};
use crate::support::{folder_with, lightlab, run, Outcome};
use serde_json::{json, Value};
use std::path::Path;

const BODY: &str = "float sum = 0.0;\nfor (int i = 0; i < 2; i++)\nsum += 0.25;\n\
    gl_FragColor = vec4(sum, 2.0, sqrt(p.x), 1.0);";

fn command(folder: &Path, words: &str) -> Outcome {
    let files = ["--set", "shader.vertex=a.vert", "--set", "shader.fragment=a.frag", "--size", "64x64"];
    run(lightlab().current_dir(folder).args(words.split(' ')).args(files))
}

#[test]
fn probe_and_render_give_the_shaders_own_colour() {
    let folder = folder_with(&[("a.vert", VERTEX), ("a.frag", &fragment(BODY))]);
    let probe = |at: &str| -> Value {
        serde_json::from_str(&command(folder.path(), &format!("probe combined --json --at {at}")).stdout)
            .unwrap()
    };
    let left = probe("24,30");
    assert_eq!((&left["hit"], &left["color"]), (&json!(true), &json!([0.5, 1.0, 0.0])));
    let sums = left["lines"].as_array().unwrap().iter().filter(|line| line["name"] == "sum");
    let sums = Value::from_iter(sums.map(|it| json!([it["stage"], it["line"], it["value"], it["passes"]])));
    let expected = [(2, 0.0, json!([])), (4, 0.25, json!([1])), (4, 0.5, json!([2]))];
    assert_eq!(
        sums,
        Value::from_iter(expected.map(|(line, sum, pass)| json!(["fragment", line, [sum], pass])))
    );
    assert_eq!(
        (&left["undefined"][0]["line"], &left["undefined"][0]["reaches_color"]),
        (&json!(5), &json!(true))
    );
    assert_eq!(probe("40,30")["undefined"], json!([]));
    assert_eq!((&probe("0,0")["hit"], &probe("0,0")["lines"]), (&json!(false), &json!([])));

    let text = command(folder.path(), "probe combined --at 24,30").stdout;
    assert!(text.contains("sum, pass 2") && text.contains("`sqrt(p.x)` takes the root"), "{text}");
    assert_eq!(command(folder.path(), "render combined --renderer cpu -o out.png").status, 0);
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgba8();
    assert_eq!(picture.get_pixel(24, 30).0, [128, 255, 0, 255]);
}

#[test]
fn an_endless_loop_is_bad_input_with_its_file_and_line() {
    let folder = folder_with(&[("a.vert", VERTEX), ("a.frag", &fragment(&BODY.replace("i++", "i--")))]);
    for words in ["probe combined --at 30,30", "render combined --renderer cpu -o out.png"] {
        let Outcome { status, stderr, .. } = command(folder.path(), words);
        assert!(status == 2 && stderr.contains("a.frag:3:1: This loop"), "{words}: {stderr}");
    }
    assert!(!folder.path().join("out.png").exists());
}

#[test]
fn mediump_is_never_silently_ignored() {
    // Half floats from 2048 on are two apart.
    let body = "gl_FragColor = vec4(max(2048.75 + 0.001 * p.x, 0.0) - 2048.0);";
    let folder = folder_with(&[("a.vert", VERTEX), ("a.frag", &fragment(body))]);
    let render = |driver: &str, renderer: &str| {
        let words =
            "render a.vert a.frag --set precision=mediump --set object.segments=8 --size 8x8 -o out.png";
        let mut command = lightlab();
        command
            .current_dir(&folder)
            .env("GALLIUM_DRIVER", driver)
            .args(words.split(' '))
            .args(["--renderer", renderer]);
        let says_so = run(&mut command).stderr.contains("computes mediump in 32 bits");
        (image::open(folder.path().join("out.png")).unwrap().into_rgba8().get_pixel(4, 4)[0], says_so)
    };
    assert_eq!(render("llvmpipe", "auto"), (0, false));
    // Mesa's other software renderer has no half floats.
    assert_eq!(render("softpipe", "auto"), (0, true));
    assert_eq!(render("softpipe", "gpu"), (191, true));
}

#[test]
fn check_takes_the_users_shader_as_its_first_case() {
    let folder = folder_with(&[("a.vert", VERTEX), ("a.frag", &fragment("gl_FragColor = vec4(p, 1.0);"))]);
    let outcome = run(lightlab().current_dir(&folder).args(["check", "a.vert", "a.frag", "--json"]));
    let first = serde_json::from_str::<Value>(&outcome.stdout).unwrap()["cases"][0].take();
    assert_eq!((&first["name"], &first["ok"]), (&json!("your-shader"), &json!(true)));
}
