//! Android ends a process that is out of sight, and the next one goes on with its scene.

use super::activity::Activity;
use super::host::Phone;
use crate::app::App;
use crate::lab::Lab;
use crate::scene::Edits;
use crate::shell::disk;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

fn scene_file(activity: &impl Activity) -> PathBuf {
    activity.folder().join("scene.toml")
}

/// The app for a new process, showing what the last one showed.
pub fn app(activity: impl Activity + 'static) -> App {
    let file = scene_file(&activity);
    let mut app = App::new(Rc::new(Phone::new(activity)));
    if let Ok(text) = fs::read(&file) {
        // A scene that ends the process must not end the next one too.
        fs::remove_file(file).ok();
        match Edits::from_toml(&text).and_then(|edits| edits.build()) {
            Ok(scene) => app.lab.revisit(scene),
            Err(error) => app.lab.report(Err(error.within("The last scene"))),
        }
    }
    app
}

pub fn keep_scene(lab: &mut Lab, activity: &impl Activity) {
    lab.keep_work();
    if let Err(error) = disk::save(&scene_file(activity), lab.scene.to_toml().as_bytes()) {
        lab.report(Err(error));
    }
}

/// For bug reports and tests: a line each for the state, the notice, the scene, and every control's box in pixels.
pub fn describe(app: &App, is_frame_due: bool) -> String {
    let (corner, size) = (app.lab.lens.frame_corner, app.lab.lens.frame_size);
    let mut lines = vec![
        format!("state\t{}", if is_frame_due { "drawing" } else { "at rest" }),
        format!("notice\t{}", app.lab.notice.as_ref().map_or("", |notice| &notice.text)),
        format!("link\t{}", app.lab.scene.to_link()),
        format!("files\t{}", app.lab.scene.files().join(", ")),
        format!("frame\t{}\t{}\t{}\t{}", corner.x, corner.y, size.x, size.y),
    ];
    for (label, place) in app.controls() {
        let middle = place.center() * app.shell.pixels_per_point();
        lines.push(format!("control\t{}\t{:.0}\t{:.0}", label.replace('\n', " "), middle.x, middle.y));
    }
    lines.join("\n")
}
