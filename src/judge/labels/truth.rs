//! The true geometry at a trial's points, and the search of it for a node's numbers.

use super::flow::Node;
use super::label::{Beam, Cosine, Frame, Quantity, Vector, TOLERANCE};
use super::trial::Trial;
use crate::geometry::Vertex;
use crate::shader::inputs::{Matrix, Space};
use glam::{Mat3, Mat4, Vec3, Vec4};

const FRAMES: [Frame; 4] = [Frame::WORLD, Frame::EYE, Frame::OBJECT, Frame::Tangent];

/// Each list has a value for each point, in world space.
#[derive(Clone)]
pub struct Truth {
    /// With where each leads: a point, or with w = 0 a direction.
    pub beams: Vec<(Beam, Vec4)>,
    vectors: Vec<(Quantity, Vec<Vec3>)>,
    cosines: Vec<([Quantity; 2], Vec<f32>)>,
    /// By space, from world space.
    from_world: [Mat4; 4],
    /// By frame, for each point.
    to_world: [Vec<Mat3>; 4],
    matrices: Vec<(Matrix, Mat3)>,
}

impl Truth {
    pub fn new(trial: &Trial, points: &[Vertex]) -> Self {
        use Space::*;
        let values = trial.values();
        let to_world = FRAMES.map(|frame| match frame {
            Frame::Tangent => points.iter().map(|point| frame.to_world(&values, point, false)).collect(),
            _ => vec![frame.to_world(&values, &points[0], false); points.len()],
        });
        let axis = |column| Vec::from_iter(to_world[3].iter().map(|frame| frame.col(column)));
        let positions =
            points.iter().map(|point| trial.side.matrix.transform_point3(point.position)).collect();
        let spaces = [Object, World, Eye, Clip];
        let plain = spaces.iter().flat_map(|&from| spaces.map(|to| Matrix::between(from, to)));
        let matrices =
            plain.filter(|matrix| matrix.from != matrix.to).chain([World, Eye].map(Matrix::normals));
        Self {
            beams: Vec::new(),
            vectors: vec![
                (Quantity::Position, positions),
                (Quantity::Normal, axis(2)),
                (Quantity::Tangent, axis(0)),
                (Quantity::Bitangent, axis(1)),
            ],
            cosines: Vec::new(),
            from_world: spaces.map(|space| values.matrix(Matrix::between(World, space))),
            matrices: matrices.map(|matrix| (matrix, Mat3::from_mat4(values.matrix(matrix)))).collect(),
            to_world,
        }
    }

    pub fn of(&self, quantity: Quantity) -> &[Vec3] {
        self.vectors.iter().find(|(known, _)| *known == quantity).map_or(&[], |(_, values)| values)
    }

    pub fn end_of(&self, beam: Beam) -> Vec4 {
        self.beams.iter().find(|(known, _)| *known == beam).map_or(Vec4::W, |&(_, end)| end)
    }

    /// A point or, with w = 0, a direction.
    pub fn in_world(&self, vector: Vec4, space: Space) -> Vec4 {
        self.from_world[space as usize].inverse() * vector
    }

    pub fn add_beam(&mut self, beam: Beam, end: Vec4) {
        use Quantity::*;
        let towards = Vec::from_iter(self.of(Position).iter().map(|&at| towards(end, at)));
        let mirrored =
            towards.iter().zip(self.of(Normal)).map(|(ray, &normal)| (-*ray).reflect(normal)).collect();
        if end.w != 0.0 {
            self.vectors.push((End(beam), vec![end.truncate(); towards.len()]));
        }
        self.vectors.extend([(Towards(beam), towards), (Mirrored(beam), mirrored)]);
        // R is often made from the clamped N·L, which changes it only on the dark side.
        let rays = self.of(Towards(beam)).iter().zip(self.of(Normal));
        let lit_mirror = rays.map(|(&ray, &normal)| 2.0 * ray.dot(normal).max(0.0) * normal - ray).collect();
        self.vectors.push((Mirrored(beam), lit_mirror));
        self.add_cosine([Normal, Towards(beam)]);
        for (other, _) in self.beams.clone() {
            let (lamp, eye) = match (beam, other) {
                (Beam::Fixed(_), Beam::Lamp(_)) => (other, beam),
                _ => (beam, other),
            };
            self.add_cosine([Towards(lamp), Towards(eye)]);
            if !lamp.is_eye() && (eye.is_eye() || matches!(eye, Beam::Fixed(_))) {
                let rays = self.of(Towards(lamp)).iter().zip(self.of(Towards(eye)));
                let (half, halves) = (Half(lamp, eye), rays.map(|(&a, &b)| (a + b).normalize()).collect());
                self.vectors.push((half, halves));
                self.add_cosine([Normal, half]);
                self.add_cosine([Mirrored(lamp), Towards(eye)]);
                self.add_cosine([Towards(eye), half]);
            }
        }
        self.beams.push((beam, end));
    }

    fn add_cosine(&mut self, between: [Quantity; 2]) {
        for (_, first) in self.vectors.iter().filter(|(known, _)| *known == between[0]) {
            let values = first.iter().zip(self.of(between[1])).map(|(a, &b)| a.dot(b)).collect();
            self.cosines.push((between, values));
        }
    }

