//! The composed GLSL: valid ES 1.00, with nothing that a student would read in vain.

use crate::random::{seeds, Dice, Stager};
use crate::support::{glslang_complaints, in_repository, scene, PLAIN};
use lightlab::scene::{lessons, Channel, Mistake, Scene, Word};
use lightlab::shader::{compose, declared, Dialect};
use lightlab::stage::{ShadowKind, Variant};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Every lesson, exhibit and channel, and random mixtures, in each dialect.
fn covering_set() -> BTreeSet<[String; 2]> {
    let mut scenes = Vec::from_iter(lessons::all().iter().map(|lesson| lesson.scene().unwrap()));
    scenes.extend(Mistake::ALL.iter().map(|mistake| mistake.scene().unwrap()));
    for lesson in ["combined", "parallax", "springs"] {
        scenes.extend(
            Channel::ALL.iter().map(|channel| scene(lesson, &[&format!("view.channel={}", channel.name())])),
        );
    }
    for settings in [
        "highlight=ggx precision=mediump lights.0.shadow=true",
        "material.toon=true lights.0.kind=spot",
        "material.toon=true object.shape=cube",
        "environment=sky gamma=true",
        "mistakes=light-in-object-space",
    ] {
        scenes.push(scene("combined", &Vec::from_iter(settings.split(' '))));
    }
    for soft in ["shadows.soft=true", "shadows.soft=false"] {
        scenes.push(scene("shadows", &["lights.0.position=[0.3,0.9,0.7]", soft]));
    }
    let wall = ["props.1.scale=[0.1,1,300]", "props.2.position=[40,0,0]"];
    for kind in ["lights.0.kind=point", "lights.0.kind=directional"] {
        scenes.push(scene("shadows", &[wall[0], wall[1], kind]));
    }
    scenes.extend(seeds(120).map(|seed| Dice::new(seed).side()));
    let dialects = [(true, true), (true, false), (false, true)]
        .map(|(highp, smooth_edges)| Dialect { highp, smooth_edges });
    let (mut stager, mut pairs) = (Stager::new(), BTreeSet::new());
    for scene in &scenes {
        for side in stager.stage(scene).sides() {
            pairs.extend(dialects.map(|dialect| compose(&side.pieces[0].1, dialect, [None; 2], &[])));
        }
    }
    // What a model's own material can add, and what draws it into a shadow map.
    for (lesson, gamma) in [("normal-map", true), ("normal-map", false), ("springs", false)] {
        let mut variant = stager.stage(&scene(lesson, &["highlight=ggx"])).left.pieces[0].1.clone();
        if !variant.springs {
            let Variant {
                two_sided,
                vertex_colors,
                masked,
                scales_normals,
                emits,
                emissive_map,
                metal_rough_map,
                unlit,
                ..
            } = &mut variant;
            [two_sided, vertex_colors, masked, scales_normals, emits, emissive_map, metal_rough_map, unlit]
                .into_iter()
                .for_each(|flag| *flag = true);
            (variant.gamma, variant.maps_apart) = (gamma, gamma);
        }
        let variants = [variant.as_caster(ShadowKind::Flat), variant.as_caster(ShadowKind::Cube), variant];
        pairs.extend(variants.iter().map(|variant| compose(variant, PLAIN, [None; 2], &[])));
    }
    let mut apart = stager.stage(&scene("maps", &[])).left.pieces[0].1.clone();
    apart.maps_apart = true;
    pairs.insert(compose(&apart, PLAIN, [None; 2], &[]));
    pairs
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    in_repository(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn code_of(source: &str) -> String {
    Vec::from_iter(source.lines().map(|line| line.split("//").next().unwrap())).join("\n")
}

fn words(code: &str) -> Vec<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
}

#[test]
fn the_covering_set_uses_every_line_of_every_snippet() {
    let pairs = covering_set();
    let used = BTreeSet::from_iter(pairs.iter().flatten().flat_map(|source| source.lines()));
    let folders = ["", "options", "mistakes", "careful"].map(|name| format!("shaders_es2/parts/{name}"));
    for file in folders.iter().flat_map(|name| files_in(name)).filter(|path| path.is_file()) {
        for line in std::fs::read_to_string(&file).unwrap().lines().filter(|line| !line.starts_with("//")) {
            assert!(used.contains(line), "{}: {line}", file.display());
        }
    }
}

/// A misspelt condition would keep its line out of every shader.
#[test]
fn the_covering_set_uses_every_line_of_every_main() {
    let pairs = covering_set();
    let bodies = pairs.iter().flatten().map(|source| source.split_once("void main()").unwrap().1);
    let used = Vec::from_iter(BTreeSet::from_iter(bodies.flat_map(str::lines))).join("\n");
    for file in files_in("shaders_es2/parts/mains") {
        let code = code_of(&std::fs::read_to_string(&file).unwrap()).replace("_i", "").replace("_j", "");
        // A value may have been joined to the line before it.
        for (_, value) in code.lines().filter_map(|line| line.split_once("= ")) {
            assert!(used.contains(value.trim_end().trim_end_matches(';')), "{}: {value}", file.display());
        }
    }
}

#[test]
fn a_main_reads_as_if_written_for_its_scene() {
    let settings = [
        "shading=pixel",
        "terms=ambient,diffuse",
        "material={pattern='plain', diffuse_map='bricks'}",
        "lights=[{kind='directional'}, {kind='spot', attenuation=[1,1,0]}]",
    ];
    let stage = Stager::new().stage(&scene("combined", &settings));
    let [_, fragment] = compose(&stage.left.pieces[0].1, PLAIN, [None; 2], &[]);
    let expected = "void main() {
    vec3 position = vPosition;
    vec3 N = interpolatedNormal();
    vec2 uv = vTexCoor;

    vec3 ambient = ambientTerm();
    vec3 L = uLightDirection;
    vec3 diffuse = uDiffuse * diffuseTerm(N, L);

    vec3 L2 = unit(toLight(uLightLocation2, position));
    float reach2 = attenuation(toLight(uLightLocation2, position), uAttenuation2) * spot(L2, uLightDirection2, uCone2);
    diffuse += reach2 * uDiffuse2 * diffuseTerm(N, L2);

    vec3 base = uColor * texture2D(uDiffuseMap, uv).rgb;
    // The surface's colour times the light, term by term.
    vec3 color = base * ambient + base * diffuse;

    gl_FragColor = vec4(color, 1.0);
}
";
    assert!(fragment.ends_with(expected), "{fragment}");
}

