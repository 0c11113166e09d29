use crate::Format;

/// What became of one file, archive entry or worksheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileReport {
    pub name: String,
    /// The place among the sources of the one that it is, or is in.
    pub source: usize,
    /// Its name in its workbook or web page, if it is one of several there.
    pub sheet: String,
    pub format: Option<&'static Format>,
    /// Whose rows a table's are, if that is known.
    pub subject: Option<model::Trait>,
    pub lacks_header: bool,
    /// What it was taken for: "Scottish Premiership 2025/26".
    pub taken_for: String,
    /// The leagues and seasons of its matches.
    pub seasons: Vec<(usize, model::Season)>,
    pub used: usize,
    pub left_out: usize,
    /// Rows that are used from another file, which has them too.
    pub in_another_file: usize,
    /// Why none of it is used.
    pub failure: Option<String>,
    /// It is passed over on purpose, as a hidden sheet is.
    pub is_skipped: bool,
    pub notes: Vec<String>,
    pub remarks: Vec<Remark>,
    /// Some of its seasons take the place of built-in ones.
    pub replaces_built_in: bool,
    /// Its own headings, if they were not all recognised.
    pub headings: Vec<String>,
    /// Those of its headings that the user has matched to a column.
    pub matched: Vec<String>,
    /// A row of headings, and then its first rows as they were read.
    pub first_rows: Vec<Vec<String>>,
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
    pub(crate) const ROWS_SHOWN: usize = 4;

    pub(crate) fn new(name: &str) -> Self {
        Self { name: crate::clean(name), ..Self::default() }
    }

    /// Whether it was read, and in `format` if one is given.
    pub fn is_usable(&self, format: Option<&Format>) -> bool {
        self.failure.is_none() && format.is_none_or(|format| self.format == Some(format))
    }

    pub(crate) fn show(&mut self, headings: &[impl AsRef<str>], rows: impl Iterator<Item = Vec<String>>) {
        let headings = headings.iter().map(|heading| heading.as_ref().to_owned()).collect();
        self.first_rows = [headings].into_iter().chain(rows.take(Self::ROWS_SHOWN)).collect();
    }

    pub(crate) fn skip(&mut self, why: &str) {
        let (name, sheet) = (std::mem::take(&mut self.name), std::mem::take(&mut self.sheet));
        *self = Self { name, sheet, failure: Some(why.to_owned()), is_skipped: true, ..Self::default() };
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
