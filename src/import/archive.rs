//! Zip files. A member is unpacked only when it is read, and never onto the disk.

use super::errors::quoted;
use super::{reserve, text, ZipError};
use crate::errand::{wire::Content, Errand, Progress};
use crate::error::{Error, Result};
use crate::limits;
use flate2::{bufread::DeflateDecoder, write::DeflateEncoder, Compression, CrcReader};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    /// With forward slashes, and no step upwards. A folder's ends in one.
    pub path: String,
    /// Once unpacked, as the zip declares it. No more than this is ever unpacked.
    pub size: u64,
    archive: Content,
    packing: Result<Packing>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Packing {
    place: Range<usize>,
    is_deflated: bool,
    checksum: u32,
}

fn damaged(cause: impl ToString) -> Error {
    ZipError::Damaged(cause.to_string()).into()
}

/// The files and folders in a zip, without its symbolic links.
pub fn members(bytes: Arc<Vec<u8>>) -> Result<Vec<Member>> {
    super::check_size(&bytes)?;
    let archive = ZipArchive::from_slice(&bytes[..]).map_err(damaged)?;
    let (mut records, mut members, mut counts) = (archive.entries(), Vec::new(), [0; 2]);
    while let Some(record) = records.next_entry().map_err(damaged)? {
        let path = text::decode(record.file_path().as_bytes()).replace('\\', "/");
        if path.starts_with('/') || path.get(1..3) == Some(":/") || path.split('/').any(|step| step == "..") {
            return Err(ZipError::LeadsOutside(quoted(&path)).into());
        }
        if path == "./" || record.mode().is_symlink() {
            continue;
        }
        let of_its_kind = &mut counts[usize::from(path.ends_with('/'))];
        *of_its_kind += 1;
        if *of_its_kind > limits::FILES {
            return Err(limits::SizeError::TooManyFiles.into());
        }
        let packing = |is_deflated| {
            let (start, end) =
                archive.get_entry(record.wayfinder()).map_err(damaged)?.compressed_data_range();
            Ok(Packing { place: start as usize..end as usize, is_deflated, checksum: record.crc32() })
        };
        members.push(Member {
            path: path.trim_start_matches("./").into(),
            size: record.uncompressed_size_hint(),
            archive: Content(bytes.clone()),
            packing: match record.compression_method() {
                _ if record.flags().is_encrypted() => Err(ZipError::Encrypted.into()),
                CompressionMethod::STORE => packing(false),
                CompressionMethod::DEFLATE => packing(true),
                _ => Err(ZipError::OtherCompression.into()),
            },
        });
    }
    Ok(members)
}

/// Unpacks it.
impl Errand for Member {
    type Answer = Content;

    fn effort(&self) -> usize {
        self.size as usize
    }

    fn run(&self, _: &Progress) -> Result<Content> {
        let Packing { place, is_deflated, checksum } = self.packing.clone()?;
        let (packed, mut bytes) = (&self.archive.0[place], Vec::new());
        reserve(&mut bytes, self.size as usize + 1)?;
        let source: Box<dyn Read> =
            if is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        // One byte more than declared is enough to fail the check.
        let mut source = CrcReader::new(source.take(self.size + 1));
        source.read_to_end(&mut bytes).map_err(damaged)?;
        if (bytes.len() as u64, source.crc().sum()) != (self.size, checksum) {
            return Err(damaged("a file's size or checksum is wrong"));
        }
        Ok(Content(Arc::new(bytes)))
    }
}

/// Makes a zip of these paths and bytes. The same files always give the same zip.
#[derive(Clone, Serialize, Deserialize)]
pub struct Zip(pub Vec<(String, Content)>);

impl Errand for Zip {
    type Answer = Content;

    fn effort(&self) -> usize {
        self.0.iter().map(|(_, bytes)| bytes.0.len()).fold(0, usize::saturating_add).saturating_mul(4)
    }

    fn run(&self, progress: &Progress) -> Result<Content> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (done, (path, Content(bytes))) in self.0.iter().enumerate() {
            progress.set(done as f32 / self.0.len() as f32);
            let file = archive.new_file(path.as_str()).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, config) = file.start().map_err(damaged)?;
            let level = if super::is_image(path) { Compression::none() } else { Compression::fast() };
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, level));
            writer.write_all(bytes).map_err(damaged)?;
            let (encoder, descriptor) = writer.finish().map_err(damaged)?;
            encoder.finish().map_err(damaged)?;
            entry.finish(descriptor).map_err(damaged)?;
        }
        archive.finish().map(|bytes| Content(Arc::new(bytes))).map_err(damaged)
    }
}
