//! Damaged shaders never panic, and what is read of them is a sound tree.

use super::*;
use crate::random::{seeds, Dice};
use lightlab::glsl::{colours, print, stage_of};

const PIECES: &str = "( ) { } [ ] ; , . ? : = # ## \n#define \n#if \n#else \n#endif /* é · \\ 0 -1 4294967295 1e99 void struct \
    const in out uniform layout float[] mat2 bool sampler2D case else return main gl_TexCoord gl_Position .length() ++ <<";

/// Words and single other characters, with up to three dropped, doubled or replaced.
fn damage(text: &str, dice: &Dice) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for chunk in text.split_inclusive(|it: char| !it.is_ascii_alphanumeric() && it != '_') {
        let (word, last) = chunk.split_at(chunk.len() - 1);
        parts.extend([word, last].into_iter().filter(|it| !it.is_empty()));
    }
    let pieces = Vec::from_iter(PIECES.split(' '));
    for _ in 0..=dice.below(3) {
        let at = dice.below(parts.len());
        match dice.below(8) {
            0 => parts.truncate(at + 1),
            1 => parts.insert(at, dice.pick(&parts)),
            2 => parts[at] = "",
            3..=5 => parts[at] = dice.pick(&parts),
            _ => parts[at] = dice.pick(&pieces),
        }
    }
    parts.concat()
}

fn assert_sound(shader: &Shader) {
    let mut has_parent = vec![false; shader.expressions.len()];
    for (index, expr) in shader.expressions.iter().enumerate() {
        assert!(shader.source.text.get(expr.span.range()).is_some());
        for operand in expr.kind.operands() {
            assert!((operand.0 as usize) < index && expr.span.contains(shader[operand].span));
            assert!(!std::mem::replace(&mut has_parent[operand.0 as usize], true));
        }
        let numbers = shader.constant(glsl::ExprId(index as u32));
        assert!(numbers.is_none_or(|numbers| numbers.len() == shader.components(expr.ty)));
    }
}

#[test]
fn damaged_pairs_are_read_or_refused_with_a_place() {
    let mut sound = 0;
    for seed in seeds(600) {
        let dice = Dice::new(seed);
        let (mut pair, stage) = (dice.pick(&[DESKTOP, LEGACY]), dice.below(2));
        let text = damage(pair[stage], &dice);
        pair[stage] = &text;
        stage_of(&text);
        assert!(colours(&text).is_sorted_by(|a, b| a.0.end <= b.0.start));
        match glsl::read_pair(pair[0], pair[1]) {
            Ok((vertex, fragment)) => {
                [&vertex, &fragment].into_iter().for_each(assert_sound);
                drop(print::print(&vertex, &fragment, &print::Options::default()));
                drop(lightlab::shader::Pair::new([vertex, fragment]));
                sound += 1;
            }
            Err(faults) => {
                let has_place = |it: &Fault| {
                    pair[it.stage as usize].get(it.span.range()).is_some() && it.line * it.column > 0
                };
                assert!(!faults.is_empty() && faults.iter().all(has_place), "{text}");
            }
        }
    }
    assert!(sound > 0);
}
