//! Edits that bring a vector into another space.

use super::writer::{term, Change, Writer};
use crate::glsl::{Builtin, Storage, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::{Frame, Label, Quantity, Vector};
use crate::shader::inputs::{Matrix, Space};

/// What GLSL 1.20 and three.js declare for a shader that uses them.
const PREDECLARED: [(&str, Type); 6] = [
    ("gl_NormalMatrix", Type::MAT3),
    ("gl_ModelViewMatrix", Type::MAT4),
    ("normalMatrix", Type::MAT3),
    ("modelViewMatrix", Type::MAT4),
    ("modelMatrix", Type::MAT4),
    ("viewMatrix", Type::MAT4),
];

/// Matrices in the order in which they are written.
pub type Chain = Vec<(String, Type)>;

impl Writer<'_> {
    /// Another variable that holds the same quantity, and passes the test.
    pub fn other_variable(&mut self, at: NodeId, test: &dyn Fn(Vector, Vector) -> bool) {
        let (node, Some(own)) = (&self.case.flow[at], self.case.vector(at)) else { return };
        if !matches!(node.op, Op::Read | Op::Interpolate | Op::Input(_)) {
            return;
        }
        for (name, ty, label) in self.scope(at) {
            if matches!(label, Label::Vector(other) if test(own, other))
                && !self.case.sources[at].has(Sources::NORMAL_MAP)
            {
                let text = match ty {
                    _ if ty == node.ty => name,
                    Type::VEC4 => format!("{name}.xyz"),
                    _ => self.fitted(at, name, own.quantity.is_point()),
                };
                self.replace(at, Change::Variable, text);
            }
        }
    }

    /// Writes `at` anew, as the labelled vector `start` taken into a space.
    pub fn transform(&mut self, at: NodeId, start: NodeId, to: Space) {
        let case = self.case;
        let Some(Vector { quantity, frame: Frame::Of(from), .. }) = case.vector(start) else { return };
        if from == to || case.flow[start].stage != case.flow[at].stage || case.flow[start].expr().is_none() {
            return;
        }
        let is_normal = quantity == Quantity::Normal && from == Space::Object;
        let (mut chains, known) = (Vec::new(), self.known_matrices(at));
        let leads = |from: Space, to: Space| {
            known
                .iter()
                .filter(move |(.., it)| (it.from, it.to) == (from, to) && (is_normal || !it.for_normals))
        };
        let named = |(name, ty, _): &(String, Type, Matrix)| (name.clone(), *ty);
        let unused = self.unused_matrices(at).into_iter().map(|matrix| vec![matrix]);
        chains.extend(leads(from, to).filter(|(.., it)| it.for_normals).map(|it| vec![named(it)]));
        chains.extend(unused.clone().filter(|_| is_normal));
        chains.extend(leads(from, to).map(|it| vec![named(it)]));
        for &middle in Space::ALL {
            for first in leads(from, middle) {
                chains.extend(leads(middle, to).map(|second| vec![named(second), named(first)]));
                for second in leads(middle, Space::Eye) {
                    chains
                        .extend(leads(Space::Eye, to).map(|third| [third, second, first].map(named).into()));
                }
            }
        }
        let is_missing = chains.is_empty();
        chains.extend(unused);
        let is_unit = case
            .trail(at)
            .into_iter()
            .any(|id| case.is_call(id, Builtin::Normalize) && case.place(at).1.contains(case.place(id).1));
        let write =
            |writer: &Self, chain: &Chain| writer.product(at, chain, start, is_unit && !quantity.is_point());
        for chain in &chains {
            self.replace(at, Change::Matrix, write(self, chain));
        }
        // The matrix may scale what was of unit length.
        for chain in chains
            .iter()
            .take(2)
            .filter(|_| !quantity.is_point() && case.vector(at).is_some_and(|it| it.is_exact))
        {
            self.replace(at, Change::Matrix, self.product(at, chain, start, true));
        }
        let declaration = match (from, to) {
            _ if !is_missing || to == Space::Clip => return,
            _ if is_normal => "uniform mat3 normalMatrix",
            (Space::Object, Space::World) => "uniform mat4 modelMatrix",
            (Space::Object, _) => "uniform mat4 modelViewMatrix",
            (Space::World, Space::Eye) => "uniform mat4 viewMatrix",
            _ => return,
        };
        let chain = vec![(
            declaration["uniform matN ".len()..].into(),
            if is_normal { Type::MAT3 } else { Type::MAT4 },
        )];
        self.replace_declaring(at, Change::Matrix, write(self, &chain), declaration);
    }

    fn product(&self, at: NodeId, chain: &Chain, start: NodeId, is_unit: bool) -> String {
        let case = self.case;
        let quantity = case.vector(start).map(|it| it.quantity);
        let is_point = quantity.is_some_and(Quantity::is_point);
        let names = Vec::from_iter(chain.iter().map(|(name, _)| name.as_str())).join(" * ");
        let is_modern = case.shader(at).version.is_some_and(|version| version.number >= 140);
        let is_plain = |name: &String| {
            self.known_matrices(at).iter().any(|(known, _, it)| known == name && !it.for_normals)
        };
        let vector = term(&self.xyz(start));
        let has_handedness = quantity == Some(Quantity::Tangent)
            && [at, start].iter().all(|&id| case.flow[id].ty == Type::VEC4);
        let vec3 = match quantity {
            _ if chain.iter().all(|&(_, ty)| ty == Type::MAT3) => format!("{names} * {vector}"),
            Some(Quantity::Normal) if is_modern && chain.iter().all(|(name, _)| is_plain(name)) => {
                format!("transpose(inverse(mat3({names}))) * {vector}")
            }
            _ if is_modern && !is_point => format!("mat3({names}) * {vector}"),
            _ => {
                let vec4 = match case.flow[start].ty {
                    Type::VEC4 if is_point => format!("{names} * {}", self.term(start)),
                    _ => format!(
                        "{names} * vec4({}, {})",
                        self.xyz(start),
                        if is_point { "1.0" } else { "0.0" }
                    ),
                };
                if case.flow[at].ty == Type::VEC4 && !is_unit && !has_handedness {
                    return vec4;
                }
                format!("({vec4}).xyz")
            }
        };
        let vec3 = if is_unit { format!("normalize({vec3})") } else { vec3 };
        if has_handedness {
            return format!("vec4({vec3}, {}.w)", self.term(start));
        }
        self.fitted(at, vec3, is_point)
    }

    /// Takes a vector between tangent space and the space of the frame that is in scope.
    pub fn through_frame(&mut self, at: NodeId, out_of_tangent_space: bool) {
        let (case, scope) = (self.case, self.scope(at));
        let axis = |quantity| {
            let holds = |label: &Label| matches!(label, Label::Vector(it) if it.quantity == quantity && it.frame != Frame::Tangent);
            scope
                .iter()
                .find(|(_, ty, label)| *ty == Type::VEC3 && holds(label))
                .map(|(name, ..)| name.clone())
        };
        let is_frame = |id: &NodeId| {
            case.flow[*id].ty == Type::MAT3 && case.is_spatial[*id] && case.flow[*id].expr().is_none()
        };
        let mut frames = Vec::from_iter((0..at).filter(is_frame).map(|id| case.text(id).to_owned()));
        if let Some((t, n)) = axis(Quantity::Tangent).zip(axis(Quantity::Normal)) {
            let b = axis(Quantity::Bitangent).unwrap_or(format!("cross({n}, {t})"));
            frames.push(format!("mat3({t}, {b}, {n})"));
        }
        for frame in frames {
            let vector = term(&self.xyz(at));
            let mut texts = [format!("{frame} * {vector}"), format!("{vector} * {frame}")];
            texts.rotate_left(usize::from(!out_of_tangent_space));
            texts.into_iter().for_each(|text| self.replace(at, Change::Matrix, self.fitted(at, text, false)));
        }
    }

    pub fn known_matrices(&self, at: NodeId) -> Vec<(String, Type, Matrix)> {
        let matrices = self.scope(at).into_iter().filter_map(|(name, ty, label)| match label {
            Label::Matrix(matrix) => Some((name, ty, matrix)),
            _ => None,
        });
        matrices.collect()
    }

    /// What these are for comes out only once they are used.
    pub fn unused_matrices(&self, at: NodeId) -> Chain {
        let shader = self.case.shader(at);
        let unused = shader
            .stored(Storage::Uniform)
            .map(|id| &shader[id])
            .filter(|it| !it.reached && it.ty.columns() > Some(2));
        let is_served = shader
            .variables
            .iter()
            .any(|it| it.predeclared && matches!(it.storage, Storage::Attribute | Storage::Uniform));
        let predeclared =
            PREDECLARED.iter().filter(|(name, _)| is_served && shader.find(Storage::Uniform, name).is_none());
        unused
            .map(|it| (it.name.clone(), it.ty))
            .chain(predeclared.map(|&(name, ty)| (name.into(), ty)))
            .collect()
    }
}
