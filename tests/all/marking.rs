//! Marking a class from the command line.

use crate::import::zips::zip;
use crate::support::{folder_with, lightlab, run, Outcome};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

pub const TASK: &str =
    "shading = \"pixel\"\nobject.segments = 12\nmaterial = { pattern = \"plain\", shininess = 20 }\n";
pub const VERTEX: &str = include_str!("../fixtures/class/world.vert");
pub const FRAGMENT: &str = include_str!("../fixtures/class/world.frag");
const EYE: [&str; 2] =
    [include_str!("../fixtures/class/eye.vert"), include_str!("../fixtures/class/eye.frag")];

fn slipped(from: &str, to: &str) -> String {
    assert!(FRAGMENT.contains(from), "{from}");
    FRAGMENT.replace(from, to)
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip(files)
}

fn command(folder: &Path, arguments: &str) -> Outcome {
    run(lightlab().current_dir(folder).args(arguments.split(' ')))
}

fn marks(folder: &Path, arguments: &str) -> BTreeMap<String, Value> {
    let outcome = command(folder, &format!("mark {arguments} --json"));
    let all: Value = serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"));
    let all = all["submissions"].as_array().unwrap();
    assert_eq!(outcome.status, i32::from(all.iter().any(|it| it["verdict"] != "correct")));
    all.iter().map(|it| (it["name"].as_str().unwrap().into(), it.clone())).collect()
}

fn verdicts(marks: &BTreeMap<String, Value>) -> Vec<(&str, &str)> {
    marks.iter().map(|(name, mark)| (name.as_str(), mark["verdict"].as_str().unwrap())).collect()
}

#[test]
fn each_submission_gets_its_own_verdict_its_parts_and_its_lines() {
    let pair = zipped(&[("src/a.glsl", VERTEX.as_bytes()), ("src/b.glsl", FRAGMENT.as_bytes())]);
    let texts = [
        ("task.toml", TASK),
        ("class/ann/deep/er/a.VS", VERTEX),
        ("class/ann/deep/er/a.FS", FRAGMENT),
        ("class/ann/__MACOSX/._a.FS", "\0\u{5}"),
        ("class/__MACOSX/ann/._a.frag", "\0\u{5}"),
        ("class/bob.vert", EYE[0]),
        ("class/bob.frag", EYE[1]),
        ("class/broken.vert", VERTEX),
        ("class/broken.frag", &slipped("normalize(normal)", "normalize(oops)")),
        ("class/empty.vert", VERTEX),
        ("class/empty.frag", ""),
        ("class/endless.vert", VERTEX),
        ("class/endless.frag", &slipped("float lambert", "while (n.x < 2.0) n.y += 1.0;\n    float lambert")),
        ("class/fixed.vert", VERTEX),
        ("class/fixed.frag", &slipped("lightPos - point", "vec3(-2.0, 1.5, 3.0) - point")),
        ("class/half.vert", VERTEX),
        ("class/long-view.vert", VERTEX),
        ("class/long-view.frag", &slipped("normalize(viewPos - point)", "viewPos - point")),
        ("class/not-a.zip", "text"),
        ("class/notes.txt", "Due on Friday"),
        ("class/thief.toml", "[shader]\nvertex = \"bob.vert\"\nfragment = \"bob.frag\""),
    ];
    let files =
        texts.iter().map(|&(name, text)| (name, text.as_bytes())).chain([("class/zoë.zip", &pair[..])]);
    let folder = folder_with(&Vec::from_iter(files));
    std::fs::create_dir(folder.path().join("class/nothing")).unwrap();
    let marks = marks(folder.path(), "task.toml class");
    let expected = [
        ("ann", "correct"),
        ("bob", "correct"),
        ("broken", "does-not-compile"),
        ("empty", "unreadable"),
        ("endless", "does-not-compile"),
        ("fixed", "wrong"),
        ("half", "unreadable"),
        ("long-view", "wrong"),
        ("not-a", "unreadable"),
        ("nothing", "unreadable"),
        ("thief", "unreadable"),
        ("zoë", "correct"),
    ];
    assert_eq!(verdicts(&marks), expected);
    let parts =
        ["ambient", "diffuse", "highlight", "maps"].map(|part| marks["long-view"]["parts"][part].clone());
    assert_eq!(parts, ["correct", "correct", "wrong", "not-asked"]);
    for (name, code) in [("long-view", "viewPos - point"), ("broken", "normalize(normal)")] {
        let line = 1 + FRAGMENT.lines().position(|line| line.contains(code)).unwrap();
        let finding = &marks[name]["findings"][0];
        assert_eq!((&finding["file"], &finding["line"]), (&format!("{name}.frag").into(), &line.into()));
    }
}

