//! The rates in docs/review.md. `--nocapture` prints them, and each mutant that was missed.

use super::mutation::mutants;
use super::{differ, pair, picture, reviewed, PAIRS};
use lightlab::judge::review::Kind;

#[test]
fn most_slips_are_found_and_mended_and_no_harmless_one_is_accused() {
    let [mut harmful, mut found, mut placed, mut mended, mut harmless] = [0; 5];
    for name in PAIRS {
        let right = picture(&pair(name));
        for mutant in mutants(&pair(name)) {
            let review = reviewed(&mutant.texts);
            let code = mutant.texts[mutant.stage].lines().nth(mutant.line - 1).unwrap().trim();
            if !differ(&picture(&mutant.texts), &right) {
                // An undefined result may happen to look right here.
                assert_eq!(review.faults().find(|it| it.kind != Kind::Undefined), None, "{name}: {code}");
                harmless += 1;
                continue;
            }
            harmful += 1;
            if review.faults().next().is_none() {
                println!("missed in {name} ({}): {code}", mutant.slip);
                continue;
            }
            found += 1;
            placed += usize::from(
                review.faults().any(|it| (it.stage as usize, it.line) == (mutant.stage, mutant.line)),
            );
            mended += usize::from(!differ(&picture(&review.mended), &right));
        }
    }
    println!("{harmful} change the picture: {found} found, {placed} at their line, {mended} mended; {harmless} do not");
    assert!(harmful > 200 && harmless > 0);
    assert!([found, placed, mended].iter().all(|count| count * 100 >= harmful * 90));
}
