//! The record of a run.

use super::Case;
use lightlab::glsl::run::{Event, Options, Record, Subject};

const EVERYTHING: Options = Options {
    record: Record::Everything,
    half: lightlab::glsl::run::Half::Never,
    check: false,
    scattered: false,
};

fn text<'a>(case: &'a Case, event: &Event) -> &'a str {
    case.shader.source.slice(match event.subject {
        Subject::Statement(it) => case.shader[it].span,
        Subject::Expr(it) | Subject::Written(it) => case.shader[it].span,
        Subject::Variable(it) => case.shader[it].span,
    })
}

#[test]
fn every_expression_has_its_value() {
    let case = Case::new("vec2 v = vec2(x, u) * 3.0; o.yz = v.yx + 1.0;", EVERYTHING);
    let machine = case.run(&[0.0, 5.0]);
    let value = |wanted| machine.trace().events().rfind(|it| text(&case, it) == wanted).unwrap().value(1);
    assert_eq!(value("vec2(x, u)"), [5.0, 2.0]);
    assert_eq!(value("v"), [15.0, 6.0]);
    assert_eq!(value("v.yx"), [6.0, 15.0]);
    assert_eq!(value("o.yz"), [7.0, 16.0]);
}

#[test]
fn only_the_statements_that_ran_are_there() {
    let case = Case::new("\nif (x > 1.0)\no.x = 1.0;\nelse\ndiscard;\no.y = 1.0;", EVERYTHING);
    let machine = case.run(&[0.0, 5.0]);
    let lines = |lane| {
        Vec::from_iter(machine.trace().events().filter_map(|event| match event.subject {
            Subject::Statement(it) if event.ran(lane) => Some(case.shader.source.line(case.shader[it].span)),
            _ => None,
        }))
    };
    assert_eq!((lines(0), lines(1)), (vec![1, 2, 5], vec![1, 2, 3, 6]));
}

#[test]
fn each_value_knows_its_pass_through_loops_and_calls() {
    let code = "float f(float a) { return a * a; } @ for (int i = 0; i < 12; i++) o.x += f(float(i)) + f(x);";
    let case = Case::new(code, EVERYTHING);
    let machine = case.run(&[0.5]);
    let squares = Vec::from_iter(machine.trace().events().filter(|event| text(&case, event) == "a * a"));
    assert_eq!(squares.len(), 24);
    for (pass, pair) in (0..).zip(squares.chunks(2)) {
        assert_eq!((pair[0].value(0), pair[1].value(0)), (vec![(pass * pass) as f32], vec![0.25]));
        let [first, second] = [pair[0].passes(), pair[1].passes()];
        assert_eq!((first.len(), first[0].number, first[0]), (2, pass, second[0]));
        assert_ne!(first[1], second[1]);
    }

    let only = Case::new(code, Options { record: Record::Only(squares[0].subject), ..EVERYTHING });
    assert_eq!(only.run(&[0.5]).trace().events().len(), 24);
}

#[test]
fn a_record_does_not_grow_without_end() {
    let case = Case::new("while (x > 0.0) o += o * o;", EVERYTHING);
    assert!(!case.run(&[1.0]).trace().is_cut_short());
    assert!(case.run(&[1.0; 64]).trace().is_cut_short());
}
