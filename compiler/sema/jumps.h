// Checks that `break`, `continue` and `goto` have somewhere to go.
#pragma once

#include "compiler/syntax/ast.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace howdah::sema {

struct Context;

// Follows the statements of one function.
class JumpChecker {
public:
    enum class RegionKind : uint8_t { Function, Loop, Switch, Finally };

    void enter(RegionKind kind);
    void leave();

    void checkBreak(Context& context, syntax::Break& statement);
    void addLabel(Context& context, const syntax::Label& label);
    void addGoto(const syntax::Goto& statement);
    // At the function's end, when all its labels are known.
    void finish(Context& context) const;

private:
    struct Region {
        RegionKind kind = RegionKind::Function;
        size_t parent = 0;
    };
    struct Jump {
        const syntax::Statement* statement = nullptr;
        size_t from = 0;
        size_t to = 0; // Of a `goto`, unknown until the end.
    };

    bool encloses(size_t outer, size_t inner) const;
    // Whether going from region `inner` to region `other` leaves one of that kind.
    bool leaves(RegionKind kind, size_t inner, size_t other) const;

    std::vector<Region> regions{Region{}};
    size_t current = 0;
    std::unordered_map<std::string, size_t> labels;
    std::vector<Jump> jumps;
};

} // namespace howdah::sema
