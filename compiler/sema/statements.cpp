// The rules for statements inside a function or a file.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/sema/jumps.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"

#include <vector>

namespace howdah::sema {
namespace {

using RegionKind = JumpChecker::RegionKind;

void analyzeInRegion(Context& context, Statement& body, RegionKind kind) {
    context.functionScope->jumps.enter(kind);
    analyzeStatement(context, body);
    context.functionScope->jumps.leave();
}

void analyzeEach(Context& context, std::vector<Expression*>& expressions) {
    for (Expression*& expression : expressions) {
        analyzeExpression(context, expression);
    }
}

// PHP compiles a loop's condition after its body, and diagnostics keep that order.
void analyzeFor(Context& context, For& loop) {
    analyzeEach(context, loop.initializers);
    analyzeInRegion(context, *loop.body, RegionKind::Loop);
    analyzeEach(context, loop.steps);
    analyzeEach(context, loop.conditions);
}

void analyzeForeach(Context& context, Foreach& loop) {
    if (loop.keyByReference) {
        context.error(*loop.key, "Key element cannot be a reference");
    } else if (loop.key != nullptr && loop.key->is<ArrayLiteral>()) {
        context.error(*loop.key, "Cannot use list as key element");
    }
    const bool binds = loop.byReference || bindsReferences(*loop.value);
    if (binds && isWritableChain(*loop.subject)) {
        analyzeVariable(context, loop.subject, Access::Write);
    } else {
        analyzeExpression(context, loop.subject);
    }
    analyzeTarget(context, loop.value);
    if (loop.key != nullptr) {
        analyzeTarget(context, loop.key);
    }
    analyzeInRegion(context, *loop.body, RegionKind::Loop);
}

void analyzeSwitch(Context& context, Switch& statement) {
    analyzeExpression(context, statement.subject);
    bool hasDefault = false;
    for (SwitchCase* clause : statement.cases) {
        if (clause->endsWithSemicolon) {
            context.warn(PhpLevel::Deprecated, *clause,
                         "Case statements followed by a semicolon (;) are deprecated, use a colon "
                         "(:) instead");
        }
        if (clause->value == nullptr && hasDefault) {
            context.error(*clause, "Switch statements may only contain one default clause");
        }
        hasDefault = hasDefault || clause->value == nullptr;
        analyzeExpression(context, clause->value);
    }
    context.functionScope->jumps.enter(RegionKind::Switch);
    for (const SwitchCase* clause : statement.cases) {
        for (Statement* inner : clause->statements) {
            analyzeStatement(context, *inner);
        }
    }
    context.functionScope->jumps.leave();
}

void analyzeCatch(Context& context, Catch& clause) {
    for (Name* type : clause.types) {
        resolveClass(context, *type);
        if (type->special != SpecialClass::None) {
            context.error(*type, "Bad class name in the catch statement");
        }
    }
    if (clause.variable != nullptr && clause.variable->name == "this") {
        context.error(*clause.variable, "Cannot re-assign $this");
    }
    analyzeStatement(context, *clause.body);
}

void analyzeTry(Context& context, Try& statement) {
    if (statement.catches.empty() && statement.finally == nullptr) {
        context.report(PhpLevel::FatalError, statement, statement.body->line,
                       "Cannot use try without catch or finally");
    }
    analyzeStatement(context, *statement.body);
    for (Catch* clause : statement.catches) {
        analyzeCatch(context, *clause);
    }
    if (statement.finally != nullptr) {
        analyzeInRegion(context, *statement.finally, RegionKind::Finally);
    }
}

void analyzeGlobal(Context& context, Global& statement) {
    for (Variable* variable : statement.variables) {
        analyzeExpression(context, variable->dynamicName);
        if (isVariableNamed(*variable, "this")) {
            context.error(*variable, "Cannot use $this as global variable");
        }
    }
}

void analyzeStatic(Context& context, Static& statement) {
    for (StaticVariable* variable : statement.variables) {
        if (variable->name == "this") {
            context.error(*variable, "Cannot use $this as static variable");
        } else if (!context.functionScope->staticVariables.insert(variable->name).second) {
            context.error(*variable, "Duplicate declaration of static variable ${}",
                          variable->name);
        }
        analyzeExpression(context, variable->initializer);
    }
}

void analyzeUnset(Context& context, Unset& statement) {
    for (Expression*& target : statement.targets) {
        checkWritable(context, *target);
        if (isVariableNamed(*target, "this")) {
            context.error(*target, "Cannot unset $this");
        }
        analyzeVariable(context, target, Access::Unset);
    }
}

} // namespace

void analyzeStatement(Context& context, Statement& statement) {
    JumpChecker& jumps = context.functionScope->jumps;
    switch (statement.kind) {
    case NodeKind::While:
        analyzeInRegion(context, *statement.as<While>().body, RegionKind::Loop);
        analyzeExpression(context, statement.as<While>().condition);
        break;
    case NodeKind::DoWhile:
        analyzeInRegion(context, *statement.as<DoWhile>().body, RegionKind::Loop);
        analyzeExpression(context, statement.as<DoWhile>().condition);
        break;
    case NodeKind::For:
        analyzeFor(context, statement.as<For>());
        break;
    case NodeKind::Foreach:
        analyzeForeach(context, statement.as<Foreach>());
        break;
    case NodeKind::Switch:
        analyzeSwitch(context, statement.as<Switch>());
        break;
    case NodeKind::Break:
        jumps.checkBreak(context, statement.as<Break>());
        break;
    case NodeKind::Goto:
        jumps.addGoto(statement.as<Goto>());
        break;
    case NodeKind::Label:
        jumps.addLabel(context, statement.as<Label>());
        break;
    case NodeKind::Return:
        analyzeReturn(context, statement.as<Return>());
        break;
    case NodeKind::Global:
        analyzeGlobal(context, statement.as<Global>());
        break;
    case NodeKind::Static:
        analyzeStatic(context, statement.as<Static>());
        break;
    case NodeKind::Unset:
        analyzeUnset(context, statement.as<Unset>());
        break;
    case NodeKind::Try:
        analyzeTry(context, statement.as<Try>());
        break;
    case NodeKind::Declare:
        analyzeDeclare(context, statement.as<Declare>());
        if (Statement* body = statement.as<Declare>().body) {
            analyzeStatement(context, *body);
        }
        break;
    case NodeKind::Use:
        analyzeUse(context, statement.as<Use>());
        break;
    case NodeKind::ConstantStatement:
        analyzeGlobalConstants(context, statement.as<ConstantStatement>());
        break;
    case NodeKind::FunctionStatement:
        analyzeNamedFunction(context, *statement.as<FunctionStatement>().function, false);
        break;
    case NodeKind::ClassStatement:
        analyzeClass(context, *statement.as<ClassStatement>().declaration, false);
        break;
    default:
        analyzeChildren(context, statement);
    }
}

} // namespace howdah::sema
