//! What is printed is ES 1.00 within ES 2.0's limits on loops and indexing, whatever was read.

use super::{fixtures, fragment, printed, random_pairs, translate, Named};
use crate::random::{seeds, Dice};
use crate::support::glslang_complaints;
use lightlab::glsl::print::Options;
use lightlab::glsl::{read_pair, FaultKind, Limit};

const DEVICES: [Options; 3] = [
    Options { highp: true, derivatives: true, texture_lod: false, force_mediump: false },
    Options { highp: true, derivatives: true, texture_lod: true, force_mediump: true },
    Options { highp: false, derivatives: true, texture_lod: false, force_mediump: false },
];

/// By glslang, and by our own reader.
fn assert_valid(printed: &[Named]) {
    let mut texts = Vec::new();
    for (name, [vertex, fragment]) in printed {
        assert!(vertex.is_ascii() && fragment.is_ascii(), "{name}");
        read_pair(vertex, fragment)
            .unwrap_or_else(|faults| panic!("{name}\n{vertex}\n{fragment}\n{faults:?}"));
        texts.extend([("vert", vertex.as_str()), ("frag", fragment.as_str())]);
    }
    let complaints = glslang_complaints(&texts);
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

fn print_all(pairs: Vec<Named>, options: &Options) -> Vec<Named> {
    pairs.into_iter().map(|(name, pair)| (name, printed(&pair, options).text)).collect()
}

#[test]
fn the_fixtures_are_valid_for_each_device() {
    DEVICES.iter().for_each(|options| assert_valid(&print_all(fixtures(), options)));
}

#[test]
fn random_programs_are_valid() {
    assert_valid(&print_all(random_pairs(16), &Options::default()));
}

#[test]
fn odd_corners_are_valid() {
    let corners = [
        "const int HALF = 7 % 4; const mat2 M = transpose(mat2(1, 2, 3, 4)); @ float a[HALF]; a[HALF - 1] = M[0].y;",
        "struct S { float a[2]; }; const S s = S(float[](1, 2)); const float X = s.a[1]; @ color = vec4(X, s.a[n], 0, 1);",
        "const float INF = 1e38 * 100.0; const int LOW = 1 << 31; @ color = vec4(INF, LOW, - -uv.x, -(-1));",
        "@ struct S { int a; }; S s = S(n); { struct S { vec2 b; } t = S(uv); color = t.b.xyxy * s.a; }",
        "struct Light { vec3 at; }; uniform Light l[5]; @ Light other = n > 0 ? l[n] : l[0]; float Light = other.at.x;",
        "uniform Lights { vec3 at[2]; } lights; uniform Camera { mat4 view; }; @ color = view * lights.at[n].xyzz;",
        "void a() {} void b() { return; } @ n > 0 ? a() : b();",
        "float[2] f(int x) { return float[](x, 1); } float f(int x, out float y[2]) { y = f(x); return 1; } \
         @ float y[2]; color = vec4(f(n)[n] + f(n, y));",
        "uniform sampler2DShadow depths; @ color = vec4(texture(depths, uv.xyy), textureProj(depths, uv.xyxy), 0, 1);",
        "uniform samplerCube sky; uniform sampler1D ramp; @ color = textureLod(sky, uv.xyy, uv.x) + texture(ramp, uv.x);",
        "uniform sampler2D map; @ color = textureGrad(map, uv, uv, uv) + texelFetch(map, ivec2(n), n);",
        "out vec2 more; @ more = uv; color = vec4(more[n]);",
        "float f(float x) { { float x = x * 2; return x; } } @ for (int n = n; n < 3; n++) color += f(n);",
        "@ switch (n) {} switch (n) { default: break; } switch (n > 0 ? 1 : 0) { case 1: const int K = 2; case 0: color.x = K; }",
        "@ for (float x = 0; x < 1; x += 0.25) color[int(x * 4)] = x; for (int i = 0; i < 2.5; i++) color[i]++;",
        "@ int i, j; for (i = 0; i < 2; i++) for (j = 0; j < i; j++) color[i + j] = 1; for (i = 3; i > 0; i--) color.x++;",
        "/* é \\ */ @ color = vec4(1); // ends with \\\n",
    ];
    let pairs = corners.map(|code| (code.to_owned(), fragment(code)));
    DEVICES.iter().for_each(|options| assert_valid(&print_all(pairs.to_vec(), options)));
}

/// Swaps, drops or copies a few words and signs.
fn mutated(text: &str, dice: &Dice) -> String {
    let is_word = |letter: u8| letter.is_ascii_alphanumeric() || letter == b'_';
    let mut pieces = Vec::from_iter(text.as_bytes().chunk_by(|&a, &b| is_word(a) && is_word(b)));
    for _ in 0..=dice.below(2) {
        let at = dice.below(pieces.len());
        let alike =
            Vec::from_iter(pieces.iter().copied().filter(|it| is_word(it[0]) == is_word(pieces[at][0])));
        match dice.below(8) {
            0 => drop(pieces.remove(at)),
            1 => pieces.insert(at, dice.pick(&pieces)),
            _ => pieces[at] = dice.pick(&alike),
        }
    }
    String::from_utf8_lossy(&pieces.concat()).into_owned()
}

#[test]
fn a_damaged_pair_is_refused_or_printed_as_valid_text() {
    let pairs = fixtures();
    let mutants = seeds(400).filter_map(|seed| {
        let dice = Dice::new(seed);
        let (_, mut pair) = dice.pick(&pairs);
        let stage = usize::from(pair[0] == super::PLAIN_VERTEX || dice.one_in(2));
        pair[stage] = mutated(&pair[stage], &dice);
        let text = translate(&pair, &dice.pick(&DEVICES)).ok()?.text;
        Some((pair[stage].clone(), text))
    });
    let mutants = Vec::from_iter(mutants);
    assert!(mutants.len() > 20);
    assert_valid(&mutants);
}

fn on_small_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap()
}

#[test]
fn the_deepest_expressions_fit_a_small_stack_and_are_printed_in_pieces() {
    let deep = |before: &str, after: &str, depth| {
        let (before, after) = (before.repeat(depth), after.repeat(depth));
        fragment(&format!("uniform int a[9]; int c; @ color = vec4({before}n{after});"))
    };
    let pairs = [
        deep("", " + n", 490),
        deep("abs(", ")", 490),
        deep("a[", "]", 490),
        deep("n > 0 ? 1 : ", "", 490),
        deep("c = ", "", 490),
        deep("c++ % ", "", 490),
        deep("(c++, ", ")", 240),
    ];
    let texts =
        on_small_stack(move || pairs.map(|pair| (String::new(), printed(&pair, &Options::default()).text)));
    assert_valid(&texts);
    let longest = texts.iter().flat_map(|(_, text)| text[1].lines()).map(str::len).max();
    assert!(longest < Some(1000), "{longest:?}");
}

#[test]
fn branches_deeper_than_webgl_takes_are_refused() {
    let nested = |depth| fragment(&format!("{} color = vec4(1);", "if (n > 0) ".repeat(depth)));
    let chain = |length| fragment(&("if (n > 0) color.x++; else ".repeat(length) + ";"));
    on_small_stack(move || {
        for make in [nested, chain] {
            assert_valid(&[(String::new(), printed(&make(96), &Options::default()).text)]);
            let faults = translate(&make(240), &Options::default()).unwrap_err();
            assert_eq!(Vec::from_iter(faults.iter().map(|it| it.kind)), [FaultKind::Limit(Limit::Depth)]);
        }
    });
}
