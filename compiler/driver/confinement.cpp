// Landlock guards the files. A seccomp filter refuses sockets, and the changes to a file's
// metadata that Landlock does not cover.
#include "compiler/driver/confinement.h"

#include <array>
#include <cerrno>
#include <cstddef>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace howdah::driver {
namespace {

// Newer than Debian 12's kernel headers.
constexpr uint64_t truncateAccess = uint64_t{1} << 14;
constexpr uint32_t fchmodat2Call = 452;

constexpr uint64_t writeAccess = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                 LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                 LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                 LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                                 LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM;

constexpr auto refusedCalls = std::to_array<uint32_t>({
    SYS_socket,
    SYS_io_uring_setup,
    SYS_truncate,
    SYS_fchmod,
    SYS_fchmodat,
    fchmodat2Call,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
#ifdef __x86_64__
    SYS_chmod,
    SYS_chown,
    SYS_lchown,
    SYS_utime,
    SYS_utimes,
    SYS_futimesat,
#endif
});

constexpr auto callFilter = [] {
    std::array<sock_filter, refusedCalls.size() + 3> program{};
    size_t next = 0;
    program[next++] = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr));
    for (const uint32_t call : refusedCalls) {
        const auto toRefusal = static_cast<uint8_t>(program.size() - next - 2);
        program[next++] = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, toRefusal, 0);
    }
    program[next++] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    program[next] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES);
    return program;
}();

long landlockVersion() {
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool hasSeccomp() {
    return prctl(PR_GET_SECCOMP) >= 0;
}

void allow(const Descriptor& rules, const std::string& path, uint64_t access) {
    const Descriptor target(open(path.c_str(), O_PATH | O_CLOEXEC));
    const landlock_path_beneath_attr rule{.allowed_access = access, .parent_fd = target.get()};
    syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

} // namespace

std::string confinementGap() {
    if (landlockVersion() < 1) {
        return "This kernel has no Landlock, so the program can write wherever you can.";
    }
    return hasSeccomp() ? "" : "This kernel has no seccomp, so the program can use the network.";
}

Confinement::Confinement(const std::vector<std::string>& writableFolders)
    : canFilter(hasSeccomp()) {
    const long version = landlockVersion();
    if (version < 1) {
        return;
    }
    const uint64_t truncation = version >= 3 ? truncateAccess : 0;
    const landlock_ruleset_attr handled{.handled_access_fs =
                                            writeAccess | truncation |
                                            (version >= 2 ? LANDLOCK_ACCESS_FS_REFER : 0)};
    rules.reset(
        static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    for (const std::string& folder : writableFolders) {
        allow(rules, folder, handled.handled_access_fs);
    }
    allow(rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE | truncation);
}

bool Confinement::enter() const {
    const sock_fprog filter{.len = callFilter.size(),
                            .filter = const_cast<sock_filter*>(callFilter.data())};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           (rules ? syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0
                  : landlockVersion() < 1) &&
           (!canFilter || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

} // namespace howdah::driver
