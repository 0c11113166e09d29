//! What an upload holds, as it is stored (see `docs/your-data.md`).

use std::{collections::HashSet, io, path::PathBuf, time::SystemTime};

use ingest::{Choices, Content, Source, built_in_leagues};
use serde::{Deserialize, Serialize};

use super::keys::Token;

const VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// Microseconds since 1970 of the latest change.
    pub revision: u64,
    /// Signs shared links, so a new one withdraws them. Version 1 has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_salt: Option<Token>,
    /// Only the upload that dropped files go to has it: the map's address, as the latest drop on it left it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub front_page: Option<String>,
    /// In the order of adding.
    pub files: Vec<StoredFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredFile {
    /// Its name on disk.
    pub id: Token,
    /// Its name as it was uploaded.
    pub name: String,
    /// The code or name of the league that was chosen for its matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<String>,
    /// The only sheet of it that is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blanks_are_zero: bool,
    pub bytes: u64,
    /// When it was first added, in microseconds since 1970. It survives a download.
    #[serde(default)]
    pub added: u64,
    /// Headings in the file, each with the one that the user says it stands for.
    pub columns: Vec<(String, String)>,
}

/// Microseconds since 1970.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_micros() as u64)
}

impl Manifest {
    pub fn new() -> Self {
        Self {
            version: VERSION,
            revision: 0,
            link_salt: Some(Token::random()),
            front_page: None,
            files: Vec::new(),
        }
    }

    pub fn parse(bytes: &[u8]) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |error| io::Error::new(io::ErrorKind::InvalidData, error);
        match serde_json::from_slice::<Versioned>(bytes).map_err(damaged)?.version {
            ..=VERSION => {
                let mut manifest: Self = serde_json::from_slice(bytes).map_err(damaged)?;
                if manifest.version == 1 {
                    (1..).zip(&mut manifest.files).for_each(|(place, file)| file.complete_version_1(place));
                }
                Ok(manifest)
            }
            version => Err(io::Error::new(io::ErrorKind::Unsupported, format!("it has version {version}"))),
        }
    }

    /// In version 1 the key was part of every address, and those addresses open until they are withdrawn.
    pub fn key_is_a_link(&self) -> bool {
        self.version == 1
    }

    pub fn withdraw_links(&mut self) {
        (self.version, self.link_salt) = (VERSION, Some(Token::random()));
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    /// A new file goes last, and a restored one back to its place. Each gets a name of its own, because
    /// reports and menus tell files apart by name, and each week's download has the same one.
    pub fn add(&mut self, files: impl IntoIterator<Item = StoredFile>) {
        let mut taken: HashSet<String> = self.files.iter().map(|file| file.name.clone()).collect();
        let mut latest = self.files.iter().map(|file| file.added).fold(now(), u64::max);
        for file in files {
            let (stem, extension) = file.name.split_at(file.name.rfind('.').unwrap_or(file.name.len()));
            let mut names =
                [file.name.clone()].into_iter().chain((2..).map(|n| format!("{stem} ({n}){extension}")));
            let name = names.find(|name| taken.insert(name.clone())).expect("the numbers do not run out");
            latest = latest.saturating_add(1);
            self.files.push(StoredFile {
                name,
                added: if file.added == 0 { latest } else { file.added },
                ..file
            });
        }
        self.files.sort_by_key(|file| file.added);
    }

    /// The files for reading, each correcting those before it.
    pub fn sources(&self, path: impl Fn(&StoredFile) -> PathBuf) -> Vec<Source> {
        let source = |(recency, file): (u64, &StoredFile)| Source {
            choices: Choices {
                columns: file.columns.clone(),
                league: file.league.clone(),
                sheet: file.sheet.clone(),
                blanks_are_zero: file.blanks_are_zero,
            },
            name_is_private: true,
            recency,
            ..Source::new(&file.name, Content::File(path(file)))
        };
        (0..).zip(&self.files).map(source).collect()
    }
}

impl StoredFile {
    pub fn choose(&mut self, Choices { columns, league, sheet, blanks_are_zero }: Choices) {
        (self.columns, self.league, self.sheet, self.blanks_are_zero) =
            (columns, league, sheet, blanks_are_zero);
    }

    /// Version 1 may have only the order of its files, and a chosen league in front of a name: `SC0: mine.csv`.
    fn complete_version_1(&mut self, place: u64) {
        self.added = self.added.max(place);
        let is_code = |(code, _): &(&str, &str)| built_in_leagues().iter().any(|league| league.code == *code);
        let chosen = self.name.split_once(": ").filter(is_code);
        if let Some((code, name)) = chosen.filter(|_| !self.columns.is_empty() && self.league.is_none()) {
            (self.league, self.name) = (Some(code.to_owned()), name.to_owned());
        }
    }
}
