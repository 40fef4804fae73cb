//! Bytes on their way from the page. It asks for room, fills all of it, and passes the address.

use bytemuck::Pod;
use std::cell::RefCell;
use std::thread::LocalKey;

/// Empty vectors with room for so many items.
type Waiting<T> = RefCell<Vec<(Vec<T>, usize)>>;

thread_local! {
    static BYTES: Waiting<u8> = RefCell::default();
    static WORDS: Waiting<u32> = RefCell::default();
}

/// An address that `reserve` or `reserve_words` gave. Any other stands for no bytes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Parcel(usize);

impl Parcel {
    pub fn bytes(self) -> Vec<u8> {
        self.take(&BYTES).unwrap_or_default()
    }

    pub fn text(self) -> String {
        String::from_utf8_lossy(&self.bytes()).into()
    }

    /// `None` if it holds bytes.
    pub fn words(self) -> Option<Vec<u32>> {
        self.take(&WORDS)
    }

    /// Its address is 0 if there is not that much memory.
    fn new<T: Pod>(waiting: &'static LocalKey<Waiting<T>>, length: usize) -> Self {
        let mut items = Vec::<T>::new();
        if items.try_reserve_exact(length).is_err() {
            return Self(0);
        }
        let address = items.as_mut_ptr() as usize;
        waiting.with_borrow_mut(|waiting| waiting.push((items, length)));
        Self(address)
    }

    fn take<T: Pod>(self, waiting: &'static LocalKey<Waiting<T>>) -> Option<Vec<T>> {
        let (mut items, length) = waiting.with_borrow_mut(|waiting| {
            let index = waiting.iter().position(|(items, _)| items.as_ptr() as usize == self.0);
            index.map(|index| waiting.swap_remove(index))
        })?;
        // SAFETY: there is room for them, and the page has written them all, unless it discards them unread.
        unsafe { items.set_len(length) };
        Some(items)
    }
}

#[no_mangle]
extern "C" fn reserve(length: usize) -> Parcel {
    Parcel::new(&BYTES, length)
}

/// The length is in bytes.
#[no_mangle]
extern "C" fn reserve_words(length: usize) -> Parcel {
    Parcel::new(&WORDS, length / size_of::<u32>())
}

#[no_mangle]
extern "C" fn discard(parcel: Parcel) {
    drop((parcel.words(), parcel.bytes()));
}
