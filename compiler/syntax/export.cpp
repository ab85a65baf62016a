// Prints expressions as PHP does. The priorities are those of PHP's printer, not of its grammar.
#include "compiler/syntax/export.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/exporter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <string>
#include <string_view>
#include <variant>

namespace howdah::syntax {
namespace {

constexpr int assignmentPriority = 90;
constexpr int prefixPriority = 240;
constexpr int operandPriority = 260;

int priorityOf(BinaryOperator op) {
    constexpr auto priorities =
        std::to_array({200, 200, 210, 210, 210, 250, 185, 160, 140, 150, 190, 190, 170,
                       170, 170, 170, 180, 180, 180, 180, 180, 130, 120, 40,  110, 183});
    return priorities[static_cast<size_t>(op)];
}

int priorityOf(const Expression& node) {
    switch (node.kind) {
    case NodeKind::Binary:
        return priorityOf(node.as<Binary>().op);
    case NodeKind::Assign:
    case NodeKind::AssignReference:
    case NodeKind::CompoundAssign:
        return assignmentPriority;
    case NodeKind::Unary:
    case NodeKind::Cast:
    case NodeKind::Increment:
        return prefixPriority;
    case NodeKind::Conditional:
        return 100;
    case NodeKind::YieldFrom:
        return 85;
    case NodeKind::Yield:
    case NodeKind::Throw:
        return 70;
    case NodeKind::Print:
        return 60;
    default:
        return operandPriority;
    }
}

// With PHP's default precision of 14 digits.
std::string exportFloat(double value) {
    if (std::isinf(value)) {
        return "INF";
    }
    const std::string digits = fmt::format("{:.14G}", value);
    const size_t mark = std::min(digits.find('E'), digits.size());
    std::string text = digits.substr(0, mark);
    if (text.find('.') == std::string::npos) {
        text += ".0";
    }
    return mark == digits.size() ? text
                                 : fmt::format("{}E{:+}", text, std::stoi(digits.substr(mark + 1)));
}

std::string escapeForQuote(std::string_view content, char quote) {
    constexpr std::string_view controls = "\n\r\t\f\v\x1b";
    constexpr std::string_view letters = "nrtfve";
    const bool interpolates = quote != '\'';
    std::string text;
    for (const char byte : content) {
        if (interpolates && static_cast<unsigned char>(byte) < ' ') {
            const size_t known = controls.find(byte);
            text += known == std::string_view::npos
                        ? fmt::format("\\{:03o}", static_cast<int>(byte))
                        : fmt::format("\\{}", letters[known]);
            continue;
        }
        if (byte == quote || byte == '\\' || (interpolates && byte == '$')) {
            text += '\\';
        }
        text += byte;
    }
    return text;
}

bool isLabelText(std::string_view text) {
    return !text.empty() && startsLabel(text.front()) && std::ranges::all_of(text, continuesLabel);
}

} // namespace

std::string exportExpression(const Expression& expression) {
    Exporter exporter;
    exporter.expression(expression);
    return exporter.text;
}

void Exporter::expression(const Expression& node, int priority) {
    const bool isWrapped = priority > priorityOf(node);
    text += isWrapped ? "(" : "";
    operation(node);
    text += isWrapped ? ")" : "";
}

void Exporter::infix(const Expression& left, std::string_view op, const Expression& right,
                     int leftPriority, int rightPriority) {
    expression(left, leftPriority);
    text += fmt::format(" {} ", op);
    expression(right, rightPriority);
}

void Exporter::prefix(std::string_view op, const Expression& operand, int priority) {
    text += op;
    expression(operand, priority);
}

void Exporter::construct(std::string_view keyword, const Expression& operand) {
    prefix(fmt::format("{}(", keyword), operand, 0);
    text += ')';
}

void Exporter::operation(const Expression& node) {
    const int own = priorityOf(node);
    if (const auto* binary = node.tryAs<Binary>()) {
        const bool leansRight =
            binary->op == BinaryOperator::Power || binary->op == BinaryOperator::Coalesce;
        const bool compares =
            binary->op >= BinaryOperator::Equal && binary->op <= BinaryOperator::Spaceship;
        infix(*binary->left, spelling(binary->op), *binary->right,
              leansRight || compares ? own + 1 : own, leansRight ? own : own + 1);
    } else if (const auto* plain = node.tryAs<Assign>()) {
        infix(*plain->target, "=", *plain->value, own + 1, own);
    } else if (const auto* binding = node.tryAs<AssignReference>()) {
        infix(*binding->target, "=&", *binding->value, own + 1, own);
    } else if (const auto* compound = node.tryAs<CompoundAssign>()) {
        infix(*compound->target, fmt::format("{}=", spelling(compound->op)), *compound->value,
              own + 1, own);
    } else if (const auto* choice = node.tryAs<Conditional>()) {
        expression(*choice->condition, own);
        if (choice->whenTrue != nullptr) {
            prefix(" ? ", *choice->whenTrue, own + 1);
        }
        prefix(choice->whenTrue == nullptr ? " ?: " : " : ", *choice->whenFalse, own + 1);
    } else if (const auto* test = node.tryAs<Instanceof>()) {
        expression(*test->value);
        text += " instanceof ";
        expression(*test->className);
    } else {
        prefixOperation(node, own);
    }
}

void Exporter::prefixOperation(const Expression& node, int own) {
    if (const auto* unary = node.tryAs<Unary>()) {
        prefix(spelling(unary->op), *unary->operand, own + 1);
    } else if (const auto* cast = node.tryAs<Cast>()) {
        prefix(fmt::format("({})", spelling(cast->type)), *cast->operand,
               cast->type == CastType::Void ? 0 : own + 1);
    } else if (const auto* step = node.tryAs<Increment>()) {
        const std::string_view op = step->isDecrement ? "--" : "++";
        prefix(step->isPrefix ? op : "", *step->target, own + 1);
        text += step->isPrefix ? "" : op;
    } else if (const auto* yield = node.tryAs<Yield>()) {
        text += "yield ";
        if (yield->key != nullptr) {
            infix(*yield->key, "=>", *yield->value, own, own);
        } else if (yield->value != nullptr) {
            expression(*yield->value, own);
        }
    } else if (node.is<YieldFrom>()) {
        prefix("yield from ", *node.as<YieldFrom>().operand, own + 1);
    } else if (node.is<Print>()) {
        prefix("print ", *node.as<Print>().operand, own + 1);
    } else if (node.is<Throw>()) {
        prefix("throw ", *node.as<Throw>().operand, own);
    } else {
        keywordForm(node);
    }
}

void Exporter::keywordForm(const Expression& node) {
    if (const auto* test = node.tryAs<Isset>()) {
        separated(test->operands, " && ",
                  [this](const Expression* item) { construct("isset", *item); });
    } else if (const auto* include = node.tryAs<Include>()) {
        construct(fmt::format("{}{}", include->required ? "require" : "include",
                              include->once ? "_once" : ""),
                  *include->path);
    } else if (node.is<Empty>()) {
        construct("empty", *node.as<Empty>().operand);
    } else if (node.is<Eval>()) {
        construct("eval", *node.as<Eval>().operand);
    } else if (node.is<Clone>()) {
        construct("\\clone", *node.as<Clone>().operand);
    } else if (node.is<New>()) {
        creation(node.as<New>());
    } else if (node.is<Match>()) {
        match(node.as<Match>());
    } else if (node.is<Closure>()) {
        function(*node.as<Closure>().function);
    } else {
        access(node);
    }
}

void Exporter::access(const Expression& node) {
    if (const auto* element = node.tryAs<Index>()) {
        expression(*element->base, operandPriority);
        text += '[';
        if (element->index != nullptr) {
            expression(*element->index);
        }
        text += ']';
    } else if (const auto* property = node.tryAs<Property>()) {
        memberOf(*property->object, property->nullsafe ? "?->" : "->", *property->name);
    } else if (const auto* method = node.tryAs<MethodCall>()) {
        memberOf(*method->object, method->nullsafe ? "?->" : "->", *method->name);
        arguments(method->arguments);
    } else if (const auto* shared = node.tryAs<StaticProperty>()) {
        memberOf(*shared->className, "::$", *shared->name);
    } else if (const auto* scoped = node.tryAs<StaticCall>()) {
        memberOf(*scoped->className, "::", *scoped->name);
        arguments(scoped->arguments);
    } else if (const auto* constant = node.tryAs<ClassConstant>()) {
        memberOf(*constant->className, "::", *constant->name);
    } else if (const auto* call = node.tryAs<Call>()) {
        expression(*call->callee);
        arguments(call->arguments);
    } else if (node.is<ClassName>()) {
        expression(*node.as<ClassName>().className);
        text += "::class";
    } else {
        leaf(node);
    }
}

void Exporter::leaf(const Expression& node) {
    if (const auto* variable = node.tryAs<Variable>()) {
        text += '$';
        if (variable->dynamicName != nullptr) {
            memberName(*variable->dynamicName);
        } else {
            text += isLabelText(variable->name) ? variable->name : "{" + variable->name + "}";
        }
    } else if (const auto* name = node.tryAs<Name>()) {
        text += name->form == NameForm::Relative ? "namespace\\" : "";
        text += name->form == NameForm::FullyQualified ? "\\" : "";
        text += name->text;
    } else if (node.is<Constant>()) {
        leaf(*node.as<Constant>().name);
    } else if (node.is<MagicConstant>()) {
        text += spelling(node.as<MagicConstant>().which);
    } else if (node.is<ArrayLiteral>()) {
        array(node.as<ArrayLiteral>());
    } else if (node.is<ShellCommand>()) {
        quoted(*node.as<ShellCommand>().command, '`');
    } else if (node.is<Interpolation>() || stringLiteral(node) != nullptr) {
        quoted(node, node.is<Literal>() ? '\'' : '"');
    } else if (const auto* integer = std::get_if<int64_t>(&node.as<Literal>().value)) {
        text += std::to_string(*integer);
    } else if (const auto* number = std::get_if<double>(&node.as<Literal>().value)) {
        text += exportFloat(*number);
    }
}

void Exporter::quoted(const Expression& string, char quote) {
    text += quote;
    if (const std::string* content = stringLiteral(string)) {
        text += escapeForQuote(*content, quote) + quote;
        return;
    }
    const auto& parts = string.as<Interpolation>().parts;
    for (size_t index = 0; index < parts.size(); ++index) {
        if (const std::string* content = stringLiteral(*parts[index])) {
            text += escapeForQuote(*content, quote);
            continue;
        }
        const std::string* next =
            index + 1 < parts.size() ? stringLiteral(*parts[index + 1]) : nullptr;
        const auto* variable = parts[index]->tryAs<Variable>();
        const bool isBare =
            variable != nullptr && variable->dynamicName == nullptr &&
            (next == nullptr || (next->front() != '[' && !continuesLabel(next->front())));
        prefix(isBare ? "" : "{", *parts[index], 0);
        text += isBare ? "" : "}";
    }
    text += quote;
}

void Exporter::memberOf(const Expression& owner, std::string_view op, const Expression& name) {
    expression(owner);
    text += op;
    memberName(name);
}

void Exporter::memberName(const Expression& node) {
    const std::string* written = stringLiteral(node);
    if (written != nullptr) {
        text += isLabelText(*written) ? *written : "{" + *written + "}";
    } else if (node.is<Variable>()) {
        expression(node);
    } else {
        prefix("{", node, 0);
        text += '}';
    }
}

void Exporter::array(const ArrayLiteral& node) {
    constexpr int itemPriority = 80;
    text += '[';
    separated(node.items, ", ", [this](const ArrayItem* item) {
        if (item == nullptr) {
            return;
        }
        if (item->key != nullptr) {
            expression(*item->key, itemPriority);
            text += " => ";
        }
        text += item->byReference ? "&" : "";
        prefix(item->spread ? "..." : "", *item->value, itemPriority);
    });
    text += ']';
}

void Exporter::arguments(const Arguments& list) {
    text += list.makesCallable ? "(..." : "(";
    separated(list.items, ", ", [this](const Argument* argument) {
        text += argument->name.empty() ? "" : argument->name + ": ";
        prefix(argument->spread ? "..." : "", *argument->value, 0);
    });
    text += ')';
}

void Exporter::creation(const New& node) {
    text += "new ";
    if (node.className != nullptr) {
        expression(*node.className);
        arguments(node.arguments);
        return;
    }
    attributes(node.anonymousClass->attributes, false);
    text += "class";
    if (!node.arguments.items.empty()) {
        arguments(node.arguments);
    }
    classBody(*node.anonymousClass);
}

void Exporter::match(const Match& node) {
    head("match", *node.subject);
    text += " {\n";
    ++depth;
    for (const MatchArm* arm : node.arms) {
        startLine();
        expressions(arm->conditions);
        prefix(arm->conditions.empty() ? "default => " : " => ", *arm->result, 0);
        text += ",\n";
    }
    --depth;
    startLine();
    text += '}';
}

} // namespace howdah::syntax
