//! Draws a pair over a wavy square, with made-up inputs that depend only on their names.

use crate::random::Dice;
use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use lightlab::gl::*;
use lightlab::glsl::print::Printed;
use lightlab::glsl::{read_pair, Base, Leaf, Scalar, Shader, Storage, Type};
use std::collections::BTreeMap;

pub const SIDE: u32 = 32;
const CORNERS: u16 = 5;
const MAP_SIDE: u32 = 16;

fn dice_for(name: &str) -> Dice {
    Dice::new(name.bytes().fold(1, |sum: u64, byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
}

/// Matrices are near the identity, ints are 2, and floats are multiples of 1/16.
fn uniform_value(leaf: &Leaf) -> (Shape, Vec<f32>) {
    let dice = dice_for(&leaf.path);
    let width = usize::from(leaf.ty.width().unwrap_or(1));
    match (leaf.ty.columns().map(usize::from), leaf.ty.scalar()) {
        (Some(size), _) => {
            let slant = |row| if row == 3 { 0.0 } else { dice.between(-0.06, 0.06) };
            let entry = |at: usize| f32::from(at / size == at % size) + slant(at % size);
            (Shape::Matrix, (0..size * size).map(entry).collect())
        }
        (_, Some(Scalar::Int)) => (Shape::Ints, vec![2.0; width]),
        _ => (Shape::Floats, (0..width).map(|_| (4 + dice.below(12)) as f32 / 16.0).collect()),
    }
}

fn attribute_values(leaf: &Leaf) -> Vec<[f32; 4]> {
    let phase = dice_for(&leaf.path).between(0.0, 6.0);
    let corner = |at: u16| {
        let Vec2 { x, y } = Vec2::new((at % CORNERS).into(), (at / CORNERS).into()) / 2.0 - 1.0;
        match leaf.ty.scalar() {
            Some(Scalar::Float) => [x, y, 0.7 * (2.0 * x + 3.0 * y + phase).sin(), 1.0],
            _ => [2.0; 4],
        }
    };
    (0..CORNERS * CORNERS).map(corner).collect()
}

/// Each mipmap has colours of its own, so that a look-up in the wrong one shows.
fn map(gl: &Gl, name: &str) -> Texture {
    let dice = dice_for(name);
    let level = |side: u32| (side, Vec::from_iter((0..3 * side * side).map(|_| 96 + dice.below(160) as u8)));
    let levels = Vec::from_iter((0..=MAP_SIDE.ilog2()).map(|at| level(MAP_SIDE >> at)));
    let levels = Vec::from_iter(levels.iter().map(|(side, bytes)| (UVec2::splat(*side), &bytes[..])));
    Texture::new(gl, &levels, Default::default())
}

fn leaves(stages: [&Shader; 2], storage: Storage) -> BTreeMap<String, Leaf> {
    let of = |shader: &Shader| {
        Vec::from_iter(
            shader.stored(storage).filter(|&it| shader[it].reached).flat_map(|it| shader.leaves(it)),
        )
    };
    stages.into_iter().flat_map(of).map(|leaf| (leaf.path.clone(), leaf)).collect()
}

/// The text with declarations of the inputs that OpenGL's fixed state, three.js or glmark2 would give it.
/// `gl_Normal` becomes `my_Normal`.
fn self_contained(shader: &Shader) -> String {
    let mut text = shader.source.text.replace("ftransform", "MY_TRANSFORM");
    let mut declarations =
        String::from("#define MY_TRANSFORM() (gl_ModelViewProjectionMatrix * gl_Vertex)\n");
    for declared in shader.structs.iter().filter(|it| it.name.starts_with("gl_")) {
        let fields = declared.fields.iter().map(|it| format!("{} {};", shader.type_name(it.ty), it.name));
        declarations += &format!("struct {} {{ {} }};", declared.name, String::from_iter(fields));
    }
    for input in shader.variables.iter().filter(|it| it.predeclared) {
        let keyword = match input.storage {
            Storage::Uniform => "uniform",
            Storage::Attribute => "attribute",
            _ => continue,
        };
        let length = input.ty.array.map(|it| format!("[{it}]")).unwrap_or_default();
        let precision = if shader.version.is_some_and(|it| it.es) { "highp" } else { "" };
        let ty = shader.type_name(Type::of(input.ty.base));
        declarations += &format!("{keyword} {precision} {ty} {}{length};", input.name);
        text = text.replace(&input.name, &input.name.replace("gl_", "my_"));
    }
    // A desktop driver takes a text without a version for 1.10, which has no precisions.
    let (version, rest) = match text.find("#version") {
        Some(start) => text[start..].split_at(text[start..].find('\n').unwrap() + 1),
        None => ("#version 130\n", &text[..]),
    };
    let (extensions, rest): (Vec<_>, Vec<_>) = rest.lines().partition(|it| it.starts_with("#extension"));
    format!("{version}{}\n{}\n{}", extensions.join("\n"), declarations.replace("gl_", "my_"), rest.join("\n"))
}

/// Draws the pair as it is written, or with `printed` its translation.
pub fn draw(gl: &Gl, pair: &[String; 2], printed: Option<&Printed>) -> Result<RgbaImage, BuildError> {
    let (vertex, fragment) = read_pair(&pair[0], &pair[1]).unwrap();
    let stages = [&vertex, &fragment];
    let text = printed.map_or_else(|| stages.map(self_contained), |it| it.text.clone());
    let program = Program::new(gl, &text[0], &text[1])?;
    let name = |names: Option<&BTreeMap<String, String>>, path: &str| {
        names.map_or_else(|| path.replace("gl_", "my_"), |names| names[path].clone())
    };
    let target = Target::new(gl, UVec2::splat(SIDE)).unwrap();
    program.activate();

    let mut maps = Vec::new();
    for (path, leaf) in leaves(stages, Storage::Uniform) {
        let Some(location) = program.uniform(&name(printed.map(|it| &it.inputs.uniforms), &path)) else {
            continue;
        };
        if matches!(leaf.ty.base, Base::Sampler(_)) {
            program.set(location, Shape::Ints, &[maps.len() as f32]);
            maps.push(map(gl, &path));
        } else {
            let (shape, numbers) = uniform_value(&leaf);
            program.set(location, shape, &numbers);
        }
    }
    (0..).zip(&maps).for_each(|(unit, map)| map.bind(unit));
    for location in
        printed.iter().flat_map(|it| it.inputs.sizes.values()).filter_map(|it| program.uniform(it))
    {
        program.set(location, Shape::Floats, &[MAP_SIDE as f32; 2]);
    }

    let mut buffers = Vec::new();
    for (path, leaf) in leaves(stages, Storage::Attribute) {
        let mut values = attribute_values(&leaf);
        if printed.is_none() && leaf.ty.scalar() == Some(Scalar::Int) {
            // The gl module sends only floats, and Mesa hands their bits to an attribute of ints.
            values.as_flattened_mut().iter_mut().for_each(|it| *it = f32::from_bits(*it as u32));
        }
        let location = program.attribute(&name(printed.map(|it| &it.inputs.attributes), &path));
        buffers.extend(location.map(|it| (it, Buffer::of_vertices(gl, &values))));
    }
    let attributes = Vec::from_iter(buffers.iter().map(|(at, it)| (*at, Attribute::floats(it, 4, 0, 0))));
    let cells = (0..CORNERS * (CORNERS - 1)).filter(|at| at % CORNERS < CORNERS - 1);
    let indices =
        Vec::from_iter(cells.flat_map(|at| [0, 1, CORNERS, 1, CORNERS + 1, CORNERS].map(|it| at + it)));

    gl.begin(Some(&target), target.size);
    gl.clear(Vec3::ZERO, true);
    gl.set_state(State::default());
    gl.draw(&attributes, &Indices::new(gl, &indices), Some(0..indices.len()), Primitive::Triangles);
    let mut pixels = Vec::new();
    gl.read(target.size, &mut pixels);
    assert_eq!(gl.take_error(), None);
    // An output of three components leaves alpha undefined.
    pixels.chunks_mut(4).for_each(|pixel| pixel[3] = 255);
    Ok(RgbaImage::from_raw(SIDE, SIDE, pixels).unwrap())
}
