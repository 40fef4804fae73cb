//! The words that GLSL keeps for itself.

use super::types::{Base, Precision, Sampler, Scalar, Type};

pub fn base_named(word: &str) -> Option<Base> {
    let sized = |prefix: &str| match word.strip_prefix(prefix)? {
        "2" | "2x2" => Some(2),
        "3" | "3x3" => Some(3),
        "4" | "4x4" => Some(4),
        _ => None,
    };
    let vector =
        |prefix, scalar| Some(Type::vector(scalar, sized(prefix).filter(|_| !word.contains('x'))?).base);
    match word {
        "void" => Some(Base::Void),
        "bool" => Some(Base::Scalar(Scalar::Bool)),
        "int" | "uint" => Some(Base::Scalar(Scalar::Int)),
        "float" | "double" => Some(Base::Scalar(Scalar::Float)),
        "sampler1D" | "sampler2D" => Some(Base::Sampler(Sampler::Flat)),
        "samplerCube" => Some(Base::Sampler(Sampler::Cube)),
        "sampler2DShadow" => Some(Base::Sampler(Sampler::Shadow)),
        _ => match word.as_bytes().first()? {
            b'v' => vector("vec", Scalar::Float),
            b'i' => vector("ivec", Scalar::Int),
            b'u' => vector("uvec", Scalar::Int),
            b'b' => vector("bvec", Scalar::Bool),
            b'm' => sized("mat").map(Base::Matrix),
            b'd' => vector("dvec", Scalar::Float).or(sized("dmat").map(Base::Matrix)),
            _ => None,
        },
    }
}

/// What to call a type of later GLSL that ES 2.0 has no way to hold.
pub fn unsupported_type(word: &str) -> Option<&'static str> {
    let shaped = |family: &str| {
        let shape = word.strip_prefix(family).or_else(|| word.strip_prefix(['i', 'u'])?.strip_prefix(family));
        let shapes = "1D 2D 3D Cube 2DRect 1DArray 2DArray CubeArray Buffer 2DMS 2DMSArray ExternalOES";
        shape.is_some_and(|shape| is_one_of(shape.strip_suffix("Shadow").unwrap_or(shape), shapes))
    };
    match word.as_bytes() {
        [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'] => Some("matrices that are not square"),
        b"atomic_uint" => Some("atomic counters"),
        _ if shaped("image") => Some("image loads and stores"),
        _ if shaped("sampler") => Some("textures of this kind"),
        _ => None,
    }
}

pub fn precision_named(word: &str) -> Option<Precision> {
    [Precision::Low, Precision::Medium, Precision::High].into_iter().find(|it| it.name() == word)
}

/// A qualifier in every dialect.
pub fn is_qualifier(word: &str) -> bool {
    matches!(word, "const" | "uniform" | "attribute" | "varying" | "in" | "out" | "inout" | "invariant")
        || precision_named(word).is_some()
}

/// A qualifier in later dialects, which an earlier shader may use as a name.
pub fn is_later_qualifier(word: &str) -> bool {
    matches!(word, "layout" | "flat" | "smooth" | "noperspective" | "centroid" | "sample" | "precise")
        || matches!(
            word,
            "buffer" | "shared" | "readonly" | "writeonly" | "coherent" | "restrict" | "subroutine"
        )
}

pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "break" | "continue"
    ) || matches!(word, "return" | "discard" | "struct" | "precision" | "true" | "false")
        || is_qualifier(word)
}

/// Without a meaning, but kept back in every dialect.
pub fn is_reserved(word: &str) -> bool {
    matches!(word, "half" | "fixed" | "long" | "short" | "unsigned" | "input" | "output" | "class" | "union")
        || matches!(word, "enum" | "typedef" | "template" | "this" | "goto" | "inline" | "public" | "static")
        || matches!(
            word,
            "extern" | "external" | "interface" | "sizeof" | "cast" | "namespace" | "using" | "asm"
        )
}

/// Whether the word is in a list with spaces between its words.
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}
