//! Composes the built-in shaders from snippets, and reads the user's. It makes no GL calls.

mod custom;
mod fault;
mod library;
mod mains;

pub use custom::{declarations, prepare, Declaration};
pub use fault::Fault;

use crate::scene::{Highlight, Mistake, Parallax, Precision, Word};
use crate::stage::Variant;
use include_dir::{include_dir, Dir};
use library::Library;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders_es2/parts");

/// The text of a file in `shaders_es2/parts/`.
pub fn file(name: &str) -> &'static str {
    FILES.get_file(name).and_then(|file| file.contents_utf8()).expect("the shader is embedded")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderStage {
    Vertex,
    Fragment,
}

impl ShaderStage {
    pub const BOTH: [Self; 2] = [Self::Vertex, Self::Fragment];

    pub fn name(self) -> &'static str {
        ["vertex", "fragment"][self as usize]
    }
}

/// What the device offers a fragment shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub highp: bool,
    /// Antialias with `fwidth`.
    pub smooth_edges: bool,
}

impl Dialect {
    /// No extension and no workaround for half floats: the form to read, and to copy into another program.
    pub const PLAIN: Self = Self { highp: true, smooth_edges: false };
}

/// The vertex and the fragment shader. Where `custom` gives one stage, the other is written to fit it.
/// `replacements` names more snippet files, whose functions replace the built-in ones.
pub fn compose(
    variant: &Variant,
    dialect: Dialect,
    custom: [Option<&str>; 2],
    replacements: &[&str],
) -> [String; 2] {
    let highp = dialect.highp && variant.precision == Precision::Auto;
    let library = |stage: ShaderStage| {
        let careful = stage == ShaderStage::Fragment && !highp;
        let mut library = Library::default();
        let files = ["interface", "lighting", stage.name(), "springs"];
        let options = [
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
        let body = library(ShaderStage::Fragment).link(&mains::fragment(variant, dialect));
        let extension =
            if body.contains("fwidth") { "#extension GL_OES_standard_derivatives : enable\n" } else { "" };
        format!(
            "#version 100\n{extension}precision {} float;\n\n{body}",
            if highp { "highp" } else { "mediump" }
        )
    });
    let vertex = custom[0].map(String::from).unwrap_or_else(|| {
        format!(
            "#version 100\n\n{}",
            library(ShaderStage::Vertex).link(&mains::vertex(variant, dialect, &fragment))
        )
    });
    [vertex, fragment]
}

/// The names in a piece of GLSL, outside its line comments.
fn names(code: &str) -> impl Iterator<Item = &str> {
    let comment = |line: &str| line.as_bytes().windows(2).position(|pair| matches!(pair, [b'/', b'/']));
    let lines = code.lines().map(move |line| &line[..comment(line).unwrap_or(line.len())]);
    lines
        .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        .filter(|name| !name.is_empty())
}
