//! What a name says. Names settle only what the use of an input leaves open.

use super::meaning::Space;

#[derive(Clone, Debug, Default)]
pub struct Name {
    /// In lower case, split at capitals, digits and punctuation.
    words: Vec<String>,
    joined: String,
}

/// What the name of a matrix says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatrixName {
    Between(Space, Space),
    /// Perhaps with the space that it leads to.
    Normals(Option<Space>),
    /// For bones, shadows, texture coordinates and the like.
    Unrelated,
}

/// The words that the rest of the inference knows, each with its like in other languages and spellings. A name
/// that is half understood misleads: `matrizModeloVista` is no model matrix.
const SYNONYMS: [(&str, &str); 9] = [
    ("specular", "highlight highlights spekular spekularni"),
    ("diffuse", "difusa difuso difusao difuzni difuzna"),
    ("view", "vista vue visao visu sicht ansicht widok widoku pohled vid"),
    ("projection", "proy proyeccion proiezione proiectie rzut rzutowania"),
    ("world", "mundo monde mondo welt wereld swiat"),
    ("eye", "ojo olho oeil auge occhio oko oog"),
    ("light", "luces luzes lum foco swiatlo swiatla svetlo svet lys ljus valo guang directional"),
    ("color", "cor couleur farbe kleur kolor barva boja"),
    ("time", "tiempo tempo temps zeit tijd czas"),
];

impl Name {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut words = vec![String::new()];
        for (at, &byte) in bytes.iter().enumerate() {
            let before = bytes[at.saturating_sub(1)];
            let ends_capitals = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            let is_capital_start =
                byte.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_capitals);
            if is_capital_start || !before.is_ascii_alphabetic() {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| byte.is_ascii_alphabetic()) {
                word.push(byte.to_ascii_lowercase().into());
            }
        }
        words.retain(|word| !word.is_empty());
        for word in &mut words {
            let known = SYNONYMS.iter().find(|(_, others)| others.split(' ').any(|other| other == word));
            known.into_iter().for_each(|(english, _)| *word = (*english).into());
        }
        Self { joined: words.concat(), words }
    }

    /// Whether it has any of these, which spaces separate. One of up to three letters must be a whole word. A longer
    /// one may lie inside a word, or run on from the start of one.
    pub fn has(&self, any: &str) -> bool {
        any.split(' ').any(|wanted| match wanted.len() {
            ..=3 => self.words.iter().any(|word| word == wanted),
            _ => self.joined.match_indices(wanted).any(|(at, _)| {
                let mut ends = self.words.iter().scan(0, |end, word| {
                    *end += word.len();
                    Some((*end - word.len(), *end))
                });
                ends.any(|(start, end)| start == at || (start < at && at + wanted.len() <= end))
            }),
        })
    }

    pub fn is_lamp(&self) -> bool {
        self.has("light lamp sun source spot luz luce licht lumi lpos ldir la ld ls ia id")
            || self.words.last().is_some_and(|word| word == "is")
    }

    pub fn is_camera(&self) -> bool {
        self.has("eye eyepos cam camera campos view observ kamera camara") && !self.is_lamp()
    }

    pub fn is_material(&self) -> bool {
        self.has("material mat mtl object obj surface albedo base k ka kd ks coef reflect")
    }

    pub fn is_position(&self) -> bool {
        self.has("pos position location loc lightpos eyepos campos viewpos")
    }

    pub fn is_direction(&self) -> bool {
        self.has("dir lightdir viewdir vec vector axis forward front")
            || self.joined.replace("directional", "").contains("direction")
    }

    pub fn space(&self) -> Option<Space> {
        let spaces = [
            ("world wc ws", Space::World),
            ("eye view camera cam ec vs vcs", Space::Eye),
            ("model object obj local", Space::Object),
            ("clip proj screen ndc", Space::Clip),
        ];
        spaces.iter().find(|(words, _)| self.has(words)).map(|pair| pair.1)
    }

    pub fn matrix(&self) -> Option<MatrixName> {
        if self.has("light shadow depth bias tex texture uv bone skin joint color colour prev projector") {
            return Some(MatrixName::Unrelated);
        }
        let span = self.stated_span().or_else(|| self.span_of_factors());
        let is_inverse = self.has("inv inverse");
        if self.has("normal norm nrm n it invtr") || (is_inverse && self.has("transp t")) {
            return Some(MatrixName::Normals(span.map(|(_, to)| to.clamp(Space::World, Space::Eye))));
        }
        span.map(|(from, to)| if is_inverse { (to, from) } else { (from, to) })
            .map(|(from, to)| MatrixName::Between(from, to))
    }

    /// Whether it has `model` and a word that is not known here, which may be another language's `view`.
    pub fn may_say_more_than_model(&self) -> bool {
        let is_known = |word: &String| {
            let rest = word.strip_prefix("model").map_or(&**word, |rest| rest.trim_end_matches("matrix"));
            rest.len() <= 3 || Self::new(rest).has("matri trans xform uniform world object local instance")
        };
        self.has("model") && !self.words.iter().all(is_known)
    }

    /// `modelToWorld`, `clip_from_view`.
    fn stated_span(&self) -> Option<(Space, Space)> {
        let at = self.words.iter().position(|word| word == "to" || word == "from")?;
        let space = |words: &[String]| Self::new(&words.join("_")).space();
        let (before, after) = (space(&self.words[..at])?, space(&self.words[at + 1..])?);
        Some(if self.words[at] == "to" { (before, after) } else { (after, before) })
            .filter(|_| before != after)
    }

    /// `modelViewMatrix`, `uMVP`.
    fn span_of_factors(&self) -> Option<(Space, Space)> {
        let words = ["model world object obj", "view camera cam eye lookat", "proj persp frustum clip"];
        let mut factors = words.map(|words| self.has(words));
        if factors == [false; 3] {
            let is_filler = |word: &str| ["", "u", "g", "gl", "x", "mat", "mtx", "inv", "it"].contains(&word);
            let words = self.words.iter().map(|word| word.trim_end_matches("matrix").trim_start_matches('u'));
            let words = Vec::from_iter(words.filter(|word| !is_filler(word) && *word != "inverse"));
            let (&letters, before) = words.split_last()?;
            let is_initials = letters.len() <= 3 && letters.chars().all(|letter| "mwvp".contains(letter));
            if !is_initials || before.iter().any(|word| *word != "m") {
                return None;
            }
            factors = [letters.contains(['m', 'w']), letters.contains('v'), letters.contains('p')];
        }
        let (first, last) = (factors.iter().position(|&has| has)?, factors.iter().rposition(|&has| has)?);
        Some((Space::ALL[first], Space::ALL[last + 1]))
    }
}
