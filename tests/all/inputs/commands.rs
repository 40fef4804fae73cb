//! Shader files on the command line.

use super::pair;
use crate::support::{folder_with, lightlab, run, Outcome};
use tempfile::TempDir;

const BROKEN: &str = "void main() {\n    float x = lite;\n    gl_FragColor = colour;\n}\n";

fn folder() -> TempDir {
    let [vertex, fragment] = pair("world");
    // The code decides the stage, whatever the extension says.
    folder_with(&[
        ("a.glsl", &*vertex),
        ("b.vs", &*fragment),
        ("broken.frag", BROKEN),
        ("notes.txt", "Hello"),
        ("c.geom", "void main() { gl_Position = vec4(1.0); EmitVertex(); }"),
        ("lost.vert", "out vec3 a; out vec3 b;\nvoid main() {}"),
        ("page.frag", "<script type=\"x-shader\">\nvoid main() {}\n</script>"),
        ("old.frag", "void main() { gl_FragColor = gl_TexCoord[0] * gl_DepthRange.diff; }"),
        ("plain.frag", "void main() { gl_FragColor = vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 1.0); }"),
    ])
}

fn command(folder: &TempDir, arguments: &str) -> Outcome {
    run(lightlab().current_dir(folder).args(arguments.split(' ')))
}

#[test]
fn shader_files_stand_for_the_scene_or_follow_it_in_any_order() {
    let folder = folder();
    let pictures = [
        "combined --set shader.vertex=a.glsl --set shader.fragment=b.vs",
        "b.vs a.glsl",
        "combined a.glsl --samples 4 b.vs",
    ]
    .map(|operands| {
        let outcome = command(&folder, &format!("render {operands} --size 16x16 -o out.png"));
        assert_eq!(outcome.status, 0, "{outcome:?}");
        image::open(folder.path().join("out.png")).unwrap()
    });
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);
    assert_eq!(command(&folder, "shader a.glsl b.vs -o es").status, 0);
    let written = std::fs::read_to_string(folder.path().join("es/shader.vert")).unwrap();
    assert!(written.starts_with("#version 100") && written.contains("attribute vec3 inNormal;"));
}

#[test]
fn the_depth_range_is_from_0_to_1() {
    let folder = folder();
    assert_eq!(command(&folder, "render a.glsl plain.frag --size 8x8 -o out.png").status, 0);
    assert_eq!(image::open(folder.path().join("out.png")).unwrap().to_rgb8()[(4, 4)].0, [0, 255, 255]);
}

#[test]
fn bad_shader_operands_exit_2_and_say_why() {
    let folder = folder();
    for (operands, words) in [
        ("broken.frag", &["broken.frag:2:15: ", "\nbroken.frag:3:20: "][..]),
        ("b.vs broken.frag", &["second fragment shader", "b.vs"]),
        ("combined notes.txt", &["notes.txt", "no GLSL"]),
        ("a.glsl c.geom b.vs", &["c.geom", "no geometry stage"]),
        ("lost.vert plain.frag", &["lost.vert:2:1: ", "never sets `gl_Position`"]),
        ("page.frag", &["page.frag:1:1: ", "between the tags"]),
        ("a.glsl old.frag", &["`gl_TexCoord[0]`. Give it a value"]),
        ("a.glsl gone.frag", &["gone.frag"]),
        ("a.glsl", &["a.glsl", "fragment shader too"]),
        ("a.glsl b.vs --set shader.inputs.lampCont=1", &["shader.inputs.lampCont", "`lampCount`"]),
    ] {
        let outcome = command(&folder, &format!("render {operands} --size 8x8 -o out.png"));
        assert!(outcome.status == 2 && words.iter().all(|word| outcome.stderr.contains(word)), "{outcome:?}");
    }
}
