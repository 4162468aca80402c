//! `checker init`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args};

use super::config::{Config, as_keys};
use super::course::CourseArgs;
use super::output::GradescopeArgs;
use super::{show, signals, tell};
use crate::bundle::{Bundle, Platform};
use crate::grade;

const EXAMPLES: &str = "\
Examples:
  checker init gradescope autograder --preset coursera-java --classpath algs4.jar
  checker init gradescope autograder --config grading.toml
  checker init github starter-repository --run 'python3 solve.py {puzzle}'

Without --run, --preset or --config, the bundle grades with the preset coursera-java.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct InitArgs {
    /// Choose where submissions will be graded
    #[arg(value_enum)]
    platform: Platform,
    /// Write the files into this folder, without overwriting any
    folder: PathBuf,

    /// Read the options of `checker grade` from this TOML file, with its groups and weights
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Bundle this build of the checker, which must run on x86-64 Linux [default: the running one]
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    #[command(flatten)]
    gradescope: GradescopeArgs,
    #[command(flatten, next_help_heading = "The assignment")]
    course: CourseArgs,
}

pub(super) fn run(args: &InitArgs, matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    signals::clean_up_first()?;
    let mut table = Config::read(args.config.as_deref())?.table;
    table.extend(as_keys::<CourseArgs>(matches)?);
    table.extend(as_keys::<GradescopeArgs>(matches)?);
    let base = args.config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let bundle = Bundle::new(args.platform, args.checker.clone(), table, base, |file| {
        let Config { options, groups, .. } = Config::read(Some(file))?;
        grade::check(&options.course.resolve(&CourseArgs::default(), &groups)?)
    })?;
    bundle.write(&args.folder)?;
    for note in bundle.notes() {
        tell(format_args!("note: {note}"));
    }
    let folder = args.folder.display();
    show(match args.platform {
        Platform::Gradescope => {
            format!("Upload {folder}/autograder.zip under Configure Autograder.")
        }
        Platform::Classroom50 => format!(
            "Commit {folder} as CLASSROOM/autograders/ASSIGNMENT in your classroom50 repository."
        ),
        Platform::Github => {
            format!("Commit {folder}/.github to the repository that students start from.")
        }
    })?;
    Ok(ExitCode::SUCCESS)
}
