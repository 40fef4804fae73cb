//! Parts of variables, to read or to write.

use super::state::{Lowering, Result, Value};
use crate::glsl::run::math::Math;
use crate::glsl::run::op::Reg;
use crate::glsl::run::trace::Subject;
use crate::glsl::run::undefined::Cause;
use crate::glsl::tree::{ExprId, ExprKind, Storage, VarId};
use crate::glsl::types::{Base, Precision};

pub struct Place {
    expr: ExprId,
    /// `width` cells for each part that indices may choose.
    cells: Vec<usize>,
    width: usize,
    /// Which part they choose.
    chosen: Reg,
    precision: Option<Precision>,
}

impl Place {
    fn keep(&mut self, components: &[usize]) {
        let parts = self.cells.chunks(self.width);
        self.cells = parts.flat_map(|part| components.iter().map(|&component| part[component])).collect();
        self.width = components.len();
    }

    fn keep_run(&mut self, first: usize, count: usize) {
        self.keep(&Vec::from_iter(first..first + count));
    }
}

impl Lowering<'_> {
    pub fn variable_precision(&self, variable: VarId) -> Option<Precision> {
        let declared = &self.shader[variable];
        self.precision(declared.precision, declared.ty).filter(|_| declared.storage != Storage::Const)
    }

    /// With `is_read`, the vectors and matrices of which it is a part are recorded on the way.
    pub fn place(&mut self, expr: ExprId, is_read: bool) -> Result<Place> {
        let (cells, precision) = match self.shader[expr].kind {
            ExprKind::Swizzle(whole, _) | ExprKind::Field(whole, _) | ExprKind::Index(whole, _) => {
                let place = self.place(whole, is_read)?;
                let is_small = self.shader[whole].ty.scalar().is_some();
                if is_read
                    && is_small
                    && is_place(&self.shader[whole].kind)
                    && self.records(Subject::Expr(whole))
                {
                    let value = self.peek(&place);
                    self.record(Subject::Expr(whole), &value);
                }
                return self.part(place, expr);
            }
            ExprKind::Variable(variable) => (self.cells_of(variable), self.variable_precision(variable)),
            _ => {
                let value = self.value(expr)?;
                (self.new_cells(&value.regs), value.precision)
            }
        };
        self.spend(cells.len() / 16)?;
        Ok(Place { expr, width: cells.len(), cells: cells.collect(), chosen: Reg::ZERO, precision })
    }

    fn part(&mut self, mut place: Place, expr: ExprId) -> Result<Place> {
        let (shader, ty) = (self.shader, self.shader[expr].ty);
        let width = shader.components(ty);
        match (&shader[expr].kind, shader[place.expr].ty.base) {
            (ExprKind::Swizzle(_, swizzle), _) => {
                place.keep(&Vec::from_iter(swizzle.components().iter().map(|&pick| usize::from(pick))));
            }
            (&ExprKind::Field(_, field), Base::Struct(id)) => {
                place.keep_run(shader.field_offset(id, field), width);
                place.precision = self.precision(shader[id].fields[field].precision, ty);
            }
            (&ExprKind::Index(_, index), _) => {
                let index = self.value(index)?.regs[0];
                self.at = (Some(expr), shader[expr].span);
                self.index(&mut place, index, width);
            }
            _ => {}
        }
        Ok(Place { expr, ..place })
    }

    /// An index out of range takes the nearest part, as in WebGL.
    fn index(&mut self, place: &mut Place, index: Reg, width: usize) {
        let count = (place.width / width) as f32;
        let (last, count) = (self.code.constant(count - 1.0), self.code.constant(count));
        let raised = self.code.exact(Math::Max, &[index, Reg::ZERO]);
        let clamped = self.code.exact(Math::Min, &[raised, last]);
        let is_outside = self.code.exact(Math::NotEqual, &[clamped, index]);
        let index = self.check(Cause::IndexOutOfRange, is_outside, clamped);
        match self.code.known(index).constant {
            Some(index) => place.keep_run(index as usize * width, width),
            None => {
                place.chosen = self.code.exact(Math::MultiplyAdd, &[place.chosen, count, index]);
                place.width = width;
            }
        }
    }

    /// Its numbers, set or not.
    pub fn peek(&mut self, place: &Place) -> Vec<Reg> {
        let component = |first: usize| {
            if place.chosen == Reg::ZERO {
                return self.cells[place.cells[first]].value;
            }
            let among = place.cells[first..].iter().step_by(place.width).map(|&cell| self.cells[cell].value);
            self.code.pick(place.chosen, among.collect())
        };
        (0..place.width).map(component).collect()
    }

    pub fn read(&mut self, place: &Place) -> Result<Value> {
        self.spend(place.cells.len())?;
        let (mut regs, read) = (self.peek(place), &self.shader[place.expr]);
        // It is no fault to copy an array or struct of which only some is set.
        if read.ty.scalar().is_some() {
            self.at = (Some(place.expr), read.span);
            regs.iter_mut().for_each(|reg| *reg = self.check(Cause::NeverSet, *reg, *reg));
        }
        Ok(Value { regs, precision: place.precision })
    }

    /// Gives the value as it is stored.
    pub fn write(&mut self, place: &Place, value: Vec<Reg>) -> Value {
        let value = self.rounded(value, place.precision, self.shader[place.expr].ty);
        for (number, part) in place.cells.chunks(place.width).enumerate() {
            let number = self.code.constant(number as f32);
            let is_chosen = self.code.exact(Math::Equal, &[place.chosen, number]);
            for (&cell, &reg) in part.iter().zip(&value.regs) {
                let reg = self.code.select(is_chosen, reg, self.cells[cell].value);
                self.store(cell, reg);
            }
        }
        self.record(Subject::Written(place.expr), &value.regs);
        value
    }
}

pub fn is_place(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Field(..) | ExprKind::Index(..))
}
