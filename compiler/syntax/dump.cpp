// Prints tokens and syntax trees.
#include "compiler/syntax/dump.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/source.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace howdah::syntax {
namespace {

// Deeper nodes are indented no further, so that the dump of a long chain stays linear in size.
constexpr size_t deepestIndentation = 100;

std::string quoteForDump(std::string_view text) {
    std::string result = "\"";
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (byte == '\n') {
            result += "\\n";
        } else if (byte == '"' || byte == '\\') {
            result += {'\\', byte};
        } else if (code < ' ' || code == 0x7F) {
            result += fmt::format("\\x{:02x}", code);
        } else {
            result += byte;
        }
    }
    return result + '"';
}

std::string joinWords(std::initializer_list<std::string_view> words) {
    std::string text;
    for (const std::string_view word : words) {
        if (!text.empty() && !word.empty()) {
            text += ' ';
        }
        text += word;
    }
    return text;
}

std::string_view wordIf(bool condition, std::string_view word) {
    return condition ? word : std::string_view();
}

std::string describeModifiers(const Modifiers& modifiers) {
    const std::string forWrites = fmt::format("{}(set)", spelling(modifiers.setVisibility));
    return joinWords({wordIf(modifiers.isFinal, "final"), wordIf(modifiers.isAbstract, "abstract"),
                      spelling(modifiers.visibility),
                      wordIf(modifiers.setVisibility != Visibility::None, forWrites),
                      wordIf(modifiers.isStatic, "static"),
                      wordIf(modifiers.isReadonly, "readonly")});
}

// An anonymous class's name is cut at its NUL, as PHP's messages cut it.
std::string details(const Declaration& node) {
    const std::string_view name = node.name;
    return joinWords({describeModifiers(node.modifiers), name.substr(0, name.find('\0'))});
}

std::string details(const Node& /*plain*/) {
    return "";
}

std::string details(const Literal& node) {
    if (const auto* text = std::get_if<std::string>(&node.value)) {
        return quoteForDump(*text);
    }
    if (const auto* integer = std::get_if<int64_t>(&node.value)) {
        return fmt::format("{}", *integer);
    }
    if (const auto* number = std::get_if<double>(&node.value)) {
        return fmt::format("{:#}", *number);
    }
    const auto* truth = std::get_if<bool>(&node.value);
    return truth == nullptr ? "null" : fmt::format("{}", *truth);
}

std::string details(const Name& node) {
    if (!node.resolved.empty()) {
        return node.fallback.empty() ? node.resolved : node.resolved + " or " + node.fallback;
    }
    return fmt::format("{}{}{}", wordIf(node.form == NameForm::Relative, "namespace\\"),
                       wordIf(node.form == NameForm::FullyQualified, "\\"), node.text);
}

std::string details(const Increment& node) {
    return joinWords({node.isPrefix ? "prefix" : "postfix", node.isDecrement ? "--" : "++"});
}

std::string details(const Include& node) {
    return fmt::format("{}{}", node.required ? "require" : "include", wordIf(node.once, "_once"));
}

std::string details(const MethodCall& node) {
    return joinWords({wordIf(node.nullsafe, "?->"), wordIf(node.arguments.makesCallable, "(...)")});
}

std::string details(const Import& node) {
    return joinWords({wordIf(node.importKind == ImportKind::Function, "function"),
                      wordIf(node.importKind == ImportKind::Constant, "const"), node.name,
                      wordIf(!node.alias.empty(), "as"), node.alias});
}

std::string details(const Parameter& node) {
    return joinWords(
        {describeModifiers(node.modifiers), fmt::format("{}{}${}", wordIf(node.byReference, "&"),
                                                        wordIf(node.variadic, "..."), node.name)});
}

std::string details(const Function& node) {
    return joinWords({wordIf(node.returnsReference, "&"),
                      details(static_cast<const Declaration&>(node)),
                      wordIf(node.isGenerator, "(generator)")});
}

