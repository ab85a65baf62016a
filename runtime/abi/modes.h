// The meanings of the numbers that instructions pass to the runtime.
#pragma once

#include <cstdint>

namespace howdah::abi {

/// Flags of the ops that make a place. With none, the place is for a plain nested write.
namespace access {
constexpr int64_t reads = 1;        ///< The old value is read too, so a missing one warns.
constexpr int64_t unsets = 2;       ///< Part of `unset`: nothing missing is created.
constexpr int64_t forProperty = 4;  ///< The next step treats the value as an object.
constexpr int64_t forReference = 8; ///< The next step takes a reference.
constexpr int64_t forBinding = 16;  ///< The next step binds a reference here.
constexpr int64_t global = 32;      ///< A name is looked up among the globals.
constexpr int64_t quiet = 64;       ///< A missing variable reads as null with no warning.
} // namespace access

/// The operator of a compound assignment. The increments ignore their operand.
enum class Update : int64_t {
    None,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Concat,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
};

/// Flags of the call ops.
namespace call {
constexpr int64_t discarded = 1;      ///< The result is not used; see `Frame::resultIsUnused`.
constexpr int64_t keepsReference = 2; ///< A returned Reference stays one; otherwise it is read.
} // namespace call

/// What `raise` reports. The first kinds are thrown.
enum class Raise : int64_t {
    Error,
    TypeError,
    ParseError,
    FatalError,
    CompileWarning,
    Warning,
    Notice,
    Deprecated,
};

enum class Include : int64_t { Include, IncludeOnce, Require, RequireOnce };

} // namespace howdah::abi
