// How generated code stores a line in its frame.
//
// The line is relative to the function's declaration, so that a function's machine code stays the
// same, and can be reused, when lines are added above it.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/frame.h"

#include <cstdint>

namespace howdah::abi {

/// Set in `Frame::line` while a function that has returned or thrown releases its variables.
constexpr uint32_t frameIsLeft = 1U << 31;

/// It wraps around for an earlier line, which inlined code may have.
inline uint32_t relativeLine(uint32_t line, const FunctionDeclaration& function) {
    return (line - function.line) & ~frameIsLeft;
}

/// The line that a compiled function's frame has come to.
inline uint32_t lineOf(const Frame* frame) {
    return (frame->line + frame->function->declaration->line) & ~frameIsLeft;
}

} // namespace howdah::abi
