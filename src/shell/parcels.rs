//! Bytes on their way from the page. It asks for room, writes there, and passes the address.

use std::cell::RefCell;

thread_local! {
    static WAITING: RefCell<Vec<Vec<u8>>> = RefCell::default();
}

/// An address that `reserve` gave. Any other stands for no bytes.
#[repr(transparent)]
pub struct Parcel(usize);

impl Parcel {
    pub fn bytes(self) -> Vec<u8> {
        WAITING.with_borrow_mut(|waiting| {
            let index = waiting.iter().position(|bytes| bytes.as_ptr() as usize == self.0);
            index.map(|index| waiting.swap_remove(index)).unwrap_or_default()
        })
    }

    pub fn text(self) -> String {
        String::from_utf8_lossy(&self.bytes()).into()
    }
}

/// Gives 0 if there is not that much memory.
#[no_mangle]
extern "C" fn reserve(length: usize) -> Parcel {
    let mut bytes = Vec::<u8>::new();
    if bytes.try_reserve_exact(length).is_err() {
        return Parcel(0);
    }
    // Built for size, `resize` writes a byte at a time.
    // SAFETY: there is room for `length` bytes, and all are written before they are counted.
    unsafe {
        bytes.as_mut_ptr().write_bytes(0, length);
        bytes.set_len(length);
    }
    let address = bytes.as_mut_ptr() as usize;
    WAITING.with_borrow_mut(|waiting| waiting.push(bytes));
    Parcel(address)
}

#[no_mangle]
extern "C" fn discard(parcel: Parcel) {
    parcel.bytes();
}
