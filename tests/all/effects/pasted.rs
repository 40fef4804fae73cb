//! Shaders written for other programs get our shadow maps and our environment.

use super::lesson;
use super::shadows::{ball_over_floor, floor_pixels, wrong_pixels};
use crate::support::{on_both, pixels_off};
use lightlab::scene::{Scene, Source};

const VERTEX: &str = "#version 330
in vec3 pos;
in vec3 normal;
uniform mat4 model, view, projection, lightSpace;
out vec3 world, n;
out vec4 fromLamp;
void main() {
    world = vec3(model * vec4(pos, 1.0));
    n = mat3(model) * normal;
    fromLamp = lightSpace * vec4(FROM, 1.0);
    gl_Position = projection * view * vec4(world, 1.0);
}";

fn with_own(mut scene: Scene, from: &str, uniforms: &str, color: &str) -> Scene {
    scene.shader.vertex = Source::inline(VERTEX.replace("FROM", from));
    let head = "#version 330\nin vec3 world, n;\nin vec4 fromLamp;\nout vec4 color;\nuniform vec3 lightPos, cameraPos;";
    scene.shader.fragment =
        Source::inline(format!("{head}\n{uniforms}\nvoid main() {{ color = vec4(vec3({color}), 1.0); }}"));
    scene
}

#[test]
fn a_shadow_map_is_read_in_each_usual_way() {
    let ways = [
        ("world", "uniform sampler2D shadowMap;", "step(fromLamp.z / fromLamp.w * 0.5 + 0.495, texture(shadowMap, fromLamp.xy / fromLamp.w * 0.5 + 0.5).r)"),
        ("pos", "uniform sampler2DShadow map;", "textureProj(map, fromLamp - vec4(0.0, 0.0, 0.005, 0.0))"),
        (
            "pos",
            "uniform samplerCube depthMap; uniform float far_plane;",
            "step(length(world - lightPos) - 0.05, texture(depthMap, world - lightPos).r * far_plane) * step(0.0, dot(normalize(n), normalize(lightPos - world)))",
        ),
    ];
    for (from, uniforms, lit) in ways {
        let scene = with_own(ball_over_floor("position=[-2,3,-1]"), from, uniforms, lit);
        for (name, picture) in on_both(&scene, 64) {
            assert_eq!(wrong_pixels(&picture, &floor_pixels(&scene, 0.03)), 0, "{name}: {uniforms}");
        }
    }
}

#[test]
fn a_cube_map_is_the_environment() {
    let mirror = lesson("reflection", "material.reflectivity=1");
    let color = "texture(skybox, reflect(normalize(world - cameraPos), normalize(n))).rgb";
    let own = with_own(mirror.clone(), "pos", "uniform samplerCube skybox;", color);
    for ((name, own), (_, ours)) in on_both(&own, 48).iter().zip(&on_both(&mirror, 48)) {
        assert_eq!(pixels_off(own, ours, 3), 0, "{name}");
    }
}
