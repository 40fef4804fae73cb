//! No acne and no gap: scenes of every size, against rays that are cast at exact shapes.

use super::lesson;
use crate::support::{cpu, folder_with, gpu, pixels_off, square, PLAIN};
use glam::{DVec3, Vec2, Vec3};
use image::RgbaImage;
use lightlab::reference::{custom::Floats, picture_in};
use lightlab::scene::{LightKind, Object, Scene, Shape, Source};
use lightlab::shader::compose;
use lightlab::stage::{Eye, Stage};

const SIDE: u32 = 256;
/// In pixels: the blur and the bias move the edge of a long shadow this far.
const EDGE: u32 = 5;

/// How far along the ray it first meets the object, and the normal there.
fn hit(object: &Object, from: DVec3, way: DVec3) -> Option<(f64, DVec3)> {
    let inverse = (object.matrix().as_dmat4()).inverse();
    let radius = f64::from(object.radius);
    let (from, way) = (inverse.transform_point3(from) / radius, inverse.transform_vector3(way) / radius);
    let (enter, leave) = if object.shape == Shape::Sphere {
        let middle = -from.dot(way) / way.length_squared();
        let half = ((1.0 - (from + way * middle).length_squared()) / way.length_squared()).sqrt();
        (middle - half, middle + half)
    } else {
        let half = DVec3::new(1.0, f64::from(object.shape == Shape::Cube), 1.0);
        let (a, b) = ((-half - from) / way, (half - from) / way);
        (a.min(b).max_element(), a.max(b).min_element())
    };
    let distance = [enter, leave].into_iter().find(|&distance| enter <= leave && distance > 1e-7)?;
    let point = from + way * distance;
    let normal = match object.shape {
        Shape::Plane => DVec3::Y,
        Shape::Cube => (point * 1.000_001).trunc(),
        _ => point,
    };
    Some((distance, inverse.transpose().transform_vector3(normal).normalize()))
}

/// How far the way from what a pixel shows to the lamp is free: for ever, if the lamp reaches it. `None` where the
/// light is too slight to tell.
fn free_way(scene: &Scene, objects: &[Object], eye: &Eye, pixel: Vec2) -> Option<f64> {
    let nearest =
        |from, way| objects.iter().filter_map(|it| hit(it, from, way)).min_by(|a, b| a.0.total_cmp(&b.0));
    let (light, sight) = (scene.lights[0], eye.ray(pixel).as_dvec3());
    let Some((distance, normal)) = nearest(eye.position.as_dvec3(), sight) else { return Some(0.0) };
    let point = eye.position.as_dvec3() + sight * distance;
    let is_parallel = light.kind == LightKind::Directional;
    let to_lamp =
        if is_parallel { -1e6 * light.direction.as_dvec3() } else { light.position.as_dvec3() - point };
    let (l, far) = (to_lamp.normalize(), to_lamp.length());
    let caster = nearest(point + normal * (1e-6 * distance), l).filter(|&(hit, _)| hit < far);
    let free = if normal.dot(l) > 0.0 { f64::INFINITY } else { 0.0 };
    caster.map(|(hit, _)| hit).or((normal.dot(l).abs() > 0.03).then_some(free))
}

/// The pixels that are lit in the midst of shadow and near what casts it, and those that are dark in the midst of light.
fn leaks_and_acne(scene: &Scene, picture: &RgbaImage) -> [usize; 2] {
    let objects =
        Vec::from_iter([scene.object.clone()].into_iter().chain(scene.props_alone().map(|it| it.object)));
    let eye = Eye::new(&scene.camera, &square(SIDE));
    let truth =
        |at: u32| free_way(scene, &objects, &eye, Vec2::new((at % SIDE) as f32, (at / SIDE) as f32) + 0.5);
    let truth = Vec::from_iter((0..SIDE * SIDE).map(truth));
    let free = |x: u32, y: u32| truth[(y * SIDE + x) as usize];
    [false, true].map(|state| {
        let is_amid = |x: u32, y: u32| {
            (y - EDGE..=y + EDGE)
                .all(|y| (x - EDGE..=x + EDGE).all(|x| free(x, y).map(f64::is_infinite) == Some(state)))
        };
        let inner = (EDGE..SIDE - EDGE).flat_map(|y| (EDGE..SIDE - EDGE).map(move |x| (x, y)));
        let inner = inner.filter(|&(x, y)| state || free(x, y) < Some(0.5));
        inner.filter(|&(x, y)| (picture[(x, y)][1] > 0) != state && is_amid(x, y)).count()
    })
}

