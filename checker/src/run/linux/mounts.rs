//! Builds a view as a new root in a mount namespace, where what is not shown does not exist.

use std::collections::HashSet;
use std::ffi::CString;
use std::io;
use std::path::Path;

use super::step::{Step, c_string};
use super::view::{Edge, Rule, View};

pub(super) const DEVICES: [&str; 4] = ["/dev/null", "/dev/random", "/dev/urandom", "/dev/zero"];

/// The names, in the jail's own folder, of two empty folders and of what stands for a withheld file.
pub(super) const ROOT: &str = "root";
pub(super) const EMPTY: &str = "empty";
pub(super) const REFUSAL: &str = "refusal";

const DEVICE_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// The steps that assemble the root within the jail's `own` folder, and move into it. Its `/tmp` and
/// `/dev/shm` are one private folder in memory, with room for just over `disk` bytes. Lent folders
/// are shown through `overlays`, if that is set.
pub(super) fn steps(view: &View, own: &Path, disk: u64, overlays: bool) -> io::Result<Vec<Step>> {
    let root = &own.join(ROOT);
    let mut plan = Plan { root, steps: vec![Step::PrivateMounts], made: HashSet::new() };
    let (tmp, shm, proc) = (Path::new("/tmp"), Path::new("/dev/shm"), Path::new("/proc"));
    plan.cover(Path::new("/"), "mode=755")?;
    plan.folder(tmp)?;
    plan.cover(tmp, &format!("mode=1777,nr_inodes=16384,size={}", disk.min(1 << 60) + 4096))?;
    plan.bind(&root.join("tmp"), shm, true)?;
    for device in DEVICES.map(Path::new) {
        plan.bind(device, device, false)?;
    }
    for (at, target) in DEVICE_LINKS {
        plan.link(Path::new(at), Path::new(target))?;
    }
    let mut writable = vec![tmp, shm];
    for Edge { path, rule, is_folder } in view.edges() {
        match (rule.shows(), is_folder) {
            _ if overlays && rule == Rule::Lent => plan.overlay(path, &own.join(EMPTY))?,
            (true, _) => plan.bind(path, path, is_folder)?,
            (false, true) => plan.cover(path, "mode=755")?,
            (false, false) => {
                let stand_in =
                    if rule == Rule::Withheld { own.join(REFUSAL) } else { "/dev/null".into() };
                plan.steps.push(Step::Bind { source: c_string(stand_in)?, at: plan.inside(path)? });
            }
        }
        writable.extend((rule == Rule::Writable).then_some(path));
    }
    for (at, target) in view.links() {
        plan.link(at, target)?;
    }
    plan.folder(proc)?;
    plan.steps.push(Step::Mount { kind: c"proc", at: plan.inside(proc)?, options: c"".into() });
    plan.steps.push(Step::ReadOnly(c_string(root)?));
    for path in writable {
        plan.steps.push(Step::Writable(plan.inside(path)?));
    }
    plan.steps.push(Step::Pivot(c_string(root)?));
    Ok(plan.steps)
}

struct Plan<'a> {
    root: &'a Path,
    steps: Vec<Step>,
    made: HashSet<&'a Path>,
}

impl<'a> Plan<'a> {
    fn inside(&self, path: &Path) -> io::Result<CString> {
        c_string(self.root.join(path.strip_prefix("/").unwrap_or(path)))
    }

    fn parents(&mut self, path: &'a Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), |parent| self.folder(parent))
    }

    fn folder(&mut self, path: &'a Path) -> io::Result<()> {
        if self.made.insert(path) {
            self.parents(path)?;
            self.steps.push(Step::Folder(self.inside(path)?));
        }
        Ok(())
    }

    /// Lays an empty folder over one that exists.
    fn cover(&mut self, path: &Path, options: &str) -> io::Result<()> {
        self.steps.push(Step::Mount {
            kind: c"tmpfs",
            at: self.inside(path)?,
            options: c_string(options)?,
        });
        Ok(())
    }

    /// Shows a folder through an overlay, which needs a second layer. A read-only mount would leave
    /// its sockets and named pipes usable, but those of an overlay are connected to nothing.
    fn overlay(&mut self, path: &'a Path, empty: &Path) -> io::Result<()> {
        let escaped = |layer: &Path| -> Vec<u8> {
            let bytes = layer.as_os_str().as_encoded_bytes().iter();
            let escape = |byte| b"\\:,".contains(byte).then_some(b'\\');
            bytes.flat_map(|byte| escape(byte).into_iter().chain([*byte])).collect()
        };
        let options =
            CString::new([b"lowerdir=", &*escaped(path), b":", &escaped(empty)].concat())?;
        self.folder(path)?;
        self.steps.push(Step::Mount { kind: c"overlay", at: self.inside(path)?, options });
        Ok(())
    }

    fn bind(&mut self, source: &Path, at: &'a Path, is_folder: bool) -> io::Result<()> {
        if is_folder {
            self.folder(at)?;
        } else {
            self.parents(at)?;
            self.steps.push(Step::File(self.inside(at)?));
        }
        self.steps.push(Step::Bind { source: c_string(source)?, at: self.inside(at)? });
        Ok(())
    }

    fn link(&mut self, at: &'a Path, target: &Path) -> io::Result<()> {
        self.parents(at)?;
        self.steps.push(Step::Link { at: self.inside(at)?, target: c_string(target)? });
        Ok(())
    }
}
