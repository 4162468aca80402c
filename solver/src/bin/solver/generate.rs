//! `solver generate`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail};
use board::Board;
use solver::args::{BoardArgs, GenerateArgs};
use solver::generate::{Generator, Kind};

pub(crate) fn run(args: &GenerateArgs) -> anyhow::Result<ExitCode> {
    let (goal, size) = BoardArgs { goal: args.goal.clone(), size: args.size }.resolve()?;
    let shape = size.context("--size is needed, unless --goal is a board")?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut generator = Generator::new(shape, &goal, args.kind(), seed)?;
    let boards = (0..args.count).map(|_| generator.board());

    if let Some(folder) = &args.output {
        let stem = match args.kind() {
            Kind::Solvable => format!("{shape}-random"),
            Kind::Unsolvable => format!("{shape}-unsolvable"),
            Kind::Moves(moves) => format!("{shape}-{moves:02}"),
        };
        let digits = args.count.to_string().len();
        for (number, board) in (1..).zip(boards) {
            write_file(folder, &format!("{stem}-{number:0digits$}.txt"), &board?)?;
        }
    } else {
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let is_slow = matches!(args.kind(), Kind::Moves(_));
        for board in boards {
            writeln!(output, "{}", board?.one_line())?;
            if is_slow {
                output.flush()?;
            }
        }
        output.flush()?;
    }
    Ok(ExitCode::SUCCESS)
}

fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(());
    if io::stderr().is_terminal() {
        crate::tell(format_args!("To repeat these boards, add --seed {seed}"));
    }
    seed
}

/// A file that holds another board may have been handed out, or have its length on record.
fn write_file(folder: &Path, name: &str, board: &Board) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (path, text) = (folder.join(name), board.to_string());
    match fs::read(&path) {
        Ok(old) if old == text.as_bytes() => Ok(()),
        Ok(_) => bail!("{} holds another board; remove it, or use another folder", path.display()),
        Err(_) => Ok(solver::files::replace(&path, |file| file.write_all(text.as_bytes()))?),
    }
}
