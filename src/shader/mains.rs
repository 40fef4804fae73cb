//! Writes each stage's `main`: the few lines that call the snippets which a variant uses.

use super::{names, Dialect};
use crate::scene::{Channel, LightKind, Parallax, Term, Word};
use crate::stage::Variant;

/// A `main` in the making. A line that only sets a local is dropped unless a later line reads it.
#[derive(Default)]
struct Main(Vec<String>);

impl Main {
    fn line(&mut self, line: impl Into<String>) {
        self.0.push(line.into());
    }

    fn line_if(&mut self, wanted: bool, line: &str) {
        if wanted {
            self.line(line);
        }
    }

    fn finish(self) -> String {
        let mut read: Vec<&str> = Vec::new();
        let mut kept: Vec<&str> = Vec::new();
        for line in self.0.iter().rev() {
            let target = names(line).find(|word| !["float", "vec2", "vec3"].contains(word));
            let is_output = |name: &str| {
                name == "if" || name.starts_with("gl_") || (name.starts_with('v') && name.len() > 1)
            };
            let wanted = match target {
                Some(name) => is_output(name) || read.contains(&name),
                None => kept.last().is_some_and(|later| !later.is_empty()),
            };
            if wanted {
                read.extend(names(line));
                kept.push(line);
            }
        }
        let lines = kept.iter().rev().skip_while(|line| line.is_empty());
        let body: String = lines.map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
        format!("void main() {{\n{body}}}")
    }
}

/// Writes the varyings that `fragment` names.
pub fn vertex(variant: &Variant, fragment: &str) -> String {
    let mut main = Main::default();
    if variant.springs {
        main.line("gl_Position = sphereCorner();");
        return main.finish();
    }
    main.line("gl_Position = uMVPMatrix * vec4(aPosition, 1.0);");
    main.line("vec3 position = worldPosition();");
    main.line("vec3 N = worldNormal();");
    main.line("vec3 V = toEye(position);");
    lights(&mut main, variant);
    let varyings = [
        ("vPosition", "position"),
        ("vObjectPosition", "aPosition"),
        ("vNormal", "N"),
        ("vTangent", "worldTangent()"),
        ("vTexCoor", "aTexCoor * uTiling"),
        ("vCell", "checkerCell()"),
        ("vAmbient", "ambient"),
        ("vDiffuse", "diffuse"),
        ("vSpecular", "specular"),
    ];
    for (varying, value) in varyings {
        main.line_if(names(fragment).any(|name| name == varying), &format!("{varying} = {value};"));
    }
    main.finish()
}

pub fn fragment(variant: &Variant, dialect: Dialect) -> String {
    let mut main = Main::default();
    surface(&mut main, variant);
    main.line("");
    if !variant.per_vertex {
        lights(&mut main, variant);
    }
    let color = match variant.channel {
        Channel::Normal => "showDirection(N)",
        Channel::Tangent => "showDirection(T)",
        Channel::Bitangent => "showDirection(B)",
        Channel::Uv => "vec3(fract(uv), 0.0)",
        Channel::MapNormal => "showDirection(n)",
        Channel::NDotL if variant.lights.is_empty() => "vec3(0.0)",
        Channel::NDotL => "showCosine(dot(N, L))",
        Channel::Clipping => "showClipping(color)",
        _ if variant.gamma => "encodeSrgb(color)",
        _ => "color",
    };
    sum(&mut main, variant);
    if variant.springs {
        // Last, because a discarded pixel has no derivatives to give its neighbours.
        main.line("float covered = coverage();");
        main.line("if (covered <= 0.0) discard;");
    }
    let alpha = if variant.springs && dialect.smooth_edges { "covered" } else { "1.0" };
    main.line(format!("gl_FragColor = vec4({color}, {alpha});"));
    main.finish()
}

