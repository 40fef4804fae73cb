//! The user's own shader on the CPU.

mod agreement;
mod commands;
mod surveys;
mod tracing;

use crate::support::scene;
use lightlab::scene::{Scene, Shader, Source};
use lightlab::stage::Stage;

const VERTEX: &str = "attribute vec3 aPosition, aNormal;
attribute vec2 aTexCoor;
uniform mat4 uMVPMatrix;
varying vec3 p, normal;
varying vec2 uv;
void main() {
    p = aPosition;
    normal = aNormal;
    uv = aTexCoor;
    gl_Position = uMVPMatrix * vec4(p, 1.0);
}";

/// A fragment shader for `VERTEX`, whose `body` starts on line 2.
fn fragment(body: &str) -> String {
    let inputs = "varying vec3 p, normal; varying vec2 uv; uniform sampler2D uDiffuseMap;";
    format!("precision highp float; {inputs} void main() {{\n{body}\n}}")
}

fn with_shader(scene: Scene, [vertex, fragment]: [&str; 2]) -> Scene {
    let [vertex, fragment] = [vertex, fragment].map(|text| Source::inline(text.to_owned()));
    Scene { shader: Shader { vertex, fragment, ..Default::default() }, ..scene }
}

/// The ball of radius 0.8, seen along −z, unless the settings say otherwise.
fn ball(body: &str, settings: &[&str]) -> Stage {
    Stage::of(&with_shader(scene("combined", settings), [VERTEX, &fragment(body)])).unwrap()
}
