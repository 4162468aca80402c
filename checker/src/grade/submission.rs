//! The submissions of a class, and what to call them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::Context;

pub(super) struct Submission {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

/// The submissions in order, each once. Those that would share a name go by their paths.
pub(super) fn list(paths: &[PathBuf]) -> anyhow::Result<Vec<Submission>> {
    let mut seen = HashSet::new();
    let mut uses: HashMap<String, usize> = HashMap::new();
    let mut submissions = Vec::new();
    for path in paths {
        let full =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let named = if path.file_name().is_some() { path } else { &full };
        let is_zip =
            full.is_file() && named.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let name = if is_zip { named.file_stem() } else { named.file_name() };
        let name = name.unwrap_or(named.as_os_str()).to_string_lossy().into_owned();
        if seen.insert((full.clone(), name.clone())) {
            *uses.entry(name.clone()).or_default() += 1;
            submissions.push(Submission { name, path: path.clone() });
        }
    }
    for submission in submissions.iter_mut().filter(|submission| uses[&submission.name] > 1) {
        submission.name = submission.path.to_string_lossy().into_owned();
    }
    Ok(submissions)
}
