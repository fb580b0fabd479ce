//! How much memory this process may take.

use std::path::Path;

pub(crate) fn free_megabytes() -> usize {
    let available = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        system.available_memory()
    });
    // 0 means that the system does not say.
    let available = available.filter(|&bytes| bytes > 0);
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = cgroup_limit(&membership, Path::new("/sys/fs/cgroup"));
    let bytes = available.into_iter().chain(limit).min();
    bytes.and_then(|bytes| usize::try_from(bytes >> 20).ok()).unwrap_or(usize::MAX)
}

/// The least limit on the process's control group or any above it. Slurm and systemd set theirs
/// part of the way down, and containers at the top.
fn cgroup_limit(membership: &str, mount: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (_, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        let (top, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| std::fs::read_to_string(top.join(group).join(file)).ok();
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| read(group)?.trim().parse::<u64>().ok()).min()
    };
    membership.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_any_group_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/job/memory.max", "4096\n"),
            ("slurm/memory.max", "8192\n"),
            ("memory/old/memory.limit_in_bytes", "2048\n"),
        ] {
            let path = mount.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, limit).unwrap();
        }
        assert_eq!(cgroup_limit("0::/slurm/job/step\n", mount.path()), Some(4096));
        assert_eq!(cgroup_limit("5:cpu:/slurm\n4:memory:/old/task\n", mount.path()), Some(2048));
        assert_eq!(cgroup_limit("0::/\n", mount.path()), None);
    }
}
