//! Zip files. A member is unpacked only when it is read, and never onto the disk.

use super::errors::quoted;
use super::{reserve, text, ZipError};
use crate::error::{Error, Result};
use crate::limits;
use flate2::{bufread::DeflateDecoder, write::DeflateEncoder, Compression};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipArchiveWriter, ZipSliceArchive};
use std::io::{Read, Write};
use std::sync::Arc;

#[derive(Clone)]
pub struct Member {
    /// With forward slashes, and no step upwards. A folder's ends in one.
    pub path: String,
    /// Once unpacked, as the zip declares it. No more than this is ever unpacked.
    pub size: u64,
    archive: Arc<ZipSliceArchive<Shared>>,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

fn damaged(cause: impl ToString) -> Error {
    ZipError::Damaged(cause.to_string()).into()
}

/// The files and folders in a zip, without its symbolic links.
pub fn members(bytes: Arc<Vec<u8>>) -> Result<Vec<Member>> {
    super::check_size(&bytes)?;
    let archive = Arc::new(ZipArchive::from_slice(Shared(bytes)).map_err(damaged)?);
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
        members.push(Member {
            path: path.trim_start_matches("./").into(),
            size: record.uncompressed_size_hint(),
            archive: archive.clone(),
            place: record.wayfinder(),
            method: record.compression_method(),
            is_encrypted: record.flags().is_encrypted(),
        });
    }
    Ok(members)
}

impl Member {
    pub fn unpack(&self) -> Result<Vec<u8>> {
        if self.is_encrypted {
            return Err(ZipError::Encrypted.into());
        }
        let entry = self.archive.get_entry(self.place).map_err(damaged)?;
        let mut bytes = Vec::new();
        reserve(&mut bytes, self.size as usize + 1)?;
        // One byte more than declared is enough to fail the check of size and checksum.
        let most = self.size + 1;
        let outcome = match self.method {
            CompressionMethod::STORE => {
                entry.verifying_reader(entry.data().take(most)).read_to_end(&mut bytes)
            }
            CompressionMethod::DEFLATE => {
                entry.verifying_reader(DeflateDecoder::new(entry.data()).take(most)).read_to_end(&mut bytes)
            }
            _ => return Err(ZipError::OtherCompression.into()),
        };
        outcome.map(|_| bytes).map_err(damaged)
    }
}

/// A zip of these paths and bytes. The same files always give the same zip.
pub fn zip(files: &[(String, &[u8])]) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (path, bytes) in files {
        let file = archive.new_file(path.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().map_err(damaged)?;
        let level = if super::is_image(path) { Compression::none() } else { Compression::fast() };
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, level));
        writer.write_all(bytes).map_err(damaged)?;
        let (encoder, descriptor) = writer.finish().map_err(damaged)?;
        encoder.finish().map_err(damaged)?;
        entry.finish(descriptor).map_err(damaged)?;
    }
    archive.finish().map_err(damaged)
}
