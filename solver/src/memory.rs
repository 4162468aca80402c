//! How much memory a search may take when the caller sets no limit.

use std::sync::LazyLock;

use sysinfo::System;

const UNKNOWN_SYSTEM_LIMIT: u64 = 1 << 30;

/// Half of what is free, so that the system never has to kill the process.
pub(crate) fn default_limit() -> u64 {
    static LIMIT: LazyLock<u64> = LazyLock::new(|| {
        let Ok(mut system) = System::new() else { return UNKNOWN_SYSTEM_LIMIT };
        system.refresh_memory();
        let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.free_memory);
        system.available_memory().min(container) / 2
    });
    *LIMIT
}
