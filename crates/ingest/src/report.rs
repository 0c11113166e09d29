use crate::Kind;

/// What became of one file, archive entry or worksheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileReport {
    pub name: String,
    pub kind: Option<Kind>,
    /// What it was taken for: "Scottish Premiership 2025/26".
    pub taken_for: String,
    pub used: usize,
    pub left_out: usize,
    /// Why none of it could be used.
    pub failure: Option<String>,
    pub notes: Vec<String>,
    pub remarks: Vec<Remark>,
    /// The header and first rows of a file whose columns were not all recognised.
    pub preview: Vec<Vec<String>>,
    /// Rows that were left out for another copy with other figures.
    pub(crate) overruled: usize,
    pub(crate) recency: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub line: u32,
    /// False where only part of the row was set aside.
    pub left_out: bool,
    pub reason: String,
}

impl FileReport {
    /// Past this many, rows are counted but not listed.
    pub const MOST_REMARKS: usize = 20_000;

    pub(crate) fn new(name: &str) -> Self {
        Self { name: crate::clean(name), ..Self::default() }
    }

    /// Whether this is about the source called `name`, or about something inside it.
    pub fn is_of(&self, name: &str) -> bool {
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(" ›"))
    }

    pub(crate) fn leave_out(&mut self, line: u32, reason: impl Into<String>) {
        self.left_out += 1;
        self.list(Remark { line, left_out: true, reason: reason.into() });
    }

    pub(crate) fn remark(&mut self, line: u32, reason: impl Into<String>) {
        self.list(Remark { line, left_out: false, reason: reason.into() });
    }

    fn list(&mut self, remark: Remark) {
        if self.remarks.len() < Self::MOST_REMARKS {
            self.remarks.push(remark);
            if self.remarks.len() == Self::MOST_REMARKS {
                self.notes
                    .push(format!("Only the first {} rows with problems are listed.", Self::MOST_REMARKS));
            }
        }
    }

    /// The failure of a file in which every row was left out.
    pub(crate) fn nothing_usable(&self) -> String {
        match self.remarks.iter().find(|remark| remark.left_out) {
            Some(first) => format!("No row can be used. Line {}: {}.", first.line, first.reason),
            None => "It has a header but no rows.".to_owned(),
        }
    }
}
