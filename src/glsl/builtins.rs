//! The built-in functions. In the tree their arguments already have the types of one of GLSL's overloads.

macro_rules! builtins {
    ($($(#[$note:meta])* $variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $($(#[$note])* $variant,)*
        }

        impl Builtin {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in today's GLSL.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn with_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

builtins! {
    Radians "radians" Degrees "degrees" Sin "sin" Cos "cos" Tan "tan" Asin "asin" Acos "acos"
    /// With one argument or two.
    Atan "atan"
    Sinh "sinh" Cosh "cosh" Tanh "tanh" Asinh "asinh" Acosh "acosh" Atanh "atanh"
    Pow "pow" Exp "exp" Log "log" Exp2 "exp2" Log2 "log2" Sqrt "sqrt" InverseSqrt "inversesqrt"
    /// Takes ints too, as `Sign`, `Min`, `Max` and `Clamp` do.
    Abs "abs"
    Sign "sign" Floor "floor" Ceil "ceil" Trunc "trunc" Round "round" RoundEven "roundEven" Fract "fract"
    /// A scalar may stand beside a vector here, and in `Min`, `Max`, `Clamp`, `Mix`, `Step` and `Smoothstep`.
    Mod "mod"
    /// Its second argument is written: it is the only built-in function with an effect.
    Modf "modf"
    Min "min" Max "max" Clamp "clamp"
    /// Always of floats: a boolean third argument is converted.
    Mix "mix"
    Step "step" Smoothstep "smoothstep" Fma "fma" IsNan "isnan" IsInf "isinf"
    Length "length" Distance "distance" Dot "dot" Cross "cross" Normalize "normalize"
    FaceForward "faceforward" Reflect "reflect" Refract "refract"
    MatrixCompMult "matrixCompMult" OuterProduct "outerProduct" Transpose "transpose"
    Determinant "determinant" Inverse "inverse"
    LessThan "lessThan" LessThanEqual "lessThanEqual" GreaterThan "greaterThan"
    GreaterThanEqual "greaterThanEqual" Equal "equal" NotEqual "notEqual" Any "any" All "all" Not "not"
    DFdx "dFdx" DFdy "dFdy" Fwidth "fwidth"
    /// Sampler, coordinate, and perhaps a bias. Also `texture2D` and `textureCube`.
    Texture "texture"
    /// As `Texture`, with a vec3 or vec4 that is divided by its last component.
    TextureProj "textureProj"
    /// Sampler, coordinate, level.
    TextureLod "textureLod"
    /// Sampler, coordinate, and the coordinate's derivatives in x and y.
    TextureGrad "textureGrad"
    /// Sampler, level; gives an ivec2.
    TextureSize "textureSize"
    /// A `sampler2D`, an ivec2, a level.
    TexelFetch "texelFetch"
}

impl Builtin {
    /// By its name in any dialect.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "texture1D" | "texture2D" | "textureCube" | "shadow2D" => Self::Texture,
            "texture2DProj" | "shadow2DProj" => Self::TextureProj,
            "texture2DLod" | "texture2DLodEXT" | "textureCubeLod" | "textureCubeLodEXT" => Self::TextureLod,
            "texture2DGradEXT" | "textureCubeGradEXT" => Self::TextureGrad,
            "dFdxFine" | "dFdxCoarse" => Self::DFdx,
            "dFdyFine" | "dFdyCoarse" => Self::DFdy,
            "fwidthFine" | "fwidthCoarse" => Self::Fwidth,
            _ => return Self::with_name(name),
        })
    }

    /// Whether its first argument is a sampler.
    pub fn takes_sampler(self) -> bool {
        use Builtin::*;
        matches!(self, Texture | TextureProj | TextureLod | TextureGrad | TextureSize | TexelFetch)
    }

    pub fn is_derivative(self) -> bool {
        matches!(self, Self::DFdx | Self::DFdy | Self::Fwidth)
    }
}
