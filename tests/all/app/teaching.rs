//! A lecturer sets an exercise, a student solves it, and the lecturer marks the class.

use super::content::save;
use super::driver::Driver;
use crate::handout::marked;
use crate::marking::{FRAGMENT, VERTEX};
use lightlab::app::Event;
use lightlab::lab::Saving;

fn teach(lecturer: &mut Driver) {
    lecturer.tap("More");
    lecturer.tap("Teach");
}

#[test]
fn an_exercise_goes_from_the_lecturer_to_a_student_and_back() {
    let mut lecturer = Driver::desktop();
    lecturer.drop_files(&[("a.vert", VERTEX.as_bytes()), ("a.frag", marked().as_bytes())]);
    teach(&mut lecturer);
    lecturer.tap("Title and text");
    lecturer.tap("Words");
    lecturer.type_text("Week 3");
    lecturer.press(egui::Key::Enter);
    lecturer.type_text("Write the two cosines.");
    for label in ["Done", "Controls to show", "Material", "Shininess", "Copy their link"] {
        lecturer.tap(label);
    }

    let mut student = Driver::phone();
    student.send(Event::Link(lecturer.host.clipboard.take()));
    let given = student.app.lab.scene.clone();
    assert_eq!([&given.guide.title, &given.guide.text], ["Week 3", "Write the two cosines."]);
    assert!(student.find("Shininess slider").is_some() && student.find("Ambient slider").is_none());
    student.tap("Write the shader");
    assert_eq!(student.text_after("Status: "), "Your turn");
    student.send(Event::ShaderText(FRAGMENT.replace("l + v", "l - v")));
    assert_eq!(student.text_after("Status: "), "Not right yet");
    let early = save(&mut student, Saving::Scene, "early.toml");
    student.tap("Restore");
    assert_eq!(student.app.lab.scene, given);
    student.send(Event::ShaderText(FRAGMENT.into()));
    assert_eq!(student.text_after("Status: "), "Correct");
    student.tap("Done");
    student.tap("Hand in");
    assert_eq!(student.host.asked_to_save.get(), Some(Saving::Scene));
    let solved = save(&mut student, Saving::Scene, "week-3.toml");

    let own = lecturer.app.lab.scene.clone();
    lecturer.tap("Mark a class");
    lecturer.drop_files(&[("class/ann/week-3.toml", &solved), ("class/bob/week-3.toml", &early)]);
    assert_eq!(lecturer.text_after("Status: "), "2 submissions: 1 wrong, 1 correct");
    assert_eq!(lecturer.app.lab.scene, own);
    let csv = String::from_utf8(save(&mut lecturer, Saving::Table, "marks.csv")).unwrap();
    assert!(csv.contains("\nann,correct,") && csv.contains("\nbob,wrong,correct,correct,wrong,"), "{csv}");
    assert!(save(&mut lecturer, Saving::Report, "marks.html").starts_with(b"<!doctype html>"));
}

#[test]
fn trying_it_as_a_student_can_be_undone() {
    let mut lecturer = Driver::desktop();
    lecturer.drop_files(&[("a.vert", VERTEX.as_bytes()), ("a.frag", marked().as_bytes())]);
    let own = lecturer.app.lab.scene.clone();
    teach(&mut lecturer);
    lecturer.tap("Try it as they will");
    assert!(lecturer.app.lab.scene.is_exercise() && lecturer.find("Hand in").is_some());
    lecturer.undo();
    assert_eq!(lecturer.app.lab.scene, own);
}

#[test]
fn a_dropped_class_is_marked_from_any_page() {
    let names = ["ann", "bob", "cy"].map(|name| [format!("class/{name}.vert"), format!("class/{name}.frag")]);
    let files = names
        .iter()
        .flat_map(|[vertex, fragment]| [(&**vertex, VERTEX.as_bytes()), (fragment, FRAGMENT.as_bytes())]);
    let mut lecturer = Driver::desktop();
    lecturer.send(Event::Link("#shading=pixel".into()));
    lecturer.drop_files(&Vec::from_iter(files));
    assert_eq!(lecturer.text_after("Status: "), "3 submissions: 3 correct");
}

#[test]
fn a_lecturers_lesson_survives_reset_and_unknown_controls_and_gives_way_to_ours() {
    let mut student = Driver::desktop();
    student.send(Event::Link(
        "#guide.title=Mine&guide.controls=shinyness,shininess,shininess,beside,exhibit".into(),
    ));
    let given = student.app.lab.scene.clone();
    student.raise("Shininess");
    student.tap("Reset");
    assert_eq!(student.app.lab.scene, given);
    for lesson in ["Combined", "Ambient"] {
        student.app.lab.replace_scene(given.clone());
        student.tap(lesson);
        assert_eq!(student.app.lab.scene.guide, Default::default());
    }
}
