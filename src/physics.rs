//! Spheres on springs, each tied to one hub: m·a = −k·(|x| − rest)·x/|x| − c·v.
//! Lengths are in units of the object's radius, with the hub at the origin.

use glam::{Mat4, Vec3, Vec4};
use quad_rand::RandGenerator;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// The stiffest spring on the lightest sphere turns 0.12 radians a step, well inside the stable 2.
pub const STEP: f32 = 1.0 / 120.0;
/// Below this speed and acceleration a damped swarm is at rest.
const STILL: f32 = 1e-3;
/// A pulled sphere goes no farther than this.
const REACH: f32 = 3.0;
/// Only a pulled sphere comes nearer to the hub than this. There the spring's push fades smoothly to zero:
/// one that turned round within a step would add energy at each crossing.
const CORE: f32 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Springs {
    /// Any spheres stand in for the object.
    pub count: u32,
    pub stiffness: f32,
    pub damping: f32,
    /// The radius of one sphere alone, as a share of the object's. More spheres share its volume.
    pub size: f32,
    pub seed: u32,
}

/// Four spheres side by side, so that one SIMD instruction moves them all.
#[derive(Clone, Copy, Default)]
struct Quartet {
    position: [Vec4; 3],
    velocity: [Vec4; 3],
    rest: Vec4,
    inverse_mass: Vec4,
    /// The radius, as a share of the mean one.
    girth: Vec4,
}

/// One sphere, taken out of the swarm.
#[derive(Clone, Copy, Debug)]
pub struct Bob {
    pub position: Vec3,
    pub velocity: Vec3,
    pub rest: f32,
    pub mass: f32,
    pub radius: f32,
}

#[derive(Clone)]
pub struct Swarm {
    springs: Springs,
    quartets: Vec<Quartet>,
    /// Time that has passed but is less than a step.
    owed: f64,
    held: Option<(usize, Vec3)>,
}

impl Swarm {
    pub fn new(springs: Springs) -> Self {
        let random = RandGenerator::new();
        random.srand(springs.seed.into());
        let between = |low: f32, high: f32| random.gen_range(low, high);
        let mut swarm = Self {
            springs,
            quartets: vec![Quartet::default(); springs.count.div_ceil(4) as usize],
            owed: 0.0,
            held: None,
        };
        for index in 0..swarm.quartets.len() * 4 {
            let height = between(-1.0, 1.0);
            let around = glam::Vec2::from_angle(between(0.0, TAU));
            let out = (around * (1.0 - height * height).sqrt()).extend(height);
            let (east, north) = out.any_orthonormal_pair();
            let heading = glam::Vec2::from_angle(between(0.0, TAU));
            let (rest, girth) = (between(0.5, 0.75), between(0.8, 1.2));
            let velocity = (east * heading.x + north * heading.y) * between(0.3, 0.55);
            swarm.place(index, out * rest * between(0.7, 1.3), velocity);
            let quartet = &mut swarm.quartets[index / 4];
            quartet.rest[index % 4] = rest;
            quartet.girth[index % 4] = girth;
            quartet.inverse_mass[index % 4] = girth.powi(-3);
        }
        swarm
    }

    /// Takes new settings. The spheres keep moving unless their number or seed has changed.
    pub fn retune(&mut self, springs: Springs) {
        if (springs.count, springs.seed) == (self.springs.count, self.springs.seed) {
            self.springs = springs;
        } else {
            *self = Self::new(springs);
        }
    }

    /// Runs as many whole steps as fit, so the motion is the same however time is cut into frames.
    pub fn advance(&mut self, seconds: f64) {
        self.owed += seconds * f64::from(STEP.recip().round());
        // The allowance stops a rounding error in the sum of frame times from losing a step.
        let steps = (self.owed + 1e-6).floor();
        self.owed -= steps;
        let springs = self.springs;
        crate::parallel::for_each_chunk(&mut self.quartets, 256, |_, quartets| {
            for _ in 0..steps as u64 {
                quartets.iter_mut().for_each(|quartet| quartet.step(&springs));
            }
        });
        self.hold(self.held);
    }

