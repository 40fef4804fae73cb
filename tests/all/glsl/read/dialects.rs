//! What each dialect's features become in the tree.

use super::*;
use lightlab::glsl::{colours, stage_of, Colour, ExprKind, Precision, StmtKind, Storage, Type};

fn names(shader: &Shader, storage: Storage) -> Vec<&str> {
    shader.stored(storage).map(|id| &*shader[id].name).collect()
}

#[test]
fn blocks_become_ordinary_variables() {
    let (vertex, fragment) = glsl::read_pair(DESKTOP[0], DESKTOP[1]).unwrap();
    assert_eq!(names(&vertex, Storage::Uniform), ["lens", "view", "model"]);
    for stage in [&vertex, &fragment] {
        assert_eq!(names(stage, Storage::Varying), ["Surface_point", "Surface_facing", "Surface_side"]);
        assert!(variable(stage, "Surface_side").flat);
    }
    let leaves = fragment.leaves(fragment.find(Storage::Uniform, "lighting").unwrap());
    assert_eq!(
        (&*leaves[4].path, leaves[4].ty, leaves[4].offset),
        ("lighting.lamps[1].colour", Type::VEC3, 10)
    );
    assert_eq!((&*leaves[6].path, leaves[6].offset, leaves.len()), ("lighting.gain", 14, 7));
}

#[test]
fn variables_know_their_values_and_locations() {
    let shader = fragment(DESKTOP[1]);
    assert_eq!(variable(&shader, "tint").value, Some(vec![1.0, 0.5, 0.25]));
    assert_eq!(variable(&shader, "STEPS").value, Some(vec![1.0, 0.0, 0.0, 1.0]));
    assert_eq!(variable(&shader, "WEIGHTS").ty, Type { array: Some(2), ..Type::FLOAT });
    assert_eq!(variable(&shader, "unit").storage, Storage::Local);
    assert_eq!(shader[shader.color_output().unwrap()].name, "colour");
}

#[test]
fn legacy_names_are_declared_when_they_are_used() {
    let (vertex, fragment) = glsl::read_pair(LEGACY[0], LEGACY[1]).unwrap();
    assert_eq!(
        names(&vertex, Storage::Attribute),
        ["gl_Normal", "gl_Color", "gl_MultiTexCoord0", "gl_Vertex"]
    );
    assert_eq!(names(&fragment, Storage::Varying), ["n", "gl_FrontColor", "gl_TexCoord0"]);
    assert_eq!(names(&fragment, Storage::Uniform), ["texture", "ramp", "gl_LightSource", "gl_FrontMaterial"]);
    assert_eq!(fragment[fragment.color_output().unwrap()].name, "gl_FragColor");
    assert!(
        variable(&vertex, "gl_ModelViewProjectionMatrix").predeclared && !variable(&vertex, "n").predeclared
    );
}

#[test]
fn three_js_and_glmark2_declare_names_only_for_their_own_shaders() {
    let three = "void main() { vec3 n = normalMatrix * normal; gl_Position = modelViewMatrix * vec4(position, 1.0); }";
    assert_eq!(names(&read(three, Stage::Vertex), Storage::Attribute), ["normal", "position"]);
    assert_eq!(faults_of(&format!("#version 330\n{three}"), Stage::Vertex).len(), 4);
    let slip = "attribute vec3 position; void main() { gl_Position = vec4(position + normal, 1.0); }";
    assert_eq!(faults_of(slip, Stage::Vertex)[0].message, "`normal` is not declared.");
    let glmark = fragment("void main() { HIGHP_OR_DEFAULT vec4 c = LightSourcePosition; gl_FragColor = c; }");
    assert_eq!(names(&glmark, Storage::Uniform), ["LightSourcePosition"]);
}

#[test]
fn a_precision_is_the_variables_own_or_the_default_in_force() {
    let shader = fragment(
        "uniform float a;\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\nprecision mediump float;\n#endif
        uniform float b; uniform lowp float c;
        void main() { { precision mediump float; float d; } float e; int f; }",
    );
    let found = ["a", "b", "c", "d", "e", "f"].map(|name| variable(&shader, name).precision);
    let [low, medium, high] = [Precision::Low, Precision::Medium, Precision::High].map(Some);
    assert_eq!(found, [None, high, low, medium, high, None]);
}

