// The machines that the back end writes code for.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace howdah::backend {

enum class Target : uint8_t { LinuxX64, LinuxArm64, MacArm64 };

/// Only x86-64 has two.
enum class AssemblySyntax : uint8_t { Intel, Att };

struct TargetInfo {
    Target target;
    std::string_view triple;
    std::string_view label; ///< "x86-64 Linux"
};

std::span<const TargetInfo> allTargets();
const TargetInfo& info(Target target);

/// Accepts the usual spellings, with or without a vendor or version: `arm64-apple-darwin`.
std::optional<Target> findTarget(std::string_view triple);

/// The one target whose programs can be linked and run here.
constexpr Target hostTarget =
#ifdef __aarch64__
    Target::LinuxArm64;
#else
    Target::LinuxX64;
#endif

} // namespace howdah::backend
