//! Writing files so that a failure leaves the old one whole.

use crate::error::{Error, Kind, Result, WriteFailed};
use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

#[derive(Debug, thiserror::Error)]
pub enum Unwritable {
    #[error("cannot be written: it is a folder")]
    Folder,
    #[error("cannot be written: it is read-only")]
    ReadOnly,
    #[error("cannot be written: {0}")]
    Refused(std::io::ErrorKind),
}

impl Kind for Unwritable {}

/// A file that takes the place of `path` only once it is complete.
pub struct Replacement {
    path: PathBuf,
    /// `None` for a device or a pipe, such as `/dev/stdout`, which is written directly.
    draft: Option<NamedTempFile>,
}

impl Replacement {
    /// Fails at once if `path` cannot be written.
    pub fn begin(path: &Path) -> Result<Self> {
        let refuse = |cause: Unwritable| cause.within(path.display());
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(old) if old.is_dir() => return Err(refuse(Unwritable::Folder)),
            Some(old) if !old.is_file() => return Ok(Self { path: path.into(), draft: None }),
            Some(old) if old.permissions().readonly() => return Err(refuse(Unwritable::ReadOnly)),
            _ => {}
        }
        // A symbolic link stays one.
        let path = path.canonicalize().unwrap_or(path.into());
        let folder = path.parent().unwrap_or(Path::new("")).join(".");
        // Unlike a temporary file's, these permissions are the user's usual ones.
        let create = |name: &Path| fs::File::create_new(name);
        let draft = tempfile::Builder::new()
            .prefix(".lightlab")
            .make_in(folder, create)
            .map_err(|e| refuse(Unwritable::Refused(e.kind())))?;
        if let Some(old) = existing {
            draft
                .as_file()
                .set_permissions(old.permissions())
                .map_err(|cause| refuse(Unwritable::Refused(cause.kind())))?;
        }
        Ok(Self { path, draft: Some(draft) })
    }

    pub fn finish(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Self { path, draft } = self;
        let attempt = || {
            let file = match &draft {
                Some(draft) => draft.as_file().try_clone(),
                None => fs::File::options().write(true).open(&path),
            };
            let mut buffered = BufWriter::new(file.map_err(WriteFailed)?);
            write(&mut buffered)?;
            buffered.flush().map_err(WriteFailed)?;
            if let Some(draft) = draft {
                draft.as_file().sync_all().map_err(WriteFailed)?;
                draft.persist(&path).map_err(|failure| WriteFailed(failure.error))?;
            }
            Ok(())
        };
        attempt().map_err(|error: Error| error.within(path.display()))
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    Replacement::begin(path)?.finish(|file| Ok(file.write_all(bytes).map_err(WriteFailed)?))
}
