//! Long loops: shared among all cores, or cut up so that a browser runs them quickly.

/// Calls `work` with each chunk and its number, on all cores where there are threads.
pub fn for_each_chunk<T: Send>(items: &mut [T], length: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(feature = "desktop")]
    if items.len() > length {
        use rayon::prelude::*;
        return items.par_chunks_mut(length).enumerate().for_each(|(index, chunk)| work(index, chunk));
    }
    items.chunks_mut(length).enumerate().for_each(|(index, chunk)| work(index, chunk));
}

/// What `work` makes of each item, in order. Items may take very different times.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let mut made = Vec::from_iter(items.iter().map(|_| None));
    for_each_chunk(&mut made, 1, |index, slot| slot[0] = Some(work(&items[index])));
    made.into_iter().flatten().collect()
}

/// Calls `work` with each number below `count`, in order. A browser first compiles a function roughly, and optimises
/// it only between calls. So a long loop is cut into many calls.
pub fn in_batches(count: usize, mut work: impl FnMut(usize)) {
    const BATCH: usize = 1024;

    #[inline(never)]
    fn batch(numbers: std::ops::Range<usize>, work: &mut impl FnMut(usize)) {
        for number in numbers {
            work(number);
        }
    }
    (0..count).step_by(BATCH).for_each(|first| batch(first..count.min(first + BATCH), &mut work));
}
