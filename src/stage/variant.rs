//! Which pieces of lighting a surface uses. It selects the shader's snippets, and the CPU reference's branches.
//! No slider's value is in it, so a drag compiles nothing, unless it changes how shadows are cast.

use crate::assets::{Maps, Piece};
use crate::geometry::UvSource;
use crate::scene::{
    Channel, Highlight, LightKind, Mistake, Parallax, Pattern, Precision, Scene, Shading, Shape, Source, Term,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub per_vertex: bool,
    pub highlight: Highlight,
    /// `Lit`, `Clipping` or an ingredient. One term alone is `Lit` with only that term.
    pub channel: Channel,
    pub gamma: bool,
    pub precision: Precision,
    pub lights: Vec<LightVariant>,
    pub checker: bool,
    /// A whole face may lie on a boundary between the checker's cells.
    pub flat_faces: bool,
    pub tinted: bool,
    pub diffuse_map: bool,
    pub specular_map: bool,
    pub normal_map: bool,
    pub directx_green: bool,
    pub parallax: Parallax,
    pub springs: bool,
    /// Only the CPU draws another than the default.
    pub textbook: Textbook,
    pub bump: bool,
    pub toon: bool,
    /// A toon whose faces are flat squares, and never turn from the eye.
    pub toon_box: bool,
    /// There is an environment to mirror and to refract.
    pub reflects: bool,
    pub fresnel: bool,
    pub soft_shadows: bool,
    /// The length of `Side::blockers`.
    pub blockers: usize,
    // The rest of these come from a model's own material.
    pub two_sided: bool,
    pub vertex_colors: bool,
    pub masked: bool,
    pub scales_normals: bool,
    pub emits: bool,
    pub emissive_map: bool,
    pub metal_rough_map: bool,
    pub unlit: bool,
    /// Not all the maps are read at the same place.
    pub maps_apart: bool,
    /// It draws into a shadow map of this kind.
    pub caster: Option<ShadowKind>,
    terms: [bool; 3],
    /// A bit for each `Mistake`.
    mistakes: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightVariant {
    pub kind: LightKind,
    pub fades: bool,
    pub shadow: Option<ShadowKind>,
    pub has_close_map: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShadowKind {
    /// One view. Depth grows evenly along its axis, which suits half floats.
    Flat,
    /// A second flat map, of what the camera looks at.
    Close,
    /// Six views, for a lamp among the objects. Depth is the distance, over its range.
    Cube,
    /// One view with OpenGL's own depth, which is what other programs' shaders expect.
    Standard,
}

/// Where textbooks write the same lighting in different ways, all of which the judges accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Textbook {
    pub cut: Cut,
    /// The normal is made unit only after it is interpolated.
    pub late_normal: bool,
}

/// How the highlight is kept off the unlit side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    #[default]
    Fade,
    /// `N·L > 0`.
    Hard,
    /// It is multiplied by N·L.
    Cosine,
}