    /// Keeps one sphere still at a place, until `None` lets it go.
    pub fn hold(&mut self, grip: Option<(usize, Vec3)>) {
        self.held = grip.filter(|&(index, _)| index < self.springs.count as usize);
        if let Some((index, place)) = self.held {
            self.place(index, place.clamp_length_max(REACH), Vec3::ZERO);
        }
    }

    pub fn place(&mut self, index: usize, position: Vec3, velocity: Vec3) {
        let quartet = &mut self.quartets[index / 4];
        for axis in 0..3 {
            quartet.position[axis][index % 4] = position[axis];
            quartet.velocity[axis][index % 4] = velocity[axis];
        }
    }

    pub fn bobs(&self) -> impl ExactSizeIterator<Item = Bob> + '_ {
        let mean_radius = self.mean_radius();
        (0..self.springs.count as usize).map(move |index| {
            let (quartet, lane) = (&self.quartets[index / 4], index % 4);
            Bob {
                position: quartet.position.map(|axis| axis[lane]).into(),
                velocity: quartet.velocity.map(|axis| axis[lane]).into(),
                rest: quartet.rest[lane],
                mass: quartet.inverse_mass[lane].recip(),
                radius: quartet.girth[lane] * mean_radius,
            }
        })
    }

    /// Lists each sphere's centre and radius, and returns how far from the hub any of them reaches.
    pub fn write_spheres(&self, spheres: &mut Vec<Vec4>) -> f32 {
        let mut farthest = Vec4::ZERO;
        let mean_radius = self.mean_radius();
        spheres.clear();
        for quartet in &self.quartets {
            let [x, y, z] = quartet.position;
            let radius = quartet.girth * mean_radius;
            farthest = farthest.max((x * x + y * y + z * z).sqrt() + radius);
            let four = Mat4::from_cols(x, y, z, radius).transpose();
            spheres.extend([four.x_axis, four.y_axis, four.z_axis, four.w_axis]);
        }
        spheres.truncate(self.springs.count as usize);
        farthest.max_element()
    }

    fn mean_radius(&self) -> f32 {
        self.springs.size / (self.springs.count as f32).cbrt()
    }

    pub fn is_at_rest(&self) -> bool {
        let pull = |bob: &Bob| self.springs.stiffness * (bob.position.length() - bob.rest).abs() / bob.mass;
        self.bobs().all(|bob| bob.velocity.length() < STILL && pull(&bob) < STILL)
    }
}

impl Quartet {
    /// Leapfrog: half a drift, a kick, half a drift. Being symplectic, it neither gains nor loses energy over time.
    fn step(&mut self, springs: &Springs) {
        let [x, y, z] = [0, 1, 2].map(|axis| self.position[axis] + self.velocity[axis] * (STEP / 2.0));
        let (squared, core) = (x * x + y * y + z * z, Vec4::splat(CORE * CORE));
        // 1/|x|, continued inside the core by the parabola that has its value and slope.
        let inverse_length = (1.5 - squared.min(core) * (0.5 / (CORE * CORE))) / squared.max(core).sqrt();
        let kick = (self.rest * inverse_length - 1.0) * self.inverse_mass * (springs.stiffness * STEP);
        // Damping is implicit, so no amount of it can overshoot.
        let kept = (self.inverse_mass * (springs.damping * STEP) + 1.0).recip();
        for (axis, midway) in [x, y, z].into_iter().enumerate() {
            let velocity = (self.velocity[axis] + midway * kick) * kept;
            // Subnormal numbers are many times slower, and damping would get there.
            self.velocity[axis] =
                Vec4::select(velocity.abs().cmplt(Vec4::splat(1e-15)), Vec4::ZERO, velocity);
            self.position[axis] = midway + velocity * (STEP / 2.0);
        }
    }
}
