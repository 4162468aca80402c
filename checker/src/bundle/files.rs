//! A bundle's files, written as a folder or as a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::run::set_mode;

#[derive(Debug)]
pub(super) enum Contents {
    Text(String),
    Script(&'static str),
    Copy(PathBuf),
    Program(PathBuf),
}

impl Contents {
    fn mode(&self) -> u32 {
        if matches!(self, Self::Script(_) | Self::Program(_)) { 0o755 } else { 0o644 }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text(text) => out.write_all(text.as_bytes()),
            // A checker built from a checkout on Windows holds the scripts with its line ends.
            Self::Script(text) => out.write_all(text.replace("\r\n", "\n").as_bytes()),
            Self::Copy(path) | Self::Program(path) => {
                io::copy(&mut File::open(path)?, out).map(drop)
            }
        }
    }
}

/// By their names in the bundle, whose folders are parted by `/`.
#[derive(Debug, Default)]
pub(super) struct Files(BTreeMap<String, Contents>);

impl Files {
    pub(super) fn add(&mut self, name: impl Into<String>, contents: Contents) {
        self.0.insert(name.into(), contents);
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub(super) fn within(self, folder: &str) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|(name, contents)| (format!("{folder}/{name}"), contents))
                .collect(),
        )
    }

    pub(super) fn write(&self, folder: &Path) -> anyhow::Result<()> {
        self.0.iter().try_for_each(|(name, contents)| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| contents.write(&mut File::create_new(&path)?))
                .and_then(|()| set_mode(&path, contents.mode()))
                .with_context(|| path.display().to_string())
        })
    }

    pub(super) fn zip(&self, path: &Path) -> anyhow::Result<()> {
        let mut zip = ZipWriter::new(File::create_new(path)?);
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (name, contents) in &self.0 {
            zip.start_file(name, options.unix_permissions(contents.mode()))?;
            contents.write(&mut zip)?;
        }
        zip.finish()?;
        Ok(())
    }
}
