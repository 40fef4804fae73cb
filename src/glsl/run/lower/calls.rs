//! Calls of the shader's own functions, which are expanded where they stand.

use super::places::Place;
use super::state::{Frame, Lowering, Result, Value};
use crate::glsl::run::op::Reg;
use crate::glsl::run::trace::Within;
use crate::glsl::run::undefined::Cause;
use crate::glsl::tree::{Direction, ExprId, FunctionId, Storage, VarId};

impl Lowering<'_> {
    pub fn call(&mut self, expr: ExprId, function: FunctionId, arguments: &[ExprId]) -> Result<Value> {
        let outputs = self.pass_arguments(expr, function, arguments)?;
        let result = self.function_body(function)?;
        self.record_pass(None);
        Ok(self.take_results(expr, function, outputs, result))
    }

    /// Gives the parameters that are copied back, each with its place.
    fn pass_arguments(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        arguments: &[ExprId],
    ) -> Result<Vec<(VarId, Place)>> {
        let parameters = &self.shader[function].parameters;
        let (mut values, mut outputs) = (Vec::new(), Vec::new());
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            values.push(match self.shader[parameter].storage {
                Storage::Parameter(direction @ (Direction::Out | Direction::InOut)) => {
                    let place = self.place(argument, false)?;
                    let value = (direction == Direction::InOut).then(|| self.peek(&place));
                    outputs.push((parameter, place));
                    value
                }
                _ => Some(self.value(argument)?.regs),
            });
        }
        // Only now, since an argument may call this same function.
        self.record_pass(Some(Within::Call(expr)));
        for (&parameter, value) in parameters.iter().zip(values) {
            match value {
                Some(value) => self.initialize(parameter, value),
                None => self.bind(parameter, &self.unset(self.shader[parameter].ty)),
            }
        }
        Ok(outputs)
    }

    /// Gives what it returns.
    pub fn function_body(&mut self, function: FunctionId) -> Result<Vec<Reg>> {
        let function = &self.shader[function];
        let result = self.new_cells(&self.unset(function.result));
        let frame = Frame { result, returned: self.new_cells(&[Reg::ZERO]).start, continued: None };
        let (began, outer) = (self.mask, std::mem::replace(&mut self.frame, frame));
        self.statements(&function.body)?;
        self.mask = began;
        Ok(std::mem::replace(&mut self.frame, outer).result.map(|cell| self.cells[cell].value).collect())
    }

    fn take_results(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        outputs: Vec<(VarId, Place)>,
        mut result: Vec<Reg>,
    ) -> Value {
        for (parameter, place) in outputs {
            let value = self.cells_of(parameter).map(|cell| self.cells[cell].value).collect();
            self.write(&place, value);
        }
        let function = &self.shader[function];
        if function.result.scalar().is_some() {
            self.at = (Some(expr), self.shader[expr].span);
            result.iter_mut().for_each(|reg| *reg = self.check(Cause::NeverSet, *reg, *reg));
        }
        self.rounded(result, self.precision(function.precision, function.result), function.result)
    }
}
