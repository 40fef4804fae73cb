//! Whether two stages fit.

use lightlab::glsl::{read_pair, FaultKind, Stage, Storage};

fn misfits(vertex: &str, fragment: &str) -> Vec<(FaultKind, Stage, usize)> {
    let faults = read_pair(vertex, fragment).err().unwrap_or_default();
    faults.iter().map(|fault| (fault.kind, fault.stage, fault.line)).collect()
}

#[test]
fn a_varying_that_is_read_must_be_passed_on_with_its_type() {
    let fragment = "varying vec3 a;\nvarying vec3 b;\nvarying vec3 unused; void main() { a + b; }";
    assert_eq!(
        misfits("varying vec4 b; void main() {}", fragment),
        [(FaultKind::MissingVarying, Stage::Fragment, 1), (FaultKind::StagesDisagree, Stage::Fragment, 2)]
    );
}

#[test]
fn a_shared_uniform_needs_one_type_but_not_one_precision() {
    let stage = |field| format!("struct S {{ {field}; }}; uniform S s; void main() {{ s; }}");
    assert_eq!(misfits(&stage("highp vec3 a"), &stage("mediump vec3 a")), []);
    assert_eq!(
        misfits(&stage("vec3 a"), &stage("vec3 b")),
        [(FaultKind::StagesDisagree, Stage::Fragment, 1)]
    );
}

#[test]
fn varyings_pair_by_location_and_a_struct_by_its_members() {
    let vertex = "struct S { vec2 at; }; out S s; layout(location = 2) out vec3 sent; void main() {}";
    let fragment =
        "struct S { vec2 at; }; in S s; layout(location = 2) in vec3 taken; void main() { taken; s.at; }";
    let (_, fragment) = read_pair(vertex, fragment).unwrap();
    assert_eq!(
        Vec::from_iter(fragment.stored(Storage::Varying).map(|id| &*fragment[id].name)),
        ["s_at", "sent"]
    );
}

#[test]
fn the_members_of_blocks_pair_from_the_blocks_location() {
    let vertex = "layout(location = 1) out Sent { mat2 a; vec3 b; } sent; void main() {}";
    let fragment = "layout(location = 3) in Taken { vec3 c; } taken; void main() { taken.c; }";
    let (_, fragment) = read_pair(vertex, fragment).unwrap();
    assert_eq!(fragment[fragment.stored(Storage::Varying).next().unwrap()].name, "Sent_b");
}

#[test]
fn the_faults_of_both_stages_come_at_once() {
    let both = [(FaultKind::Undeclared, Stage::Vertex, 1), (FaultKind::Undeclared, Stage::Fragment, 2)];
    assert_eq!(misfits("void main() { a; }", "\nvoid main() { b; }"), both);
}
