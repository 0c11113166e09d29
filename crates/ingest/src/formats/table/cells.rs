/// One column's cells, end to end. A column is gone through several times, which is slow if it lies across the rows.
#[derive(Clone, Default)]
pub struct Cells {
    text: String,
    /// A file is far smaller than these can count.
    ends: Vec<u32>,
}

impl Cells {
    #[inline]
    pub fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.text[std::mem::replace(&mut start, end) as usize..end as usize])
    }

    /// Those whose flag is not set.
    pub fn without(&self, flags: &[bool]) -> Self {
        let mut kept = Self::default();
        self.iter().zip(flags).filter(|(_, is_set)| !**is_set).for_each(|(cell, _)| kept.push(cell));
        kept
    }
}
