//! `checker verify`.

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use checker::args::{VerifyArgs, VerifyFormat};
use checker::judge::Judgement;
use checker::puzzle::{self, judge_with_proof};
use checker::{Status, Verdict};

pub(crate) fn run(args: &VerifyArgs) -> anyhow::Result<ExitCode> {
    ensure!(
        args.puzzle != *"-" || args.answer != *"-",
        "the puzzle and the answer cannot both come from standard input"
    );
    let (goal, size) = args.board.resolve()?;
    let puzzle = puzzle::find(&args.puzzle, &goal, size)?;
    let judgement = match read_answer(&args.answer)? {
        Ok(output) => judge_with_proof(&puzzle, args.judging.rules(), &output),
        Err(too_long) => too_long,
    };
    match args.format {
        VerifyFormat::Text => crate::show(&judgement)?,
        VerifyFormat::Json => crate::show(serde_json::to_string(&judgement)?)?,
    }
    Ok(Status::from(judgement.verdict).into())
}

/// The bytes of an answer, or the verdict on one that is too long to hold.
pub(crate) fn read_answer(path: &Path) -> anyhow::Result<Result<Vec<u8>, Judgement>> {
    const LONGEST: u64 = 1_000_000_000;
    let too_long = || Judgement::new(Verdict::OutputLimit, "the answer is longer than 1 GB");
    let size = path.metadata().map_or(0, |file| file.len());
    if size > LONGEST {
        return Ok(Err(too_long()));
    }
    let mut output = Vec::with_capacity(size as usize);
    let read = solver::files::open(path)?.take(LONGEST + 1).read_to_end(&mut output);
    let read = read.with_context(|| path.display().to_string())?;
    Ok(if read as u64 > LONGEST { Err(too_long()) } else { Ok(output) })
}
