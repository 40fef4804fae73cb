//! An input's value, in the form that both OpenGL and the CPU take.

/// The numbers of one input, a matrix's by columns. A bool is 0 or 1, and a sampler is the number of its `Map`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    all: [f32; 16],
    count: usize,
}

impl Numbers {
    /// Past 16, they are left out.
    pub fn new(numbers: &[f32]) -> Self {
        let (mut all, count) = ([0.0; 16], numbers.len().min(16));
        all[..count].copy_from_slice(&numbers[..count]);
        Self { all, count }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { all: self.all.map(|number| number * factor), ..self }
    }
}

impl std::ops::Deref for Numbers {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.all[..self.count]
    }
}
