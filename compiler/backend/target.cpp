// The table of targets, and the reading of triples.
#include "compiler/backend/target.h"

#include <array>

namespace howdah::backend {
namespace {

constexpr std::array<TargetInfo, 3> targetTable{{
    {Target::LinuxX64, "x86_64-linux-gnu", "x86-64 Linux"},
    {Target::LinuxArm64, "aarch64-linux-gnu", "AArch64 Linux"},
    {Target::MacArm64, "arm64-apple-macos", "AArch64 macOS"},
}};

} // namespace

std::span<const TargetInfo> allTargets() {
    return targetTable;
}

const TargetInfo& info(Target target) {
    return targetTable[static_cast<size_t>(target)];
}

std::optional<Target> findTarget(std::string_view triple) {
    const auto mentions = [triple](std::string_view part) {
        return triple.find(part) != std::string_view::npos;
    };
    const std::string_view processor = triple.substr(0, triple.find('-'));
    const bool isArm = processor == "aarch64" || processor == "arm64";
    if (mentions("-linux")) {
        if (processor == "x86_64" || processor == "amd64") {
            return Target::LinuxX64;
        }
        if (isArm) {
            return Target::LinuxArm64;
        }
    }
    if (isArm && (mentions("-macos") || mentions("-darwin"))) {
        return Target::MacArm64;
    }
    return std::nullopt;
}

} // namespace howdah::backend
