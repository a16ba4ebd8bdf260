//! Writing files so that they are never half written, and are on the disk before anyone is told so.
//!
//! New contents go to a draft beside the file, which is synced and then renamed. A draft is locked while it is written,
//! so one that can be locked was left by a kill.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::MAX_BYTES;

/// Begins the name of a draft.
pub(crate) const DRAFT_PREFIX: &str = ".hexmarch-draft-";
/// A longer chain of symbolic links is taken for a loop.
const MOST_LINKS: usize = 40;
/// On Windows a virus scanner or an indexer often holds a file for a moment.
const RENAME_RETRIES: u32 = if cfg!(windows) { 10 } else { 0 };
const RENAME_PAUSE: Duration = Duration::from_millis(20);

/// Replaces a file whole or not at all. It keeps its permissions, and a symbolic link to it stays one.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = past_links(path)?;
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    let mut draft = draft_in(folder_of(&path), permissions, contents.as_ref())?;
    let mut retries = 0..RENAME_RETRIES;
    while let Err(failure) = draft.persist(&path) {
        if retries.next().is_none() {
            return Err(failure.error);
        }
        draft = failure.file;
        std::thread::sleep(RENAME_PAUSE);
    }
    sync_folder(folder_of(&path))
}

/// Writes a new file under the first of `name(1)`, `name(2)` and so on that is free, and gives its path.
pub(crate) fn write_new(folder: &Path, name: impl Fn(u64) -> String, text: &str) -> io::Result<PathBuf> {
    let mut draft = draft_in(folder, None, text.as_bytes())?;
    let (mut number, mut retries) = (1, 0..RENAME_RETRIES);
    loop {
        let path = folder.join(name(number));
        let Err(failure) = draft.persist_noclobber(&path) else { return sync_folder(folder).map(|()| path) };
        match failure.error.kind() {
            ErrorKind::AlreadyExists => number += 1,
            _ if retries.next().is_some() => std::thread::sleep(RENAME_PAUSE),
            _ => return Err(failure.error),
        }
        draft = failure.file;
    }
}

/// Adds to the end of a file, unless it is no longer the `length` that its writer left it at.
pub(crate) fn append(path: &Path, length: usize, text: &str) -> io::Result<()> {
    check_size(length + text.len())?;
    let mut file = File::options().append(true).open(path)?;
    if file.metadata()?.len() != length as u64 {
        return Err(io::Error::other("something else has changed the file"));
    }
    file.write_all(text.as_bytes())?;
    file.sync_data()
}

/// Removes the drafts with this prefix that no running program is writing.
pub(crate) fn clear_drafts(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// The file that a path leads to, whether or not it exists yet.
pub(crate) fn past_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The folder that a file is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a folder and those above it, durably.
pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|above| !above.exists()).collect();
    fs::create_dir_all(folder)?;
    missing.into_iter().try_for_each(|made| sync_folder(folder_of(made)))
}

/// Makes the names in a folder durable. Windows and some file systems have no way to, which is not a failure.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    let Ok(folder) = File::open(folder) else { return Ok(()) };
    match folder.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}

fn check_size(length: usize) -> io::Result<()> {
    if length as u64 > MAX_BYTES {
        return Err(io::Error::other("it would be past the limit of 32 MB, and could not be read back"));
    }
    Ok(())
}

fn draft_in(folder: &Path, permissions: Option<fs::Permissions>, contents: &[u8]) -> io::Result<NamedTempFile> {
    check_size(contents.len())?;
    make_folder(folder)?;
    let mut draft = locked_draft(folder)?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set, and the contents matter more.
        draft.as_file().set_permissions(permissions).ok();
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn locked_draft(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // Made as any other file is, so that the umask decides its mode.
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, nothing clears drafts either.
        draft.as_file().lock().ok();
        // Another copy may have cleared it in the moment before the lock.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}
