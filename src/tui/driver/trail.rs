//! The way from a path to its file, through folders and links, any of which may change.

use std::path::{Component, Path, PathBuf};

/// More links than this are taken for a loop.
const MOST_LINKS: usize = 40;

/// The folders above the file's are left out where they can be, as every file opened in one would wake the game.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Trail {
    /// Every folder, link and file on the way, up to the first that is missing.
    pub steps: Vec<PathBuf>,
    /// The last folder on the way that exists.
    pub folder: PathBuf,
    /// The other folders in which a change could redirect the path.
    pub lookouts: Vec<PathBuf>,
}

impl Trail {
    /// The trail of an absolute path.
    pub fn to(file: &Path) -> Self {
        let mut trail = Self::default();
        if trail.walk(file, &mut 0).is_none() {
            // The folder may be next to go, and it does not report its own removal while a shell stands in it.
            trail.lookouts.extend(trail.folder.parent().map(Path::to_owned));
        }
        // Links in the root are the system's, and on macOS to watch it is to watch the whole disk.
        trail.lookouts.retain(|folder| folder.parent().is_some());
        trail
    }

    /// Goes along `path` from the current folder. `None` if it leads nowhere.
    fn walk(&mut self, path: &Path, links: &mut usize) -> Option<()> {
        for part in path.components() {
            match part {
                Component::Prefix(_) | Component::RootDir => self.folder.push(part),
                Component::ParentDir => _ = self.folder.pop(),
                Component::CurDir => {}
                Component::Normal(name) => self.step(self.folder.join(name), links)?,
            }
        }
        Some(())
    }

    fn step(&mut self, entry: PathBuf, links: &mut usize) -> Option<()> {
        self.steps.push(entry.clone());
        let kind = entry.symlink_metadata().ok()?.file_type();
        if kind.is_symlink() {
            *links += 1;
            self.lookouts.push(self.folder.clone());
            return self.walk(&entry.read_link().ok().filter(|_| *links <= MOST_LINKS)?, links);
        }
        // A disk that ignores letter case reports the name as it is stored.
        self.steps.extend(entry.canonicalize().ok().filter(|stored| *stored != entry));
        if kind.is_dir() {
            self.folder = entry;
        }
        Some(())
    }
}
