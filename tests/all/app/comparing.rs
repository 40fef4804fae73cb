//! The split view: each control changes the side that it says.

use super::driver::Driver;
use egui::vec2;
use glam::Vec3;
use lightlab::app::Event;
use lightlab::scene::Scene;

fn sides(user: &Driver) -> [Scene; 2] {
    [user.app.lab.scene.left_side(), user.app.lab.scene.right_side().unwrap()]
}

fn side_labels(user: &Driver) -> Vec<String> {
    user.app.controls().iter().filter_map(|(label, _)| Some(label.strip_prefix("Side: ")?.into())).collect()
}

/// With the right side being edited, and one section of All settings open.
fn comparing(section: &str) -> Driver {
    let mut user = Driver::desktop();
    for label in ["Compare", "All settings", section] {
        user.tap(label);
    }
    user
}

#[test]
fn any_setting_can_be_compared_and_the_divider_dragged() {
    let mut user = Driver::desktop();
    user.tap("Compare");
    let slider = user.reach("Ambient slider");
    user.drag(slider.center(), slider.right_center());
    assert_eq!(user.app.lab.scene.lights[0].ambient, Vec3::splat(0.15));
    assert_eq!(user.app.lab.scene.right_side().unwrap().lights[0].ambient, Vec3::ONE);
    let grip = user.find("Divider").unwrap().center();
    user.drag(grip, grip + vec2(user.app.lab.lens.frame_size.x / 4.0, 0.0));
    assert!((user.app.lab.scene.view.divider - 0.75).abs() < 0.01);
    user.tap("Compare");
    assert!(user.app.lab.stage.right.is_none());
}

#[test]
fn a_light_added_on_the_right_is_chosen_dragged_changed_and_removed_there_alone() {
    let mut user = comparing("Lights");
    user.tap("Add a light");
    assert_eq!(side_labels(&user), ["1 light", "2 lights"]);
    let added = sides(&user)[1].lights[1];
    user.drag(user.find("Lamp 2").unwrap().center(), user.middle() + vec2(90.0, 120.0));
    user.raise("Ambient");
    let [left, right] = sides(&user);
    assert_eq!((&left.lights[..], right.lights[0]), (&Scene::default().lights[..], left.lights[0]));
    assert!(right.lights[1].position != added.position && right.lights[1].ambient == Vec3::ONE);

    // The lamp that both sides have moves on both.
    user.drag(user.find("Lamp 1").unwrap().center(), user.middle() + vec2(-90.0, 120.0));
    let [moved, right] = sides(&user);
    assert!(moved.lights[0] != left.lights[0] && right.lights[0] == moved.lights[0]);
    user.tap("Light 2");
    user.tap("Remove this one");
    assert_eq!(sides(&user), [moved.clone(), moved]);
}

#[test]
fn the_right_keeps_its_settings_while_compare_is_off_and_lights_come_and_go_on_the_left() {
    let mut user = comparing("Lights");
    user.raise("Ambient");
    let compared = sides(&user);
    user.tap("Compare");
    user.tap("Compare");
    assert_eq!(sides(&user), compared);

    user.tap("Change the left");
    user.tap("Add a light");
    let [left, right] = sides(&user);
    assert_eq!(right.lights, [compared[1].lights[0], left.lights[1]]);
    user.tap("Remove this one");
    assert_eq!(sides(&user), compared);
}

#[test]
fn the_edited_side_stays_across_the_demos_and_the_formula_is_its_own() {
    let mut user = Driver::desktop();
    user.tap("Compare");
    user.tap("Specular");
    user.raise("Shininess");
    assert_eq!(sides(&user).map(|side| side.material.shininess), [50.0, 1000.0]);
    assert!(user.text_after("Formula: ").ends_with("1000"));
    user.tap("Change the left");
    assert!(user.text_after("Formula: ").ends_with("50"));
}

#[test]
fn sides_of_different_shapes_are_labelled_by_them() {
    let mut user = comparing("Object");
    user.tap("Shape: Torus");
    assert_eq!(side_labels(&user), ["Sphere", "Torus"]);
}

#[test]
fn two_sides_alike_stay_alike_whatever_the_left_changes() {
    let mut user = Driver::desktop();
    user.tap("Compare");
    user.app.lab.scene.springs.seed = 7;
    user.settle();
    let [left, right] = sides(&user);
    assert_eq!(left, right);
    // And a link keeps the split.
    user.send(Event::Link(user.app.lab.scene.to_link()));
    assert!(user.app.lab.stage.right.is_some());
}
