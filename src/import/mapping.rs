//! Where each map of a material is read. The first map's coordinates go into the vertices, and the others follow
//! from those or from one more set.

use super::Folder;
use crate::geometry::UvSource;
use glam::Affine2;

const HEIGHT: usize = 3;

/// Which of a file's sets of texture coordinates a map reads, and what it does to them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mapping {
    pub set: usize,
    pub transform: Affine2,
}

/// What the vertices of a part hold.
#[derive(Clone, Copy, Default)]
pub struct Mappings {
    pub first: Mapping,
    /// The set that is kept as it is, in `second_uv`.
    pub second_set: Option<usize>,
}

/// `mappings` is in the order of `Maps::by_slot`, and so is the result.
pub fn lay_out(mappings: [Option<Mapping>; 6], folder: &mut Folder) -> (Mappings, [UvSource; 6]) {
    let first = mappings.into_iter().flatten().next().unwrap_or_default();
    // The same set again is better than undoing the first map's transform, which half floats cannot do well.
    let others = || mappings.into_iter().flatten().filter(|&own| own != first).map(|own| own.set);
    let second_set = others().find(|&set| set != first.set).or(others().next());
    let mut sources = mappings.map(|mapping| {
        let Some(own) = mapping.filter(|&own| own != first) else { return UvSource::default() };
        let from_first = own.transform * first.transform.inverse();
        if second_set == Some(own.set) {
            UvSource { reads_second: true, transform: own.transform }
        } else if own.set == first.set && from_first.is_finite() {
            UvSource { reads_second: false, transform: from_first }
        } else {
            folder.warn(
                "a material reads three sets of texture coordinates, and the first stands in for the third",
            );
            UvSource::default()
        }
    });
    // Parallax steps through the height map in the coordinates that the vertices hold.
    if std::mem::take(&mut sources[HEIGHT]) != UvSource::default() {
        folder.warn("a height map takes the scale and offset of its material's first map");
    }
    (Mappings { first, second_set }, sources)
}