impl Variant {
    pub fn new(scene: &Scene, maps: &Maps) -> Self {
        let Scene { material, object, .. } = scene;
        let (channel, terms) = match scene.view.channel {
            Channel::Ambient => (Channel::Lit, &[Term::Ambient][..]),
            Channel::Diffuse => (Channel::Lit, &[Term::Diffuse][..]),
            Channel::Specular => (Channel::Lit, &[Term::Specular][..]),
            Channel::ShadowMap => (Channel::Lit, &scene.terms[..]),
            other => (other, &scene.terms[..]),
        };
        let springs = scene.springs.count > 0;
        let relief = scene.shading == Shading::Pixel;
        let displaced = material.displace && !springs;
        let is_lit = matches!(channel, Channel::Lit | Channel::Clipping);
        // An exact sphere has no vertices at which to go wrong.
        let needs_mesh = [Mistake::NoNormalMatrix, Mistake::UnnormalizedNormal, Mistake::LightInObjectSpace];
        let mistakes = scene
            .mistakes
            .iter()
            .filter(|mistake| !(springs && needs_mesh.contains(mistake)) && mistake.can_occur_in(scene));
        let is_ggx = scene.highlight == Highlight::Ggx;
        let has_shadows = scene.lights.iter().any(|light| light.shadow);
        // A vertex stage may have no textures, a band's edge needs pixels, and the stages can share no uniform.
        let needs_pixels =
            springs || is_ggx || has_shadows || material.toon || scene.environment != Source::None;
        let shows_facets = channel.is_factor();
        let bump = material.bump && maps.height.is_some() && relief;
        let reflects = scene.environment != Source::None && shows_whole_sum(scene);
        let checker = material.pattern == Pattern::Checker;
        let is_box = object.model.file().is_none() && matches!(object.shape, Shape::Plane | Shape::Cube);
        Self {
            per_vertex: scene.shading == Shading::Vertex && is_lit && !needs_pixels,
            highlight: scene.highlight,
            channel,
            gamma: scene.gamma,
            precision: scene.precision,
            lights: scene
                .lights
                .iter()
                .map(|light| LightVariant {
                    kind: light.kind,
                    fades: light.fades(),
                    shadow: light.shadow.then_some(ShadowKind::Flat),
                    has_close_map: false,
                })
                .collect(),
            checker,
            flat_faces: checker && (object.model.file().is_some() || is_box),
            tinted: material.tinted_highlight,
            diffuse_map: maps.diffuse.is_some(),
            specular_map: maps.specular.is_some() && !is_ggx,
            normal_map: maps.normal.is_some() && relief && !bump,
            directx_green: material.directx_green,
            parallax: if maps.height.is_some() && relief && !displaced {
                material.parallax
            } else {
                Parallax::None
            },
            springs,
            textbook: Textbook::default(),
            bump,
            toon: material.toon,
            toon_box: material.toon && is_box && !springs,
            reflects,
            fresnel: reflects && material.fresnel,
            soft_shadows: has_shadows && scene.shadows.soft,
            blockers: 0,
            two_sided: false,
            vertex_colors: false,
            masked: false,
            scales_normals: false,
            emits: false,
            emissive_map: maps.emissive.is_some(),
            metal_rough_map: maps.metal_rough.is_some() && (is_ggx || shows_facets),
            unlit: false,
            maps_apart: false,
            caster: None,
            terms: [Term::Ambient, Term::Diffuse, Term::Specular]
                .map(|term| terms.contains(&term) && !scene.lights.is_empty()),
            mistakes: mistakes.fold(0, |bits, &mistake| bits | 1 << mistake as u16),
        }
    }

    /// With what a model's own material adds.
    pub fn with_finish(self, scene: &Scene, Piece { finish, .. }: &Piece) -> Self {
        let is_model = scene.object.model.file().is_some() && !self.springs;
        Self {
            two_sided: is_model && !finish.is_one_sided,
            vertex_colors: finish.has_vertex_colors,
            masked: finish.cutoff.is_some(),
            scales_normals: self.normal_map && finish.normal_scale != 1.0,
            emits: finish.emission.max_element() > 0.0 && shows_whole_sum(scene) && !finish.is_unlit,
            unlit: finish.is_unlit && shows_whole_sum(scene),
            maps_apart: finish.uv_sources != <[UvSource; 6]>::default(),
            terms: self.terms.map(|term| term && !finish.is_unlit),
            ..self
        }
    }

    /// For drawing the same piece into a shadow map, where only its outline and its holes count.
    pub fn as_caster(&self, kind: ShadowKind) -> Self {
        Self {
            springs: self.springs,
            masked: self.masked,
            diffuse_map: self.masked && self.diffuse_map,
            vertex_colors: self.masked && self.vertex_colors,
            caster: Some(if kind == ShadowKind::Cube { kind } else { ShadowKind::Flat }),
            ..Self::new(&Scene::default(), &Maps::default())
        }
    }

    /// With no more lighting than a vertex stage can do.
    pub fn for_vertices(&self) -> Self {
        let mut plain = Self { toon: false, ..self.clone() };
        plain.lights.iter_mut().for_each(|light| light.shadow = None);
        if plain.highlight == Highlight::Ggx {
            plain.highlight = Highlight::Blinn;
        }
        plain
    }

    pub fn has(&self, term: Term) -> bool {
        self.terms[term as usize]
    }

    /// A height map alone only moves the place where the others are read.
    pub fn reads_maps(&self) -> bool {
        self.diffuse_map
            || self.specular_map
            || self.normal_map
            || self.bump
            || self.emissive_map
            || self.metal_rough_map
    }

    /// Whether the picture depends on the vertices' (u, v) or tangents.
    pub fn reads_uv(&self) -> bool {
        self.reads_maps() || matches!(self.channel, Channel::Uv | Channel::Tangent | Channel::Bitangent)
    }

    pub fn commits(&self, mistake: Mistake) -> bool {
        self.mistakes >> mistake as u16 & 1 == 1
    }
}

/// Whether the picture is not of one term or one ingredient.
fn shows_whole_sum(scene: &Scene) -> bool {
    matches!(scene.view.channel, Channel::Lit | Channel::Clipping)
}
