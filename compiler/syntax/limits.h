// The largest input that the parser accepts.
#pragma once

#include <cstddef>
#include <cstdint>

namespace howdah::syntax {

inline constexpr size_t maximumSourceBytes = size_t{32} << 20;

// Brackets, blocks, prefix operators and the like inside one another.
inline constexpr uint32_t maximumNesting = 2'000;

// The height of the tree. A chain such as `$a . $b . $c` or `$a->b()->c()` is as high as it is
// long. The compiler's 512 MB stack leaves each level of a recursive walk 20 KB.
inline constexpr uint32_t maximumTreeHeight = 25'000;

// The arguments of a call, the parameters of a function or the members of a type, which cost the
// square of their number to compile.
inline constexpr size_t maximumListLength = 5'000;

} // namespace howdah::syntax
