//! What an attribute or a uniform can stand for.

/// An enum whose variants each have a word for keys and a phrase for sentences.
macro_rules! worded {
    ($(#[$note:meta])* $name:ident { $($variant:ident $key:literal $phrase:literal,)* }) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = $phrase] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn key(self) -> &'static str {
                [$($key,)*][self as usize]
            }

            pub fn phrase(self) -> &'static str {
                [$($phrase,)*][self as usize]
            }
        }
    };
}

worded! {
    /// In the order in which a vertex passes through them.
    #[derive(serde::Serialize, serde::Deserialize)]
    Space {
        Object "object" "object space",
        World "world" "world space",
        Eye "eye" "eye space",
        Clip "clip" "clip space",
    }
}

worded! {
    /// In object space.
    VertexPart {
        Position "position" "the vertex's position",
        Normal "normal" "the vertex's normal",
        Uv "uv" "the vertex's texture coordinates",
        SecondUv "second-uv" "a model's second set of texture coordinates",
        Tangent "tangent" "the vertex's tangent",
        HandedTangent "handed-tangent" "the vertex's tangent, with the handedness in w",
        Bitangent "bitangent" "the vertex's bitangent",
        Color "vertex-color" "the vertex's colour",
        Corner "corner" "a corner of the square around a sphere",
        Sphere "sphere" "a sphere's centre and radius",
    }
}

worded! {
    CameraVector {
        Position "position" "the camera's position",
        ExactPosition "exact-position" "the camera's position, however far away",
        Target "target" "the point that the camera looks at",
        Up "up" "the camera's up direction",
        Towards "towards" "the direction towards the camera",
        Forward "forward" "the direction in which the camera looks",
    }
}

worded! {
    LampVector {
        Position "position" "position",
        Homogeneous "position-or-direction" "position, or with w = 0 the direction towards it",
        Towards "towards" "direction, towards the lamp",
        Travel "travel" "direction, the way its light travels",
        Target "target" "target",
        Half "half" "half vector",
    }
}

worded! {
    LampValue {
        Ambient "ambient" "ambient colour",
        Diffuse "diffuse" "diffuse colour",
        Specular "specular" "specular colour",
        AmbientProduct "ambient-product" "ambient colour times the material's",
        DiffuseProduct "diffuse-product" "diffuse colour times the material's",
        SpecularProduct "specular-product" "specular colour times the material's",
        Power "power" "colour, made strong enough to reach the object under 1/d²",
        Attenuation "attenuation" "constant, linear and quadratic attenuation",
        Constant "constant" "constant attenuation",
        Linear "linear" "linear attenuation",
        Quadratic "quadratic" "quadratic attenuation",
        Cone "cone" "inner and outer cone, as 1 − cos",
        InnerCosine "inner-cosine" "inner cone, as a cosine",
        OuterCosine "outer-cosine" "outer cone, as a cosine",
        InnerDegrees "inner-degrees" "inner cone, in degrees",
        OuterDegrees "outer-degrees" "outer cone, in degrees",
        InnerRadians "inner-radians" "inner cone, in radians",
        OuterRadians "outer-radians" "outer cone, in radians",
        On "on" "switch, on if the scene has that lamp",
    }
}

worded! {
    SceneValue {
        Ambient "ambient" "the ambient colour of all the lamps",
        AmbientProduct "ambient-product" "the ambient colour of all the lamps times the material's",
        Color "color" "the material's colour",
        CheckerColor "checker-color" "the checker's second colour",
        Specular "specular" "the material's specular colour",
        Shininess "shininess" "the material's shininess",
        Tiling "tiling" "how often the maps repeat",
        ParallaxScale "parallax-scale" "the depth of the height map",
        Rotation "rotation" "the object's rotation",
        Mirror "mirror" "−1 if the object is mirrored, else 1",
        Radius "radius" "the object's radius",
        Translation "translation" "the object's position",
        Angles "angles" "the object's rotation, in degrees about X, Y and Z",
        Scale "scale" "the object's scale",
        Left "left" "the left edge of the near plane",
        Right "right" "the right edge of the near plane",
        Bottom "bottom" "the bottom edge of the near plane",
        Top "top" "the top edge of the near plane",
        Near "near" "the distance to the near plane",
        Far "far" "the distance to the far plane",
        Resolution "resolution" "the picture's size in pixels",
        Time "time" "the time, in seconds",
    }
}

worded! {
    /// The first six are the material's, in the order of its slots.
    Map {
        Diffuse "diffuse" "the diffuse map",
        Specular "specular" "the specular map",
        Normal "normal" "the normal map",
        Height "height" "the height map",
        Emissive "emissive" "the model's emissive map",
        MetalRough "metal-rough" "the model's map of roughness (green) and metalness (blue)",
        Environment "environment" "the environment",
        Shadow "shadow" "lamp 1's shadow map",
        Shadow2 "shadow2" "lamp 2's shadow map",
        Shadow3 "shadow3" "lamp 3's shadow map",
        Shadow4 "shadow4" "lamp 4's shadow map",
        Close "close" "lamp 1's close shadow map",
        Close2 "close2" "lamp 2's close shadow map",
        Close3 "close3" "lamp 3's close shadow map",
        Close4 "close4" "lamp 4's close shadow map",
        LampDepth "lamp-depth" "the depth buffer, as lamp 1 sees the scene",
        White "white" "a plain white map",
        Grey "grey" "a plain grey map",
        Black "black" "a plain black map",
        Ramp "ramp" "a ramp from black to white",
    }
}

