// The owners of files, and the space on their disks.
#include "runtime/core/process/program.h"
#include "runtime/library/files/opening.h"
#include "runtime/library/files/status.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace howdah::runtime {
namespace {

enum class Owner : uint8_t { User, Group };

std::optional<uint32_t> ownerArgument(Arguments arguments, Owner owner) {
    if (arguments.is(1, Tag::Int)) {
        return arguments.integer(1);
    }
    const char* name = bytesOf(arguments.string(1));
    if (const passwd* user = owner == Owner::User ? getpwnam(name) : nullptr) {
        return user->pw_uid;
    }
    if (const group* found = owner == Owner::Group ? getgrnam(name) : nullptr) {
        return found->gr_gid;
    }
    arguments.warn("Unable to find ", owner == Owner::User ? "uid" : "gid", " for ", name);
    return std::nullopt;
}

bool changeOwner(Arguments arguments, Owner owner, Links links) {
    constexpr uint32_t unchanged = UINT32_MAX;
    const std::optional<uint32_t> id = ownerArgument(arguments, owner);
    return id && checkSystemCall(fchownat(AT_FDCWD, pathArgument(arguments),
                                          owner == Owner::User ? *id : unchanged,
                                          owner == Owner::Group ? *id : unchanged,
                                          links == Links::Keep ? AT_SYMLINK_NOFOLLOW : 0) == 0);
}

Result diskSpace(Arguments arguments, fsblkcnt_t statvfs::* blocks) {
    struct statvfs disk{};
    if (!checkSystemCall(statvfs(pathArgument(arguments), &disk) == 0)) {
        return false;
    }
    return static_cast<double>(disk.*blocks) * static_cast<double>(disk.f_frsize);
}

template <typename Field>
Result ofMainScript(Field FileStatus::* field) {
    const std::optional<FileStatus> status = statusOf(bytesOf(filePath(0)), Links::Follow);
    return status ? Result((*status).*field) : Result(false);
}

} // namespace

HOWDAH_FUNCTION(chown, "(string $filename, string|int $user): bool") {
    return changeOwner(arguments, Owner::User, Links::Follow);
}

HOWDAH_FUNCTION(lchown, "(string $filename, string|int $user): bool") {
    return changeOwner(arguments, Owner::User, Links::Keep);
}

HOWDAH_FUNCTION(chgrp, "(string $filename, string|int $group): bool") {
    return changeOwner(arguments, Owner::Group, Links::Follow);
}

HOWDAH_FUNCTION(lchgrp, "(string $filename, string|int $group): bool") {
    return changeOwner(arguments, Owner::Group, Links::Keep);
}

HOWDAH_FUNCTION(linkinfo, "(string $path): int|false") {
    const std::optional<FileStatus> status = statusOf(pathArgument(arguments), Links::Keep);
    checkSystemCall(status.has_value());
    return status ? static_cast<int64_t>(status->st_dev) : -1;
}

HOWDAH_FUNCTION(disk_total_space, "(string $directory): float|false") {
    return diskSpace(arguments, &statvfs::f_blocks);
}

HOWDAH_FUNCTION(disk_free_space, "(string $directory): float|false") {
    return diskSpace(arguments, &statvfs::f_bavail);
}
HOWDAH_ALIAS(diskfreespace, disk_free_space)

HOWDAH_FUNCTION(getmyuid, "(): int|false") {
    return ofMainScript(&FileStatus::st_uid);
}

HOWDAH_FUNCTION(getmygid, "(): int|false") {
    return ofMainScript(&FileStatus::st_gid);
}

HOWDAH_FUNCTION(getmyinode, "(): int|false") {
    return ofMainScript(&FileStatus::st_ino);
}

HOWDAH_FUNCTION(get_current_user, "(): string") {
    const std::optional<FileStatus> status = statusOf(bytesOf(filePath(0)), Links::Follow);
    const passwd* user = status ? getpwuid(status->st_uid) : nullptr;
    return user != nullptr ? user->pw_name : "";
}

} // namespace howdah::runtime
