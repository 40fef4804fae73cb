//! Composes the built-in shaders from snippets.

use super::dialect::Dialect;
use super::library::Library;
use super::snippets::{declared, file};
use super::{mains, partner};
use crate::features::with_tools;
use crate::glsl::{self, Stage, Storage};
use crate::scene::{Channel, Highlight, Mistake, Parallax, Precision, Word};
use crate::stage::Variant;

/// The vertex and the fragment shader. Where `custom` gives one stage, the other is written to fit it.
/// `replacements` names more snippet files, whose functions replace the built-in ones.
pub fn compose(
    variant: &Variant,
    dialect: Dialect,
    custom: [Option<&str>; 2],
    replacements: &[&str],
) -> [String; 2] {
    let highp = dialect.highp && variant.precision == Precision::Auto;
    let library = |stage: Stage| {
        let careful = stage == Stage::Fragment && !highp;
        let mut library = Library::default();
        let files = ["interface", "lighting", stage.name(), "springs"];
        // The demos wait for no text that they do not use.
        let has_shadows =
            variant.caster.is_some() || variant.lights.iter().any(|light| light.shadow.is_some());
        let has_facets =
            variant.highlight == Highlight::Ggx || variant.fresnel || variant.channel != Channel::Lit;
        let options = [
            (has_facets, "microfacet"),
            (variant.toon, "toon"),
            (variant.toon_box, "options/toon-box"),
            (variant.reflects, "reflection"),
            (has_shadows, "shadows"),
            (variant.soft_shadows, "options/soft-shadows"),
            (variant.highlight == Highlight::Phong, "options/phong"),
            (variant.flat_faces, "options/flat-faces"),
            (dialect.smooth_edges, "options/smooth-edges"),
            (variant.parallax == Parallax::Simple, "options/parallax-simple"),
            (variant.parallax == Parallax::Steep, "options/parallax-steep"),
            (variant.parallax == Parallax::Occlusion, "options/parallax-occlusion"),
            (careful, "careful/range"),
            // Its identities hold for unit vectors only.
            (careful && !variant.commits(Mistake::UnnormalizedNormal), "careful/angles"),
        ];
        let chosen = options.into_iter().filter_map(|(wanted, name)| wanted.then_some(name));
        files.into_iter().chain(chosen).for_each(|name| library.add(file(&format!("{name}.glsl"))));
        for mistake in Mistake::ALL.iter().filter(|&&mistake| variant.commits(mistake)) {
            library.add(file(&format!("mistakes/{}.glsl", mistake.name())));
        }
        replacements.iter().for_each(|name| library.add(file(name)));
        library
    };

    let fragment = custom[1].map(String::from).unwrap_or_else(|| {
        let body = library(Stage::Fragment).link(&mains::fragment(variant, dialect));
        let extension =
            if body.contains("fwidth") { "#extension GL_OES_standard_derivatives : enable\n" } else { "" };
        format!(
            "#version 100\n{extension}precision {} float;\n\n{body}",
            if highp { "highp" } else { "mediump" }
        )
    });
    let mut for_vertices = variant.for_vertices();
    // A fragment shader that turns its own normals round must get them as they are.
    for_vertices.two_sided &= !custom[1].is_some_and(|own| own.contains("gl_FrontFacing"));
    let usual_vertex = |varyings: Vec<&str>| {
        format!(
            "#version 100\n\n{}",
            library(Stage::Vertex).link(&mains::vertex(&for_vertices, dialect, varyings))
        )
    };
    let vertex = match custom {
        [Some(vertex), _] => vertex.into(),
        [None, None] => usual_vertex(declared(&fragment, "varying").map(|(_, name)| name).collect()),
        [None, Some(own)] => with_tools(|| match glsl::read(own, Stage::Fragment) {
            Ok(own) => partner::vertex_for(&own).filter(|_| !variant.springs).unwrap_or_else(|| {
                usual_vertex(own.stored(Storage::Varying).map(|id| own[id].name.as_str()).collect())
            }),
            Err(_) => usual_vertex(vec!["vPosition", "vNormal"]),
        }),
    };
    [vertex, fragment]
}
