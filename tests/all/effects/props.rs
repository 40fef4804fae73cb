use super::{assert_middle, lesson};
use crate::app::driver::Driver;
use crate::import::files::{plain_png, SQUARE};
use crate::support::folder_with;
use egui::vec2;
use glam::Vec3;
use lightlab::app::Event;
use lightlab::lab::open;
use lightlab::scene::{Edits, Scene, Shape};

#[test]
fn the_nearest_object_shows_in_its_own_material() {
    let with_prop = |z: f32| {
        let prop = format!("props.0={{shape='cube',radius=0.2,position=[0,0,{z}],material={{pattern='plain',color=[0,1,0]}}}}");
        lesson("ambient", &format!("lights.0.ambient=1,1,1 material.pattern=plain {prop}"))
    };
    assert_middle(&with_prop(1.5), Vec3::Y);
    assert_middle(&with_prop(-1.5), Vec3::ONE);
}

#[test]
fn props_come_back_from_a_file_and_a_link_on_either_side() {
    let mut scene = lesson("shadows", "props.3={}");
    for right in [
        lesson("shadows", "props=[{shape='torus'}]"),
        lesson("shadows", "props.3={} props.4.radius=2"),
        scene.clone(),
    ] {
        scene.set_right_side(&right);
        assert_eq!(scene.right_side().unwrap(), right);
        assert_eq!(Edits::from_toml(scene.to_toml().as_bytes()).unwrap().build().unwrap(), scene);
        assert_eq!(Edits::from_link(&scene.to_link()).unwrap().build().unwrap(), scene);
    }
}

#[test]
fn a_props_files_lie_beside_the_scene_file_and_no_link_may_name_one() {
    let text = "lesson = 'ambient'\nlights = [{ ambient = [1, 1, 1] }]\n[[props]]\nmodel = 'a.obj'\nposition = [0, 0, 1]\n\
        material = { pattern = 'plain', diffuse_map = 'b.png' }";
    let folder =
        folder_with(&[("a.toml", text.into()), ("a.obj", SQUARE.into()), ("b.png", plain_png([0, 0, 255]))]);
    let (path, mut assets) = (folder.path().join("a.toml"), Default::default());
    let scene = open::scene(path.to_str().unwrap(), Edits::default(), &mut assets).unwrap();
    let stage = lightlab::stage::Stage::new(&scene, &mut assets, None).unwrap();
    assert_eq!(crate::support::gpu(&stage, &crate::support::square(9))[(4, 4)].0, [0, 0, 255, 255]);
    assert!(!scene.to_link().contains("a.obj"));
    for keys in [
        "props.0.model=a.obj",
        "props=[{model='a.obj'}]",
        "compare.props=[{model='a.obj'}]",
        "compare={props=[{model='a.obj'}]}",
        "environment=a.png",
    ] {
        let error = Edits::from_link(&format!("#{keys}")).unwrap_err().to_string();
        assert!(error.contains("a link cannot open a local file"), "{keys}: {error}");
    }
}

#[test]
fn bad_keys_are_named() {
    let eight = format!("props=[{}]", ["{}"; 8].join(","));
    for (setting, message) in [
        (&*eight, "limit of 7 props"),
        ("props.1.radius=1", "the next is props.0"),
        ("props.0.shape=cub", "did you mean `cube`"),
        ("props.0.material.roughness=2", "props.0.material.roughness"),
        ("shadows.resolution=1000", "power of two"),
        ("environment=skye", "did you mean `sky`"),
        ("material.diffuse_map=sky", "`environment`"),
    ] {
        let error = Scene::default().with(&[setting]).unwrap_err().to_string();
        assert!(error.contains(message), "{setting}: {error}");
    }
}

#[test]
fn a_prop_is_added_changed_moved_given_a_model_and_removed_in_the_app() {
    let mut user = Driver::desktop();
    for label in ["All settings", "Object", "Add a prop", "Shape: Torus"] {
        user.tap(label);
    }
    let before = user.app.lab.scene.clone();
    assert_eq!((before.object.shape, before.props[0].shape), (Shape::Sphere, Shape::Torus));
    let handle = user.find("Move the prop").unwrap().center();
    user.drag(handle, handle + vec2(-60.0, -40.0));
    assert!(user.find("Move the prop").unwrap().center().distance(handle + vec2(-60.0, -40.0)) < 2.0);
    assert_eq!(user.app.lab.scene.camera, before.camera);
    user.tap("Use a model…");
    user.drop_files(&[("a.obj", SQUARE.as_bytes())]);
    let scene = &user.app.lab.stage.left.scene;
    assert_eq!((scene.object.model.file(), scene.props[0].model.file()), (None, Some("a.obj")));
    user.tap("Remove this prop");
    assert_eq!(user.app.lab.scene, Scene::default());
}

#[test]
fn a_tap_on_a_props_handle_probes_what_is_under_it() {
    let mut user = Driver::phone();
    user.send(Event::Link("#lesson=shadows".into()));
    user.app.lab.chosen_object = 2;
    user.settle();
    user.tap_at(user.find("Move the prop").unwrap().center());
    assert_eq!(user.app.lab.probe.as_ref().map(|probe| probe.reading.pin.object), Some(2));
}

#[test]
fn in_each_new_lesson_the_probes_sum_is_the_colour_on_screen() {
    for id in ["bump-map", "microfacet", "toon", "reflection&material.transparency=0.5", "shadows"] {
        let mut user = Driver::desktop();
        user.send(Event::Link(format!("#lesson={id}")));
        for step in [vec2(-150.0, -30.0), vec2(-90.0, 130.0), vec2(130.0, 40.0)] {
            user.tap_at(user.middle() + step);
            let color =
                user.app.lab.probe.as_ref().unwrap_or_else(|| panic!("{id}: {step}")).reading.shaded.color;
            user.tap("In red");
            let sum: f32 = user.text_after("Working: Sum").rsplit(' ').next().unwrap().parse().unwrap();
            assert!((sum - color.x).abs() < 0.006, "{id}: {sum} for {color}");
        }
    }
}

#[test]
fn new_props_stand_clear_and_remove_never_comes_under_the_pointer() {
    let mut user = Driver::desktop();
    user.send(Event::Link("#lesson=shadows".into()));
    user.tap("All settings");
    user.tap("Object");
    for count in 4..=7 {
        let add = user.reach("Add a prop").center();
        user.tap_at(add);
        assert_eq!(user.app.lab.scene.props.len(), count);
        assert!(!user.find("Remove this prop").unwrap().y_range().contains(add.y));
    }
    let props = &user.app.lab.scene.props;
    for (index, new) in props.iter().enumerate().skip(3) {
        assert!(new.radius > 0.2 && (new.position.y - new.radius).abs() < 1e-4, "{new:?}");
        assert!(props[1..index]
            .iter()
            .all(|old| old.position.distance(new.position) > old.radius + new.radius));
    }
}
