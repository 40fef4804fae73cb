//! Files that can be read but have not been: on the disk, handed over, or inside a folder or a zip.

use super::FileError;
use crate::errand::{self, wire};
use crate::error::{Error, OutOfMemory, Result};
use crate::features::HAS_DISK;
use crate::import::{self, extension, Member};
use crate::limits::{self, SizeError};
use crate::scene::file_name;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub type Bytes = Arc<Vec<u8>>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    /// A zip counts as a folder: `wall.zip/maps/wall.png`.
    pub path: String,
    /// It came out of a folder or a zip, so nobody chose it.
    pub is_packed: bool,
    place: Place,
}

#[derive(Clone, Serialize, Deserialize)]
enum Place {
    Disk,
    Memory(#[serde(with = "wire::content")] Bytes),
    Zip(Member),
    /// A zip or folder inside another that could not be listed.
    Refused(Error),
}

impl Entry {
    pub fn on_disk(path: &str) -> Self {
        Self { path: path.into(), is_packed: false, place: Place::Disk }
    }

    /// A browser gives a file of a dropped folder a relative path, and any other only its name.
    pub fn in_memory(path: &str, bytes: Bytes) -> Self {
        Self {
            path: path.into(),
            is_packed: path.contains('/') && !import::is_absolute(path),
            place: Place::Memory(bytes),
        }
    }

    /// Every file in the folder or zip at `path`, or that file itself. See `contents`.
    pub fn list(path: &str) -> Result<Vec<Self>> {
        Self::on_disk(path).contents().map_err(|error| error.within(path))
    }

    pub fn is_on_disk(&self) -> bool {
        HAS_DISK && matches!(self.place, Place::Disk)
    }

    pub fn is_folder(&self) -> bool {
        self.is_on_disk() && Path::new(&self.path).is_dir()
    }

    /// As if the user had chosen it, so that its content says what it is.
    pub fn chosen(&self) -> Self {
        Self { is_packed: false, ..self.clone() }
    }

    /// What a folder holds, or all the files and empty folders of a zip, without opening the folders and zips among them.
    /// `None` for any other file.
    pub fn inside(&self) -> Option<Result<Vec<Self>>> {
        Some(self.places(0)?.map(|places| {
            let mut entries = Vec::from_iter(places.into_iter().filter_map(|place| self.child(place)));
            // In this order a folder comes straight after what it holds.
            entries.sort_unstable_by(|a, b| b.path.cmp(&a.path));
            entries.dedup_by(|entry, held| entry.is_zipped_folder() && held.path.starts_with(&entry.path));
            entries.reverse();
            entries
        }))
    }

    fn is_zipped_folder(&self) -> bool {
        matches!(self.place, Place::Zip(_)) && self.path.ends_with('/')
    }

    /// `zips` counts those around it.
    fn places(&self, zips: usize) -> Option<Result<Vec<(String, Place)>>> {
        match self.is_folder() {
            true => Some(in_folder(&self.path)),
            false => (extension(&self.path) == "zip").then(|| in_zip(self, zips)),
        }
    }

    /// `None` if it is hidden.
    fn child(&self, (name, place): (String, Place)) -> Option<Self> {
        let path = format!("{}/{name}", self.path.trim_end_matches('/'));
        (!is_hidden(&name)).then_some(Self { path, is_packed: true, place })
    }

    pub fn name(&self) -> &str {
        file_name(self.path.trim_end_matches('/'))
    }

    /// Errors do not name the file.
    pub fn size(&self) -> Result<u64> {
        match &self.place {
            Place::Memory(bytes) => Ok(bytes.len() as u64),
            Place::Zip(member) => Ok(member.size),
            Place::Refused(error) => Err(error.clone()),
            Place::Disk if self.path.contains("://") => Err(FileError::IsAddress.into()),
            Place::Disk if !HAS_DISK => Err(FileError::Missing.into()),
            // Opening a pipe would wait for ever, and a device never ends.
            Place::Disk => match std::fs::metadata(&self.path).map_err(FileError::from)? {
                file if file.is_file() => Ok(file.len()),
                _ => Err(FileError::NotAFile.into()),
            },
        }
    }

    /// A file of more than `limit` bytes is refused unread. Errors do not name the file.
    pub fn read(&self, limit: u64) -> Result<Bytes> {
        let size = self.size()?;
        limits::check_bytes(size, limit)?;
        match &self.place {
            Place::Memory(bytes) => Ok(bytes.clone()),
            Place::Zip(member) => errand::run(member.clone()).map(|content| content.0),
            _ => {
                let mut bytes = Vec::new();
                bytes.try_reserve_exact(size as usize).map_err(|_| OutOfMemory)?;
                let file = std::fs::File::open(&self.path).map_err(FileError::from)?;
                file.take(limit).read_to_end(&mut bytes).map_err(FileError::from)?;
                Ok(Arc::new(bytes))
            }
        }
    }

    /// The files of a folder or a zip, and of those within it, sorted by path; for any other file, itself.
    /// Hidden files and `__MACOSX` are left out. An inner zip that cannot be opened is listed, and fails when read.
    pub fn contents(self) -> Result<Vec<Self>> {
        let mut listing = Listing::default();
        listing.add(self, 0)?;
        listing.entries.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(listing.entries)
    }
}

#[derive(Default)]
struct Listing {
    entries: Vec<Entry>,
    /// Files and folders.
    visited: usize,
    unpacked_bytes: u64,
}

impl Listing {
    /// `zips` counts those around the entry.
    fn add(&mut self, entry: Entry, zips: usize) -> Result<()> {
        if entry.is_zipped_folder() {
            return Ok(());
        }
        self.visited += 1;
        if self.visited > limits::FILES + 1 {
            return Err(SizeError::TooManyFiles.into());
        }
        let Some(inside) = entry.places(zips) else {
            self.entries.push(entry);
            return Ok(());
        };
        let inside = match inside {
            Ok(inside) => inside,
            Err(error) if entry.is_packed => {
                self.entries.push(Entry { place: Place::Refused(error), ..entry });
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        for (_, place) in &inside {
            let Place::Zip(member) = place else { continue };
            self.unpacked_bytes = self.unpacked_bytes.saturating_add(member.size);
        }
        limits::check_bytes(self.unpacked_bytes, limits::UNPACKED_BYTES)
            .map_err(|error| error.within("once unpacked"))?;
        let zips = zips + usize::from(!entry.is_folder());
        inside.into_iter().filter_map(|place| entry.child(place)).try_for_each(|child| self.add(child, zips))
    }
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|step| step.starts_with('.') || step == "__MACOSX")
}

/// A symbolic link is left out, since it may lead out of the folder or round in a circle.
fn in_folder(path: &str) -> Result<Vec<(String, Place)>> {
    let entries = Path::new(path).read_dir().map_err(FileError::from)?.flatten();
    let plain = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir()));
    Ok(plain.map(|entry| (entry.file_name().to_string_lossy().into(), Place::Disk)).collect())
}

fn in_zip(zip: &Entry, zips: usize) -> Result<Vec<(String, Place)>> {
    if zips == limits::NESTED_ZIPS {
        return Err(import::ZipError::TooDeep.into());
    }
    let members = import::members(zip.read(limits::FILE_BYTES)?)?;
    Ok(members.into_iter().map(|member| (member.path.clone(), Place::Zip(member))).collect())
}
