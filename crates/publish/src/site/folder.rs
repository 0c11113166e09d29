//! The folder that a site is written to. A list in it says which files are ours, and no other is touched.

use std::{
    collections::BTreeSet,
    fs,
    io::Write,
    path::{Component, Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, ensure};

const LIST: &str = ".team-style-map-site";

pub struct Folder {
    root: PathBuf,
    /// The files of the site that was here before.
    earlier: BTreeSet<String>,
    /// This site's files so far, and the list, which is added to first so that a stopped run can be repeated.
    written: Mutex<(BTreeSet<String>, fs::File)>,
}

impl Folder {
    pub fn open(root: &Path) -> anyhow::Result<Self> {
        let (list, cannot) = (root.join(LIST), || format!("Cannot write to {}", root.display()));
        fs::create_dir_all(root).with_context(cannot)?;
        ensure!(
            list.is_file() || fs::read_dir(root)?.next().is_none(),
            "{} holds files that this command did not write. Name a new or empty folder.",
            root.display()
        );
        let file = fs::File::options().create(true).append(true).open(&list).with_context(cannot)?;
        let is_inside =
            |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let earlier = fs::read_to_string(&list)?.lines().filter(is_inside).map(str::to_owned).collect();
        Ok(Self { root: root.to_owned(), earlier, written: Mutex::new((BTreeSet::new(), file)) })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        let path = self.root.join(name);
        ensure!(
            self.earlier.contains(name) || !path.exists(),
            "{} is in the way, and this command did not write it. Move it.",
            path.display()
        );
        let mut written = self.written.lock().expect("nothing panics while it is held");
        writeln!(written.1, "{name}")?;
        written.0.insert(name.to_owned());
        drop(written);
        let stored =
            fs::create_dir_all(path.parent().unwrap_or(&self.root)).and_then(|()| fs::write(&path, bytes));
        stored.with_context(|| format!("Cannot write {}", path.display()))
    }

    /// Removes what only the earlier site had. Returns how many bytes this one holds.
    pub fn finish(self) -> anyhow::Result<u64> {
        let (written, _) = self.written.into_inner().expect("nothing panics while it is held");
        for path in
            self.earlier.difference(&written).map(|name| self.root.join(name)).filter(|path| path.is_file())
        {
            fs::remove_file(&path)?;
            // It fails unless that was the last file there.
            let _ = path.parent().filter(|&parent| parent != self.root).map(fs::remove_dir);
        }
        fs::write(self.root.join(LIST), written.iter().map(|name| format!("{name}\n")).collect::<String>())?;
        Ok(written
            .iter()
            .map(|name| Ok(self.root.join(name).metadata()?.len()))
            .sum::<std::io::Result<u64>>()?)
    }
}
