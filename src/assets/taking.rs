//! Reading a file, and a model's companions with it, into content that cannot change.

use super::finding::{is_outside, Shelf, Wanted};
use super::{Entry, FileError, Files};
use crate::errand::{self, is_awaited, wire::Content, Errand, Progress};
use crate::error::Result;
use crate::import::{self, Named, Role};
use crate::limits;
use crate::scene::{file_name, Companion, FileRef};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct ListNamed {
    path: String,
    bytes: Content,
}

impl Errand for ListNamed {
    type Answer = Vec<Named>;

    fn effort(&self) -> usize {
        self.bytes.0.len()
    }

    fn run(&self, _: &Progress) -> Result<Vec<Named>> {
        Ok(import::named_by_model(&self.path, &self.bytes.0))
    }
}

impl Files {
    /// Reads a map or a shader. Errors do not name the file.
    pub fn take(&mut self, entry: &Entry, limit: u64) -> Result<FileRef> {
        self.add(&entry.path, entry.read(limit)?)
    }

    /// Reads a model and the files that it names. Those that `had` holds the content of stay as they are.
    pub fn take_model(&mut self, entry: &Entry, shelf: &Shelf, had: &[Companion]) -> Result<FileRef> {
        let mut model = self.take(entry, limits::FILE_BYTES)?;
        let bytes = Content(self.read(&model, limits::FILE_BYTES)?);
        let named = errand::run(ListNamed { path: entry.path.clone(), bytes })?;
        let mut taking =
            Taking { files: self, model: entry, shelf, had, taken: Vec::new(), bytes: 0, is_awaited: false };
        taking.all(&named)?;
        let mut textures = Vec::new();
        for (Companion { name, file }, named) in taking.taken.iter().zip(&named) {
            if named.role == Role::Materials && file.id.is_some() {
                textures
                    .extend(import::named_by_materials(name, &taking.files.read(file, limits::FILE_BYTES)?));
            }
        }
        taking.all(&Named::distinct(textures))?;
        model.companions = taking.taken;
        Ok(model)
    }
}

struct Taking<'a> {
    files: &'a mut Files,
    model: &'a Entry,
    shelf: &'a Shelf,
    had: &'a [Companion],
    taken: Vec<Companion>,
    bytes: u64,
    is_awaited: bool,
}

impl Taking<'_> {
    fn all(&mut self, named: &[Named]) -> Result<()> {
        if self.taken.len() + named.len() > limits::FILES {
            return Err(limits::SizeError::TooManyFiles.into());
        }
        let wanted = Vec::from_iter(named.iter().map(|named| Wanted::by_model(self.model, &named.path)));
        let found = self.shelf.find(&wanted);
        let had = |name: &str| self.had.iter().find(|had| had.name == name && had.file.id.is_some());

        let (mut buffer_bytes, mut lacking) = (0, Vec::new());
        for (buffer, entry) in named.iter().zip(&found).filter(|(named, _)| named.role == Role::Buffer) {
            match entry {
                Some(entry) => buffer_bytes += entry.size().unwrap_or(0),
                None if had(&buffer.path).is_none() => lacking.push(&buffer.path),
                None => {}
            }
        }
        limits::check_bytes(buffer_bytes, limits::FILE_BYTES)
            .map_err(|error| error.within("its buffers together"))?;
        if !lacking.is_empty() {
            let absent = named
                .iter()
                .zip(&found)
                .filter(|(named, entry)| entry.is_none() && named.role != Role::Unused);
            return Err(
                FileError::Needs(absent.map(|(named, _)| file_name(&named.path).into()).collect()).into()
            );
        }

        for (Named { path, role }, entry) in named.iter().zip(found) {
            let file = match (had(path), entry) {
                (Some(had), _) => had.file.clone(),
                (None, Some(entry)) => self.one(&entry, *role).map_err(|error| error.within(entry.name()))?,
                (None, None) if *role == Role::Unused => continue,
                (None, None) => FileRef::default(),
            };
            self.taken.push(Companion { name: path.clone(), file });
        }
        if self.is_awaited {
            return Err(errand::Awaited.into());
        }
        Ok(())
    }

    fn one(&mut self, entry: &Entry, role: Role) -> Result<FileRef> {
        let mut file = FileRef::from(entry.path.as_str());
        if role != Role::Unused {
            match self.files.take(entry, limits::FILE_BYTES) {
                Ok(taken) => file = taken,
                // Going on asks for all the files at once.
                Err(error) if is_awaited(&error) => self.is_awaited = true,
                // The importer tries its path again, and warns of the cause.
                Err(_) if entry.is_on_disk() && role != Role::Buffer => {}
                Err(error) => return Err(error),
            }
            self.bytes += file.id.and(entry.size().ok()).unwrap_or(0);
            limits::check_bytes(self.bytes, limits::UNPACKED_BYTES)
                .map_err(|error| error.within("with the rest"))?;
        }
        Ok(FileRef { is_outside: is_outside(entry, self.model), ..file })
    }
}
