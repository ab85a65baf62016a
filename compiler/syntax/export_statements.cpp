// Prints the statements of a closure inside an assertion.
#include "compiler/syntax/ast.h"
#include "compiler/syntax/exporter.h"

#include <string>
#include <string_view>

namespace howdah::syntax {

// PHP's tree has a statement for each item of `echo`, `global`, `static` and `unset`.
void Exporter::statementLine(const Statement& node) {
    if (const auto* block = node.tryAs<Block>()) {
        for (const Statement* inner : block->statements) {
            statementLine(*inner);
        }
        return;
    }
    startLine();
    if (!compoundStatement(node)) {
        simpleStatement(node);
        text += ';';
    }
    text += '\n';
}

void Exporter::simpleStatement(const Statement& node) {
    const std::string nextLine = ";\n" + std::string(4 * depth, ' ');
    const auto withOptional = [this](std::string_view keyword, const Expression* value) {
        text += keyword;
        if (value != nullptr) {
            prefix(" ", *value, 0);
        }
    };
    if (const auto* echo = node.tryAs<Echo>()) {
        separated(echo->values, nextLine,
                  [&](const Expression* item) { prefix("echo ", *item, 0); });
    } else if (const auto* global = node.tryAs<Global>()) {
        separated(global->variables, nextLine,
                  [&](const Variable* item) { prefix("global ", *item, 0); });
    } else if (const auto* unset = node.tryAs<Unset>()) {
        separated(unset->targets, nextLine,
                  [&](const Expression* item) { construct("unset", *item); });
    } else if (const auto* statics = node.tryAs<Static>()) {
        separated(statics->variables, nextLine, [&](const StaticVariable* item) {
            text += "static $" + item->name;
            initializer(item->initializer);
        });
    } else if (const auto* jump = node.tryAs<Break>()) {
        withOptional(jump->isContinue ? "continue" : "break", jump->operand);
    } else if (const auto* loop = node.tryAs<DoWhile>()) {
        text += "do";
        body(*loop->body);
        head(" while", *loop->condition);
    } else if (node.is<Return>()) {
        withOptional("return", node.as<Return>().value);
    } else if (node.is<Goto>()) {
        text += "goto " + node.as<Goto>().label;
    } else if (node.is<ExpressionStatement>()) {
        expression(*node.as<ExpressionStatement>().expression);
    }
}

// False for a statement that ends with a semicolon.
bool Exporter::compoundStatement(const Statement& node) {
    switch (node.kind) {
    case NodeKind::Label:
        text += node.as<Label>().name + ':';
        return true;
    case NodeKind::If:
        ifChain(node.as<If>());
        return true;
    case NodeKind::While:
        head("while", *node.as<While>().condition);
        body(*node.as<While>().body);
        return true;
    case NodeKind::For:
        forLoop(node.as<For>());
        return true;
    case NodeKind::Foreach:
        foreachLoop(node.as<Foreach>());
        return true;
    case NodeKind::Switch:
        switchCases(node.as<Switch>());
        return true;
    case NodeKind::Try:
        tryBlocks(node.as<Try>());
        return true;
    case NodeKind::Declare:
        directives(node.as<Declare>());
        return true;
    case NodeKind::FunctionStatement:
        function(*node.as<FunctionStatement>().function);
        return true;
    case NodeKind::ClassStatement:
        classDeclaration(*node.as<ClassStatement>().declaration);
        return true;
    default:
        return false;
    }
}

void Exporter::body(const Statement& node) {
    text += " {\n";
    ++depth;
    statementLine(node);
    --depth;
    startLine();
    text += '}';
}

void Exporter::head(std::string_view keyword, const Expression& condition) {
    construct(std::string(keyword) + ' ', condition);
}

void Exporter::ifChain(const If& node) {
    for (const IfBranch* branch : node.branches) {
        head(branch == node.branches.front() ? "if" : " elseif", *branch->condition);
        body(*branch->body);
    }
    if (node.otherwise != nullptr && node.otherwise->is<If>()) {
        text += " else ";
        ifChain(node.otherwise->as<If>());
    } else if (node.otherwise != nullptr) {
        text += " else";
        body(*node.otherwise);
    }
}

void Exporter::forLoop(const For& node) {
    text += "for (";
    expressions(node.initializers);
    text += node.conditions.empty() ? ";" : "; ";
    expressions(node.conditions);
    text += node.steps.empty() ? ";" : "; ";
    expressions(node.steps);
    text += ')';
    body(*node.body);
}

void Exporter::foreachLoop(const Foreach& node) {
    prefix("foreach (", *node.subject, 0);
    text += " as ";
    if (node.key != nullptr) {
        expression(*node.key);
        text += " => ";
    }
    prefix(node.byReference ? "&" : "", *node.value, 0);
    text += ')';
    body(*node.body);
}

void Exporter::switchCases(const Switch& node) {
    head("switch", *node.subject);
    text += " {\n";
    ++depth;
    for (const SwitchCase* clause : node.cases) {
        startLine();
        if (clause->value == nullptr) {
            text += "default";
        } else {
            prefix("case ", *clause->value, 0);
        }
        text += ":\n";
        ++depth;
        for (const Statement* inner : clause->statements) {
            statementLine(*inner);
        }
        --depth;
    }
    --depth;
    startLine();
    text += '}';
}

void Exporter::tryBlocks(const Try& node) {
    text += "try";
    body(*node.body);
    for (const Catch* clause : node.catches) {
        text += " catch (";
        expressions(clause->types, "|");
        if (clause->variable != nullptr) {
            prefix(" ", *clause->variable, 0);
        }
        text += ')';
        body(*clause->body);
    }
    if (node.finally != nullptr) {
        text += " finally";
        body(*node.finally);
    }
}

void Exporter::directives(const Declare& node) {
    text += "declare(";
    separated(node.directives, ", ", [this](const ConstantDeclaration* directive) {
        text += directive->name;
        initializer(directive->value);
    });
    text += ')';
    if (node.body == nullptr) {
        text += ';';
    } else {
        body(*node.body);
    }
}

} // namespace howdah::syntax
