//! Where a plot's dots are, on a coarse grid, so that a label can cheaply ask how many it would hide.

use model::Xy;

use crate::{Item, Rect, Shape};

/// The side of a cell, in pixels. A dot also reaches about half this far from its middle.
const CELL: f32 = 6.0;

pub struct Crowding {
    columns: usize,
    rows: usize,
    counts: Vec<u8>,
}

impl Crowding {
    pub fn new(items: &[Item], plot: Xy) -> Self {
        let (columns, rows) = ((plot.0 / CELL) as usize + 1, (plot.1 / CELL) as usize + 1);
        let mut crowding = Self { columns, rows, counts: vec![0; columns * rows] };
        let dots = items.iter().flat_map(|item| match &item.shape {
            Shape::Symbol(at) => std::slice::from_ref(at),
            Shape::Cloud(dots) => dots,
            Shape::Path(_) | Shape::Text { .. } => &[],
        });
        for &at in dots {
            let (column, row) = crowding.cell(at);
            let count = &mut crowding.counts[row * columns + column];
            *count = count.saturating_add(1);
        }
        crowding
    }

    fn cell(&self, (x, y): Xy) -> (usize, usize) {
        (((x / CELL) as usize).min(self.columns - 1), ((y / CELL) as usize).min(self.rows - 1))
    }

    pub fn dots_under(&self, Rect { middle, half }: Rect) -> u32 {
        let (left, top) = self.cell((middle.0 - half.0, middle.1 - half.1));
        let (right, bottom) = self.cell((middle.0 + half.0, middle.1 + half.1));
        let cells = (top..=bottom).flat_map(|row| &self.counts[row * self.columns..][left..=right]);
        cells.map(|&count| u32::from(count)).sum()
    }
}