/// A white ball on the ground, under a lamp so strong that all it reaches shows.
fn yard(props: &str, lamp: &str) -> Scene {
    let props = props.replace('}', ",material={pattern='plain',color=[1,1,1]}}");
    let ball = "object={radius=0.4,segments=128,position=[0,0.4,0]} material={pattern='plain',color=[1,1,1]}";
    let lamp = format!("lights=[{{diffuse=[40,40,40],shadow=true,{lamp}}}]");
    lesson(
        "combined",
        &format!(
            "{ball} props=[{props}] {lamp} terms=diffuse shading=pixel camera={{position=[2,2,3.5],fov=45}}"
        ),
    )
}

fn yards() -> Vec<String> {
    let mut yards = Vec::new();
    for size in [1.5, 3.0, 8.0, 100.0, 2000.0] {
        let floor = format!("{{shape='plane',radius={size}}}");
        let slab = format!("{{shape='cube',radius={size},position=[0,-{size},0]}}");
        let wall = format!("{{shape='plane',radius={size},rotation=[90,0,0],position=[0,0,-1]}}");
        let fence = format!(
            "{{shape='cube',scale=[{size},0.4,0.02],radius=1,position=[0,0.4,-1],rotation=[0,10,0]}}"
        );
        let far_off = format!("{{shape='cube',radius=0.5,position=[{size},0.5,-{size}]}}");
        let crate_ = "{shape='cube',radius=0.3,position=[1,0.3,0]}";
        yards.extend([
            format!("{floor},{wall}"),
            format!("{floor},{fence}"),
            format!("{slab},{fence},{crate_}"),
            format!("{floor},{crate_},{far_off}"),
        ]);
    }
    yards
}

const LAMPS: [&str; 6] = [
    "kind='directional',direction=[1,-1,0.3]",
    "kind='directional',direction=[0.3,-1,0.02]",
    "kind='directional',direction=[0.2,-0.3,1]",
    "position=[-30,40,-20]",
    "position=[-1,2.5,-2.5]",
    "position=[-0.7,1,0.3]",
];