#[test]
fn only_what_main_uses_is_reached() {
    let shader = fragment(
        "uniform float a, b, c, d; float g = b; float h = c; float unused() { return d; } float f() { return a; }
        void main() { gl_FragColor = vec4(f() + g); }",
    );
    assert_eq!(["a", "b", "c", "d"].map(|name| variable(&shader, name).reached), [true, true, false, false]);
    assert_eq!(Vec::from_iter(shader.functions.iter().map(|it| it.reached)), [false, true, true]);
}

#[test]
fn a_name_means_its_innermost_declaration_once_that_is_complete() {
    let shader = fragment(
        "const int x = 1; void main() { const int x = x + 1; { const int x = x * 5; } const int y = x; }",
    );
    assert_eq!(
        Vec::from_iter(shader.variables.iter().map(|it| it.value.as_ref().unwrap()[0])),
        [1.0, 2.0, 10.0, 2.0]
    );
}

#[test]
fn an_exact_overload_wins_and_a_shaders_own_hides_the_built_in() {
    let shader = fragment(
        "int f(int x) { return x; } float f(float x) { return x; } mat3 inverse(mat3 m) { return m; }
        void main() { f(1); f(1.0); inverse(mat3(1.0)); inverse(mat2(1.0)); max(1, 2); max(1, 2.0); }",
    );
    let call = |&statement: &glsl::StmtId| {
        let StmtKind::Expr(expr) = shader[statement].kind else { panic!() };
        (matches!(shader[expr].kind, ExprKind::Call(..)), shader[expr].ty)
    };
    let own = [Type::INT, Type::FLOAT, Type::MAT3].map(|ty| (true, ty));
    let built_in = [Type::MAT2, Type::INT, Type::FLOAT].map(|ty| (false, ty));
    assert_eq!(Vec::from_iter(shader[shader.main].body.iter().map(call)), [own, built_in].concat());
}

#[test]
fn spans_lie_in_the_users_text() {
    let shader = fragment(
        "#define TWICE(x) 2.0 * x\nuniform int i; void main() { float y = (1.0 + i) * TWICE(sin(3.0)); }",
    );
    let root = variable(&shader, "y").initializer.unwrap();
    let texts = Vec::from_iter(shader.subtree(root).map(|it| shader.source.slice(shader[it].span)));
    let (whole, call) = ("(1.0 + i) * TWICE(sin(3.0))", "TWICE(sin(3.0))");
    assert_eq!(texts, [whole, whole, "1.0 + i", "1.0", "i", "i", call, "sin(3.0)", "3.0"]);
}

#[test]
fn comments_are_kept_unless_their_code_is_left_out() {
    let shader = fragment("// é\r\n#if 0\n/* dead */\n#endif\nvoid\u{a0}main() { /* two\nlines */ }");
    assert_eq!(
        Vec::from_iter(shader.comments.iter().map(|&it| shader.source.slice(it))),
        ["// é", "/* two\nlines */"]
    );
}

#[test]
fn the_stage_comes_from_code_and_never_from_comments() {
    for [vertex, fragment] in [DESKTOP, LEGACY] {
        assert_eq!([stage_of(vertex), stage_of(fragment)], [Some(Stage::Vertex), Some(Stage::Fragment)]);
    }
    let commented = "// gl_Position\n#if 0\ngl_Position\n#endif\nvoid main() { gl_FragColor = ; }";
    assert_eq!(stage_of(commented), Some(Stage::Fragment));
    assert_eq!(stage_of("#include \"a.glsl\"\nvoid main() { gl_Position = f(); }"), Some(Stage::Vertex));
    assert_eq!(stage_of("/* gl_Position */ void f(out float x) {}"), None);
}

#[test]
fn colours_follow_the_tokens() {
    let text = "#define A 1.0e-3 // vec3\nin vec3 length; /* é */ float x2 = length(gl_FragCoord);";
    let found = Vec::from_iter(colours(text).into_iter().map(|(span, colour)| (&text[span.range()], colour)));
    use Colour::*;
    let first = [("#", Directive), ("define", Directive), ("1.0e-3", Number), ("// vec3", Comment)];
    let second =
        [("in", Keyword), ("vec3", Type), ("/* é */", Comment), ("float", Type), ("length", Builtin)];
    assert_eq!(found, [&first[..], &second, &[("gl_FragCoord", Builtin)]].concat());
}
