// A few functions that are compiled, and later reused, together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace howdah::backend {

/// How much work a function's machine code is worth.
enum class Effort : uint8_t {
    None,  ///< It can never run, and gets no code.
    Quick, ///< As at -O0.
    Loops, ///< It is huge: its loops are taken out and optimized, and the rest is as at -O0.
    Full,
};

struct Unit {
    std::vector<uint32_t> functions; ///< In order. With `Effort::Loops` there is one.
    Effort effort = Effort::Quick;
    size_t instructions = 0;
};

} // namespace howdah::backend
