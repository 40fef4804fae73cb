//! Finds what is wrong with single tokens, before any parsing.

use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::lexer::{number, Kind};
use crate::glsl::limits;
use crate::glsl::preprocessor::Preprocessed;
use crate::glsl::report::Report;
use crate::glsl::stage::other_stage;

pub fn check(code: &Preprocessed, report: &mut Report) {
    if let Some((span, stage)) =
        code.tokens.iter().find_map(|it| Some((it.span, other_stage(code.text(it))?)))
    {
        let message = format!("This is a {stage} shader, and OpenGL ES 2.0 has no {stage} stage.");
        report.add(FaultKind::Unsupported, span, &message).hint("Use a vertex and a fragment shader.");
        return report.halt();
    }
    if let Some(tag) =
        code.tokens.first_chunk::<2>().filter(|it| it.each_ref().map(|it| code.text(it)) == ["<", "script"])
    {
        let fault =
            report.add(FaultKind::Syntax, tag[0].span, "This is a page's `<script>` tag, which is not GLSL.");
        fault.hint("Paste only the text between the tags.");
        return report.halt();
    }
    let mut foreign_names = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        let text = code.text(token);
        match token.kind {
            _ if report.halted() => return,
            _ if text.len() > limits::NAME => report.refuse(Limit::Name, token.span),
            Kind::Stray | Kind::Comment => {
                let beside = |at: usize| {
                    code.tokens.get(at).filter(|it| it.kind == Kind::Word).map(|it| code.text(it))
                };
                let operands = beside(index.wrapping_sub(1)).zip(beside(index + 1)).unwrap_or(("a", "b"));
                let message = format!("`{text}` is not a character of GLSL.");
                report.add(FaultKind::Character, token.span, &message).hint(&instead_of(text, operands));
            }
            Kind::Number if number(text).is_none() => {
                let hint = if text.bytes().all(|it| it.is_ascii_digit()) {
                    "An int has 32 bits, and one that starts with 0 is octal."
                } else {
                    "Numbers look like `2`, `2.0` or `2e-3`, and a product needs its `*`."
                };
                report
                    .add(FaultKind::Character, token.span, &format!("`{text}` is not a number."))
                    .hint(hint);
            }
            Kind::Word if !text.is_ascii() && !foreign_names.contains(&text) => {
                foreign_names.push(text);
                let message = format!("`{text}` has a letter that is not a character of GLSL.");
                report
                    .add(FaultKind::Character, token.span, &message)
                    .hint("Names use A to Z, digits and `_`.");
            }
            _ => {}
        }
    }
}

/// How GLSL writes a sign of mathematics or of typesetting.
fn instead_of(character: &str, (a, b): (&str, &str)) -> String {
    let code = match character {
        "·" | "⋅" | "•" | "∙" => format!("dot({a}, {b})"),
        "×" | "⨯" => format!("cross({a}, {b})` or `{a} * {b}"),
        "²" => "x * x".to_owned(),
        "√" => "sqrt(x)".to_owned(),
        "−" | "–" | "—" | "‐" | "‑" => "-".to_owned(),
        "∗" => "*".to_owned(),
        "÷" => "/".to_owned(),
        "≤" => "<=".to_owned(),
        "≥" => ">=".to_owned(),
        "≠" => "!=".to_owned(),
        "；" => ";".to_owned(),
        "，" => ",".to_owned(),
        "（" => "(".to_owned(),
        "）" => ")".to_owned(),
        "\"" | "'" | "`" | "\\" | "“" | "”" => {
            return "Paste the shader without the quotes of the program round it.".to_owned()
        }
        _ => return String::new(),
    };
    format!("Write `{code}`.")
}
