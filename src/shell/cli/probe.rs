//! `lightlab probe`

use super::lines::{numbers, Lines};
use super::CommandError;
use super::{load, parse_pair, parse_size, print, swing, SceneArguments};
use crate::color::to_bytes;
use crate::error::{Kind, Result};
use crate::reference::lighting::Beam;
use crate::reference::probe::{self, Corner, Reading};
use crate::scene::{Highlight, Scene, Term, Word};
use crate::stage::Lens;
use glam::{UVec2, Vec2, Vec3};
use serde_json::{json, Value};
use std::f32::consts::PI;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The pixel, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_pixel)]
    at: [i64; 2],
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = parse_size, help = "The picture's size")]
    size: UVec2,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_pixel(text: &str) -> std::result::Result<[i64; 2], &'static str> {
    parse_pair(text, &[',']).ok_or("expected two whole numbers, such as 200,180")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { at: [x, y], size, .. } = *arguments;
    if !(0..size.x.into()).contains(&x) || !(0..size.y.into()).contains(&y) {
        return Err(CommandError::PixelOutside { x, y, size }.within("--at"));
    }
    let mut assets = Default::default();
    let mut stage = load(&arguments.scene.read(&mut assets)?, &mut assets)?;
    swing(&mut stage, arguments.scene.time);
    let (lens, pixel) = (Lens::whole(size), Vec2::new(x as f32, y as f32) + 0.5);
    let side = stage.side_at(&lens, pixel.x);
    let mut reading = probe::at_pixel(side, &lens, pixel);
    let scene = &side.object(reading.as_ref().map_or(0, |reading| reading.pin.object)).scene;
    let background = probe::background(side, &lens, pixel);
    let mut lines = None;
    if side.has_custom_shader() {
        lines = Lines::at(side, &lens, pixel)?;
        // The user's vertex shader may have moved the surface away.
        reading = reading.filter(|_| lines.is_some());
    }
    if arguments.json {
        let nothing = json!({ "hit": false, "position": null, "normal": null, "color": background });
        let mut object = reading.map_or(nothing, |reading| to_json(&reading, scene));
        match lines {
            Some(lines) => lines.add_to(&mut object),
            None if side.has_custom_shader() => object["lines"] = json!([]),
            None => {}
        }
        return print(&object.to_string());
    }
    print(&match (lines, reading) {
        (Some(lines), _) => lines.describe(),
        (None, Some(reading)) => describe(&reading, scene),
        (None, None) => format!("Nothing is here: the background is {}", levels(background)),
    })
}

fn to_json(reading: &Reading, scene: &Scene) -> Value {
    let Reading { shaded, frame, .. } = reading;
    let second = if scene.highlight != Highlight::Phong { "half" } else { "reflected" };
    let light = |(beam, is_clear): (&Beam, &Option<bool>)| {
        let ggx = beam.facets.map(|it| json!({ "d": it.distribution / PI, "f": it.fresnel, "g": it.masking, "scattered_share": it.scattered_share }));
        json!({
            "to_light": beam.to_light, second: beam.half_or_reflected, "n_dot_l": beam.n_dot_l, "cosine": beam.cosine,
            "facing": beam.facing, "reach": beam.reach, "diffuse": beam.diffuse, "specular": beam.specular,
            "lit": beam.lit, "ray_is_clear": is_clear, "ggx": ggx,
        })
    };
    let corner = |corner: Corner| {
        json!({
            "position": corner.position, "weight": corner.weight,
            "diffuse": corner.light.diffuse, "specular": corner.light.specular,
        })
    };
    json!({
        "hit": true, "position": reading.position, "normal": shaded.normal, "color": shaded.color,
        "view": reading.to_eye, "tangent": frame.x_axis, "bitangent": frame.y_axis, "uv": reading.uv,
        "prop": reading.pin.object.checked_sub(1), "emission": shaded.emission,
        "toon": shaded.contour.map(|it| json!({ "rim": it.rim_light, "uninked": it.uninked })),
        "reflection": shaded.reflection.map(|it| json!({
            "mirror_ray": it.mirror_ray, "mirrored": it.mirrored, "mirrored_share": it.mirrored_share,
            "refracted_ray": it.refracted_ray, "through": it.through, "transparency": it.transparency,
        })),
        "base": shaded.base, "shine": shaded.shine,
        "terms": { "ambient": shaded.terms[0], "diffuse": shaded.terms[1], "specular": shaded.terms[2] },
        "lights": Vec::from_iter(reading.beams.iter().zip(&reading.clear_rays).map(light)),
        "corners": reading.corners.map(|corners| corners.map(corner)),
    })
}