    /// Only quantities that pass `may_be` are tried. In eye space the position is also the ray from the eye:
    /// it is called the position while it is exactly that.
    pub fn vector(&self, node: &Node, may_be: &dyn Fn(Quantity) -> bool) -> Option<Vector> {
        let point = || self.point(node, may_be);
        let exact = point().filter(|point| point.is_exact && !point.negated);
        exact.or_else(|| self.direction(node, may_be)).or_else(point)
    }

    fn point(&self, node: &Node, may_be: &dyn Fn(Quantity) -> bool) -> Option<Vector> {
        let first = node.first_lane();
        let mut scaled = None;
        for (quantity, points) in self.vectors.iter().filter(|(known, _)| known.is_point() && may_be(*known))
        {
            // Only the surface is ever projected.
            let spaces = if *quantity == Quantity::Position { Space::ALL } else { &Space::ALL[..3] };
            for (&space, matrix) in spaces.iter().zip(&self.from_world) {
                let true_at = |lane: usize| matrix.transform_point3(points[lane]);
                let Some(negated) = alignment(node, &|lane| (node.xyz(lane), true_at(lane))) else {
                    continue;
                };
                let is_exact = |lane| (node.xyz(lane).length() / true_at(lane).length() - 1.0).abs() < 1e-3;
                let is_exact = is_exact(first) && node.each_lane().all(is_exact);
                let found = Some(Vector { quantity: *quantity, frame: Frame::Of(space), negated, is_exact });
                if is_exact {
                    return found;
                }
                scaled = scaled.or(found);
            }
        }
        scaled
    }

    pub fn direction(&self, node: &Node, may_be: &dyn Fn(Quantity) -> bool) -> Option<Vector> {
        let first = node.first_lane();
        for (&frame, to_world) in FRAMES.iter().zip(&self.to_world) {
            let turned = |lane: usize| to_world[lane] * node.xyz(lane);
            let sample = turned(first).try_normalize()?;
            for (quantity, rays) in &self.vectors {
                if sample.dot(rays[first]).abs() < 0.99 || quantity.is_point() || !may_be(*quantity) {
                    continue;
                }
                if let Some(negated) = alignment(node, &|lane| (turned(lane), rays[lane])) {
                    let is_exact =
                        node.each_lane().all(|lane| (node.xyz(lane).length() - 1.0).abs() < TOLERANCE);
                    return Some(Vector { quantity: *quantity, frame, negated, is_exact });
                }
            }
        }
        None
    }

    /// The cosine that `value` gives at the points where the node ran.
    pub fn cosine(&self, node: &Node, value: &dyn Fn(usize) -> f32) -> Option<Cosine> {
        let largest = node.each_lane().max_by(|&a, &b| value(a).abs().total_cmp(&value(b).abs()))?;
        let sample = value(largest);
        if node.each_lane().filter(|&lane| (value(lane) - sample).abs() > TOLERANCE).count() < 3 {
            return None;
        }
        let like =
            self.cosines.iter().filter(|(_, all)| (all[largest].abs() - sample.abs()).abs() < TOLERANCE);
        like.into_iter().find_map(|(between, all)| {
            let sign = (all[largest] * sample).signum();
            let fits = |&clamped: &bool| {
                let expected = |lane: usize| (sign * all[lane]).max(if clamped { 0.0 } else { -1.0 });
                node.each_lane().all(|lane| (value(lane) - expected(lane)).abs() < TOLERANCE)
            };
            Some(Cosine {
                between: *between,
                negated: sign < 0.0,
                clamped: [false, true].into_iter().find(fits)?,
            })
        })
    }

    /// Not negated, and not clamped.
    pub fn values_of(&self, cosine: Cosine) -> &[f32] {
        self.cosines.iter().find(|(between, _)| *between == cosine.between).map_or(&[], |(_, values)| values)
    }

    pub fn distance(&self, node: &Node) -> Option<Beam> {
        let positions = self.of(Quantity::Position);
        let fits =
            |end: Vec3, lane| (node.number(0, lane) / end.distance(positions[lane]) - 1.0).abs() < 1e-3;
        let mut points = self.beams.iter().filter(|(_, end)| end.w != 0.0);
        points.find(|(_, end)| node.each_lane().all(|lane| fits(end.truncate(), lane))).map(|&(beam, _)| beam)
    }

    pub fn matrix(&self, node: &Node) -> Option<Matrix> {
        let found = node.linear_part(node.first_lane())?;
        self.matrices.iter().find(|(_, known)| known.abs_diff_eq(found, 1e-3)).map(|&(matrix, _)| matrix)
    }
}

/// The direction from a point to the end of a beam.
pub fn towards(end: Vec4, from: Vec3) -> Vec3 {
    (end.truncate() - from * end.w).normalize()
}

/// If the two vectors lie on one line at every point, whether they are opposed.
fn alignment(node: &Node, vectors: &dyn Fn(usize) -> (Vec3, Vec3)) -> Option<bool> {
    let (found, known) = vectors(node.first_lane());
    let sign = found.dot(known).signum();
    let agrees =
        |(found, known): (Vec3, Vec3)| (found.normalize() * sign).distance(known.normalize()) < TOLERANCE;
    (agrees((found, known)) && node.each_lane().map(vectors).all(agrees)).then_some(sign < 0.0)
}
