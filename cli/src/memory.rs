//! How much memory this process may take.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) fn free_megabytes() -> usize {
    let bytes = System::new().ok().and_then(|mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        // 0 means that the system does not say.
        let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
        available.into_iter().chain(control_group_limit(&mut system)).min()
    });
    bytes.and_then(|bytes| usize::try_from(bytes >> 20).ok()).unwrap_or(usize::MAX)
}

/// What Slurm, systemd or a container allows this process.
fn control_group_limit(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let only = ProcessesToUpdate::Some(&[own]);
    system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
    Some(system.process(own)?.cgroup_limits()?.total_memory)
}
