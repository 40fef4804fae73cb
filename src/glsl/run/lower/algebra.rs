//! The built-in functions of whole vectors and matrices.

use super::state::{Lowering, Value};
use crate::glsl::builtins::Builtin;
use crate::glsl::run::math::Math;
use crate::glsl::run::op::Reg;
use crate::glsl::run::undefined::Cause;
use crate::glsl::types::Type;

impl Lowering<'_> {
    /// Any but `modf` and those that take a sampler.
    pub fn builtin(&mut self, builtin: Builtin, operands: &[Value], result: Type) -> Vec<Reg> {
        use Builtin::*;
        let [a, b, c] = [0, 1, 2].map(|index| operands.get(index).map_or(&[][..], |operand| &operand.regs));
        let size = a.len().isqrt();
        match builtin {
            Length => vec![self.length(a)],
            Distance => {
                let between = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| self.code.subtract(a, b)));
                vec![self.length(&between)]
            }
            Dot => vec![self.dot(a, b)],
            Cross => {
                [(1, 2), (2, 0), (0, 1)].map(|(i, j)| self.determinant(&[a[i], a[j], b[i], b[j]])).into()
            }
            Normalize => {
                let length = self.length(a);
                let length = self.check_if(Cause::NormalizeZero, length, Math::Equal, Reg::ZERO, length);
                let scale = self.code.divide(Reg::ONE, length);
                self.scaled(a, scale)
            }
            FaceForward => {
                let cosine = self.dot(c, b);
                let (faces, minus_one) =
                    (self.code.math(Math::Less, &[cosine, Reg::ZERO]), self.code.constant(-1.0));
                let sign = self.code.select(faces, Reg::ONE, minus_one);
                self.scaled(a, sign)
            }
            Reflect => {
                let cosine = self.dot(b, a);
                let scale = self.code.scale(cosine, -2.0);
                a.iter().zip(b).map(|(&ray, &normal)| self.code.multiply_add(scale, normal, ray)).collect()
            }
            Refract => self.refract(a, b, c[0]),
            OuterProduct => b.iter().flat_map(|&column| self.scaled(a, column)).collect(),
            Transpose => (0..a.len()).map(|index| a[index % size * size + index / size]).collect(),
            Determinant => vec![self.determinant(a)],
            Inverse => self.inverse(a),
            Any => vec![a.iter().fold(Reg::ZERO, |so_far, &reg| self.code.or(so_far, reg))],
            All => vec![a.iter().fold(Reg::ONE, |so_far, &reg| self.code.and(so_far, reg))],
            _ => {
                let count = self.shader.components(result);
                let component = |index: usize| {
                    let regs = Vec::from_iter(operands.iter().map(|it| it.regs[index % it.regs.len()]));
                    self.componentwise(builtin, &regs)
                };
                (0..count).map(component).collect()
            }
        }
    }

    fn scaled(&mut self, vector: &[Reg], by: Reg) -> Vec<Reg> {
        vector.iter().map(|&reg| self.code.multiply(reg, by)).collect()
    }

    fn sum_of_products(&mut self, pairs: impl Iterator<Item = (Reg, Reg)>) -> Reg {
        let sum = pairs.fold(None, |sum, (a, b)| match sum {
            Some(sum) => Some(self.code.multiply_add(a, b, sum)),
            None => Some(self.code.multiply(a, b)),
        });
        sum.unwrap_or(Reg::ZERO)
    }

    /// From the last component to the first, as Mesa adds them: in half floats the order shows.
    fn dot(&mut self, a: &[Reg], b: &[Reg]) -> Reg {
        self.sum_of_products(a.iter().copied().zip(b.iter().copied()).rev())
    }

    fn length(&mut self, vector: &[Reg]) -> Reg {
        if let [only] = vector {
            return self.code.math(Math::Abs, &[*only]);
        }
        let square = self.dot(vector, vector);
        let square = self.check(Cause::Overflow, square, square);
        self.code.math(Math::Sqrt, &[square])
    }

    /// Of two matrices, or a matrix and a vector either way round.
    pub fn product(&mut self, a: &[Reg], b: &[Reg], size: usize) -> Vec<Reg> {
        if a.len() == size {
            return b.chunks(size).map(|column| self.dot(a, column)).collect();
        }
        let entry = |index: usize| {
            let (column, row) = (index / size, index % size);
            self.sum_of_products((0..size).map(|k| (a[k * size + row], b[column * size + k])))
        };
        (0..b.len()).map(entry).collect()
    }

    fn refract(&mut self, ray: &[Reg], normal: &[Reg], eta: Reg) -> Vec<Reg> {
        let cosine = self.dot(normal, ray);
        let code = &mut self.code;
        let [cosine_squared, eta_squared] = [cosine, eta].map(|reg| code.multiply(reg, reg));
        let sine_squared = code.subtract(Reg::ONE, cosine_squared);
        let bent_sine_squared = code.multiply(eta_squared, sine_squared);
        let k = code.subtract(Reg::ONE, bent_sine_squared);
        let (is_reflected, root) = (code.math(Math::Less, &[k, Reg::ZERO]), code.math(Math::Sqrt, &[k]));
        let along_normal = code.multiply_add(eta, cosine, root);
        let component = |(&ray, &normal): (&Reg, &Reg)| {
            let (ahead, aside) = (code.multiply(eta, ray), code.multiply(along_normal, normal));
            let bent = code.subtract(ahead, aside);
            code.select(is_reflected, Reg::ZERO, bent)
        };
        ray.iter().zip(normal).map(component).collect()
    }

    /// By expansion down the first column.
    fn determinant(&mut self, matrix: &[Reg]) -> Reg {
        match *matrix {
            [only] => only,
            [a, b, c, d] => {
                let (rising, falling) = (self.code.multiply(b, c), self.code.multiply(a, d));
                self.code.subtract(falling, rising)
            }
            _ => {
                let cofactors =
                    Vec::from_iter((0..matrix.len().isqrt()).map(|row| self.cofactor(matrix, 0, row)));
                self.dot(&matrix[..cofactors.len()], &cofactors)
            }
        }
    }

    fn cofactor(&mut self, matrix: &[Reg], column: usize, row: usize) -> Reg {
        let size = matrix.len().isqrt();
        let others = (0..matrix.len()).filter(|index| index / size != column && index % size != row);
        let minor = self.determinant(&Vec::from_iter(others.map(|index| matrix[index])));
        self.code.scale(minor, [1.0, -1.0][(column + row) % 2])
    }

    fn inverse(&mut self, matrix: &[Reg]) -> Vec<Reg> {
        let size = matrix.len().isqrt();
        let adjugate =
            Vec::from_iter((0..matrix.len()).map(|index| self.cofactor(matrix, index % size, index / size)));
        let determinant = self.sum_of_products((0..size).map(|row| (matrix[row], adjugate[row * size])));
        let scale = self.quotient(Reg::ONE, determinant);
        self.scaled(&adjugate, scale)
    }
}
