//! Compiling, linking and feeding a pair of shaders.

use super::{increment, Counted, Gl};

use glam::{Mat4, Vec2, Vec3};
use miniquad::gl::*;
use std::cell::{Cell, RefCell};
use std::ffi::{c_char, CString};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// Only the first error is shown, and it comes first.
const LOG_BYTES: usize = 4096;

pub struct Program {
    id: u32,
    /// A hash of the sources, once they have linked.
    sources: Option<i64>,
    spares: Rc<Spares>,
    _counted: Counted,
}

/// The hash of each program's sources, signed as TOML needs it, and its id.
pub type KeptPrograms = Vec<(i64, u32)>;

/// Programs that outlive one build of the app, so that the next need not compile them again.
#[derive(Default)]
pub(super) struct Spares {
    programs: RefCell<KeptPrograms>,
    is_keeping: Cell<bool>,
}

impl Gl {
    /// Drops `owner`, but leaves its programs on the GPU.
    pub fn keep_programs_of<T>(&self, owner: T) -> KeptPrograms {
        self.spares.is_keeping.set(true);
        drop(owner);
        self.spares.is_keeping.set(false);
        self.spares.programs.take()
    }

    /// They must be this context's. `Program::new` takes each in place of compiling its sources.
    pub fn inherit(&self, programs: KeptPrograms) {
        self.spares.programs.replace(programs);
    }
}

/// What failed, with the driver's log.
#[derive(Debug)]
pub enum BuildError {
    Vertex(String),
    Fragment(String),
    Link(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Uniform {
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Mat4(Mat4),
    /// A texture unit.
    Sampler(u32),
}

/// What the numbers of a uniform are. A bool takes floats, and a sampler an int.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Floats,
    Ints,
    Matrix,
}

struct Shader(u32);

impl Shader {
    fn compile(kind: u32, source: &str) -> Self {
        let text = c_string(source);
        // SAFETY: the context is current, and only numbers are passed.
        let shader = Self(unsafe { glCreateShader(kind) });
        // SAFETY: `text` ends with a zero byte, and GL copies it.
        unsafe {
            glShaderSource(shader.0, 1, &text.as_ptr(), std::ptr::null());
            glCompileShader(shader.0);
        }
        shader
    }

