//! `cargo xtask dist`: an archive of both programs, their completions and their man pages, and the
//! Python wheel.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::CommandFactory;
use clap_complete::Shell;
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;
use xshell::cmd;

use crate::workspace_root;

const PROJECT: &str = "sliding-puzzle";

/// Where each shell looks for completions, under a prefix such as `~/.local`.
const COMPLETIONS: [(Shell, &str); 4] = [
    (Shell::Bash, "share/bash-completion/completions"),
    (Shell::Zsh, "share/zsh/site-functions"),
    (Shell::Fish, "share/fish/vendor_completions.d"),
    (Shell::PowerShell, "share/powershell"),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The platform to build for [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Where to put the archive and the wheel [default: target/dist]
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let shell = xshell::Shell::new()?;
    shell.change_dir(workspace_root());
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let target = args.target.as_ref().unwrap_or(&host);

    let prefix = tempfile::tempdir()?;
    let built = build(&shell, target)?;
    for command in [interface::<solver::cli::Cli>(), interface::<checker::cli::Cli>()] {
        let suffix = if target.contains("windows") { ".exe" } else { "" };
        let program = format!("{}{suffix}", command.get_name());
        shell.copy_file(built.join(program), shell.create_dir(prefix.path().join("bin"))?)?;
        write_help(command, prefix.path())?;
    }
    copy_manual(&shell, &prefix.path().join("share/doc").join(PROJECT))?;
    if *target == host {
        try_out(&prefix.path().join("bin"))?;
    }

    let name = format!("{PROJECT}-{}-{target}", env!("CARGO_PKG_VERSION"));
    let folder = args.output.clone().unwrap_or_else(|| workspace_root().join("target/dist"));
    let folder = std::path::absolute(folder)?;
    fs::create_dir_all(&folder)?;
    let archive = folder.join(format!("{name}.tar.gz"));
    pack(prefix.path(), &name, &archive)?;
    println!("{}", archive.display());
    // The wheel's module is built for this platform's Python.
    if *target == host {
        build_wheel(&shell, &built, &folder)?;
    }
    Ok(())
}

/// Builds the wheel with the `programs` that are built already. It is tagged for the oldest systems
/// that it runs on.
fn build_wheel(shell: &xshell::Shell, programs: &Path, folder: &Path) -> anyhow::Result<()> {
    let python = if cfg!(windows) { "python" } else { "python3" };
    cmd!(shell, "{python} -m pip wheel --no-deps --wheel-dir {folder} ./python")
        .env("TILESLIDE_PROGRAMS", programs)
        .env("MATURIN_PEP517_ARGS", "--compatibility pypi")
        .env("CARGO_ENCODED_RUSTFLAGS", "")
        .run()
        .context("the wheel needs Python 3.10 or later, with pip")
}

fn interface<Cli: CommandFactory>() -> clap::Command {
    Cli::command()
}

/// Builds the programs, and gives their folder.
fn build(shell: &xshell::Shell, target: &str) -> anyhow::Result<PathBuf> {
    // A program that carries its C library starts on systems older than the one that built it. These
    // flags also replace the builder's own, which may ask for this very processor.
    let is_static = target.contains("linux") || target.contains("windows");
    let flags = if is_static { "-Ctarget-feature=+crt-static" } else { "" };
    let (cargo, folder) = (env!("CARGO"), workspace_root().join("target"));
    cmd!(shell, "{cargo} build --release --locked --package solver --package checker")
        .args(["--target", target, "--config", "profile.release.strip=true", "--target-dir"])
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .run()?;
    Ok(folder.join(target).join("release"))
}

fn write_help(mut command: clap::Command, prefix: &Path) -> anyhow::Result<()> {
    let folder = |name| fs::create_dir_all(prefix.join(name)).map(|()| prefix.join(name));
    clap_mangen::generate_to(command.clone(), folder("share/man/man1")?)?;
    let program = command.get_name().to_owned();
    for (shell, place) in COMPLETIONS {
        clap_complete::generate_to(shell, &mut command, &program, folder(place)?)?;
    }
    Ok(())
}

fn copy_manual(shell: &xshell::Shell, folder: &Path) -> anyhow::Result<()> {
    let root = shell.current_dir();
    let parts = ["README.md", "CHANGELOG.md", "LICENSE", "docs", "examples"];
    for entry in parts.into_iter().flat_map(|part| WalkDir::new(root.join(part)).follow_links(true))
    {
        let path = entry?.into_path();
        if path.is_file() {
            let copy = folder.join(path.strip_prefix(&root)?);
            shell.create_dir(copy.parent().unwrap_or(folder))?;
            shell.copy_file(path, copy)?;
        }
    }
    Ok(())
}

/// Has the programs solve a board and accept the answer, away from the checkout.
fn try_out(bin: &Path) -> anyhow::Result<()> {
    let shell = xshell::Shell::new()?;
    let scratch = shell.create_temp_dir()?;
    shell.change_dir(scratch.path());
    shell.write_file("board.txt", "8 6 7/2 5 4/3 0 1")?;
    let [solver, checker] =
        ["solver", "checker"].map(|name| bin.join(name.to_owned() + EXE_SUFFIX));
    let answer = cmd!(shell, "{solver} board.txt").read()?;
    let verdict = cmd!(shell, "{checker} verify board.txt -").stdin(answer).read();
    let verdict = verdict.context("the built programs do not work")?;
    ensure!(verdict.contains("correct"), "the built checker says: {verdict}");
    Ok(())
}

/// Packs `folder` under `name`, with none of the builder's owners or times. Folders get no entries,
/// or unpacking would change the permissions of a private `~/.local/share`.
fn pack(folder: &Path, name: &str, archive: &Path) -> anyhow::Result<()> {
    solver::cli::files::replace(archive, |file| {
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::best()));
        tar.mode(tar::HeaderMode::Deterministic);
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                tar.append_path_with_name(&path, Path::new(name).join(path.strip_prefix(folder)?))?;
            }
        }
        tar.into_inner()?.finish()?;
        Ok(())
    })
}
