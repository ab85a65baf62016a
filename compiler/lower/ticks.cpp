// PHP puts a tick after each statement, unless the code before that place is a tick already.
#include "compiler/lower/ticks.h"

#include "compiler/lower/literals.h"
#include "compiler/lower/paths.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace howdah::lower {

namespace {

using syntax::NodeKind;

int64_t declaredInterval(const syntax::Declare& statement, int64_t interval) {
    for (const syntax::ConstantDeclaration* directive : statement.directives) {
        const std::optional<abi::Constant> value = foldLiteral(*directive->value);
        if (value && lowerCase(directive->name) == "ticks") {
            interval = value->integer + static_cast<int32_t>(std::clamp(value->real, 0.0, 1e9)) +
                       std::strtoll(value->text.c_str(), nullptr, 10);
        }
    }
    return interval;
}

const syntax::Statement* lastCaseStatement(const syntax::Switch& statement) {
    // Any other subject is freed after the last case.
    if (!asSlotVariable(*statement.subject) && !statement.subject->is<syntax::Literal>()) {
        return nullptr;
    }
    for (const syntax::SwitchCase* clause : statement.cases | std::views::reverse) {
        if (!clause->statements.empty()) {
            return clause->statements.back();
        }
    }
    return nullptr;
}

/// The inner statement whose code is the last of this one's, if there is one.
const syntax::Statement* finalPartOf(const syntax::Node& node) {
    switch (node.kind) {
    case NodeKind::Block: {
        const auto& statements = node.as<syntax::Block>().statements;
        return statements.empty() ? nullptr : statements.back();
    }
    case NodeKind::If: {
        const auto& choice = node.as<syntax::If>();
        return choice.otherwise ? choice.otherwise : choice.branches.back()->body;
    }
    case NodeKind::Try: {
        const auto& attempt = node.as<syntax::Try>();
        return attempt.finally ? nullptr : attempt.catches.back()->body;
    }
    case NodeKind::Switch:
        return lastCaseStatement(node.as<syntax::Switch>());
    case NodeKind::Declare:
        return node.as<syntax::Declare>().body;
    default:
        return nullptr;
    }
}

/// Whether the statement has code of its own, or has none and so follows a tick.
bool hasCode(const syntax::Node& node) {
    switch (node.kind) {
    case NodeKind::Block:
    case NodeKind::Label:
    case NodeKind::Namespace:
    case NodeKind::Use:
    case NodeKind::HaltCompiler:
        return false;
    case NodeKind::ExpressionStatement:
        return !node.as<syntax::ExpressionStatement>().expression->is<syntax::Literal>();
    case NodeKind::FunctionStatement:
        return !node.as<syntax::FunctionStatement>().function->isHoisted;
    default:
        return node.isStatement();
    }
}

class TickFinder {
public:
    explicit TickFinder(TickIntervals& intervals) : intervals(intervals) {}

    void visit(const syntax::Node& node, bool isTopLevel) {
        const int64_t outer = interval;
        const auto* declare = node.tryAs<syntax::Declare>();
        if (declare) {
            interval = declaredInterval(*declare, interval);
        }
        const bool holdsTopLevel =
            isTopLevel &&
            (node.is<syntax::File>() || node.is<syntax::Block>() || node.is<syntax::Namespace>());
        syntax::forEachChild(node, [&](const syntax::Node& child) { visit(child, holdsTopLevel); });
        if (declare && declare->body) {
            interval = outer;
        }
        const bool isSkipped =
            (declare && outer != 0) || (isTopLevel && node.is<syntax::ClassStatement>());
        if (interval > 0 && hasCode(node) && !isSkipped && !endsInTick(node)) {
            intervals.emplace(&node, interval);
        }
    }

private:
    bool endsInTick(const syntax::Node& node) const {
        const syntax::Statement* part = finalPartOf(node);
        return part && (intervals.contains(part) || endsInTick(*part));
    }

    TickIntervals& intervals;
    int64_t interval = 0;
};

} // namespace

void findTicks(const syntax::File& file, TickIntervals& intervals) {
    TickFinder(intervals).visit(file, true);
}

} // namespace howdah::lower