worded! {
    /// For the lessons beyond Phong's lighting, and for a model's own material.
    EffectValue {
        Emission "emission" "the model's emission",
        Facing "facing" "−1 while the backs of a model's faces are drawn, else 1",
        NormalScale "normal-scale" "the strength of the model's normal map",
        Cutoff "cutoff" "the alpha below which the model has a hole",
        HeightStep "height-step" "one texel of the height map",
        Roughness "roughness" "the material's roughness",
        Metallic "metallic" "the material's metalness",
        Bands "bands" "the number of a toon's bands",
        Rim "rim" "the brightness of a toon's rim",
        Outline "outline" "the N·V below which a toon is inked",
        Reflectivity "reflectivity" "the material's reflectivity",
        Transparency "transparency" "the material's transparency",
        Ior "ior" "the material's index of refraction",
        ShadowBias "shadow-bias" "the shadows' bias, in texels",
        ShadowStep "shadow-step" "one texel of a shadow map",
        Clearance "clearance" "how far above its surface a ray to a lamp starts",
    }
}

worded! {
    /// The six that name spaces go with `Map::LampDepth`.
    ShadowValue {
        Texel "shadow-texel" "shadow texel's size",
        Range "shadow-range" "far plane",
        CloseTexel "close-texel" "texel's size in the close shadow map",
        CloseLookup "close-lookup" "matrix for the close shadow map",
        Lookup "shadow-lookup" "matrix for Lightlab's own shadow map",
        ObjectToClip "object-to-clip" "matrix from object space to its own clip space",
        WorldToClip "world-to-clip" "matrix from world space to its own clip space",
        EyeToClip "eye-to-clip" "matrix from eye space to its own clip space",
        ObjectToMap "object-to-map" "matrix from object space to its depth map, 0 to 1",
        WorldToMap "world-to-map" "matrix from world space to its depth map, 0 to 1",
        EyeToMap "eye-to-map" "matrix from eye space to its depth map, 0 to 1",
    }
}

/// A set of kinds of lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kinds(pub u8);

impl Kinds {
    pub const POINT: Self = Self(1);
    pub const DIRECTIONAL: Self = Self(2);
    pub const SPOT: Self = Self(4);
    pub const ANY: Self = Self(7);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// One of the scene's lamps, counted from 0 among those of some kinds. The scene may lack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lamp {
    pub among: Kinds,
    pub index: usize,
}

impl Lamp {
    pub const FIRST: Self = Self::nth(0);

    pub const fn nth(index: usize) -> Self {
        Self { among: Kinds::ANY, index }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    pub from: Space,
    pub to: Space,
    /// The inverse transpose of the upper 3×3, with no translation.
    pub for_normals: bool,
    /// For a shader that always writes `vector * matrix`.
    pub for_rows: bool,
}

impl Matrix {
    pub const fn between(from: Space, to: Space) -> Self {
        Self { from, to, for_normals: false, for_rows: false }
    }

    pub const fn normals(to: Space) -> Self {
        Self { for_normals: true, ..Self::between(Space::Object, to) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Vertex(VertexPart),
    Matrix(Matrix),
    Camera(CameraVector, Space),
    LampVector(Lamp, LampVector, Space),
    LampValue(Lamp, LampValue),
    /// With the shader's own numbers for a point, a directional and a spot lamp.
    LampKind(Lamp, [i32; 3]),
    /// How many lamps of these kinds the scene has, up to the length of the shader's array.
    LampCount(Kinds, usize),
    Scene(SceneValue),
    Effect(EffectValue),
    Shadow(Lamp, ShadowValue),
    /// The box of a large or thin wall, counted from 0.
    Blocker(usize),
    Map(Map),
    /// From both sets of texture coordinates to this map's.
    Place(Map),
    /// Whether the material has this map.
    HasMap(Map),
    /// Nothing in the scene: the user sets it.
    Free,
}

impl Meaning {
    pub fn lamp(mut self) -> Option<Lamp> {
        self.lamp_mut().copied()
    }

    /// The same of a lamp that many places later.
    pub fn of_later_lamp(mut self, places: usize) -> Self {
        if let Some(lamp) = self.lamp_mut() {
            lamp.index += places;
        }
        self
    }

    fn lamp_mut(&mut self) -> Option<&mut Lamp> {
        match self {
            Self::LampVector(lamp, ..) | Self::LampValue(lamp, _) | Self::LampKind(lamp, _) => Some(lamp),
            Self::Shadow(lamp, _) => Some(lamp),
            _ => None,
        }
    }
}
