//! The Open and Share pages.

use crate::error::Result;
use crate::lab::{done_without, export, Lab, OpenedFile, Saving};
use crate::scene::{is_link, lessons, Scene};
use crate::ui::control::note_shown;
use crate::ui::rows::row;
use crate::ui::text::{heading, paragraph, wrapped};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button, buttons, switched, toggle};
use crate::ui::{Interface, Page};
use egui::{Key, TextEdit, Ui};

impl Interface {
    pub(super) fn show_open(&mut self, ui: &mut Ui, lab: &mut Lab) {
        paragraph(
            ui,
            "A model (OBJ, glTF, GLB), maps (PNG, JPEG), GLSL, a scene, or a picture that Lightlab saved.",
        );
        if button(ui, "Choose files…") {
            lab.pick_files(None, None);
            self.turn_to(Page::Lesson);
        }
        if let Some(others) = lab.other_apps().filter(|_| button(ui, "Paste a link, a scene or a shader")) {
            others.open_clipboard();
            self.turn_to(Page::Lesson);
        }
        if !crate::features::HAS_DISK {
            paragraph(
                ui,
                "Choose a model together with its materials and textures. Nothing leaves this device.",
            );
        }
        paragraph(ui, "An image becomes the map that its name suggests, as with wall_normal.png. To choose for yourself, use All settings, then Maps.");
        if !ui.input(|input| input.has_touch_screen()) {
            paragraph(ui, "You can also drop files on the window.");
        }
        if crate::features::HAS_DISK {
            heading(ui, "A path or a link");
            let rect = row(ui, TOUCH);
            ui.painter().rect_filled(rect, ROUNDING, WELL);
            note_shown(ui, rect, "Path or link");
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
    if lab.holds_an_answer() {
        warn(ui, "What you share here holds your answer. For the students' copy, use Teach, under More.");
    }
    warn_of_files(ui, lab, "A link or a picture cannot carry", "Save scene does, in a zip.");
    ask_about_outside_files(ui, lab);
    // Without an address there is nothing to put in a frame.
    let offers: &[&str] =
        if lab.host.web_address().is_empty() { &["Copy link"] } else { &["Copy link", "Copy HTML"] };
    if let Some(offer) = buttons(ui, offers) {
        let outcome = copy_link(lab, &lab.scene.clone(), offer == 1);
        lab.report(outcome);
    }
    if lab.scene.has_custom_shader() {
        toggle(ui, "Put my shader in the picture", &mut lab.permissions.shaders_in_pictures);
    }
    if let Some(offer) = buttons(ui, &["Save picture", "Save scene"]) {
        lab.ask_to_save([Saving::Picture, Saving::Scene][offer]);
    }
    if lab.other_apps().is_some() {
        offer_share_sheet(ui, lab);
    }
    paragraph(
        ui,
        "The picture is a PNG that opens again as this scene. The scene is a TOML file that you can edit, zipped with its files if it has any.",
    );
}

pub(super) fn warn_of_files(ui: &mut Ui, lab: &Lab, before: &str, after: &str) {
    let mut files = lab.scene.keyed_files();
    files.retain(|(key, _)| !key.contains("shader."));
    if !files.is_empty() {
        let names = Vec::from_iter(files.iter().map(|(_, file)| file.name())).join(", ");
        warn(ui, &format!("{before} {names}. {after}"));
    }
}

pub(super) fn warn(ui: &mut Ui, text: &str) {
    wrapped(ui, text, theme::text(14.0), DIFFUSE);
    ui.add_space(GAP);
}

pub(super) fn ask_about_outside_files(ui: &mut Ui, lab: &mut Lab) {
    let paths = export::outside_files(&lab.scene);
    if paths.is_empty() {
        return;
    }
    let top = ui.cursor().min.y;
    let warning = format!("This scene uses files from outside its folder:\n{}", paths.join("\n"));
    warn(ui, &warning);
    note_shown(ui, ui.min_rect().with_min_y(top), &warning);
    let agreed = &mut lab.permissions.outside_files;
    if switched(ui, "Include those files", *agreed == paths) {
        *agreed = if *agreed == paths { Vec::new() } else { paths };
    }
}

fn offer_share_sheet(ui: &mut Ui, lab: &mut Lab) {
    match buttons(ui, &["Send link", "Send picture", "Send scene"]) {
        Some(0) => match (lab.link(), lab.other_apps()) {
            (Ok((link, _)), Some(others)) => others.send_text(&for_a_message(&link)),
            (Err(error), _) => lab.report(Err(error)),
            (_, None) => {}
        },
        Some(offer) => lab.pending_send = Some([Saving::Picture, Saving::Scene][offer - 1]),
        None => {}
    }
}

/// From a phone a link goes to someone else, who must be told how to open one that has no address.
fn for_a_message(link: &str) -> String {
    let advice =
        if link.starts_with('#') { "A Lightlab scene. To open it, paste this into Lightlab: " } else { "" };
    format!("{advice}{link}")
}

pub(super) fn copy_link(lab: &mut Lab, scene: &Scene, as_frame: bool) -> Result<String> {
    let (link, left_out) = lab.link_to(scene)?;
    let done = if as_frame {
        // A lecturer's words, controls and exercise need the whole app.
        let is_lesson = scene.guide.is_lecturers() || scene.is_exercise();
        let (query, [width, height]) =
            if is_lesson { ("#", [960, 640]) } else { ("?embed=handles#", [480, 360]) };
        // A link's quotation marks and angle brackets are percent-encoded already.
        let address = link.replacen('#', query, 1).replace('&', "&amp;");
        lab.host
            .copy(&format!(r#"<iframe src="{address}" width="{width}" height="{height}" style="max-width: 100%; border: 0" title="Lightlab"></iframe>"#));
        "HTML that shows this scene in your own page is copied"
    } else {
        lab.host.copy(&if lab.other_apps().is_some() { for_a_message(&link) } else { link.clone() });
        "The link is copied"
    };
    // Without an address before it, a browser would not know what to do with it.
    let advice = if link.starts_with('#') { " To open it, paste it into Lightlab." } else { "" };
    Ok(done_without(done, &left_out) + advice)
}