/// Sets `position`, `uv`, `cell` and the unit vectors.
fn surface(main: &mut Main, variant: &Variant) {
    if variant.springs {
        main.line("vec3 N = sphereNormal();");
        main.line("vec3 position = vSphere.xyz + vSphere.w * N;");
        main.line("vec3 local = N * uRotation;");
        main.line("vec3 T = sphereTangent(local);");
        main.line("vec3 B = cross(N, T);");
        main.line("vec2 uv = sphereTexCoor(local) * uTiling;");
    } else {
        main.line("vec3 position = vPosition;");
        main.line("vec3 N = interpolatedNormal();");
        main.line("vec3 T = unit(vTangent.xyz);");
        main.line("vec3 B = vTangent.w * cross(N, T);");
        main.line("vec2 uv = vTexCoor;");
    }
    main.line("vec3 V = toEye(position);");
    main.line_if(variant.parallax != Parallax::None, "uv = parallax(uv, fullShift(V, T, B, N));");
    if variant.normal_map {
        main.line("vec3 n = unpackNormal(normalTexel(uv));");
        main.line_if(variant.directx_green, "n.y = -n.y; // this map's green points down");
        main.line("N = bend(n, T, B, N);");
    } else {
        main.line("vec3 n = vec3(0.0, 0.0, 1.0);");
    }
}

/// Sets the intensities `ambient`, `diffuse` and `specular`.
fn lights(main: &mut Main, variant: &Variant) {
    main.line("");
    main.line("vec3 ambient = ambientTerm();");
    main.line_if(variant.lights.is_empty(), "vec3 diffuse = vec3(0.0);");
    main.line_if(variant.lights.is_empty(), "vec3 specular = vec3(0.0);");
    for (index, light) in variant.lights.iter().enumerate() {
        let n = ["", "2", "3", "4"][index];
        let ray = format!("toLight(uLightLocation{n}, position)");
        let mut reach = Vec::new();
        if light.fades {
            reach.push(format!("attenuation({ray}, uAttenuation{n})"));
        }
        if light.kind == LightKind::Spot {
            reach.push(format!("spot(L{n}, uLightDirection{n}, uCone{n})"));
        }
        main.line(match light.kind {
            LightKind::Directional => format!("vec3 L{n} = uLightDirection{n};"),
            _ => format!("vec3 L{n} = unit({ray});"),
        });
        main.line_if(!reach.is_empty(), &format!("float reach{n} = {};", reach.join(" * ")));
        let scale = if reach.is_empty() { String::new() } else { format!("reach{n} * ") };
        let (declare, add) = if index == 0 { ("vec3 ", "=") } else { ("", "+=") };
        main.line(format!("{declare}diffuse {add} {scale}uDiffuse{n} * diffuseTerm(N, L{n});"));
        main.line(format!("{declare}specular {add} {scale}uSpecular{n} * specularTerm(N, L{n}, V);"));
        main.line("");
    }
}

/// Sets `color`.
fn sum(main: &mut Main, variant: &Variant) {
    let mut base = String::from(match (variant.checker, variant.springs) {
        (true, true) => "checker(4.0 * local)",
        (true, false) => "checker(vCell)",
        (false, _) => "uColor",
    });
    if variant.diffuse_map {
        base += " * texture2D(uDiffuseMap, uv).rgb";
    }
    main.line(if variant.gamma {
        format!("vec3 base = decodeSrgb({base});")
    } else {
        format!("vec3 base = {base};")
    });
    let map = if variant.specular_map { " * texture2D(uSpecularMap, uv).rgb" } else { "" };
    main.line(format!("vec3 shine = uShine{map}{};", if variant.tinted { " * base" } else { "" }));

    let products = Term::ALL.iter().filter(|&&term| variant.has(term)).map(|&term| {
        let intensity = if variant.per_vertex {
            ["vAmbient", "vDiffuse", "vSpecular"][term as usize]
        } else {
            term.name()
        };
        format!("{} * {intensity}", if term == Term::Specular { "shine" } else { "base" })
    });
    let sum = products.reduce(|sum, product| format!("{sum} + {product}"));
    main.line(format!("vec3 color = {};", sum.as_deref().unwrap_or("vec3(0.0)")));
}
