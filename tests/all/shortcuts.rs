//! What the renderer leaves out to save time changes no picture.

use crate::support::{cpu, gl, gpu, pixels_off, scene, square};
use glam::{UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};
use lightlab::assets::{Channels, Texture};
use lightlab::geometry::Cutter;
use lightlab::geometry::{is_solid, shapes, Mesh};
use lightlab::gl::Target;
use lightlab::render::Renderer;
use lightlab::scene::{Shape, Source};
use lightlab::stage::{Eye, Stage};
use std::sync::Arc;

fn ball(radius: f32, x: f32) -> Mesh {
    let mut mesh = shapes::build(Shape::Sphere, radius, 12);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position.x += x);
    mesh
}

fn inside_out(mut mesh: Mesh) -> Mesh {
    mesh.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    mesh
}

#[test]
fn only_closed_surfaces_that_all_face_outwards_are_solid() {
    for shape in [Shape::Sphere, Shape::Cube, Shape::Torus] {
        let mesh = shapes::build(shape, 1.0, 16);
        assert!(is_solid(&[&mesh]) && is_solid(&[&mesh.faceted()]), "{shape:?}");
        assert!(!is_solid(&[&inside_out(mesh)]), "{shape:?}");
    }
    let (mut most, mut rest) = (ball(1.0, 0.0), ball(1.0, 0.0));
    rest.triangles = most.triangles.split_off(100);
    assert!(is_solid(&[&most, &rest]) && !is_solid(&[&most]));
    rest.triangles[0].reverse();
    assert!(!is_solid(&[&most, &rest]));

    assert!(is_solid(&[&ball(0.5, -0.5), &ball(0.1, 0.8)]));
    assert!(!is_solid(&[&ball(0.5, -0.5).faceted(), &inside_out(ball(0.1, 0.8)).faceted()]));
    let sheet = shapes::build(Shape::Plane, 1.0, 4);
    assert!(!is_solid(&[&sheet, &inside_out(sheet.clone())]));
}

#[test]
fn a_patch_faces_away_only_if_each_of_its_triangles_does() {
    for shape in [Shape::Sphere, Shape::Cube, Shape::Torus] {
        let mesh = shapes::build(shape, 1.0, 200);
        for eye in [Vec3::new(0.0, 0.0, 1.8), Vec3::new(3.0, -2.0, 0.5), Vec3::Y * 500.0] {
            let mut skipped = 0;
            let mut cutter = Cutter::new(&mesh);
            while let Some(chunk) = cutter.next(&mesh) {
                let patches = chunk.patches(128).into_iter().filter(|patch| patch.faces_away(eye, 1.0));
                for triangle in patches.flat_map(|patch| patch.triangles) {
                    let sight = mesh.corners(triangle)[0].position - eye;
                    assert!(mesh.area_vector(triangle).dot(sight) > 0.0, "{shape:?} from {eye}");
                    skipped += 1;
                }
            }
            assert!(skipped > mesh.triangles.len() / 8, "{shape:?} from {eye}: {skipped}");
        }
    }
}

#[test]
fn a_dense_solid_is_whole_however_it_is_turned_and_mirrored() {
    let folder = tempfile::tempdir().unwrap();
    let (path, torus) = (folder.path().join("torus.obj"), shapes::build(Shape::Torus, 1.0, 160));
    let points = torus.vertices.iter().map(|vertex| vertex.position.to_array());
    let faces = torus.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    let lines = points.map(|[x, y, z]| format!("v {x} {y} {z}\n")).chain(faces);
    std::fs::write(&path, String::from_iter(lines)).unwrap();
    for object in ["object.segments=160", &format!("object.model={}", path.display())] {
        let pose = "object={rotation=[50,20,70], scale=[-1,0.4,0.8], position=[0.3,0,0.5]}";
        let stage = Stage::of(&scene("diffuse", &[pose, object, "material.pattern=plain"])).unwrap();
        assert!(stage.left.hides_its_back(), "{object}");
        assert!(pixels_off(&gpu(&stage, &square(200)), &cpu(&stage, &square(200)), 3) <= 20, "{object}");
    }
}

