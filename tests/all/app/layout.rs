//! Every page at every size.

use super::driver::Driver;
use crate::support;
use egui::{vec2, Rect};
use lightlab::app::Event;
use lightlab::scene::lessons;
use std::rc::Rc;

const SIZES: [(u32, u32); 5] = [(320, 568), (390, 844), (844, 390), (1280, 800), (1920, 1080)];

fn assert_fits(user: &Driver, what: &str) {
    let screen = Rect::from_min_size(egui::Pos2::ZERO, user.screen.pixels.as_vec2().to_array().into());
    let is_button = |(label, _): &(String, Rect)| {
        !["Lamp", "Divider", "Sheet", "Status", "Side", "Inside", "Formula"]
            .iter()
            .any(|start| label.starts_with(start))
    };
    for (label, rect) in user.app.controls().into_iter().filter(is_button) {
        assert!(rect.left() >= 0.0 && rect.right() <= screen.right(), "{what}: {label} is at {rect}");
        assert!(rect.size().min_elem() >= 43.9, "{what}: {label} is only {}", rect.size());
    }
}

#[test]
fn every_lesson_and_page_fits_with_targets_of_44_points() {
    for (width, height) in SIZES {
        let mut user = Driver::new(Rc::default(), support::gl(), width, height);
        user.tap("Reset");
        for lesson in lessons::all() {
            user.app.lab.open(&lesson.id);
            user.settle();
            assert_eq!(user.app.lab.notice, None);
            assert_fits(&user, &format!("{} at {width}×{height}", lesson.id));
        }
        user.type_text("4");
        for page in ["l", "e", "?", "a"] {
            user.type_text(page);
            assert_fits(&user, &format!("page {page} at {width}×{height}"));
        }
        for section in [
            "Shading",
            "Lights",
            "Shadows",
            "Object",
            "Material",
            "Maps",
            "Reflections",
            "Springs",
            "View",
            "Mistakes",
        ] {
            if width < 1280 {
                user.tap(section);
                assert_fits(&user, &format!("{section} at {width}×{height}"));
            }
        }
    }
}

#[test]
fn the_ball_is_whole_and_under_no_control() {
    for (width, height) in SIZES {
        let user = Driver::new(Rc::default(), support::gl(), width, height);
        // tan(asin(0.8 / 3)) / tan(20°) of half the frame's shorter side.
        let radius = 0.7602 * user.app.lab.lens.frame_size.min_element() / 2.0;
        for way in
            [vec2(1.0, 0.1), vec2(-1.0, 0.1), vec2(0.1, 1.0), vec2(0.1, -1.0)].map(egui::Vec2::normalized)
        {
            assert_ne!(user.color_at(user.middle() + way * (radius - 3.0)), [0, 0, 0, 255]);
            assert_eq!(
                user.color_at(user.middle() + way * (radius + 2.0)),
                [0, 0, 0, 255],
                "{width}×{height} {way}"
            );
        }
        for (label, rect) in user
            .app
            .controls()
            .into_iter()
            .filter(|(label, _)| !["Lamp 1", "Sheet"].contains(&label.as_str()))
        {
            assert!(rect.distance_to_pos(user.middle()) > radius, "{label} at {width}×{height}");
        }
    }
}

#[test]
fn every_tool_is_two_taps_away_at_most_without_scrolling() {
    for (width, height) in SIZES {
        let mut user = Driver::new(Rc::default(), support::gl(), width, height);
        user.tap("More");
        for tool in ["Probe", "Compare", "Shader", "Open", "Share", "All settings", "Undo"] {
            assert!(user.find(tool).is_some(), "{tool} at {width}×{height}");
        }
    }
}

#[test]
fn a_projector_gets_larger_controls_that_are_where_they_seem() {
    let mut user = Driver::new(Rc::default(), support::gl(), 1920, 1080);
    let share = user.find("Share").unwrap();
    assert!(share.height() >= 60.0, "{share}");
    assert_eq!(user.color_at(share.center_bottom() - vec2(0.0, 4.0)), [0x1e, 0x21, 0x2b, 255]);
    assert!(user.find("Check this device").is_some());

    let goal = user.middle() + vec2(300.0, 200.0);
    user.drag(user.find("Lamp 1").unwrap().center(), goal);
    assert!(user.find("Lamp 1").unwrap().center().distance(goal) < 1.0);
    user.send(Event::Ui(egui::Event::PointerMoved(share.center())));
    let notices = |to| user.app.notices(&Event::Ui(egui::Event::PointerMoved(to)));
    assert!(!notices(share.center() + vec2(9.0, 0.0)) && notices(share.center() + vec2(0.0, 60.0)));
}

