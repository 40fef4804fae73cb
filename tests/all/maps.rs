//! Tangent frames, normal maps and parallax, with known answers, on both renderers.

use crate::patch::{assert_color, at, Patch, FLAT, TILTED_UP};
use crate::support::{cpu, gap, gpu, scene, square};
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use lightlab::assets::Assets;
use lightlab::geometry::{shapes, with_tangents, Mesh, Vertex};
use lightlab::scene::{BuiltIn, MapSlot, Shape, Source, Word};
use lightlab::stage::Stage;
use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

pub const UP_AND_OUT: Vec3 = Vec3::new(0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2);

#[test]
fn green_points_up_the_image_unless_the_map_is_directx() {
    let patch = Patch::new(UP_AND_OUT, Vec3::Z).with_texel(MapSlot::Normal, TILTED_UP);
    patch.assert_grey(1.0);
    patch.with(&["material.directx_green=true"]).assert_grey(0.0);
}

#[test]
fn under_a_negative_scale_green_still_points_up_and_red_is_mirrored() {
    for object in ["object.shape=plane", "object={shape='sphere', rotation=[0,0,0], segments=32}"] {
        let patch = Patch::new(Vec3::Z, Vec3::Z).with(&[object, "object.scale=[-1,1,1]"]);
        patch.clone().with_texel(MapSlot::Normal, TILTED_UP).assert_normal(UP_AND_OUT);
        patch.with_texel(MapSlot::Normal, [218, 128, 218]).assert_normal(at(-45.0));
    }
}

#[test]
fn both_sides_of_a_mirror_seam_tilt_up() {
    let vertex = |(x, y): (f32, f32)| Vertex {
        position: Vec3::new(x, y, 0.0) * 0.5,
        normal: Vec3::Z,
        uv: Vec2::new(x.abs(), 0.5 - y / 2.0),
        ..Vertex::default()
    };
    let corners = [(-1.0, -1.0), (0.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (0.0, 1.0), (1.0, 1.0)];
    let triangles = vec![[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4]];
    let quads = Arc::new(with_tangents(
        &Mesh { vertices: corners.map(vertex).into(), triangles },
        Default::default(),
    ));
    for x in [-0.3, -0.01, 0.01, 0.3] {
        let patch = Patch::new(UP_AND_OUT, Vec3::Z).with(&["object.rotation=[0,0,0]"]);
        let mut stage = patch.with_texel(MapSlot::Normal, TILTED_UP).looking_at(Vec3::X * x).stage();
        stage.left.pieces[0].0.mesh = quads.clone();
        assert_color(&stage, Vec3::ONE);
    }
}

#[test]
fn gamma_leaves_normal_and_specular_maps_alone() {
    let patch = Patch::new(Vec3::Z, Vec3::Z).with(&["gamma=true"]);
    let tilt = patch.clone().with_texel(MapSlot::Normal, FLAT).reading().shaded.normal.angle_between(Vec3::Z);
    assert!((tilt.to_degrees() - 0.3).abs() < 0.05, "{tilt}");
    patch.clone().with_texel(MapSlot::Normal, FLAT).assert_normal(Vec3::Z);
    // 0.7 × 0.2 encodes to 0.410.
    patch.with(&["terms=specular"]).with_texel(MapSlot::Specular, [51; 3]).assert_grey(0.410);
}

#[test]
fn normal_maps_act_only_per_pixel() {
    for shading in ["shading=vertex", "shading=flat"] {
        let patch = Patch::new(Vec3::Z, Vec3::Z).with(&[shading]).with_texel(MapSlot::Normal, TILTED_UP);
        patch.assert_grey(1.0);
        assert!(patch.stage().left.ignores_relief());
    }
}

#[test]
fn every_shape_has_unit_frames_and_outward_triangles() {
    for (&shape, segments) in
        Shape::ALL.iter().flat_map(|shape| [4, 7, 8, 37].map(|segments| (shape, segments)))
    {
        let mesh = shapes::build(shape, 0.8, segments);
        for Vertex { normal, tangent, .. } in &mesh.vertices {
            assert!(normal.is_normalized() && tangent.is_normalized() && normal.dot(*tangent).abs() < 1e-6);
        }
        for triangle in 0..mesh.triangles.len() {
            let [a, b, c] = mesh.corners(triangle);
            let area = mesh.area_vector(triangle);
            assert!(area.length() > 1e-4 && area.dot(a.normal + b.normal + c.normal) > 0.0, "{shape:?}");
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let (step, along) = (to.position - from.position, to.uv - from.uv);
                let up_the_image = from.handedness * from.normal.cross(from.tangent);
                assert!(along.y != 0.0 || step.dot(from.tangent) * along.x > 0.0, "{shape:?}");
                assert!(along.x != 0.0 || step.dot(up_the_image) * along.y < 0.0, "{shape:?}");
            }
        }
    }
}