    /// The log, if it did not compile. In a browser, asking waits for another process.
    fn failure(&self) -> Option<String> {
        let mut compiled = 0;
        // SAFETY: the status is one number.
        unsafe { glGetShaderiv(self.0, GL_COMPILE_STATUS, &mut compiled) };
        // SAFETY: `read_log` gives room for `room` bytes, and one number for the length.
        let log = |room, length, into| unsafe { glGetShaderInfoLog(self.0, room, length, into) };
        (compiled == 0).then(|| read_log(log))
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        // SAFETY: the context is current, and only numbers are passed.
        unsafe { glDeleteShader(self.0) };
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn compiles_fragment(source: &str) -> bool {
    Shader::compile(GL_FRAGMENT_SHADER, source).failure().is_none()
}

impl Program {
    pub fn new(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self, BuildError> {
        let sources = BuildHasherDefault::<DefaultHasher>::default().hash_one((vertex, fragment)) as i64;
        let spare = gl.spares.programs.borrow().iter().position(|&(hash, _)| hash == sources);
        let mut program = match spare {
            Some(place) => Self::of_id(gl, gl.spares.programs.borrow_mut().swap_remove(place).1),
            None => Self::build(gl, vertex, fragment)?,
        };
        program.sources = Some(sources);
        Ok(program)
    }

    /// Without a look at the inherited programs, which the viewer has no room for.
    pub fn build(gl: &Gl, vertex: &str, fragment: &str) -> Result<Self, BuildError> {
        increment(&gl.counts.programs_built);
        let shaders =
            [Shader::compile(GL_VERTEX_SHADER, vertex), Shader::compile(GL_FRAGMENT_SHADER, fragment)];
        let program = Self::empty(gl);
        let mut linked = 0;
        // SAFETY: the status is one number.
        unsafe {
            shaders.iter().for_each(|shader| glAttachShader(program.id, shader.0));
            glLinkProgram(program.id);
            glGetProgramiv(program.id, GL_LINK_STATUS, &mut linked);
        }
        if linked == 0 {
            for (shader, error) in shaders.iter().zip([BuildError::Vertex, BuildError::Fragment]) {
                shader.failure().map_or(Ok(()), |log| Err(error(log)))?;
            }
            // SAFETY: `read_log` gives room for `room` bytes, and one number for the length.
            let log =
                read_log(|room, length, into| unsafe { glGetProgramInfoLog(program.id, room, length, into) });
            return Err(BuildError::Link(log));
        }
        Ok(program)
    }

    /// A program that draws nothing.
    pub fn empty(gl: &Gl) -> Self {
        // SAFETY: the context is current, and only numbers are passed.
        Self::of_id(gl, unsafe { glCreateProgram() })
    }

    fn of_id(gl: &Gl, id: u32) -> Self {
        Self { id, sources: None, spares: gl.spares.clone(), _counted: Counted::new(gl) }
    }

    /// `None` for one that the shaders do not use.
    pub fn uniform(&self, name: &str) -> Option<i32> {
        // SAFETY: the name ends with a zero byte, and lives through the call.
        Some(unsafe { glGetUniformLocation(self.id, c_string(name).as_ptr()) })
            .filter(|&location| location >= 0)
    }

    /// `None` for one that the shaders do not use.
    pub fn attribute(&self, name: &str) -> Option<u32> {
        // SAFETY: the name ends with a zero byte, and lives through the call.
        unsafe { glGetAttribLocation(self.id, c_string(name).as_ptr()) }.try_into().ok()
    }

    pub fn activate(&self) {
        // SAFETY: the context is current, and only numbers are passed.
        unsafe { glUseProgram(self.id) };
    }

    /// Sets one uniform of the program in use. The count of the numbers gives its size.
    pub fn set(&self, location: i32, shape: Shape, numbers: &[f32]) {
        let ints: [i32; 4] = std::array::from_fn(|at| numbers.get(at).map_or(0, |&number| number as i32));
        let (floats, ints) = (numbers.as_ptr(), ints.as_ptr());
        // SAFETY: each call reads as many numbers as its arm has matched.
        unsafe {
            match (shape, numbers.len()) {
                (Shape::Floats, 1) => glUniform1f(location, numbers[0]),
                (Shape::Floats, 2) => glUniform2fv(location, 1, floats),
                (Shape::Floats, 3) => glUniform3fv(location, 1, floats),
                (Shape::Floats, 4) => glUniform4fv(location, 1, floats),
                (Shape::Ints, 1) => glUniform1i(location, numbers[0] as i32),
                (Shape::Ints, 2) => glUniform2iv(location, 1, ints),
                (Shape::Ints, 3) => glUniform3iv(location, 1, ints),
                (Shape::Ints, 4) => glUniform4iv(location, 1, ints),
                (Shape::Matrix, 4) => glUniformMatrix2fv(location, 1, 0, floats),
                (Shape::Matrix, 9) => glUniformMatrix3fv(location, 1, 0, floats),
                (Shape::Matrix, 16) => glUniformMatrix4fv(location, 1, 0, floats),
                _ => {}
            }
        }
    }

    /// Puts the program in use, with these values.
    pub fn bind_named(&self, uniforms: &[(&str, Uniform)]) {
        self.activate();
        for (location, value) in
            uniforms.iter().filter_map(|(name, value)| Some((self.uniform(name)?, value)))
        {
            match value {
                Uniform::Float(value) => self.set(location, Shape::Floats, &[*value]),
                Uniform::Vec2(value) => self.set(location, Shape::Floats, value.as_ref()),
                Uniform::Vec3(value) => self.set(location, Shape::Floats, value.as_ref()),
                Uniform::Mat4(value) => self.set(location, Shape::Matrix, value.as_ref()),
                Uniform::Sampler(unit) => self.set(location, Shape::Ints, &[*unit as f32]),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        match self.sources.filter(|_| self.spares.is_keeping.get()) {
            Some(sources) => self.spares.programs.borrow_mut().push((sources, self.id)),
            // SAFETY: the context is current, and only numbers are passed.
            None => unsafe { glDeleteProgram(self.id) },
        }
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

fn read_log(read: impl FnOnce(i32, *mut i32, *mut c_char)) -> String {
    let (mut bytes, mut length) = (vec![0u8; LOG_BYTES], 0);
    read(LOG_BYTES as i32, &mut length, bytes.as_mut_ptr().cast());
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
}
