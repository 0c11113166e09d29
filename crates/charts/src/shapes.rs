use std::f32::consts::TAU;

use model::Xy;

/// The corners of a shape with about the area of a unit circle, with y running down. Shape 0 is the
/// circle itself, which has corners only in a cloud.
pub fn outline(shape: u8) -> Vec<Xy> {
    let around = |corners: u8, turn: f32, reach: &dyn Fn(u8) -> f32| {
        let corner = |n: u8| {
            let (sin, cos) = ((f32::from(n) + turn) * TAU / f32::from(corners)).sin_cos();
            (sin * reach(n), -cos * reach(n))
        };
        (0..corners).map(corner).collect()
    };
    match shape {
        0 => around(8, 0.0, &|_| 1.0),
        1 => around(4, 0.5, &|_| 1.22),
        2 => around(3, 0.0, &|_| 1.42),
        3 => around(4, 0.0, &|_| 1.28),
        4 => around(3, 0.5, &|_| 1.42),
        5 => [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
            .into_iter()
            .flat_map(|(c, s): Xy| {
                [(1.2, -0.42), (1.2, 0.42), (0.42, 0.42)].map(|(x, y): Xy| (x * c - y * s, x * s + y * c))
            })
            .collect(),
        _ => around(10, 0.0, &|n| if n % 2 == 0 { 1.45 } else { 0.68 }),
    }
}
