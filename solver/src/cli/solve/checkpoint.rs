//! `--checkpoint`: the file in which long proofs keep their progress.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::Context;
use board::notation::printable;

use crate::cli::files;
use crate::{Checkpoint, Monitor};

/// A process that is killed loses this much work, or else the round of beams in hand.
const SAVE_EVERY: Duration = Duration::from_secs(5);

pub(super) struct CheckpointFile {
    path: PathBuf,
    pub(super) monitor: Monitor,
    /// What the file holds.
    saved: Mutex<Option<Checkpoint>>,
}

impl CheckpointFile {
    /// Reads the file if there is one, and keeps it up to date from then on.
    pub(super) fn open(path: &Path) -> anyhow::Result<Arc<Self>> {
        let name = printable(&path.to_string_lossy()).to_string();
        let checkpoint = match fs::read(path) {
            Ok(bytes) if !bytes.is_empty() => serde_json::from_slice(&bytes)
                .with_context(|| format!("{name} is not a checkpoint, and was left as it is"))?,
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(error).context(format!("cannot read {name}"));
            }
            _ => Checkpoint::default(),
        };
        let monitor = Monitor::resuming(checkpoint);
        let file = Arc::new(Self { path: path.to_owned(), monitor, saved: None.into() });
        // A file that cannot be written is better found now than after hours.
        file.save()?;
        let saver = Arc::clone(&file);
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(SAVE_EVERY);
                // A full disk must not end the proof. The last save tells of a failure that lasts.
                let _ = saver.save();
            }
        })?;
        Ok(file)
    }

    pub(super) fn save(&self) -> io::Result<()> {
        let mut saved = self.saved.lock().unwrap_or_else(PoisonError::into_inner);
        let latest = self.monitor.checkpoint();
        if latest != *saved {
            files::replace(&self.path, |file| {
                serde_json::to_writer(file, &latest).map_err(io::Error::from)
            })?;
            *saved = latest;
        }
        Ok(())
    }
}
