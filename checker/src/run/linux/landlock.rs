//! Enforces a view with Landlock, for containers that allow no namespaces.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};

use super::mounts::DEVICES;
use super::view::{Edge, Rule, View};

/// An older kernel enforces what it knows of this version.
const VERSION: ABI = ABI::V9;

/// Whether Landlock can keep a program from others' local sockets, as it can since Linux 7.1.
pub(super) fn confines_local_sockets() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::ResolveUnix).is_ok()
}

/// A ruleset for the view.
pub(super) fn ruleset(view: &View) -> io::Result<OwnedFd> {
    let covered: Vec<_> = view.edges().filter(|edge| !edge.rule.shows()).collect();
    let mut allowed = Allowed { readable: vec![PathBuf::from("/proc")], listable: Vec::new() };
    let mut writable = DEVICES.map(Path::new).to_vec();
    for edge in view.edges() {
        match edge.rule {
            Rule::Readable | Rule::Lent => allowed.add_around(edge.path, &covered),
            Rule::Writable => writable.push(edge.path),
            Rule::Private | Rule::Withheld | Rule::Hidden => {}
        }
    }
    let rules = path_beneath_rules(allowed.readable, AccessFs::from_read(VERSION))
        .chain(path_beneath_rules(allowed.listable, AccessFs::ReadDir))
        .chain(path_beneath_rules(writable, AccessFs::from_all(VERSION)));
    let created = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))
        .and_then(|ruleset| ruleset.scope(Scope::from_all(VERSION)))
        .and_then(Ruleset::create)
        .and_then(|ruleset| ruleset.add_rules(rules))
        .map_err(io::Error::other)?;
    Option::from(created).ok_or_else(|| io::Error::other("the kernel does not offer it"))
}

struct Allowed {
    readable: Vec<PathBuf>,
    listable: Vec<PathBuf>,
}

impl Allowed {
    /// Landlock can only allow, so a folder with something covered in it is allowed piece by piece.
    fn add_around(&mut self, path: &Path, covered: &[Edge]) {
        let holes = || covered.iter().filter(|hole| hole.path.starts_with(path));
        if holes().next().is_none() {
            self.readable.push(path.to_owned());
        } else if holes().all(|hole| hole.path != path) {
            // Python finds no module in a folder that it cannot list.
            if holes().all(|hole| hole.rule == Rule::Withheld) {
                self.listable.push(path.to_owned());
            }
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            for entry in entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_symlink())) {
                self.add_around(&entry.path(), covered);
            }
        }
    }
}