#[test]
fn glslang_accepts_the_covering_set_and_the_overlays_as_es_100() {
    let overlays = files_in("shaders_es2/parts/overlay");
    let overlays = Vec::from_iter(overlays.iter().map(|file| (file, std::fs::read_to_string(file).unwrap())));
    let pairs = covering_set();
    let mut texts = BTreeSet::from_iter(pairs.iter().flat_map(|[a, b]| [("vert", &**a), ("frag", &**b)]));
    texts.extend(overlays.iter().map(|(file, text)| (file.extension().unwrap().to_str().unwrap(), &**text)));
    assert_eq!(glslang_complaints(&Vec::from_iter(texts)), [""; 0]);
}

#[test]
fn nothing_is_declared_and_left_unused() {
    for source in covering_set().iter().flatten() {
        let code = code_of(source);
        let all = words(&code);
        let types = ["float", "int", "vec2", "vec3", "vec4", "mat3", "mat4", "sampler2D", "samplerCube"];
        for line in code.lines().filter(|line| !line.starts_with("precision")) {
            let start = line.split(['(', '=', ';']).next().unwrap();
            if let [.., kind, name] = words(start)[..] {
                let uses = all.iter().filter(|word| **word == name).count();
                assert!(!types.contains(&kind) || uses > 1, "`{name}` is unused in\n{source}");
            }
        }
        assert!(!code.contains("#if") && source.is_ascii(), "{source}");
    }
}

/// ES 2.0 refuses to link a uniform that is highp in one stage and mediump in the other.
#[test]
fn the_stages_share_their_varyings_and_no_uniform() {
    for pair in covering_set() {
        let names = |qualifier| {
            pair.each_ref()
                .map(|source| BTreeSet::from_iter(declared(source, qualifier).map(|(_, name)| name)))
        };
        let ([vertex, fragment], [written, read]) = (names("uniform"), names("varying"));
        assert!(vertex.is_disjoint(&fragment) && written.is_superset(&read), "{}", pair.concat());
    }
}

#[test]
fn a_lessons_shader_holds_only_its_own_terms() {
    let text = |scene: Scene| {
        let stage = Stager::new().stage(&scene);
        code_of(&compose(&stage.left.pieces[0].1, PLAIN, [None; 2], &[]).concat())
    };
    let functions = ["ambientTerm", "diffuseTerm", "specularTerm"];
    for (lesson, own) in ["ambient", "diffuse", "specular"].into_iter().zip(functions) {
        let text = text(scene(lesson, &[]));
        assert_eq!(Vec::from_iter(functions.into_iter().filter(|name| text.contains(name))), [own]);
    }
}
