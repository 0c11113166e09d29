use crate::Kind;

/// What became of one file, archive entry or worksheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileReport {
    pub name: String,
    /// The place among the sources of the one that it is, or is in.
    pub source: usize,
    pub kind: Option<Kind>,
    /// What it was taken for: "Scottish Premiership 2025/26".
    pub taken_for: String,
    /// The leagues and seasons of its matches.
    pub seasons: Vec<(usize, model::Season)>,
    pub used: usize,
    pub left_out: usize,
    /// Why none of it could be used.
    pub failure: Option<String>,
    pub notes: Vec<String>,
    pub remarks: Vec<Remark>,
    /// Some of its seasons take the place of built-in ones.
    pub replaces_built_in: bool,
    /// The header and first rows of a file whose columns were not all recognised.
    pub preview: Vec<Vec<String>>,
    /// Rows that were left out for another copy with other figures.
    pub(crate) overruled: usize,
    pub(crate) name_is_private: bool,
    /// Rows whose date a later file corrects.
    pub(crate) redated: usize,
    /// Orders files from old to new: the source's recency, then its time and place in each archive that holds it.
    pub(crate) recency: Vec<u64>,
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

    /// Whether it was read, as `kind` if one is given.
    pub fn is_usable(&self, kind: Option<Kind>) -> bool {
        self.failure.is_none() && kind.is_none_or(|kind| self.kind == Some(kind))
    }

    /// Records that none of the file is used, however much of it had been read.
    pub(crate) fn fail(&mut self, why: String) {
        if self.used > 0 {
            (self.used, self.left_out) = (0, 0);
            self.remarks.clear();
            self.notes.clear();
        }
        self.failure = Some(why);
    }

    pub(crate) fn leave_out(&mut self, line: u32, reason: impl Into<String>) {
        self.left_out += 1;
        self.list(Remark { line, left_out: true, reason: reason.into() });
    }

    /// Leaves out a row that had been counted as used.
    pub(crate) fn take_back(&mut self, line: u32, reason: String) {
        self.used -= 1;
        self.leave_out(line, reason);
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
