//! Diagnosis of pictures that were drawn by shaders other than ours.

mod command;
mod naming;
mod pictures;
pub mod student;

use image::RgbaImage;
use lightlab::assets::Assets;
use lightlab::judge::diagnose::{self, Verdict};
use lightlab::scene::Scene;
use std::cell::RefCell;

fn verdict(scene: &Scene, picture: &RgbaImage) -> Verdict {
    thread_local! {
        static ASSETS: RefCell<Assets> = RefCell::default();
    }
    ASSETS.with_borrow_mut(|assets| diagnose::picture(scene, 0.0, assets, picture)).unwrap()
}
