//! Uploads on disk, in layout version 1 (see `docs/your-data.md`).
//!
//! A folder is an upload only once it has a manifest, and a manifest is only ever replaced whole.
//! So a crash leaves each upload as it was before or as it is after, and never in between.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

const VERSION: u32 = 1;
const MANIFEST: &str = "manifest.json";
/// Leftovers younger than this may be another running server's work.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// 128 random bits in hex: the only text from outside that ever becomes part of a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    /// Microseconds since 1970 of the latest change.
    pub revision: u64,
    pub files: Vec<StoredFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredFile {
    /// Its name on disk.
    pub id: Token,
    /// Its name as it was uploaded.
    pub name: String,
    pub bytes: u64,
    /// Headings in the file, each with the one that the user says it stands for.
    pub columns: Vec<(String, String)>,
}

pub struct Store {
    root: PathBuf,
    pub limit: u64,
    writing: Mutex<()>,
}

impl Token {
    pub fn random() -> Self {
        let mut bits = [0; 16];
        getrandom::fill(&mut bits).expect("the system has a source of randomness");
        Self(format!("{:032x}", u128::from_le_bytes(bits)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let valid = text.len() == 32 && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        if valid { Ok(Self(text)) } else { Err("not 32 hexadecimal digits") }
    }
}

fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Makes a rename within a folder survive a power cut.
fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}

/// Reports and menus tell files apart by name, and each week's download has the same one.
fn unused_name(name: &str, files: &[StoredFile]) -> String {
    let taken: HashSet<&str> = files.iter().map(|file| &*file.name).collect();
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let numbered = (2..).map(|n| format!("{stem} ({n}){extension}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !taken.contains(&**name)).unwrap_or_default()
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

impl Store {
    /// Nothing is written until the first upload.
    pub fn new(folder: &Path, limit: u64) -> Self {
        Self { root: folder.join("uploads"), limit, writing: Mutex::new(()) }
    }

    pub fn folder(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, token: &Token, file: &StoredFile) -> PathBuf {
        self.root.join(&token.0).join(&file.id.0)
    }

    pub fn manifest(&self, token: &Token) -> io::Result<Manifest> {
        let manifest: Manifest = serde_json::from_slice(&fs::read(self.root.join(&token.0).join(MANIFEST))?)?;
        if manifest.version == VERSION {
            Ok(manifest)
        } else {
            Err(io::Error::other("it was stored by a newer release"))
        }
    }

    pub fn tokens(&self) -> Vec<Token> {
        entries(&self.root)
            .filter_map(|entry| Token::try_from(entry.file_name().into_string().ok()?).ok())
            .collect()
    }

    /// Bytes on disk, unfinished uploads included.
    pub fn used(&self) -> u64 {
        let size = |entry: fs::DirEntry| entry.metadata().map_or(0, |file| file.len());
        entries(&self.root)
            .flat_map(|entry| entries(&entry.path()).chain([entry]))
            .filter(|entry| entry.path().is_file())
            .map(size)
            .sum()
    }

    /// A file to receive bytes into. It is removed when dropped, unless it has been stored.
    pub fn incoming(&self) -> io::Result<NamedTempFile> {
        make_private_folder(&self.root)?;
        tempfile::Builder::new().prefix(".incoming-").tempfile_in(&self.root)
    }

    /// Stores `added`, and lets `change` edit the list of files. With `create`, the upload is new.
    pub fn update(
        &self,
        token: &Token,
        create: bool,
        added: Vec<(StoredFile, tempfile::TempPath)>,
        change: impl FnOnce(&mut Vec<StoredFile>),
    ) -> io::Result<()> {
        let _alone = self.writing.lock().expect("nothing panics while writing");
        let (folder, mut manifest) =
            (self.root.join(&token.0), Manifest { version: VERSION, revision: 0, files: Vec::new() });
        if !added.is_empty() && self.used() > self.limit {
            return Err(io::ErrorKind::StorageFull.into());
        }
        if create {
            make_private_folder(&folder)?
        } else {
            manifest = self.manifest(token)?
        }
        let before = manifest.files.clone();
        for (file, bytes) in added {
            File::options().write(true).open(&bytes)?.sync_all()?;
            bytes.persist(self.path(token, &file))?;
            let name = unused_name(&file.name, &manifest.files);
            manifest.files.push(StoredFile { name, ..file });
        }
        change(&mut manifest.files);
        manifest.revision = SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_micros() as u64)
            .max(manifest.revision + 1);
        let mut written = self.incoming()?;
        written.write_all(&serde_json::to_vec_pretty(&manifest)?)?;
        written.as_file().sync_all()?;
        sync_folder(&folder)?;
        written.persist(folder.join(MANIFEST))?;
        sync_folder(&folder).and_then(|()| sync_folder(&self.root))?;
        let mut removed = before.iter().filter(|file| !manifest.files.iter().any(|kept| kept.id == file.id));
        removed.try_for_each(|file| fs::remove_file(self.path(token, file)))
    }

    pub fn delete(&self, token: &Token) -> io::Result<()> {
        let _alone = self.writing.lock().expect("nothing panics while writing");
        let folder = self.root.join(&token.0);
        fs::remove_file(folder.join(MANIFEST)).and_then(|()| fs::remove_dir_all(folder))
    }

    /// Removes what a crash left behind. An upload whose manifest cannot be read is left alone.
    pub fn sweep(&self) {
        let abandoned = |entry: &fs::DirEntry| {
            entry
                .metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
        };
        let incoming =
            entries(&self.root).filter(|entry| entry.file_name().to_string_lossy().starts_with(".incoming-"));
        incoming.filter(abandoned).for_each(|entry| _ = fs::remove_file(entry.path()));
        for token in self.tokens() {
            let listed = match self.manifest(&token) {
                Ok(manifest) => manifest.files,
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                Err(_) => continue,
            };
            let unlisted = |entry: &fs::DirEntry| {
                entry.file_name() != MANIFEST && !listed.iter().any(|file| entry.file_name() == *file.id.0)
            };
            entries(&self.root.join(&token.0))
                .filter(unlisted)
                .filter(abandoned)
                .for_each(|entry| _ = fs::remove_file(entry.path()));
            // Succeeds only if that left it empty.
            let _ = fs::remove_dir(self.root.join(&token.0));
        }
    }
}
