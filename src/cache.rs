//! A few things that are slow to make, with the one unused for longest dropped first.

#[derive(Clone)]
pub struct Cache<K, V, const CAPACITY: usize> {
    /// The newest is last.
    entries: Vec<(K, V)>,
}

impl<K, V, const CAPACITY: usize> Default for Cache<K, V, CAPACITY> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V, const CAPACITY: usize> Cache<K, V, CAPACITY> {
    pub const fn new() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<K: PartialEq + Clone, V: Clone, const CAPACITY: usize> Cache<K, V, CAPACITY> {
    pub fn contains(&self, key: &K) -> bool {
        self.entries.iter().any(|(known, _)| known == key)
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        let index = self.entries.iter().rposition(|(known, _)| known == key)?;
        self.entries[index..].rotate_left(1);
        self.entries.last().map(|(_, value)| value.clone())
    }

    pub fn insert(&mut self, key: &K, value: V) -> V {
        if self.entries.len() == CAPACITY {
            self.entries.remove(0);
        }
        self.entries.push((key.clone(), value.clone()));
        value
    }

    pub fn keep_latest(&mut self, count: usize) {
        self.entries.drain(..self.entries.len().saturating_sub(count));
    }

    pub fn get_or_make<E>(&mut self, key: &K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        match self.get(key) {
            Some(value) => Ok(value),
            None => Ok(self.insert(key, make()?)),
        }
    }
}