#[test]
fn the_default_bias_shows_no_gap_and_no_acne_in_scenes_of_any_size() {
    let mut faults = Vec::new();
    for (index, (props, lamp)) in yards().iter().flat_map(|props| LAMPS.map(|lamp| (props, lamp))).enumerate()
    {
        let scene = yard(props, lamp);
        let picture = if index % 5 == 0 { cpu } else { gpu }(&Stage::of(&scene).unwrap(), &square(SIDE));
        let wrong = leaks_and_acne(&scene, &picture);
        // Where two surfaces cross, rounding may give a pixel to either.
        if wrong[0] + wrong[1] > 1 {
            faults.push(format!("{wrong:?} {props} {lamp}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn exact_walls_and_close_maps_hold_in_real_half_floats() {
    let wall = "{shape='cube',scale=[100,0.4,0.02],radius=1,position=[0,0.4,-1]}";
    for other in [wall, "{shape='cube',radius=0.5,position=[60,0.5,0]}"] {
        let props = format!("{{shape='plane',radius=100}},{other}");
        let scene = yard(&props, LAMPS[0]).with(&["precision=mediump"]).unwrap();
        let mut stage = Stage::of(&scene).unwrap();
        let variant = &stage.left.pieces[0].1;
        assert!(variant.blockers > 0 || variant.lights[0].has_close_map);
        stage.left.shader = compose(variant, PLAIN, [None; 2], &[]).map(|text| Some(text.into()));
        let picture = picture_in(Some(Floats::NoHighp), &stage, &square(SIDE), 1).unwrap();
        assert_eq!(leaks_and_acne(&scene, &picture), [0, 0], "{other}");
    }
}

/// A floor and two walls with no thickness, from one file.
const ROOM: &str = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv -1 1.5 -1\nv 1 1.5 -1\nv -1 1.5 1\n\
    f 1 4 3 2\nf 1 2 6 5\nf 1 5 7 4\n";

/// How many pixels the lamp's shadow darkens, on the GPU and on the CPU.
fn darkened(scene: &Scene) -> [usize; 2] {
    let scene = scene.with(&["lights.0.diffuse=1,1,1"]).unwrap();
    let stages = [&scene, &scene.with(&["lights.0.shadow=false"]).unwrap()].map(|it| Stage::of(it).unwrap());
    [gpu, cpu].map(|draw| pixels_off(&draw(&stages[0], &square(SIDE)), &draw(&stages[1], &square(SIDE)), 8))
}

#[test]
fn a_models_corner_has_no_dark_line_in_the_light_and_no_bright_one_in_the_shade() {
    let folder = folder_with(&[("room.obj", ROOM)]);
    let model =
        format!("object={{model='{}',radius=2,position=[0,0,0]}}", folder.path().join("room.obj").display());
    for resolution in [256, 1024] {
        let room =
            |lamp| yard("", lamp).with(&[&model, &format!("shadows.resolution={resolution}")]).unwrap();
        assert_eq!(darkened(&room("position=[3,3,3]")), [0, 0], "{resolution}");
        // The walls' shadows cover all of the floor.
        let behind = Stage::of(&room("kind='directional',direction=[1,-0.5,1]")).unwrap();
        for picture in [gpu, cpu].map(|draw| draw(&behind, &square(SIDE))) {
            assert_eq!(picture.pixels().filter(|pixel| pixel[1] > 0).count(), 0, "{resolution}");
        }
    }
}

#[test]
fn the_edge_of_the_map_casts_nothing_on_a_round_ground() {
    // The ball is out of sight, and its shadow falls away from the frame.
    let scene = yard(
        "{shape='sphere',radius=50,segments=256,position=[0,-50,0]}",
        "kind='directional',direction=[3,-2,1]",
    );
    let aside = ["camera={position=[-2,2,0.1],target=[-2,0,0],fov=45}"];
    let across = ["camera={position=[0,2,-2],target=[0,0,-2.1],fov=45}"];
    for camera in [aside, across] {
        assert_eq!(darkened(&scene.with(&camera).unwrap()), [0, 0], "{camera:?}");
    }
}

const FENCE: &str =
    "{shape='plane',radius=60},{shape='cube',scale=[7,0.4,0.05],radius=1,position=[0,0.4,-1]}";

#[test]
fn a_long_lens_or_a_speck_by_the_lamp_loses_no_shadow() {
    let long_lens = yard(FENCE, LAMPS[2]).with(&["camera={position=[200,200,350],fov=0.45}"]).unwrap();
    assert_eq!(leaks_and_acne(&long_lens, &gpu(&Stage::of(&long_lens).unwrap(), &square(SIDE))), [0, 0]);

    // From 0.05 below the lamp, it throws a disc of radius 1.2 on the floor, and the ball one of 0.43.
    let speck = "{shape='plane',radius=60},{shape='sphere',radius=0.01,position=[0,5.95,0]}";
    let [with, without] =
        [speck, "{shape='plane',radius=60}"].map(|props| darkened(&yard(props, "position=[0,6,0]")));
    assert!(with[0] > 3 * without[0] && with[1] > 3 * without[1], "{with:?} {without:?}");
}

/// One scene under the shaders that were composed for another, with an edit to the fragment shader.
fn with_copy(written_in: &Scene, shown_in: &Scene, edit: impl Fn(&str) -> String) -> Scene {
    let [vertex, fragment] = compose(&Stage::of(written_in).unwrap().left.pieces[0].1, PLAIN, [None; 2], &[]);
    let mut scene = shown_in.with(&["lights.0.ambient=0,0,0", "lights.0.specular=0,0,0"]).unwrap();
    (scene.shader.vertex, scene.shader.fragment) = (Source::inline(vertex), Source::inline(edit(&fragment)));
    scene
}

#[test]
fn a_copy_of_our_shader_keeps_its_shadows_in_another_scene_or_view() {
    let lamp = "position=[-2.5,3,-2.5]";
    let far_back = yard(FENCE, lamp).with(&["camera.position=6,6,10"]).unwrap();
    // From near by, the crate is a second blocker.
    let with_crate =
        yard(&format!("{FENCE},{{shape='cube',scale=[0.3,0.5,1.2],radius=1,position=[-0.9,0.5,0.5]}}"), lamp);
    let near_by = with_crate.with(&["camera={position=[0,1.3,1],target=[0,0,0.4],fov=30}"]).unwrap();
    for (written_in, shown_in) in [
        (lesson("shadows", ""), yard(FENCE, "position=[-8,12,-40]")),
        (yard(FENCE, lamp), far_back),
        (with_crate, near_by),
    ] {
        let scene = with_copy(&written_in, &shown_in, str::to_owned);
        assert_eq!(leaks_and_acne(&scene, &gpu(&Stage::of(&scene).unwrap(), &square(SIDE))), [0, 0]);
    }
}

#[test]
fn one_map_that_cannot_hold_the_scene_holds_what_the_camera_looks_at() {
    let lamp = "position=[-2.5,2,-2.5]";
    let wall_past_the_lamp = "{shape='cube',scale=[0.05,0.4,9],radius=1,position=[-1.2,0.4,-8]}";
    let shown_in = yard(&format!("{FENCE},{wall_past_the_lamp}"), lamp);
    let scene = with_copy(&yard(FENCE, lamp), &shown_in, str::to_owned);
    let picture = gpu(&Stage::of(&scene).unwrap(), &square(SIDE));
    // The ray through the ball's centre ends at the first.
    let is_lit = [Vec3::new(0.625, 0.0, 0.625), Vec3::new(-0.3, 0.0, 1.0)].map(|on_floor| {
        let pixel = Eye::new(&scene.camera, &square(SIDE)).project(on_floor).unwrap();
        picture[(pixel.x as u32, pixel.y as u32)][1] > 0
    });
    assert_eq!(is_lit, [false, true]);
}

#[test]
fn a_wall_is_a_blocker_only_for_a_shader_that_reads_it() {
    let scene = yard(FENCE, "position=[-2.5,3,-2.5]");
    let blockers = |scene: Scene| Stage::of(&scene).unwrap().left.blockers;
    let commented = |text: &str| {
        let lines = text.lines().map(|line| (if line.contains("uBlocker") { "//" } else { "" }, line));
        Vec::from_iter(lines.map(|(mark, line)| [mark, line].concat())).join("\n")
    };
    assert_eq!(blockers(with_copy(&scene, &scene, commented)), [0; 0]);
    let renamed = with_copy(&scene, &scene, |text| text.replace("uBlocker", "uWall"));
    assert_eq!(blockers(renamed.with(&["shader.inputs.uAbsent=blocker1"]).unwrap()), [0; 0]);
    assert_eq!(blockers(renamed.with(&["shader.inputs.uWall=blocker1"]).unwrap()), [2]);
}

#[test]
fn close_maps_take_no_shader_past_eight_texture_units() {
    let far_apart = "{shape='plane',radius=100},{shape='cube',position=[60,1,0]}";
    let lamps = "lights=[{kind='directional',shadow=true},{kind='directional',shadow=true},{kind='directional',shadow=true}]";
    let maps = "material={diffuse_map='bricks',normal_map='bricks',specular_map='bricks'}";
    let stage = Stage::of(&yard(far_apart, LAMPS[0]).with(&[lamps, maps, "terms=diffuse,specular"]).unwrap())
        .unwrap();
    let [_, fragment] = compose(&stage.left.pieces[0].1, PLAIN, [None; 2], &[]);
    assert_eq!(fragment.matches("uniform sampler").count(), 8);
}
