//! Long texts in a link: an LZ4 block after its length, in base64. LZ4 is small enough for a page's first
//! download, and with a dictionary a lesson's shader costs little more than the lines that were edited.

use base64::prelude::{Engine, BASE64_URL_SAFE_NO_PAD as BASE64};
use lz4_flex::block;

/// Part of format version 1: a change to one byte of it would break every link that has been shared.
const DICTIONARY: &[u8] = include_bytes!("link-dictionary.txt");

pub fn pack(text: &str) -> String {
    BASE64.encode(block::compress_prepend_size_with_dict(text.as_bytes(), DICTIONARY))
}

/// `None` if it is damaged, or would be more than `limit` bytes.
pub fn unpack(packed: &str, limit: usize) -> Option<String> {
    let bytes = BASE64.decode(packed).ok()?;
    let (size, block) = block::uncompressed_size(&bytes).ok().filter(|&(size, _)| size <= limit)?;
    let text = block::decompress_with_dict(block, size, DICTIONARY).ok()?;
    String::from_utf8(text).ok().filter(|text| text.len() == size)
}
