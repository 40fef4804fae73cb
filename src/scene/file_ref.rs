//! A scene's reference to a file: a path as a label and, once the file has been opened, its content's hash.

use percent_encoding::{percent_decode_str, utf8_percent_encode, AsciiSet, CONTROLS};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// The separator, and what would make the text look like GLSL.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'|').add(b'%').add(b'{');
/// Follows the hash of a file that `is_outside`.
const OUTSIDE: char = '!';

/// The 128-bit XXH3 hash of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContentId(pub [u8; 16]);

/// As text it is a plain path, or `path|hash`, followed by `|name|path|hash` for each companion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileRef {
    /// Where it was found: on the disk, in a zip, or a bare name.
    pub path: String,
    /// `None` until it has been read.
    pub id: Option<ContentId>,
    /// A scene or a model named it, and it lies outside that file's folder.
    pub is_outside: bool,
    /// The files that a model names.
    pub companions: Vec<Companion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Companion {
    /// As the model spells it.
    pub name: String,
    /// Its path is empty if it was not found. One that is not drawn is not read, and has no hash.
    pub file: FileRef,
}

impl ContentId {
    pub fn parse(text: &str) -> Option<Self> {
        let is_hash = text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_hash.then(|| {
            Self(std::array::from_fn(|at| u8::from_str_radix(&text[2 * at..][..2], 16).unwrap_or(0)))
        })
    }

    /// Every hash in the text of a scene.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> + '_ {
        text.split('|').skip(1).filter_map(|rest| Self::parse(rest.get(..32)?))
    }
}

impl Display for ContentId {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(to, "{byte:02x}"))
    }
}

/// The last step of a path of any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl FileRef {
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// Itself, and those of its companions that were found.
    pub fn with_companions(&self) -> impl Iterator<Item = &Self> {
        let companions = self.companions.iter().map(|companion| &companion.file);
        std::iter::once(self).chain(companions.filter(|file| !file.path.is_empty()))
    }

    /// `None` unless the text has the form with hashes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let unescaped = |field: &str| percent_decode_str(field).decode_utf8_lossy().into_owned();
        let file = |path: &str, hash: &str| {
            let digits = hash.trim_end_matches(OUTSIDE);
            let id = if digits.is_empty() { None } else { Some(ContentId::parse(digits)?) };
            Some(Self { path: unescaped(path), id, is_outside: digits != hash, companions: Vec::new() })
        };
        let mut fields = text.split('|');
        let mut whole = file(fields.next()?, fields.next()?).filter(|whole| whole.id.is_some())?;
        while let Some(name) = fields.next() {
            let file = file(fields.next()?, fields.next()?)?;
            whole.companions.push(Companion { name: unescaped(name), file });
        }
        Some(whole)
    }

    fn write_path_and_hash(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{}|", escaped(&self.path))?;
        self.id.iter().try_for_each(|id| write!(to, "{id}"))?;
        self.is_outside.then_some(OUTSIDE).iter().try_for_each(|mark| write!(to, "{mark}"))
    }
}

/// Letters beyond ASCII stay readable.
fn escaped(text: &str) -> String {
    let mut all = String::new();
    for letter in text.chars() {
        match letter {
            '\u{80}'.. => all.push(letter),
            _ => all.extend(utf8_percent_encode(letter.encode_utf8(&mut [0]), ESCAPED)),
        }
    }
    all
}

impl Display for FileRef {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        if self.id.is_none() {
            return to.write_str(&self.path);
        }
        self.write_path_and_hash(to)?;
        self.companions.iter().try_for_each(|Companion { name, file }| {
            write!(to, "|{}|", escaped(name))?;
            file.write_path_and_hash(to)
        })
    }
}

impl From<&str> for FileRef {
    fn from(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }
}
