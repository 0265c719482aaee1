// A container's limits, from control groups laid out in a temporary folder.
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/files.h"
#include "base/machine.h"
#include "testing.h"

static char root[] = P_tmpdir "/pathrace-cgroup-XXXXXX";

static void write_file(const char *name, const char *content) {
    const FilePath path = path_join(root, name);
    Text text = {0};
    text_put(&text, content);
    assert_true(folder_create(path_folder(path.text).text, &(Error){0}) &&
                file_save(path.text, &text, &(Error){0}));
    text_free(&text);
}

static void expect(const char *membership, double cores, double memory) {
    write_file("self", membership);
    assert_true(cgroup_cores(path_join(root, "self").text, root) == cores);
    assert_true(cgroup_memory(path_join(root, "self").text, root) == memory);
}

static void the_least_limit_of_any_group_above_counts(UNUSED void **state) {
    assert_non_null(mkdtemp(root));
    expect("0::/\n", INFINITY, INFINITY);
    write_file("jobs/cpu.max", "150000 100000\n");
    write_file("jobs/memory.max", "max\n");
    write_file("jobs/one/cpu.max", "max 100000\n");
    write_file("jobs/one/memory.max", "536870912\n");
    expect("0::/jobs/one\n", 1.5, 536870912);
    // Version 1, as in a container that has its own group mounted as the root.
    write_file("cpu/cpu.cfs_quota_us", "200000\n");
    write_file("cpu/cpu.cfs_period_us", "50000\n");
    write_file("memory/memory.limit_in_bytes", "1000000\n");
    expect("5:cpuset:/x\n4:cpu,cpuacct:/docker/abc\n3:memory:/docker/abc\n0::/\n", 4, 1000000);
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    expect("4:cpu,cpuacct:/\n", INFINITY, INFINITY);
    tree_remove(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_least_limit_of_any_group_above_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
