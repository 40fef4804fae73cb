//! A varying that the fragment stage reads and the vertex stage does not set. The fault is the vertex stage's.

use super::case::Case;
use super::finding::Edit;
use super::writer::{Change, Writer};
use crate::glsl::run::Subject;
use crate::glsl::{Span, Stage, Storage, Variable};
use crate::judge::labels::flow::{NodeId, Op};

/// The vertex stage's declaration, if this is a read of such a varying.
pub fn unset_varying(case: &Case, read: NodeId) -> Option<&Variable> {
    let (node, [vertex, fragment]) = (&case.flow[read], &case.pair.stages);
    let expr = node.expr().filter(|_| node.op == Op::Interpolate && node.from.is_empty())?;
    let declared = vertex.find(Storage::Varying, &fragment[fragment.root_variable(expr)?].name)?;
    Some(&vertex[declared]).filter(|it| !it.predeclared)
}

impl Writer<'_> {
    /// Takes the type from before a local variable that hides the varying.
    pub fn unshadow(&mut self, varying: &Variable) {
        let case = self.case;
        let vertex = &case.pair.stages[Stage::Vertex as usize];
        for id in case.flow.ids().filter(|&id| case.flow[id].stage == Stage::Vertex) {
            let Subject::Variable(local) = case.flow[id].subject else { continue };
            let (local, end) = (&vertex[local], vertex[local].span.start as usize);
            let before = vertex.source.text[..end].trim_end().strip_suffix(&vertex.type_name(local.ty));
            if let Some(before) =
                before.filter(|_| local.storage == Storage::Local && local.name == varying.name)
            {
                let edit = Edit { span: Span::new(before.len(), end), text: String::new() };
                self.edit(id, Change::Unshadow, vec![edit], None);
            }
        }
    }
}
