//! The exercises: unsolved at the start, passed by a right answer, and with no place for a mistake to hide.

use crate::diagnose::student::{demo, slip, solving, Slip};
use crate::support::{with_renderer, PLAIN};
use lightlab::judge::diagnose::Verdict;
use lightlab::judge::exercises::{self, Exercise};
use lightlab::scene::{Mistake, Shader, Source, Word};
use lightlab::shader::Dialect;

fn judge(lesson: &str, shader: &Shader) -> Verdict {
    let exercise = Exercise::for_lesson(lesson).unwrap();
    with_renderer(|renderer| exercise.judge(renderer, shader, &mut Default::default())).unwrap()
}

/// The start, with the blanks filled in as a student would in the editor.
fn filled_in(lesson: &str, dialect: Dialect, slip: Option<Slip>) -> Shader {
    let answers = [
        ("ambientTerm() {", "return uAmbient;"),
        ("diffuseTerm(vec3 N, vec3 L) {", "return max(dot(N, L), 0.0);"),
        (
            "specularTerm(vec3 N, vec3 L, vec3 V) {",
            "return pow(max(dot(N, normalize(L + V)), 1e-9), uShininess) * smoothstep(0.0, 0.1, dot(N, L));",
        ),
    ];
    let mut shader = Exercise::for_lesson(lesson).unwrap().start(dialect).unwrap().shader;
    let mut text = String::from(shader.vertex);
    for (blank, answer) in answers {
        text = text.replace(blank, &format!("{blank} {answer}"));
    }
    if let Some((right, wrong)) = slip {
        assert!(text.contains(right));
        text = text.replace(right, wrong);
    }
    shader.vertex = Source::inline(text);
    shader
}

#[test]
fn each_classic_demo_starts_with_its_term_missing_and_can_be_solved() {
    assert_eq!(
        exercises::ALL.each_ref().map(|exercise| exercise.lesson),
        ["ambient", "diffuse", "specular", "combined"]
    );
    assert!(Exercise::for_lesson("springs").is_none());
    for exercise in &exercises::ALL {
        let start = exercise.start(PLAIN).unwrap();
        assert_eq!(judge(exercise.lesson, &start.shader).name(), "missing-term", "{}", exercise.lesson);
        for dialect in [PLAIN, Dialect { highp: false, smooth_edges: true }] {
            let verdict = judge(exercise.lesson, &filled_in(exercise.lesson, dialect, None));
            assert!(verdict.is_correct(), "{} {dialect:?}: {verdict:?}", exercise.lesson);
        }
    }
}

#[test]
fn no_mistake_can_hide() {
    use Mistake::*;
    // Lit per vertex and with no map, the others have no line in which to be made.
    let of_diffuse = [NoNormalMatrix, LightInObjectSpace];
    let of_specular = [UnlitHighlight, NoNormalMatrix, ReversedView, LightInObjectSpace, HalfFloatHighlight];
    let sum = "uAmbient + diffuse + specular";
    let lessons = [
        ("diffuse", "diffuse", &of_diffuse[..]),
        ("specular", "specular", &of_specular),
        ("combined", sum, &of_specular),
    ];
    for (lesson, terms, possible) in lessons {
        let answer = |slips: &[Slip]| {
            let slips = [slips, &[(sum, terms)]].concat();
            judge(lesson, &solving(&demo(""), &slips).shader)
        };
        let right = answer(&[]);
        assert!(right.is_correct(), "{lesson}: {right:?}");
        for &mistake in possible {
            assert_eq!(answer(&[slip(mistake)]).name(), mistake.name(), "{lesson}");
            assert!(!right.not_tested.contains(&mistake), "{lesson}: {mistake:?}");
        }
    }
}

#[test]
fn an_answer_that_fits_only_the_first_scene_fails() {
    let shortcuts = [
        ("ambient", ("return uAmbient;", "return vec3(0.15);")),
        ("scattered", ("max(dot(N, L), 0.0)", "dot(N, L)")),
        ("diffuse", ("uDiffuse *", "vec3(0.8) *")),
        ("specular", ("1e-9), uShininess)", "1e-9), 50.0)")),
        ("specular", ("uSpecular *", "vec3(0.7) *")),
        ("combined", ("smoothstep(0.0, 0.1, dot(N, L))", "step(0.0, dot(N, L))")),
    ];
    for (lesson, shortcut) in shortcuts {
        let verdict = judge(lesson, &filled_in(lesson, PLAIN, Some(shortcut)));
        assert_eq!(verdict.name(), "unknown", "{shortcut:?}");
        assert!(verdict.advice().starts_with("Tried on "), "{}", verdict.advice());
    }
}
