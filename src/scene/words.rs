//! Settings whose value is one of a few words.

use super::SceneError;
use crate::error::{Error, Result};

pub use crate::geometry::shapes::Shape;

pub trait Word: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    /// As a scene spells it.
    fn name(self) -> &'static str;

    /// As the app shows it.
    fn title(self) -> &'static str;

    fn parse(text: &str) -> Result<Self> {
        // The app's word for the diffuse term.
        let word = tidy(text).replace("scattered", "diffuse");
        let found = Self::ALL.iter().copied().find(|known| known.name() == word);
        found.ok_or_else(|| {
            unknown("value", text, &Self::ALL.iter().map(|known| known.name()).collect::<Vec<_>>())
        })
    }
}

/// Letter case and stray spaces do not matter in a word.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_ascii_lowercase()
}

/// Names a mistyped word and the nearest valid one.
pub fn unknown(what: &'static str, text: &str, valid: &[&str]) -> Error {
    let (found, nearest) = (excerpt(text), nearest(text, valid).into());
    SceneError::Unknown { what, found, nearest, valid: valid.iter().map(|&word| word.into()).collect() }
        .into()
}

pub fn nearest<'a>(text: &str, valid: &[&'a str]) -> &'a str {
    let typed = tidy(&excerpt(text));
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &tidy(name));
    valid.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"")
}

/// Enough of a user's text to recognise it in a message, with nothing invisible or that a terminal would obey.
pub fn excerpt(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_control() => " ".into(),
        _ if c.is_whitespace() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.trim_ascii().chars().take(60).map(shown).collect()
}

macro_rules! words {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $name:literal $title:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type { $($variant),+ }

        words!(for $type { $($variant $name $title,)+ });
    };
    (for $type:ident { $($variant:ident $name:literal $title:literal,)+ }) => {
        impl $crate::scene::Word for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            fn title(self) -> &'static str {
                match self { $(Self::$variant => $title),+ }
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                to.serialize_str($crate::scene::Word::name(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(from)?;
                $crate::scene::Word::parse(&text).map_err(serde::de::Error::custom)
            }
        }
    };
}

words!(Exercise {
    None "none" "None",
    Lesson "lesson" "The lesson's",
    Own "own" "The lecturer's own",
});

words!(Shading {
    Flat "flat" "Flat",
    Vertex "vertex" "Per vertex",
    Pixel "pixel" "Per pixel",
});

words!(Highlight {
    Blinn "blinn" "Blinn",
    Phong "phong" "Phong",
    Ggx "ggx" "GGX",
});

words!(Term {
    Ambient "ambient" "Ambient",
    Diffuse "diffuse" "Scattered",
    Specular "specular" "Specular",
});

words!(Precision {
    Auto "auto" "Best",
    Medium "mediump" "mediump",
});

words!(LightKind {
    Point "point" "Point",
    Directional "directional" "Directional",
    Spot "spot" "Spot",
});

words!(for Shape {
    Sphere "sphere" "Sphere",
    Plane "plane" "Plane",
    Cube "cube" "Cube",
    Torus "torus" "Torus",
});

words!(Pattern {
    Checker "checker" "Checker",
    Plain "plain" "Plain",
});

words!(Parallax {
    None "none" "None",
    Simple "simple" "Simple",
    Steep "steep" "Steep",
    Occlusion "occlusion" "Occlusion",
});

words!(MapSlot {
    Diffuse "diffuse_map" "Colour map",
    Specular "specular_map" "Specular map",
    Normal "normal_map" "Normal map",
    Height "height_map" "Height map",
});

words!(
    /// A set of matching maps that Lightlab generates.
    BuiltIn {
        Bricks "bricks" "Bricks",
        Tiles "tiles" "Tiles",
        Panel "panel" "Panel",
    }
);

words!(
    /// An environment that Lightlab generates.
    Surroundings {
        Sky "sky" "Sky",
        Studio "studio" "Studio",
    }
);

words!(
    /// What the picture shows: the lit surface, or one of its ingredients.
    Channel {
        Lit "lit" "Lit",
        Ambient "ambient" "Ambient",
        Diffuse "diffuse" "Scattered",
        Specular "specular" "Specular",
        Normal "normal" "N",
        Tangent "tangent" "T",
        Bitangent "bitangent" "B",
        Uv "uv" "UV",
        MapNormal "map-normal" "Map's normal",
        NDotL "n-dot-l" "N·L",
        Clipping "clipping" "Clipping",
        Distribution "distribution" "GGX's D",
        Fresnel "fresnel" "GGX's F",
        Masking "masking" "GGX's G",
        ShadowMap "shadow-map" "Shadow map",
    }
);

words!(Mistake {
    UnlitHighlight "unlit-highlight" "Highlight in the dark",
    NoNormalMatrix "no-normal-matrix" "No normal matrix",
    UnnormalizedNormal "unnormalized-normal" "N not renormalised",
    ReversedView "reversed-view" "V reversed",
    LightInObjectSpace "light-in-object-space" "Mixed spaces",
    FlippedGreen "flipped-green" "Green flipped",
    UndecodedNormalMap "undecoded-normal-map" "Map not decoded",
    SrgbNormalMap "srgb-normal-map" "Map read as sRGB",
    HalfFloatHighlight "half-float-highlight" "Half-float bands",
    ReversedRay "reversed-ray" "Mirror ray reversed",
    RayInEyeSpace "ray-in-eye-space" "Ray in eye space",
    ShadowAcne "shadow-acne" "Shadow acne",
    DetachedShadow "detached-shadow" "Detached shadow",
});

impl Channel {
    /// Whether it is GGX's D, F or G.
    pub fn is_factor(self) -> bool {
        matches!(self, Self::Distribution | Self::Fresnel | Self::Masking)
    }
}
