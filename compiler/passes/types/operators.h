// The results of PHP's operators and of the best-known builtins, as facts.
#pragma once

#include "compiler/passes/types/fact.h"

#include <span>
#include <string_view>

namespace howdah::passes {

/// Nothing for an op whose result does not follow from its operands alone.
std::optional<Fact> resultOfOperator(ir::Op op, std::span<const Fact> operands);

/// What a compound assignment, with a number from `abi::Update`, stores or gives.
Fact resultOfUpdate(int64_t update, const Fact& old, const Fact& operand);

/// An element of a container of any type, or null if it is missing.
Fact elementOf(const Fact& container);

/// The part of the fact that converts to this bool.
Fact withTruth(const Fact& fact, bool truth);

/// What a builtin gives beyond what its declaration says. Nothing if no more is known.
std::optional<Fact> resultOfBuiltin(std::string_view name, std::span<const Fact> arguments);

/// The types for which a builtin such as `is_int` gives true, or none.
ir::Type typeTestedBy(std::string_view builtin);

} // namespace howdah::passes
