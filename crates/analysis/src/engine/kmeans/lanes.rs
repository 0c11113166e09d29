//! The hot loops: distances from many points at once, in single precision.
//!
//! Each lane does the same plain arithmetic in the same order, so every processor gets the same bits.

use multiversion::multiversion;

const LANES: usize = 32;
type Lanes = [f32; LANES];

/// The points in blocks: for each block of 32, a [`Lanes`] for each feature.
pub struct Blocks {
    values: Vec<Lanes>,
    features: usize,
}

/// What it costs a point to stay in, or to join, a group: its squared distance times these.
pub struct Factors {
    pub stay: f32,
    pub join: f32,
}

impl Blocks {
    pub fn new<'a>(points: impl ExactSizeIterator<Item = &'a [f64]>, features: usize) -> Self {
        let mut values = vec![[0.0; LANES]; points.len().div_ceil(LANES) * features];
        for (n, point) in points.enumerate() {
            let block = &mut values[n / LANES * features..][..features];
            block.iter_mut().zip(point).for_each(|(lanes, &value)| lanes[n % LANES] = value as f32);
        }
        Self { values, features }
    }

    /// The number of points, rounded up to whole blocks.
    pub fn padded(&self) -> usize {
        self.values.len() / self.features * LANES
    }
}

#[inline(always)]
fn squared_distances(block: &[Lanes], centre: &[f32]) -> Lanes {
    let mut sums = [0.0; LANES];
    for (values, &middle) in block.iter().zip(centre) {
        for lane in 0..LANES {
            sums[lane] += (values[lane] - middle) * (values[lane] - middle);
        }
    }
    sums
}

/// Labels each point with its nearest centre.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub fn assign(blocks: &Blocks, centres: &[f32], labels: &mut [u32]) {
    for (block, labels) in blocks.values.chunks_exact(blocks.features).zip(labels.as_chunks_mut::<LANES>().0)
    {
        let (mut best, mut nearest) = ([f32::INFINITY; LANES], [0; LANES]);
        for (group, centre) in (0..).zip(centres.chunks_exact(blocks.features)) {
            let distances = squared_distances(block, centre);
            for lane in 0..LANES {
                let closer = distances[lane] < best[lane];
                nearest[lane] = if closer { group } else { nearest[lane] };
                best[lane] = if closer { distances[lane] } else { best[lane] };
            }
        }
        *labels = nearest;
    }
}

/// Lists each point for which joining another group costs less than `slack` times staying, with that group.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub fn restless(
    blocks: &Blocks,
    centres: &[f32],
    factors: &[Factors],
    labels: &[u32],
    slack: f32,
    found: &mut Vec<(u32, u32)>,
) {
    found.clear();
    let with_labels = blocks.values.chunks_exact(blocks.features).zip(labels.as_chunks::<LANES>().0);
    for (first, (block, labels)) in (0..).step_by(LANES).zip(with_labels) {
        let (mut staying, mut best, mut target) = ([0.0; LANES], [f32::INFINITY; LANES], [0; LANES]);
        for ((group, centre), factors) in (0..).zip(centres.chunks_exact(blocks.features)).zip(factors) {
            let distances = squared_distances(block, centre);
            let (stay, join) = (factors.stay * slack, factors.join);
            for lane in 0..LANES {
                let own = labels[lane] == group;
                staying[lane] = if own { distances[lane] * stay } else { staying[lane] };
                let joining = if own { f32::INFINITY } else { distances[lane] * join };
                target[lane] = if joining < best[lane] { group } else { target[lane] };
                best[lane] = if joining < best[lane] { joining } else { best[lane] };
            }
        }
        let mut movers = 0u32;
        for lane in 0..LANES {
            movers |= u32::from(best[lane] < staying[lane]) << lane;
        }
        while movers != 0 {
            let lane = movers.trailing_zeros();
            found.push((first + lane, target[lane as usize]));
            movers &= movers - 1;
        }
    }
}
