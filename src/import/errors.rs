//! Why a file cannot be read. A `String` in these is a piece of the file, or a decoder's own words.

use crate::error::Kind;
use crate::limits;

/// Quotes a piece of a file in a message, short and printable.
pub fn quoted(piece: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = piece.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    format!("\"{shown}{}\"", if piece.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("it holds a zero byte, so it is not text; if it is UTF-16, save it as UTF-8")]
    ZeroByte,
}

impl Kind for TextError {}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("this image is {0:?}: save it as PNG or JPEG")]
    OtherFormat(image::ImageFormat),
    #[error("not a PNG or JPEG image, nor a TGA or BMP")]
    UnknownFormat,
    #[error("this JPEG has more than 8 bits: save it as PNG")]
    DeepJpeg,
    #[error("{} is more than the limit of {} megapixels", .0.map_or("the image".into(), |[width, height]| format!("{width}×{height}")), limits::IMAGE_PIXELS / 1_000_000)]
    TooManyPixels(Option<[u32; 2]>),
    #[error("the image is damaged or cut short ({0})")]
    Damaged(String),
}

impl Kind for PictureError {}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("not a kind of model that Lightlab opens: export it as OBJ, glTF or GLB")]
    UnknownFormat,
    #[error("more than the limit of {} million triangles", limits::TRIANGLES / 1_000_000)]
    TooManyTriangles,
    #[error("there is no surface to light: {0}")]
    NoSurface(Lack),
    #[error("nothing is fetched from the network: save the file beside the model")]
    NamesAddress,
    #[error("the maps have reached the limit of {} megapixels", limits::MODEL_MAP_MEGAPIXELS)]
    TooManyMapPixels,
}

impl Kind for ModelError {}

/// What a model has in place of a surface.
#[derive(Debug, thiserror::Error)]
pub enum Lack {
    #[error("it does not look like an OBJ file")]
    NotObj,
    #[error("the file has points, lines or curves, but no faces")]
    NoFaces,
    #[error("its scene has no mesh")]
    NoMesh,
    #[error("it has only points or lines")]
    OnlyPointsOrLines,
    #[error("none of its faces has any area")]
    NoArea,
    #[error("the model has no size")]
    NoSize,
}

#[derive(Debug, thiserror::Error)]
pub enum ObjError {
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("a vertex needs three numbers")]
    ShortVertex,
    #[error("a colour needs three numbers")]
    ShortColor,
    #[error("a coordinate is too large")]
    HugeCoordinate,
    #[error("{} is not a face's corner", quoted(.0))]
    BadCorner(String),
    #[error("the corner {} refers to a {list} that does not exist: the file has {length}, counted from 1", quoted(.corner))]
    CornerPastList { corner: String, list: &'static str, length: usize },
    #[error("a concave face has more than the limit of {} corners", limits::CONCAVE_CORNERS)]
    TooManyCorners,
    #[error("a face is too tangled to fill")]
    TangledFace,
}

impl Kind for ObjError {}

#[derive(Debug, thiserror::Error)]
pub enum GltfError {
    #[error("the file is cut short")]
    CutShort,
    #[error("not valid glTF: {0}")]
    BadJson(serde_json::Error),
    #[error("not valid glTF: asset.version is missing")]
    NoVersion,
    #[error("this is glTF version {}: export it as glTF 2.0", quoted(.0))]
    OtherVersion(String),
    #[error("it needs the extension {}, which Lightlab lacks: export it without that", quoted(.0))]
    NeedsExtension(String),
    #[error("it needs the extension {}, which Lightlab lacks: export it without compression", quoted(.0))]
    NeedsCompression(String),
    #[error("its embedded data is not valid base64")]
    BadBase64,
    #[error("it has no data")]
    NoData,
    #[error("the file refers to {kind} {index}, which does not exist")]
    NoSuchItem { kind: &'static str, index: usize },
    #[error("a {name} needs {needed} numbers, not {found}")]
    WrongLength { name: &'static str, needed: usize, found: usize },
    #[error("{} is cut short: buffer view {view} reaches past its end", quoted(.buffer))]
    ViewPastBuffer { buffer: String, view: usize },
    #[error("accessor {index} is {} where {needed} is needed", quoted(.found))]
    AccessorType { index: usize, found: String, needed: &'static str },
    #[error("accessor {0} has more elements than the largest model")]
    HugeAccessor(usize),
    #[error("accessor {0} has an unknown componentType")]
    UnknownComponent(usize),
    #[error("accessor {0} lacks a bufferView")]
    AccessorWithoutView(usize),
    #[error("accessor {0} reaches past the end of its buffer view")]
    AccessorPastView(usize),
    #[error("a primitive has the unknown mode {0}")]
    UnknownMode(usize),
    #[error("a primitive's {0} has fewer elements than its POSITION")]
    ShortAttribute(String),
    #[error("a triangle refers to vertex {index}, but its primitive has only {count}")]
    IndexPastVertices { index: usize, count: usize },
    #[error("a vertex refers to joint {0}, which its skin lacks")]
    NoSuchJoint(usize),
    #[error("a vertex's position is not a finite number")]
    PositionNotFinite,
    #[error("node {0} has two parents, or is its own ancestor")]
    NodeWithTwoParents(usize),
}

impl Kind for GltfError {}

#[derive(Debug, thiserror::Error)]
pub enum ZipError {
    #[error("the zip is damaged or cut short ({0})")]
    Damaged(String),
    #[error("the path {0} leads out of the zip")]
    LeadsOutside(String),
    #[error("the zip has a password: unpack it first")]
    Encrypted,
    #[error("the zip is compressed in a way that Lightlab lacks: unpack it first")]
    OtherCompression,
    #[error("more than the limit of {} zips, one inside another", limits::NESTED_ZIPS)]
    TooDeep,
}

impl Kind for ZipError {}
