//! Meshes and maps on the GPU. Each stays for as long as the asset store keeps its original.

use super::layout::{Layout, Wanted};
use super::shadow_maps::ShadowMaps;
use super::uploads::{Allowance, MapUpload, MeshUpload};
use crate::assets::{self, Cube, Maps};
use crate::geometry::{shapes, Mesh, Patch};
use crate::gl::{Gl, Limit, Primitive, Texture};
use crate::sampler::Sampler;
use crate::scene::Shape;
use crate::shader::inputs::Map;
use crate::stage::Side;
use glam::{UVec2, Vec3};
use std::collections::hash_map::{Entry, HashMap};
use std::iter::once;
use std::sync::{Arc, Weak};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Triangles,
    Lines,
    /// Stands in for a finer sphere.
    Sphere {
        segments: u32,
    },
}

/// What a texture unit holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit {
    pub map: Map,
    pub is_cube: bool,
}

impl Unit {
    pub fn texture(self, maps: &Maps) -> Option<&Arc<assets::Texture>> {
        maps.by_slot().get(self.map as usize)?.as_ref()
    }
}

/// By the original's address, which the `Weak` keeps from being reused, and by the form that it takes.
type Table<Original, Form, Resident> = HashMap<(*const Original, Form), (Weak<Original>, Resident)>;

#[derive(Default)]
pub struct Residents {
    meshes: Table<Mesh, (Form, Layout), MeshUpload>,
    /// With mipmaps or without.
    maps: Table<assets::Texture, bool, MapUpload>,
    cubes: Table<Cube, (), Texture>,
    /// What the user's shader reads where the material has no map.
    stand_ins: HashMap<Unit, Texture>,
}

impl Residents {
    pub fn drop_unused(&mut self) {
        self.meshes.retain(|_, (original, _)| original.strong_count() > 0);
        self.maps.retain(|_, (original, _)| original.strong_count() > 0);
        self.cubes.retain(|_, (original, _)| original.strong_count() > 0);
    }

    /// It is whole unless the allowance is spent. A coarser sphere needs an endless one.
    pub fn mesh(
        &mut self,
        gl: &Gl,
        mesh: &Arc<Mesh>,
        form: Form,
        layout: Layout,
        allowance: &mut Allowance,
    ) -> &MeshUpload {
        let entry = self.meshes.entry((Arc::as_ptr(mesh), (form, layout)));
        let coarse = match (form, &entry) {
            (Form::Sphere { segments }, Entry::Vacant(_)) => {
                Some(shapes::build(Shape::Sphere, mesh.vertices[0].position.length(), segments))
            }
            _ => None,
        };
        let source = coarse.as_ref().unwrap_or(mesh);
        let (_, upload) = entry.or_insert_with(|| (Arc::downgrade(mesh), MeshUpload::new(source)));
        upload.go_on(gl, source, layout, form == Form::Lines, allowance);
        upload
    }

    /// As `mesh`.
    pub fn map(
        &mut self,
        gl: &Gl,
        map: &Arc<assets::Texture>,
        unit: Unit,
        allowance: &mut Allowance,
    ) -> &Texture {
        // Parallax reads heights in a loop, where the choice of a mipmap is undefined.
        let mipmapped = unit.map != Map::Height;
        let entry = self.maps.entry((Arc::as_ptr(map), mipmapped));
        let (_, upload) = entry.or_insert_with(|| (Arc::downgrade(map), MapUpload::new(gl, map, mipmapped)));
        upload.go_on(gl, map, allowance);
        &upload.texture
    }

    /// Given an `eye`, in object space, it leaves out runs of triangles that all face away from it. Its number is
    /// −1 if the backs are drawn.
    pub fn draw(
        &mut self,
        gl: &Gl,
        mesh: &Arc<Mesh>,
        form: Form,
        wanted: &[Wanted],
        eye: Option<(Vec3, f32)>,
    ) {
        let primitive = if form == Form::Lines { Primitive::Lines } else { Primitive::Triangles };
        let layout = Layout::for_attributes(wanted);
        for chunk in &self.mesh(gl, mesh, form, layout, &mut Allowance::endless()).chunks {
            let locate = |wanted: &Wanted| (wanted.location, layout.attribute(&chunk.vertices, wanted.part));
            let attributes = Vec::from_iter(wanted.iter().map(locate));
            match eye {
                Some((eye, sign)) => {
                    let runs = chunk.patches.split(|patch| patch.faces_away(eye, sign));
                    let indices =
                        |run: &[Patch]| Some(3 * run.first()?.triangles.start..3 * run.last()?.triangles.end);
                    gl.draw(&attributes, &chunk.indices, runs.filter_map(indices), primitive)
                }
                None => gl.draw(&attributes, &chunk.indices, once(0..chunk.count), primitive),
            }
        }
    }

    pub fn cube(&mut self, gl: &Gl, cube: &Arc<Cube>) -> &Texture {
        let upload = || {
            let most = gl.device.limit(Limit::TextureSize) as u32;
            let level = cube.faces[0].levels().iter().position(|level| level.width() <= most).unwrap_or(0);
            let faces = cube.faces.each_ref().map(|face| &face.levels()[level]);
            Texture::cube(gl, faces[0].width(), faces.map(|face| face.as_raw().as_slice()), Sampler::CLAMPED)
        };
        &self.cubes.entry((Arc::as_ptr(cube), ())).or_insert_with(|| (Arc::downgrade(cube), upload())).1
    }

    /// Each goes to the texture unit of its place in `units`.
    pub fn bind_maps(&mut self, gl: &Gl, side: &Side, maps: &Maps, units: &[Unit], shadows: &ShadowMaps) {
        // Uploading uses unit 0, so everything is uploaded before anything is bound for good.
        for (number, &unit) in (0..).zip(units).chain((0..).zip(units)) {
            let Some(map) = unit.texture(maps) else {
                let texture = match unit.map.shadow(unit.is_cube).and_then(|wanted| shadows.get(side, wanted))
                {
                    Some(shadow) => shadow,
                    None if unit.map == Map::Environment => self.cube(gl, &side.environment_or_sky()),
                    None => self.stand_ins.entry(unit).or_insert_with(|| upload_stand_in(gl, unit)),
                };
                texture.bind(number);
                continue;
            };
            self.map(gl, map, unit, &mut Allowance::endless()).bind(number);
        }
    }
}

fn upload_stand_in(gl: &Gl, unit: Unit) -> Texture {
    let texels = unit.map.stand_in();
    if unit.is_cube {
        return Texture::cube(gl, 1, [&texels[0]; 6], Sampler::CLAMPED);
    }
    Texture::new(gl, &[(UVec2::new(texels.len() as u32, 1), texels.as_flattened())], Sampler::CLAMPED)
}
