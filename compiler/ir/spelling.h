// The words that IR text has for types, names and the numbers of instructions, in both directions.
#pragma once

#include "compiler/ir/op.h"

#include <optional>
#include <string>
#include <string_view>

namespace howdah::ir {

/// `int|float`
std::string spellType(Type type);
std::optional<Type> readType(std::string_view text);

/// An instruction's number as words where the op has them: `concat`, `reads|global`, `3`.
std::string spellNumber(Op op, int64_t number);
std::optional<int64_t> readNumber(Op op, std::string_view text);
/// Zero is left out of the text, unless it is an index or names something.
bool showsNumber(Op op, int64_t number);
/// The number is one that the op's words describe.
bool isMeaningfulNumber(Op op, int64_t number);

/// May stand in the name of a variable, block or value without quotes.
bool isNameCharacter(char character);
/// The same for a function's symbol, which may also hold `::` and a namespace.
bool isSymbolCharacter(char character);

} // namespace howdah::ir
