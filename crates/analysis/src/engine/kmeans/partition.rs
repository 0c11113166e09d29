//! One candidate grouping, refined by moving single points (Hartigan's rule).
//!
//! Unlike Lloyd's loop, a move allows for how it shifts both centres, so it stops in far fewer of
//! the poor resting places.

use ndarray::Axis;

use super::lanes::{self, Blocks, Factors};
use crate::engine::{Matrix, pick_rows, rows, squared_distance};

/// Allows for single precision. Each move is then checked exactly.
const ROUNDING: f32 = 1.000_02;
/// From this many points, most passes are over those near a boundary alone.
const MANY_POINTS: usize = 5_000;
/// A point is near a boundary if another group would cost it less than this many times its own.
const NEAR_A_BOUNDARY: f32 = 1.12;
/// The boundaries shift, so the points near them are found again after this many passes.
const PASSES_NEAR_BOUNDARIES: usize = 16;

/// The points, centred and with a mean square of 1, which keeps single precision in range.
pub struct Space {
    pub points: Matrix,
    blocks: Blocks,
    /// The sum of the points' squared lengths.
    squares: f64,
}

impl Space {
    pub fn new(mut points: Matrix) -> Self {
        points -= &(points.sum_axis(Axis(0)) / points.nrows() as f64);
        points /= (points.iter().map(|value| value * value).sum::<f64>() / points.nrows() as f64)
            .sqrt()
            .max(f64::MIN_POSITIVE);
        Self::of(points)
    }

    /// Some of the points, in the same coordinates, so that centres found on them hold for all.
    pub fn subset(&self, places: Vec<usize>) -> Self {
        Self::of(pick_rows(&self.points, places))
    }

    fn of(points: Matrix) -> Self {
        let squares = points.iter().map(|value| value * value).sum();
        Self { blocks: Blocks::new(rows(&points), points.ncols()), points, squares }
    }

    #[inline]
    pub fn point(&self, n: usize) -> &[f64] {
        let features = self.points.ncols();
        &self.points.as_slice().expect("rows laid end to end")[n * features..][..features]
    }
}

#[derive(Clone)]
pub struct Partition<'a> {
    space: &'a Space,
    /// Padding at the end belongs to no group.
    labels: Vec<u32>,
    sizes: Vec<f64>,
    sums: Vec<f64>,
}

impl<'a> Partition<'a> {
    /// Everything in one group, and the others empty.
    pub fn new(space: &'a Space, k: usize) -> Self {
        let (count, features) = space.points.dim();
        let (mut labels, mut sizes) = (vec![0; count], vec![0.0; k]);
        labels.resize(space.blocks.padded(), u32::MAX);
        sizes[0] = count as f64;
        let mut sums = space.points.sum_axis(Axis(0)).to_vec();
        sums.resize(k * features, 0.0);
        Self { space, labels, sizes, sums }
    }

    pub fn sizes(&self) -> &[f64] {
        &self.sizes
    }

    pub fn labels(&self) -> Vec<usize> {
        self.labels[..self.space.points.nrows()].iter().map(|&label| label as usize).collect()
    }

    fn groups(&self) -> impl Iterator<Item = (&[f64], f64)> {
        self.sums.chunks_exact(self.space.points.ncols()).zip(self.sizes.iter().copied())
    }

    pub fn centres(&self) -> Vec<f32> {
        let mut centres = Vec::with_capacity(self.sums.len());
        for (sums, size) in self.groups() {
            let share = 1.0 / size.max(1.0);
            centres.extend(sums.iter().map(|sum| (sum * share) as f32));
        }
        centres
    }

    /// The share of all variation that is left within the groups.
    pub fn unexplained(&self) -> f64 {
        let between: f64 = self
            .groups()
            .map(|(sums, size)| sums.iter().map(|sum| sum * sum).sum::<f64>() / size.max(1.0))
            .sum();
        1.0 - between / self.space.squares.max(f64::MIN_POSITIVE)
    }

