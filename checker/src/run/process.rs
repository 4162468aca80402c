//! The boundary between supervision, which is portable, and each system's processes.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use super::Ending;

/// A program and every process that it starts.
pub(super) trait Tree: Send + Sync {
    /// Blocks until the program ends, then ends whatever it left running.
    fn wait(&self) -> io::Result<(Ending, Usage)>;
    /// Ends every process. Does nothing once `wait` has returned.
    fn kill(&self);
    /// What the processes use now.
    fn usage(&self) -> Usage;
    /// Just [`Usage::cpu`], which may be cheaper to read.
    fn cpu(&self) -> Duration {
        self.usage().cpu
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// Since the start, with that of the processes that have ended.
    pub cpu: Duration,
    pub memory: u64,
    pub tasks: u64,
    /// Bytes in files that a walk of the scratch folder does not find.
    pub unlisted_files: u64,
    /// Whether any thread is running or waiting for a processor.
    pub runnable: bool,
}

pub(super) struct Spawned {
    pub tree: Arc<dyn Tree>,
    pub stdin: Box<dyn Write + Send>,
    pub stdout: Box<dyn Read + Send>,
    pub stderr: Box<dyn Read + Send>,
}
