//! The last step of `grade` and `report`: which report to write, and where.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, bail, ensure};
use clap::Args;

use super::tell;
use crate::Status;
use crate::report::{Format, Report, Roster, Settings, StudentPages, Visibility};
use crate::results::{Header, Marks};

/// How many different reasons for holding marks are told. The report has them all.
const REASONS_TOLD: usize = 5;

#[derive(Debug, Default, Args)]
pub(super) struct OutputArgs {
    /// Choose the kind of report [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Fill in this gradebook, exported from Canvas, Moodle, Blackboard or Brightspace
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Put the marks in the gradebook's column with this title [default: Sliding puzzle]
    #[arg(long, value_name = "TITLE")]
    assignment: Option<String>,
    /// Write the report to this file
    ///
    /// If grading is interrupted, the same command then goes on where it stopped.
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a page for each student into this folder, without the hidden tests
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    gradescope: GradescopeArgs,
}

#[derive(Debug, Default, Args)]
pub(super) struct GradescopeArgs {
    /// Say when Gradescope shows the hidden tests to students [default: hidden]
    #[arg(long, value_enum, value_name = "WHEN")]
    visibility: Option<Visibility>,
}

/// A report that is ready to be written.
pub(super) struct Output {
    pub settings: Settings,
    pub file: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
    roster: Option<PathBuf>,
}

/// Hands each of a class's scored marks to its argument.
pub(super) type Class<'a> = &'a dyn Fn(&mut dyn FnMut(Marks) -> io::Result<()>) -> io::Result<()>;

impl OutputArgs {
    /// The report that these flags ask for, over the keys of a configuration.
    pub(super) fn resolve(&self, keys: &Self) -> anyhow::Result<Output> {
        let asked = |args: &Self| args.format.or(args.roster.as_ref().map(|_| Format::Csv));
        let format = asked(self).or(asked(keys)).unwrap_or_default();
        let visibility =
            self.gradescope.visibility.or(keys.gradescope.visibility).unwrap_or_default();
        let feedback = self.feedback.clone().or(keys.feedback.clone());
        if let Some(file) =
            feedback.iter().flat_map(|folder| folder.ancestors()).find(|it| it.is_file())
        {
            bail!("--feedback needs a folder, but {} is a file", file.display());
        }
        // A flag that asks for another format sets aside the configuration's gradebook and its file.
        let is_other = asked(keys).is_some_and(|it| it != format);
        let keys = if is_other { &Self::default() } else { keys };
        let roster = self.roster.clone().or(keys.roster.clone());
        let assignment = self.assignment.as_deref().or(keys.assignment.as_deref());
        ensure!(assignment.is_none() || roster.is_some(), "--assignment needs --roster");
        let file = self.output.clone().or(keys.output.clone());
        let colour = file.is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let read = roster.as_ref().map(|path| Roster::read(path, assignment)).transpose()?;
        Ok(Output {
            settings: Settings { format, colour, roster: read, visibility },
            file,
            feedback,
            roster,
        })
    }
}

impl Output {
    /// What submissions must not see.
    pub(super) fn secrets(&self) -> impl Iterator<Item = PathBuf> {
        self.roster.iter().chain(&self.file).chain(&self.feedback).cloned()
    }

    /// Fails if the report would replace the roster, or one of the `inputs` that it is made from.
    pub(super) fn spare<'a>(
        &'a self,
        inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        let Some(Ok(file)) = self.file.as_deref().map(Path::canonicalize) else { return Ok(()) };
        match inputs
            .chain(&self.roster)
            .find(|input| input.canonicalize().is_ok_and(|it| it == file))
        {
            Some(input) => bail!("the report would replace {}; name another file", input.display()),
            None => Ok(()),
        }
    }

    /// Writes each student's page, if they are asked for.
    pub(super) fn write_feedback(&self, header: &Header, class: Class) -> anyhow::Result<()> {
        let Some(folder) = &self.feedback else { return Ok(()) };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        let mut pages = StudentPages::new(header, self.settings.roster.as_ref());
        Ok(class(&mut |marks| {
            let path = folder.join(pages.file_name(&marks.name));
            solver::cli::files::replace(&path, |out| pages.write(&marks, out))
        })?)
    }

    /// Writes the report, says which marks are held, and returns the worst of their statuses.
    pub(super) fn write(&self, header: &Header, class: Class) -> anyhow::Result<Status> {
        let (mut status, mut held) = (Status::Accepted, BTreeMap::<String, Vec<String>>::new());
        let mut report = |out: &mut dyn Write| -> io::Result<()> {
            let mut report = Report::new(&self.settings, header, out)?;
            class(&mut |marks| {
                status = status.max(marks.status());
                if let Some(reason) = &marks.reason {
                    held.entry(reason.clone()).or_default().push(marks.name.clone());
                }
                report.add(&marks)
            })?;
            report.finish()?.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
            Ok(())
        };
        match &self.file {
            Some(path) => solver::cli::files::replace(path, report)?,
            None => report(&mut io::stdout().lock())?,
        }
        let mut held: Vec<_> = held.into_iter().collect();
        held.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
        for (reason, names) in held.iter().take(REASONS_TOLD) {
            let others = if names.len() > 1 {
                format!(" and {} more", names.len() - 1)
            } else {
                String::new()
            };
            tell(format_args!("held: {}{others}: {reason}", names[0]));
        }
        if held.len() > REASONS_TOLD {
            tell("held: more marks, for the reasons that the report gives");
        }
        Ok(status)
    }
}
