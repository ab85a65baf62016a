// Splits PHP text into tokens.
#pragma once

#include "compiler/syntax/token.h"

#include <string_view>
#include <vector>

namespace howdah::syntax {

// Never fails: the tokens cover every byte once, in order, and an empty End follows them. What is
// wrong with a token (an open comment, a bad escape, a stray bracket) is for the parser to say.
std::vector<Token> tokenize(std::string_view text);

} // namespace howdah::syntax
