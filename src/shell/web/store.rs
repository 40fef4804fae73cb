//! The store as IndexedDB, which `web/src/store.js` keeps.

use super::page;
use super::Parcel;
use crate::assets::{Bytes, FileError, Store};
use crate::errand::Awaited;
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{ContentId, FileRef};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

/// What was asked for, and what `get` says of it.
type Answer = (ContentId, Result<Bytes>);

thread_local! {
    static ANSWERS: RefCell<Vec<Answer>> = RefCell::default();
    /// What the page has yet to copy, oldest first.
    static OFFERED: RefCell<VecDeque<Bytes>> = RefCell::default();
}

pub struct Database;

impl Store for Database {
    /// The page itself says later what it could not store.
    fn put(&self, files: &[(&FileRef, ContentId, Bytes)], kept: &[ContentId]) -> Vec<(String, Error)> {
        for (file, id, bytes) in files {
            OFFERED.with_borrow_mut(|offered| offered.push_back(bytes.clone()));
            page::offer_content((&id.to_string()).into(), file.name().into(), (&**bytes).into());
        }
        let kept = Vec::from_iter(kept.iter().map(ContentId::to_string)).join(" ");
        page::store_offered((&kept).into(), limits::STORE_BYTES as f64);
        Vec::new()
    }

    fn get(&self, id: ContentId) -> Result<Bytes> {
        ANSWERS.with_borrow_mut(|answers| match answers.iter().find(|(asked, _)| *asked == id) {
            Some((_, answer)) => answer.clone(),
            None => {
                answers.push((id, Err(Awaited.into())));
                page::recall_content((&id.to_string()).into());
                Err(Awaited.into())
            }
        })
    }
}

/// A job that waits asks for everything again, so the answers are kept until none is loading.
pub fn forget_answers() {
    ANSWERS.take();
}

#[no_mangle]
extern "C" fn content_recalled(id: Parcel, bytes: Parcel, is_found: bool) {
    let (id, bytes) = (ContentId::parse(&id.text()), Arc::new(bytes.bytes()));
    ANSWERS.with_borrow_mut(|answers| {
        if let Some((_, answer)) = answers.iter_mut().find(|(asked, _)| Some(*asked) == id) {
            *answer = if is_found { Ok(bytes) } else { Err(FileError::Missing.into()) };
        }
    });
}

#[no_mangle]
extern "C" fn content_taken() {
    OFFERED.with_borrow_mut(VecDeque::pop_front);
}
