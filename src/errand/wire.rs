//! Errands and answers between a page and its worker: JSON, with the large arrays beside it as blocks.
//!
//! The modules here are for `#[serde(with = …)]`. The text names a block, or a shared value, by the sender's address.

use crate::error::{Blame, Error, Kind};
use bytemuck::Pod;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::any::Any;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Default)]
pub struct Outgoing {
    pub text: String,
    /// Each block's address, its length in bytes, and its alignment. They lie within the value that was written.
    pub blocks: Vec<[usize; 3]>,
}

#[derive(Default)]
pub struct Incoming {
    pub text: String,
    pub blocks: HashMap<usize, Block>,
}

/// It arrives with the alignment of its items, so that it need not be copied again.
pub enum Block {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
}

/// The shared values that the other end has already.
pub type Sent = HashSet<usize>;

#[derive(Debug, thiserror::Error)]
#[error("Lightlab could not read its own worker's message, which is a bug in Lightlab: {0}")]
struct Garbled(serde_json::Error);

impl Kind for Garbled {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}

thread_local! {
    static WRITTEN: RefCell<(Vec<[usize; 3]>, Sent)> = RefCell::default();
    static BLOCKS: RefCell<HashMap<usize, Block>> = RefCell::default();
    static SHARED: RefCell<HashMap<usize, Arc<dyn Any + Send + Sync>>> = RefCell::default();
}

pub fn write(value: &impl Serialize, sent: &mut Sent) -> Outgoing {
    WRITTEN.set((Vec::new(), std::mem::take(sent)));
    let text = serde_json::to_string(value).expect("an errand holds only what JSON can");
    let blocks;
    (blocks, *sent) = WRITTEN.take();
    Outgoing { text, blocks }
}

pub fn read<T: DeserializeOwned>(Incoming { text, blocks }: Incoming) -> Result<T, Error> {
    BLOCKS.set(blocks);
    serde_json::from_str(&text).map_err(|cause| Garbled(cause).into())
}

/// The other end starts afresh with what it has `Sent`.
pub fn forget_shared() {
    SHARED.take();
}

/// For a `Vec` of bytes, or of anything that is made of 32-bit numbers. An empty one has the address 0.
pub mod block {
    use super::*;

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
        let address = if items.is_empty() { 0 } else { items.as_ptr() as usize };
        let block = (address != 0).then_some([address, size_of_val(items), align_of::<T>()]);
        WRITTEN.with_borrow_mut(|(blocks, _)| blocks.extend(block));
        address.serialize(to)
    }

    pub fn deserialize<'a, T: Pod, D: Deserializer<'a>>(from: D) -> Result<Vec<T>, D::Error> {
        let address @ 1.. = usize::deserialize(from)? else { return Ok(Vec::new()) };
        let items = BLOCKS.with_borrow_mut(|blocks| match blocks.remove(&address)? {
            Block::Bytes(bytes) => bytemuck::try_cast_vec(bytes).ok(),
            Block::Words(words) => bytemuck::try_cast_vec(words).ok(),
        });
        items.ok_or_else(|| D::Error::custom("a block is missing"))
    }
}

/// A value that is sent only once, however many hold it.
pub struct Shared<T>(pub Arc<T>);

fn write_shared<T, S: Serializer>(value: &Arc<T>, form: impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    let address = Arc::as_ptr(value) as usize;
    let is_new = WRITTEN.with_borrow_mut(|(_, sent)| sent.insert(address));
    (address, is_new.then_some(form)).serialize(to)
}

fn read_shared<T: Any + Send + Sync>(address: usize, new: Option<T>) -> Result<Arc<T>, &'static str> {
    SHARED.with_borrow_mut(|known| {
        known.extend(new.map(|value| (address, Arc::new(value) as Arc<dyn Any + Send + Sync>)));
        known.get(&address).and_then(|value| value.clone().downcast().ok()).ok_or("a shared value is missing")
    })
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        write_shared(&self.0, &*self.0, to)
    }
}

impl<'a, T: Deserialize<'a> + Any + Send + Sync> Deserialize<'a> for Shared<T> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let (address, new) = Deserialize::deserialize(from)?;
        read_shared(address, new).map(Self).map_err(D::Error::custom)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// For an `Arc`, as `Shared`.
pub mod shared {
    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(value: &Arc<T>, to: S) -> Result<S::Ok, S::Error> {
        Shared(value.clone()).serialize(to)
    }

    pub fn deserialize<'a, T, D: Deserializer<'a>>(from: D) -> Result<Arc<T>, D::Error>
    where
        Shared<T>: Deserialize<'a>,
    {
        Shared::deserialize(from).map(|shared| shared.0)
    }
}

/// The content of a file: a shared block.
#[derive(Clone, Serialize, Deserialize)]
pub struct Content(#[serde(with = "content")] pub Arc<Vec<u8>>);

impl AsRef<[u8]> for Content {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// For an `Arc<Vec<u8>>`, as `Content`.
pub mod content {
    use super::*;

    #[derive(Serialize)]
    pub struct Lent<'a>(#[serde(with = "block")] pub &'a [u8]);

    #[derive(Deserialize)]
    pub struct Taken(#[serde(with = "block")] pub Vec<u8>);

    pub fn serialize<S: Serializer>(bytes: &Arc<Vec<u8>>, to: S) -> Result<S::Ok, S::Error> {
        write_shared(bytes, Lent(bytes), to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Arc<Vec<u8>>, D::Error> {
        let (address, new): (usize, Option<Taken>) = Deserialize::deserialize(from)?;
        read_shared(address, new.map(|taken| taken.0)).map_err(D::Error::custom)
    }
}
