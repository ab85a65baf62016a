// The rules for jumps between loops, switches and `finally` blocks.
#include "compiler/sema/jumps.h"

#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"

#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace howdah::sema {
namespace {

std::string_view keywordOf(const Break& statement) {
    return statement.isContinue ? "continue" : "break";
}

std::optional<int64_t> requestedDepth(Context& context, const Break& statement) {
    if (statement.operand == nullptr) {
        return 1;
    }
    const auto* literal = statement.operand->tryAs<Literal>();
    if (literal == nullptr) {
        context.error(statement, "'{}' operator with non-integer operand is no longer supported",
                      keywordOf(statement));
        return std::nullopt;
    }
    const auto* depth = std::get_if<int64_t>(&literal->value);
    if (depth == nullptr || *depth < 1) {
        context.error(statement, "'{}' operator accepts only positive integers",
                      keywordOf(statement));
        return std::nullopt;
    }
    return *depth;
}

void warnOfContinueInSwitch(Context& context, const Break& statement, bool hasOuterLoop) {
    const std::string depth = statement.depth == 1 ? "" : fmt::format(" {}", statement.depth);
    const std::string hint =
        hasOuterLoop ? fmt::format(R"(. Did you mean to use "continue {}"?)", statement.depth + 1)
                     : "";
    context.warn(PhpLevel::CompileWarning, statement,
                 R"("continue{0}" targeting switch is equivalent to "break{0}"{1})", depth, hint);
}

} // namespace

void JumpChecker::enter(RegionKind kind) {
    regions.push_back({kind, current});
    current = regions.size() - 1;
}

void JumpChecker::leave() {
    current = regions[current].parent;
}

void JumpChecker::checkBreak(Context& context, Break& statement) {
    const std::optional<int64_t> depth = requestedDepth(context, statement);
    if (!depth) {
        return;
    }
    std::vector<size_t> targets;
    for (size_t region = current; region != 0; region = regions[region].parent) {
        if (regions[region].kind != RegionKind::Finally) {
            targets.push_back(region);
        }
    }
    if (targets.empty()) {
        context.error(statement, "'{}' not in the 'loop' or 'switch' context",
                      keywordOf(statement));
        return;
    }
    if (static_cast<size_t>(*depth) > targets.size()) {
        context.error(statement, "Cannot '{}' {} levels", keywordOf(statement), *depth);
        return;
    }
    statement.depth = static_cast<uint32_t>(*depth);
    const size_t target = targets[statement.depth - 1];
    if (statement.isContinue && regions[target].kind == RegionKind::Switch) {
        warnOfContinueInSwitch(context, statement, target != targets.back());
    }
    jumps.push_back({&statement, current, target});
}

void JumpChecker::addLabel(Context& context, const Label& label) {
    if (!labels.emplace(label.name, current).second) {
        context.error(label, "Label '{}' already defined", label.name);
    }
}

void JumpChecker::addGoto(const Goto& statement) {
    jumps.push_back({&statement, current, 0});
}

void JumpChecker::finish(Context& context) const {
    for (Jump jump : jumps) {
        const Statement& statement = *jump.statement;
        if (const auto* leap = statement.tryAs<Goto>()) {
            const auto label = labels.find(leap->label);
            if (label == labels.end()) {
                context.error(statement, "'goto' to undefined label '{}'", leap->label);
                continue;
            }
            jump.to = label->second;
        }
        if (leaves(RegionKind::Loop, jump.to, jump.from) ||
            leaves(RegionKind::Switch, jump.to, jump.from)) {
            context.error(statement, "'goto' into loop or switch statement is disallowed");
        } else if (leaves(RegionKind::Finally, jump.from, jump.to)) {
            context.error(statement, "jump out of a finally block is disallowed");
        } else if (leaves(RegionKind::Finally, jump.to, jump.from)) {
            context.error(statement, "jump into a finally block is disallowed");
        }
    }
}

// A region's number is higher than its parent's.
bool JumpChecker::encloses(size_t outer, size_t inner) const {
    while (inner > outer) {
        inner = regions[inner].parent;
    }
    return inner == outer;
}

bool JumpChecker::leaves(RegionKind kind, size_t inner, size_t other) const {
    while (inner != 0 && regions[inner].kind != kind) {
        inner = regions[inner].parent;
    }
    return !encloses(inner, other);
}

} // namespace howdah::sema
