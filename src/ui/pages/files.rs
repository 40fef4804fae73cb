//! The Open and Share pages.

use super::super::theme::{self, *};
use super::super::widgets::{button, control, heading, paragraph, row, wrapped};
use super::super::{Interface, Page};
use crate::app::{Lab, OpenedFile, Saving};
use crate::import;
use crate::scene::{is_link, lessons};
use egui::{Key, Sense, TextEdit, Ui};

impl Interface {
    pub(super) fn show_open(&mut self, ui: &mut Ui, lab: &mut Lab) {
        paragraph(ui, "A model (OBJ, glTF, GLB), maps (PNG, JPEG), GLSL files, a scene, or a picture that Lightlab saved. You can also drop them on the window.");
        if !crate::platform::HAS_DISK {
            paragraph(
                ui,
                "Choose a model together with its materials and textures. Nothing leaves this device.",
            );
        }
        if button(ui, "Choose files…") {
            lab.wanted_slot = None;
            lab.host.pick_files();
            self.turn_to(Page::Lesson);
        }
        paragraph(ui, "An image goes into the slot that its name suggests, such as wall_normal.png. To choose the slot, use All settings, then Maps.");
        if crate::platform::HAS_DISK {
            heading(ui, "A path or a link");
            let rect = row(ui, TOUCH);
            ui.painter().rect_filled(rect, ROUNDING, WELL);
            control(ui, rect, "Path or link", Sense::empty());
            let field =
                TextEdit::singleline(&mut self.typed_name).frame(false).font(theme::text(14.0)).margin(13);
            let entered = ui.put(rect, field).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            ui.add_space(GAP);
            let name = self.typed_name.trim().trim_matches(['"', '\'']).to_owned();
            if (button(ui, "Open it") || entered) && !name.is_empty() {
                if is_link(&name) || lessons::find(&name).is_ok() {
                    lab.open(&name);
                } else {
                    lab.open_files(vec![OpenedFile { path: name, bytes: None }]);
                }
            }
        }
    }
}

pub fn show_share(ui: &mut Ui, lab: &mut Lab) {
    paragraph(ui, "A link holds every setting and your edited shader. Paste it into Lightlab on any device.");
    let files = Vec::from_iter(
        lab.scene
            .files()
            .iter()
            .filter(|path| import::is_model(path) || import::is_image(path))
            .map(|path| crate::assets::file_name(path).to_owned()),
    );
    if !files.is_empty() {
        let warning = format!(
            "This scene uses local files: {}. A link or a picture carries shaders, but no models or maps.",
            files.join(", ")
        );
        wrapped(ui, &warning, theme::text(14.0), DIFFUSE);
        ui.add_space(GAP);
    }
    if button(ui, "Copy link") {
        let outcome = lab.link().map(|(link, left_out)| {
            lab.host.copy(&link);
            match left_out.is_empty() {
                true => "The link is copied.".into(),
                false => format!("The link is copied, without {}.", left_out.join(", ")),
            }
        });
        lab.report(outcome);
    }
    if !lab.host.abilities().files {
        return paragraph(
            ui,
            "To open your own models, edit shaders or save pictures, use the Lightlab web app.",
        );
    }
    for (label, saving) in [("Save picture", Saving::Picture), ("Save scene", Saving::Scene)] {
        if button(ui, label) {
            lab.ask_to_save(saving);
        }
    }
    paragraph(
        ui,
        "The picture is a PNG that opens again as this scene. The scene is a TOML file that you can edit.",
    );
}