#[test]
fn a_course_sites_zip_is_sorted_by_student() {
    let export = zipped(&[
        ("Week 3/index.html", b"<p>"),
        ("Week 3/leeann_1234_56789_shader.vert", VERTEX.as_bytes()),
        ("Week 3/leeann_1234_56790_shader.frag", FRAGMENT.as_bytes()),
        ("Week 3/Lab_bo_attempt_2026-01-31-09-00-00_a.vert", VERTEX.as_bytes()),
        ("Week 3/Lab_bo_attempt_2026-01-31-09-00-00_b.frag", FRAGMENT.as_bytes()),
        ("Week 3/Cy Li_77_assignsubmission_file/lamp.fs", b"void main() { gl_FragColor = vec4(1.0); }"),
        ("Week 3/Cy Li_77_assignsubmission_file/lit.fs", FRAGMENT.as_bytes()),
        ("Week 3/Cy Li_77_assignsubmission_file/lit.vs", VERTEX.as_bytes()),
        ("Week 3/di.vert.glsl", VERTEX.as_bytes()),
        ("Week 3/di.frag.glsl", FRAGMENT.as_bytes()),
    ]);
    let folder = folder_with(&[("task.toml", TASK.as_bytes()), ("export.zip", &export)]);
    let names = ["Cy Li_77_assignsubmission_file", "Lab_bo", "di", "leeann_1234"];
    assert_eq!(verdicts(&marks(folder.path(), "task.toml export.zip")), names.map(|name| (name, "correct")));
}

#[test]
fn the_two_stages_of_one_student_meet_and_two_students_never_do() {
    let pairs = [
        ["Ann.vert", "ann.frag"],
        ["bob_vertex.vert", "bob_fragment.frag"],
        ["cy_v.glsl", "cy_f.glsl"],
        ["diVS.glsl", "diFS.glsl"],
        ["lee_f.vert", "lee_f.frag"],
        ["lee_v.vert", "lee_v.frag"],
    ];
    // They do not compile, which is quick to mark and needs both stages.
    let broken = slipped("normalize(normal)", "oops");
    let files = pairs.map(|[vertex, fragment]| [(vertex, VERTEX.as_bytes()), (fragment, broken.as_bytes())]);
    let folder = folder_with(&[("task.toml", TASK.as_bytes()), ("class.zip", &zipped(&files.concat()))]);
    let expected = ["Ann", "bob", "cy", "di", "lee_f", "lee_v"].map(|name| (name, "does-not-compile"));
    assert_eq!(verdicts(&marks(folder.path(), "task.toml class.zip")), expected);
}

