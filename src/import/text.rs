//! Text files as editors and exporters save them.

use crate::error::{Error, Result};
use crate::limits;
use std::borrow::Cow;

/// A scene file or a shader, with plain line breaks.
pub fn source_text(bytes: &[u8]) -> Result<String> {
    limits::check_bytes(bytes.len() as u64, limits::TEXT_BYTES)?;
    let text = decode(bytes);
    if text.contains('\0') {
        return Err(Error::input(
            "it holds a zero byte, so it is not text; if it is UTF-16, save it as UTF-8",
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// UTF-8 or UTF-16 by the byte-order mark; without one, UTF-8 or else Latin-1.
/// `encoding_rs` does this too, but its tables add 117 kB gzipped to the web download.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = units.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let text: Cow<str> = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => std::str::from_utf8(rest)
            .map_or_else(|_| rest.iter().map(|&byte| char::from(byte)).collect(), Cow::from),
    };
    if text.contains('\n') {
        text
    } else {
        text.replace('\r', "\n").into()
    }
}

/// Quotes a piece of a file in a message, short and printable.
pub fn quoted(piece: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = piece.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    format!("\"{shown}{}\"", if piece.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
