//! Text files that appear whole or not at all, and end in a checksum of the rest.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// The last line of a file whose earlier bytes have this CRC-32.
pub(crate) fn checksum_line(crc: u32) -> String {
    format!("crc32 {crc:08x}\n")
}

/// The text above the checksum line, or `None` if that line is missing or does not match.
pub(crate) fn verified(file: &[u8]) -> Option<&str> {
    let (text, last) = file.split_at(file.len().checked_sub(checksum_line(0).len())?);
    let is_intact = last == checksum_line(crc32fast::hash(text)).as_bytes();
    str::from_utf8(text).ok().filter(|_| is_intact)
}

/// A file in the making, under a temporary name beside its place. Dropping it leaves no trace.
pub(crate) struct Draft<'a> {
    path: &'a Path,
    file: BufWriter<NamedTempFile>,
    crc: crc32fast::Hasher,
    unsynced_bytes: usize,
}

impl<'a> Draft<'a> {
    pub fn new(path: &'a Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, but this one is to become an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = builder.prefix(".queens-").suffix(".tmp").tempfile_in(directory_of(path))?;
        Ok(Self {
            path,
            file: BufWriter::new(file),
            crc: crc32fast::Hasher::new(),
            unsynced_bytes: 0,
        })
    }

    /// Puts the file in its place, over any that is there.
    pub fn replace(self) -> io::Result<()> {
        let path = self.path;
        self.seal()?.persist(path)?;
        sync_directory_of(path)
    }

    /// Puts the file in its place, or fails with `AlreadyExists` if the place is taken.
    pub fn create(self) -> io::Result<()> {
        let path = self.path;
        self.seal()?.persist_noclobber(path)?;
        sync_directory_of(path)
    }

    /// Adds the checksum line, and waits until the disk holds all of the file.
    fn seal(mut self) -> io::Result<NamedTempFile> {
        self.file.write_all(checksum_line(self.crc.finalize()).as_bytes())?;
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        Ok(file)
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.crc.update(&bytes[..written]);
        self.unsynced_bytes += written;
        // Nothing can stop a wait for the disk, so none should be long.
        if self.unsynced_bytes >= 1 << 23 {
            self.unsynced_bytes = 0;
            self.file.get_ref().as_file().sync_data()?;
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Makes `text` and its checksum line the content of `path`, or of the file that it links to.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut draft = Draft::new(&target)?;
    draft.write_all(text.as_bytes())?;
    draft.replace()
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a new name survive a power cut. Only Unix lets a directory be opened for that.
fn sync_directory_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { sync_if_possible(directory_of(path)) } else { Ok(()) }
}

/// Some file systems cannot synchronise a directory, and one that is not readable cannot be
/// opened. The file is in its place all the same.
fn sync_if_possible(directory: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(directory).and_then(|directory| directory.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_back_only_while_it_is_intact() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("file");
        replace(&path, "old\n").unwrap();
        replace(&path, "123456789").unwrap();
        let file = fs::read(&path).unwrap();
        // The check value that the CRC-32 standard gives.
        assert_eq!(file, b"123456789crc32 cbf43926\n");
        assert_eq!(verified(&file), Some("123456789"));
        for at in 0..file.len() {
            let mut edited = file.clone();
            edited[at] ^= 1;
            assert_eq!((verified(&edited), verified(&file[..at])), (None, None));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_directory_that_cannot_be_synchronised_fails_no_save() {
        let refusal = File::open("/proc").unwrap().sync_all().unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::InvalidInput);
        sync_directory_of(Path::new("/proc/file")).unwrap();
        let absent = sync_directory_of(Path::new("/proc/absent/file")).unwrap_err();
        assert_eq!(absent.kind(), io::ErrorKind::NotFound);
    }

    #[test]
    fn a_dropped_or_refused_draft_changes_nothing() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("file");
        replace(&path, "kept\n").unwrap();
        Draft::new(&path).unwrap().write_all(b"dropped\n").unwrap();
        let refusal = Draft::new(&path).unwrap().create().unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(verified(&fs::read(&path).unwrap()), Some("kept\n"));
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