std::string details(const Class& node) {
    return joinWords({wordIf(node.classKind != ClassKind::Class, spelling(node.classKind)),
                      details(static_cast<const Declaration&>(node))});
}

std::string details(const Type& node) {
    return joinWords({wordIf(node.form == TypeForm::Nullable, "nullable"),
                      wordIf(node.form == TypeForm::Union, "union"),
                      wordIf(node.form == TypeForm::Intersection, "intersection"), node.display});
}

std::string details(const TraitAdaptation& node) {
    return joinWords({node.method, node.insteadOf.empty() ? "as" : "insteadof",
                      describeModifiers(node.modifiers), node.alias});
}

// clang-format off
std::string details(const MagicConstant& node) { return std::string(spelling(node.which)); }
std::string details(const Variable& node) { return "$" + node.name; }
std::string details(const StaticVariable& node) { return "$" + node.name; }
std::string details(const Capture& node) { return (node.byReference ? "&$" : "$") + node.name; }
std::string details(const Property& node) { return node.nullsafe ? "?->" : ""; }
std::string details(const Call& node) { return node.arguments.makesCallable ? "(...)" : ""; }
std::string details(const StaticCall& node) { return node.arguments.makesCallable ? "(...)" : ""; }
std::string details(const Argument& node) { return node.spread ? "..." : node.name; }
std::string details(const CompoundAssign& node) { return std::string(spelling(node.op)) + "="; }
std::string details(const Unary& node) { return std::string(spelling(node.op)); }
std::string details(const Binary& node) { return std::string(spelling(node.op)); }
std::string details(const Cast& node) { return std::string(spelling(node.type)); }
std::string details(const Conditional& node) { return node.whenTrue == nullptr ? "?:" : ""; }
std::string details(const MatchArm& node) { return node.conditions.empty() ? "default" : ""; }
std::string details(const SwitchCase& node) { return node.value == nullptr ? "default" : ""; }
std::string details(const Foreach& node) { return node.byReference ? "&" : ""; }
std::string details(const Break& node) { return node.isContinue ? "continue" : ""; }
std::string details(const Goto& node) { return node.label; }
std::string details(const Label& node) { return node.name; }
std::string details(const Namespace& node) { return node.name; }
// clang-format on

std::string details(const ArrayItem& node) {
    return joinWords({wordIf(node.byReference, "&"), wordIf(node.spread, "...")});
}

void dumpNode(const Node& node, const SourceFile& file, size_t depth, std::string& text) {
    text.append(2 * std::min(depth, deepestIndentation), ' ');
    text += joinWords({kindName(node.kind), describeNode(node)});
    text +=
        fmt::format(" <{}:{}-{}:{}>\n", file.line(node.span.begin), file.column(node.span.begin),
                    file.line(node.span.end), file.column(node.span.end));
    forEachChild(node, [&](const Node& child) { dumpNode(child, file, depth + 1, text); });
}

} // namespace

std::string dumpTokens(const SourceFile& file) {
    const std::string_view source = file.text();
    std::string text;
    for (const Token& token : tokenize(source)) {
        if (token.kind != TokenKind::Whitespace && token.kind != TokenKind::End) {
            text += fmt::format("{}:{} {} {}\n", file.line(token.begin), file.column(token.begin),
                                kindName(token.kind),
                                quoteForDump(source.substr(token.begin, token.end - token.begin)));
        }
    }
    return text;
}

std::string dumpAst(const Ast& ast, const SourceSet& sources) {
    std::string text;
    dumpNode(ast.root(), sources.file(ast.file()), 0, text);
    return text;
}

std::string describeNode(const Node& node) {
    switch (node.kind) {
#define HOWDAH_DESCRIBE_NODE(name)                                                                 \
    case NodeKind::name:                                                                           \
        return details(node.as<name>());
        HOWDAH_NODES(HOWDAH_DESCRIBE_NODE)
#undef HOWDAH_DESCRIBE_NODE
    }
    return "";
}

} // namespace howdah::syntax
