//! Text files as editors and exporters save them.

use super::TextError;
use crate::error::Result;
use crate::limits;
use encoding_rs::WINDOWS_1252;
use std::borrow::Cow;

/// A scene file or a shader, with plain line breaks.
pub fn source_text(bytes: &[u8]) -> Result<String> {
    limits::check_bytes(bytes.len() as u64, limits::TEXT_BYTES)?;
    let text = decode(bytes);
    if text.contains('\0') {
        return Err(TextError::ZeroByte.into());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A byte-order mark overrules the encoding that is named here. Lone carriage returns become line breaks.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = std::str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Cow::from);
    // Files that were joined have a mark at each joint. The search is by the byte, for speed.
    let has_mark = memchr::memmem::find(text.as_bytes(), "\u{feff}".as_bytes()).is_some();
    let text = if has_mark { text.replace('\u{feff}', "").into() } else { text };
    if text.contains('\n') {
        text
    } else {
        text.replace('\r', "\n").into()
    }
}