fn describe(reading: &Reading, scene: &Scene) -> String {
    let Reading { shaded, frame, .. } = reading;
    let mut lines = Vec::new();
    let mut add = |label: &str, text: String| lines.push(format!("{label:<11}{text}"));
    reading.pin.object.checked_sub(1).inspect(|index| add("object", format!("props.{index}")));
    add("position", triple(reading.position));
    add("N", triple(shaded.normal));
    if reading.has_normal_map || reading.has_bump_map {
        add("T", triple(frame.x_axis));
        add("B", triple(frame.y_axis));
    }
    add("V", triple(reading.to_eye));
    let (second, cosine) = if scene.highlight != Highlight::Phong { ("H", "N·H") } else { ("R", "R·V") };
    for (number, beam) in (1..).zip(&reading.beams) {
        let reach = if beam.reach == 1.0 { String::new() } else { format!("   reach = {:.3}", beam.reach) };
        add(&format!("L{number}"), format!("{}   N·L = {:.3}{reach}", triple(beam.to_light), beam.n_dot_l));
        if let Some(is_clear) = reading.clear_rays[number - 1] {
            let ray = if is_clear { "gets here" } else { "is blocked" };
            add(&format!("shadow {number}"), format!("{:.3} lit by the map; an exact ray {ray}", beam.lit));
        }
        let mut power = match beam.facets {
            Some(it) => {
                format!("D = {:.4}, F = {}, G = {:.4}", it.distribution / PI, triple(it.fresnel), it.masking)
            }
            None => format!("to the power {}, times {:.3} for facing", scene.material.shininess, beam.facing),
        };
        if shaded.contour.is_some() {
            power += &format!("; as a toon, {} and a band of {:.3}", beam.gloss, beam.matt);
        }
        add(
            &format!("{second}{number}"),
            format!("{}   {cosine} = {:.4}, {power}", triple(beam.half_or_reflected), beam.cosine),
        );
    }
    for (number, Corner { weight, light, .. }) in (1..).zip(reading.corners.iter().flatten()) {
        let lit = format!("scattered {}, specular {}", triple(light.diffuse), triple(light.specular));
        add(&format!("corner {number}"), format!("{weight:.3} of {lit}"));
    }
    let light = shaded.light;
    let factors =
        [(shaded.base, light.ambient), (shaded.base, light.diffuse), (shaded.shine, light.specular)];
    for term in Term::ALL.iter().filter(|term| scene.terms.contains(term)) {
        let ((surface, intensity), product) = (factors[*term as usize], shaded.terms[*term as usize]);
        add(
            &term.title().to_lowercase(),
            format!("{} × {} = {}", triple(surface), triple(intensity), triple(product)),
        );
    }
    if shaded.emission != Vec3::ZERO {
        add("emission", triple(shaded.emission));
    }
    if let Some(it) = shaded.contour {
        add("toon", format!("plus a rim of {:.3}, times {} for the outline", it.rim_light, it.uninked));
    }
    if let Some(it) = shaded.reflection {
        add(
            "through",
            format!("{:.3} of {}, along {}", it.transparency, triple(it.through), triple(it.refracted_ray)),
        );
        add(
            "mirrored",
            format!("{:.3} of {}, along {}", it.mirrored_share, triple(it.mirrored), triple(it.mirror_ray)),
        );
    }
    add("colour", format!("{} = {}", triple(shaded.color), levels(shaded.color)));
    lines.join("\n")
}

fn triple(v: Vec3) -> String {
    numbers(&v.to_array())
}

fn levels(color: Vec3) -> String {
    let [r, g, b, _] = to_bytes(color);
    format!("{r}, {g}, {b} of 255")
}