#[test]
fn the_window_draws_a_fine_sphere_with_fewer_segments_only_where_none_would_show() {
    let (gl, lens) = (gl(), square(400));
    let stage_of = |setting| {
        let fine = ["shading=pixel", "object.segments=1024", "material.pattern=plain", setting];
        Stage::of(&scene("combined", &fine)).unwrap()
    };
    let segments = |stage: &Stage| stage.left.fewer_segments(&Eye::new(&stage.left.scene.camera, &lens));
    for setting in [
        "shading=vertex",
        "shading=flat",
        "view.wireframe=true",
        "view.channel=uv",
        "material.diffuse_map=tiles",
        "mistakes=unnormalized-normal",
        "object.segments=64",
        "camera.fov=1",
    ] {
        assert_eq!(segments(&stage_of(setting)), None, "{setting}");
    }

    // The radius is at most 200 pixels, and 200 (π / n)² is a quarter of a pixel at n = 89.
    let stage = stage_of("material.shininess=1000");
    assert_eq!(segments(&stage), Some(128));
    let (target, mut pixels) = (Target::new(&gl, UVec2::splat(400)).unwrap(), Vec::new());
    Renderer::new(gl.clone()).draw_window(&stage, &lens, lens.size.y, Some(&target)).unwrap();
    gl.read(lens.size, &mut pixels);
    let drawn = image::imageops::flip_vertical(&RgbaImage::from_raw(400, 400, pixels).unwrap());
    // Only pixels on the outline, of which there are about 950, may differ.
    let off = pixels_off(&drawn, &cpu(&stage, &lens), 3);
    assert!(off < 100, "{off}");
}

#[test]
fn a_shader_reads_the_same_texel_from_however_few_channels() {
    let show_texel = "precision mediump float; uniform sampler2D uDiffuseMap;\n\
        void main() { gl_FragColor = texture2D(uDiffuseMap, vec2(0.5)).gbar; }";
    for (texel, channels) in [
        ([90, 90, 90, 255], Channels::Grey),
        ([90, 90, 200, 255], Channels::Rgb),
        ([90, 90, 90, 30], Channels::Rgba),
    ] {
        // Rows of two texels do not end on a multiple of four bytes.
        let map = Arc::new(Texture::new(RgbaImage::from_pixel(2, 2, Rgba(texel))));
        assert_eq!(map.channels, channels);
        let mut scene = scene("combined", &[]);
        scene.shader.fragment = Source::inline(show_texel.to_owned());
        let mut stage = Stage::of(&scene).unwrap();
        stage.left.pieces[0].0.maps.diffuse = Some(map);
        for grey_textures in [true, false] {
            let mut renderer = Renderer::new(gl().restricted(|device| device.grey_textures = grey_textures));
            let drawn = renderer.colors_at(&stage.left, &square(50), Vec2::splat(25.0)).unwrap()[0];
            assert_eq!(drawn, texel[1..], "{channels:?}");
        }
    }
}

#[test]
fn gathering_keeps_every_triangle_and_lets_patches_of_a_shuffled_mesh_face_away() {
    let mut mesh = shapes::build(Shape::Sphere, 1.0, 300);
    mesh.triangles.sort_by_key(|&[a, b, c]| (a * 7 + b * 3 + c).wrapping_mul(0x9e37_79b1));
    let (mut before, count) = (mesh.triangles.clone(), mesh.triangles.len());
    mesh.gather_neighbours();
    let mut skipped = 0;
    let mut cutter = Cutter::new(&mesh);
    while let Some(chunk) = cutter.next(&mesh) {
        let hidden = chunk.patches(128).into_iter().filter(|patch| patch.faces_away(Vec3::Z * 3.0, 1.0));
        skipped += hidden.map(|patch| patch.triangles.len()).sum::<usize>();
    }
    // From three radii away, two thirds of a sphere's area face away.
    assert!(skipped > count / 3, "{skipped} of {count}");
    before.sort_unstable();
    mesh.triangles.sort_unstable();
    assert!(mesh.triangles == before);
}