#[test]
fn no_student_vanishes_and_work_beside_the_handout_counts() {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for folder in ["c/", "c/dup/", "c/dup/src/", "c/empty/"] {
        archive.new_dir(folder).create().unwrap();
    }
    let unsolved = format!(
        "[shader]\nvertex = '''{VERTEX}'''\nfragment = '''{}'''",
        slipped("max(dot(n, l), 0.0)", "0.0")
    );
    for (path, text) in [
        ("about.html", "<p>"),
        ("c/README.txt", "Week 3"),
        ("c/gus.txt", "Sorry, I was ill."),
        ("c/hal.html", "<p>"),
        ("c/dup.zip", "text"),
        ("c/dup/handout.toml", &unsolved),
        ("c/dup/src/a.vert", VERTEX),
        ("c/dup/src/a.frag", FRAGMENT),
        ("c/ed/a.toml", "oops"),
    ] {
        let (mut entry, config) = archive.new_file(path).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        std::io::Write::write_all(&mut writer, text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    let folder = folder_with(&[("task.toml", TASK.as_bytes()), ("class.zip", &archive.finish().unwrap())]);
    let expected = ["dup.zip", "dup/", "ed", "empty", "gus", "hal"]
        .map(|name| (name, if name == "dup/" { "correct" } else { "unreadable" }));
    assert_eq!(verdicts(&marks(folder.path(), "task.toml class.zip")), expected);
}

#[test]
fn a_folder_of_pairs_named_as_a_scene_points_to_mark() {
    let folder = folder_with(&[("class/a.vert", VERTEX), ("class/a.frag", FRAGMENT)]);
    let outcome = command(folder.path(), "render class -o a.png");
    assert!(outcome.status == 2 && outcome.stderr.contains("holds shaders but no scene"), "{outcome:?}");
}

#[test]
fn pictures_are_marked_against_the_built_in_lighting_and_a_lecturers_shader() {
    let folder = folder_with(&[
        ("task.toml", TASK),
        ("a.vert", VERTEX),
        ("a.frag", FRAGMENT),
        ("class/cut.png", "PNG"),
    ]);
    for (name, setting) in [("right", "gamma=false"), ("dull", "terms=ambient,diffuse")] {
        let render =
            format!("render task.toml --renderer cpu --size 96x80 -o class/{name}.png --set {setting}");
        assert_eq!(command(folder.path(), &render).status, 0);
    }
    for answer in ["", " --set shader.vertex=a.vert --set shader.fragment=a.frag"] {
        let marks = marks(folder.path(), &format!("task.toml class{answer}"));
        assert_eq!(
            verdicts(&marks),
            [("cut", "unreadable"), ("dull", "wrong"), ("right", "correct")],
            "{answer}"
        );
        assert_eq!(marks["dull"]["parts"]["highlight"], "wrong", "{answer}");
    }
}

#[test]
fn attenuation_and_maps_are_parts_of_their_own() {
    let task = format!("{TASK}lights = [{{ attenuation = [1, 0.2, 0] }}]")
        .replace("shininess", "diffuse_map = \"bricks\", shininess");
    let folder =
        folder_with(&[("task.toml", &*task), ("class/none.vert", VERTEX), ("class/none.frag", FRAGMENT)]);
    for (name, setting) in [("all", "gamma=false"), ("bare", "material.diffuse_map=none")] {
        assert_eq!(
            command(folder.path(), &format!("shader task.toml -o class/{name} --set {setting}")).status,
            0
        );
    }
    let marks = marks(folder.path(), "task.toml class");
    let parts =
        |name: &str| ["diffuse", "attenuation", "maps"].map(|part| marks[name]["parts"][part].clone());
    assert_eq!(parts("all"), ["correct", "correct", "correct"]);
    assert_eq!(parts("bare"), ["correct", "correct", "wrong"]);
    assert_eq!(parts("none"), ["correct", "wrong", "not-judged"]);
}

#[test]
fn names_and_code_stay_text_and_the_worst_come_first() {
    let broken = slipped("normalize(normal)", "oops /* </pre><script>alert(1)</script> */");
    let folder = folder_with(&[
        ("task.toml", &*format!("{TASK}guide.title = \"<b>Week 3\"")),
        ("class/=1+1, \"é\";@x/a.vert", VERTEX),
        ("class/=1+1, \"é\";@x/a.frag", FRAGMENT),
        ("class/z<img src=x>.vert", VERTEX),
        ("class/z<img src=x>.frag", &broken),
    ]);
    let outcome = command(folder.path(), "mark task.toml class --csv marks.csv --html marks.html");
    assert!(outcome.stdout.contains("2 submissions: 1 not compiling, 1 correct"), "{outcome:?}");
    assert!(outcome.stderr.contains("marked 2 of 2"));
    let [csv, html] =
        ["marks.csv", "marks.html"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    let rows = Vec::from_iter(csv.split_terminator("\r\n"));
    assert!(
        rows.len() == 3
            && rows[0].starts_with("\u{feff}name,verdict,ambient,diffuse,highlight,attenuation,maps,")
    );
    assert!(rows[1].starts_with("\"'=1+1, \"\"é\"\";'@x\",correct,correct,"), "{}", rows[1]);

    assert!(["<script", "<img src=x", "<b>Week", "http:", "https:"].iter().all(|text| !html.contains(text)));
    assert!(html.find("z&lt;img src=x&gt;").unwrap() < html.find("<h3>=1+1").unwrap());
    assert_eq!(html.matches("data:image/png").count(), 2, "the answer, and the one that compiles");
}

#[test]
fn bad_input_is_refused_and_no_work_is_replaced() {
    let folder = folder_with(&[
        ("task.toml", TASK),
        ("class/a.vert", VERTEX),
        ("class/a.frag", FRAGMENT),
        ("none/a.md", ""),
    ]);
    for arguments in [
        "task.toml missing",
        "task.toml none",
        "task.toml class --csv task.toml",
        "task.toml class --html class/a.frag",
        "task.toml class --csv x --html x",
        "task.toml class --set object.scale=0.001,0.001,1",
        "task.toml class --set shader.fragment=void{;",
    ] {
        let outcome = command(folder.path(), &format!("mark {arguments}"));
        assert!(outcome.status == 2 && outcome.stdout.is_empty(), "{arguments}: {outcome:?}");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("class/a.frag")).unwrap(), FRAGMENT);
}