#[test]
fn a_raised_sheet_leaves_nothing_among_the_toolbars_buttons() {
    let mut user = Driver::new(Rc::default(), support::gl(), 320, 568);
    user.type_text("cl");
    let (lessons, more) = (user.find("Lessons").unwrap(), user.find("More").unwrap());
    for y in (0..66).step_by(6) {
        for x in (lessons.right() as u32 + 2..more.left() as u32 - 2).step_by(10) {
            assert_eq!(user.color_at(egui::pos2(x as f32, y as f32)), [0, 0, 0, 255], "{x}, {y}");
        }
    }
}

#[test]
fn a_long_verdict_leaves_the_code_most_of_the_room() {
    let mut user = Driver::new(Rc::default(), support::gl(), 320, 568);
    user.type_text("e");
    user.tap("Exercise");
    let vertex = String::from(user.app.lab.scene.shader.vertex.clone());
    user.send(Event::ShaderText(vertex.replace("0.0;", "0.1;").replace("vec3(0.0)", "vec3(0.1)")));
    assert_eq!(user.text_after("Status: "), "Not right yet");
    assert!(user.find("Code").unwrap().height() > 120.0);
}

#[test]
fn a_broken_link_says_that_the_scene_stays_until_a_page_is_opened() {
    let mut user = Driver::phone();
    user.type_text("2");
    user.send(Event::Link("#lesson=nonsense".into()));
    assert!(user.text_after("Message: ").contains("the scene is as it was"));
    assert_eq!(user.app.lab.scene.lesson, "diffuse");
    user.tap("Lessons");
    assert_eq!(user.app.lab.notice, None);
}

/// Case 21.
#[test]
fn layout_and_picking_follow_each_frames_size_and_density() {
    let mut user = Driver::new(Rc::default(), support::gl(), 801, 600);
    let mut points = Vec::new();
    for (width, height, density) in [(801, 600, 1.0), (801, 600, 2.0), (600, 801, 2.0), (801, 600, 1.0)] {
        user.resize(0, 0, density);
        assert!(!user.frame());
        user.resize(width, height, density);
        user.settle();
        let quarter = user.app.lab.lens.frame_size.min_element() / density / 4.0;
        user.tap_at(user.middle() + vec2(quarter, 0.0));
        points.push(user.app.lab.probe.take().unwrap().reading.position);
    }
    // The ray at tan(20°) / 2 meets the ball at x = 0.422.
    assert!(points.iter().all(|point| (point.x - 0.422).abs() < 0.01 && point.y.abs() < 0.01), "{points:?}");
}

#[test]
fn a_scene_past_the_devices_limits_is_named_and_the_last_good_one_stays() {
    let least = support::gl()
        .restricted(|device| device.limits[lightlab::gl::Limit::FragmentUniformVectors as usize] = 8);
    let mut user = Driver::new(Rc::default(), least, 390, 844);
    user.send(Event::Link("#lesson=light-types".into()));
    assert!(user.text_after("Message: ").contains("GL_MAX_FRAGMENT_UNIFORM_VECTORS"));
    assert_eq!(user.app.lab.scene.lesson, "combined");
}

#[test]
fn the_device_check_runs_from_its_button_and_gives_a_report() {
    let mut user = Driver::new(Rc::default(), support::gl(), 320, 568);
    user.tap("Lessons");
    user.tap("Check this device");
    assert!(user.text_after("Status: ").starts_with("All "), "{}", user.text_after("Status: "));
    user.tap("Copy report");
    assert!(user.host.clipboard.borrow().contains(user.gl.device.renderer()));
}

#[test]
fn next_lesson_stays_in_its_place_on_a_large_screen() {
    let mut user = Driver::new(Rc::default(), support::gl(), 1280, 1000);
    let place = user.find("Next lesson").unwrap().center();
    for lesson in ["per-pixel", "point-light", "springs", "blinn-vs-phong"] {
        user.tap_at(place);
        assert_eq!(user.app.lab.scene.lesson, lesson);
    }
}