    #[inline]
    fn transfer(&mut self, n: usize, to: usize) {
        let (point, from) = (self.space.point(n), self.labels[n] as usize);
        self.sums[from * point.len()..].iter_mut().zip(point).for_each(|(sum, value)| *sum -= value);
        self.sums[to * point.len()..].iter_mut().zip(point).for_each(|(sum, value)| *sum += value);
        self.sizes[from] -= 1.0;
        self.sizes[to] += 1.0;
        self.labels[n] = to as u32;
    }

    /// Gives every point to the nearest of `centres`, then moves points until no move tightens the groups.
    pub fn settled_from(&self, centres: &[f32]) -> Self {
        // Far more than real data needs; it bounds the time on data made to be slow.
        const MOST_PASSES: usize = 1000;
        self.refined_from(centres, MOST_PASSES)
    }

    /// The same, but it stops after `passes` over the points.
    pub fn refined_from(&self, centres: &[f32], passes: usize) -> Self {
        let (mut next, mut nearest) = (self.clone(), self.labels.clone());
        lanes::assign(&self.space.blocks, centres, &mut nearest);
        for (n, &group) in nearest.iter().enumerate().take(self.space.points.nrows()) {
            if group != next.labels[n] {
                next.transfer(n, group as usize);
            }
        }
        let mut movers = Vec::new();
        for _ in 0..passes {
            let moved = if self.space.points.nrows() >= MANY_POINTS && !next.sizes.contains(&0.0) {
                next.settle_boundaries(&mut movers)
            } else {
                next.find_movers(&self.space.blocks, &next.labels, ROUNDING, &mut movers);
                next.make_moves(&movers)
            };
            if !moved {
                break;
            }
        }
        next
    }

    fn find_movers(&self, blocks: &Blocks, labels: &[u32], slack: f32, movers: &mut Vec<(u32, u32)>) {
        let factors = |&size: &f64| Factors {
            stay: if size > 1.0 { (size / (size - 1.0)) as f32 } else { 0.0 },
            join: (size / (size + 1.0)) as f32,
        };
        let factors: Vec<Factors> = self.sizes.iter().map(factors).collect();
        lanes::restless(blocks, &self.centres(), &factors, labels, slack, movers);
    }

    /// Passes over the few points that a small shift of the centres can move, and says whether any did.
    fn settle_boundaries(&mut self, movers: &mut Vec<(u32, u32)>) -> bool {
        let space = self.space;
        self.find_movers(&space.blocks, &self.labels, NEAR_A_BOUNDARY, movers);
        let near: Vec<u32> = movers.iter().map(|&(n, _)| n).collect();
        let blocks = Blocks::new(near.iter().map(|&n| space.point(n as usize)), space.points.ncols());
        let mut labels = vec![u32::MAX; blocks.padded()];
        for pass in 0..PASSES_NEAR_BOUNDARIES {
            labels.iter_mut().zip(&near).for_each(|(label, &n)| *label = self.labels[n as usize]);
            self.find_movers(&blocks, &labels, ROUNDING, movers);
            movers.iter_mut().for_each(|(place, _)| *place = near[*place as usize]);
            if !self.make_moves(movers) {
                return pass > 0;
            }
        }
        true
    }

    /// Makes the moves that help, and says whether there were any. An empty group is free to join.
    fn make_moves(&mut self, movers: &[(u32, u32)]) -> bool {
        let (mut moved, mut scaled) = (false, vec![0.0; self.space.points.ncols()]);
        for &(n, to) in movers {
            let (n, to) = (n as usize, to as usize);
            let (point, from) = (self.space.point(n), self.labels[n] as usize);
            // Size squared times the squared distance to the centre, which needs no division.
            let mut gap = |group: usize| {
                scaled.iter_mut().zip(point).for_each(|(scaled, value)| *scaled = value * self.sizes[group]);
                squared_distance(&scaled, &self.sums[group * point.len()..][..point.len()])
            };
            let (leaving, joining) = (self.sizes[from], self.sizes[to]);
            let helps = leaving > 1.0
                && (joining == 0.0
                    || gap(to) * leaving * (leaving - 1.0)
                        < gap(from) * joining * (joining + 1.0) * (1.0 - 1e-11));
            if helps {
                self.transfer(n, to);
                moved = true;
            }
        }
        moved
    }
}