#[test]
fn a_sphere_has_the_same_frame_on_both_sides_of_its_seam() {
    let mesh = shapes::build(Shape::Sphere, 1.0, 8);
    assert_eq!((mesh.vertices.len(), mesh.triangles.len()), (9 * 5, 2 * 8 * 4 - 2 * 8));
    for row in mesh.vertices.chunks(9) {
        assert_eq!((row[0].uv.x, row[8].uv.x), (0.0, 1.0));
        assert_eq!(Vertex { uv: row[8].uv, ..row[0] }, row[8]);
    }
}

#[test]
fn a_map_of_211_texels_shows_upright_and_repeats() {
    let ramp = RgbaImage::from_fn(211, 211, |x, y| Rgba([x as u8, y as u8, 200, 255]));
    let patch =
        Patch::new(Vec3::Z, Vec3::Z).with(&["material.tiling=[2,2]"]).with_map(MapSlot::Diffuse, &ramp);
    // uv is (0.25, 0.75), and then (1.25, 1.75).
    for place in [Vec3::new(-0.6, 0.2, 0.0), Vec3::new(0.2, -0.6, 0.0)] {
        let expected = Vec3::new(0.25 * 211.0 - 0.5, 0.75 * 211.0 - 0.5, 200.0) / 255.0;
        assert_color(&patch.clone().looking_at(place).stage(), expected);
    }
}

#[test]
fn a_distant_map_blends_to_its_mean() {
    let squares = RgbaImage::from_fn(64, 64, |x, y| Rgba([255 * ((x + y) % 2) as u8; 4]));
    let patch = Patch::new(Vec3::Z, Vec3::Z).with(&["material.tiling=[317,317]"]);
    patch.with_map(MapSlot::Diffuse, &squares).assert_grey(0.5);
}

#[test]
fn parallax_shifts_away_from_the_viewer_and_stays_bounded() {
    let settings = ["material.parallax_scale=0.1", "material.tiling=[1.5,1]", "view.channel=uv"];
    // The shift is 0.1 × tan of the angle, with the cosine held at 0.2 or more.
    let shifts =
        [(at(0.0), [0.0, 0.0]), (at(45.0), [-0.1, 0.0]), (UP_AND_OUT, [0.0, 0.1]), (at(89.0), [-0.5, 0.0])];
    for method in ["material.parallax=simple", "material.parallax=steep", "material.parallax=occlusion"] {
        for (to_eye, shift) in shifts {
            let patch = Patch::new(Vec3::Z, to_eye).with(&settings).with(&[method]);
            let deepest = patch.clone().with_texel(MapSlot::Height, [0; 3]);
            assert_color(&deepest.stage(), (Vec2::new(0.75, 0.5) + Vec2::from(shift)).extend(0.0));
            assert_color(&patch.with_texel(MapSlot::Height, [255; 3]).stage(), Vec3::new(0.75, 0.5, 0.0));
        }
    }
}

#[test]
fn better_parallax_is_closer_to_displaced_geometry() {
    let mut assets = Assets::default();
    for draw in [gpu, cpu] {
        let mut picture = |settings: &[&str]| {
            let scene = scene("parallax", &["compare={}", "camera.fov=15"]).with(settings).unwrap();
            draw(&Stage::new(&scene, &mut assets, None).unwrap(), &square(160))
        };
        let real = picture(&["material.displace=true", "object.segments=256"]);
        let [none, simple, steep, occlusion] = ["none", "simple", "steep", "occlusion"].map(|method| {
            let faked = picture(&[&format!("material.parallax={method}")]);
            faked.pixels().zip(real.pixels()).map(|(a, b)| f32::from(gap(a.0, b.0))).sum::<f32>()
                / 160.0
                / 160.0
        });
        let ordered = occlusion < steep && 2.0 * occlusion < simple && 1.2 * simple < none;
        assert!(ordered, "mean error: none {none}, simple {simple}, steep {steep}, occlusion {occlusion}");
    }
}

#[test]
fn a_built_in_normal_map_is_the_slope_of_its_height_map() {
    let mut assets = Assets::default();
    for &material in BuiltIn::ALL {
        let [normals, heights] = [MapSlot::Normal, MapSlot::Height]
            .map(|slot| assets.map(&Source::BuiltIn(material), slot).unwrap().unwrap());
        for uv in (0..512).map(|texel| (Vec2::new(texel as f32, (texel * 3) as f32) + 0.5) / 512.0) {
            let rise = |step: Vec2| {
                heights.sample_finest(uv + step / 512.0).x - heights.sample_finest(uv - step / 512.0).x
            };
            let slope = Vec2::new(rise(Vec2::X), rise(Vec2::NEG_Y)) * 0.04 * 256.0;
            let normal = normals.sample_finest(uv) * 2.0 - 1.0;
            assert!(normal.angle_between((-slope).extend(1.0)) < 0.07, "{material:?} at {uv}");
        }
    }
}
