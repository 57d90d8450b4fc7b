import pytest

from bywhom.pipeline.memory import available_memory

V2 = {
    "proc/self/cgroup": "0::/batch/job\n",
    "sys/fs/cgroup/batch/job/memory.max": "max\n",
    "sys/fs/cgroup/batch/memory.max": "4000\n",
    "sys/fs/cgroup/batch/memory.current": "1500\n",
    "sys/fs/cgroup/batch/memory.stat": "anon 1000\ninactive_file 500\n",
}
V1 = {
    "proc/self/cgroup": "5:cpu,cpuacct:/docker/a1\n4:memory:/docker/a1\n",
    "sys/fs/cgroup/memory/memory.limit_in_bytes": "4000\n",
    "sys/fs/cgroup/memory/memory.usage_in_bytes": "1500\n",
    "sys/fs/cgroup/memory/memory.stat": "total_inactive_file 500\n",
}


@pytest.mark.parametrize("files", [V1, V2])
def test_a_containers_limit_counts_and_cached_files_do_not(tmp_path, files):
    assert available_memory(tmp_path) > 4000
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert available_memory(tmp_path) == 3000
