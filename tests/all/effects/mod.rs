//! Microfacets, toons, bump maps, mirrors, props and shadows, against their maths.

mod contact;
mod microfacet;
mod pasted;
mod props;
mod shadows;
mod surfaces;

use crate::support::{gap, on_both, scene};
use glam::Vec3;
use lightlab::color::to_bytes;
use lightlab::scene::Scene;

/// The settings have spaces between them.
fn lesson(id: &str, settings: &str) -> Scene {
    scene(id, &Vec::from_iter(settings.split_whitespace()))
}

/// A white wall that faces the eye, with the middle pixel's V along its N.
fn wall(settings: &str) -> Scene {
    let wall = "shading=pixel object={shape='plane',segments=4,rotation=[90,0,0]} material.pattern=plain";
    lesson("combined", &format!("{wall} {settings}"))
}

#[track_caller]
fn assert_middle(scene: &Scene, expected: Vec3) {
    for (name, picture) in on_both(scene, 9) {
        assert!(
            gap(picture[(4, 4)].0, to_bytes(expected)) <= 2,
            "{name}: {:?} for {expected}",
            picture[(4, 4)]
        );
    }
}
