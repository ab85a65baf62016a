// Finds which details a program can ask Reflection for, and reads doc comments from its text.
#include "compiler/lower/reflected_details.h"

#include "compiler/lower/literals.h"
#include "compiler/syntax/characters.h"
#include "runtime/abi/class_families.h"
#include "runtime/abi/reflected_details.h"

#include <array>

namespace howdah::lower {
namespace {

constexpr std::array<std::string_view, 4> detailMethods = {"getAttributes", "getDefaultValue",
                                                           "getDocComment", "getEndLine"};

/// The doc comment with which `text` ends, apart from white space.
std::string_view trailingDocComment(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (!text.ends_with("*/")) {
        return {};
    }
    // A comment may itself mention `/*`, but hardly where a declaration could start.
    for (size_t start = text.rfind("/*", text.size() - 3); start != std::string_view::npos;
         start = text.substr(0, start).rfind("/*")) {
        const std::string_view before = text.substr(0, start);
        const std::string_view code = before.substr(0, before.find_last_not_of(" \t") + 1);
        if (code.ends_with("<?php") || code.find_last_of("\n\r(){}],;=") == code.size() - 1) {
            const std::string_view comment = text.substr(start);
            const bool documents =
                comment.starts_with("/**") && comment.find_first_of(" \t\r\n") == 3;
            return documents ? comment : "";
        }
    }
    return {};
}

/// It stands before the declaration's attributes, or between them and its modifiers.
std::string_view docCommentOf(const syntax::Declaration& declaration, std::string_view text) {
    size_t start = declaration.span.begin;
    if (!declaration.attributes.empty()) {
        const size_t after = text.find(']', declaration.attributes.back()->span.end) + 1;
        const size_t next = text.find_first_not_of(" \t\r\n", after);
        if (text.substr(next).starts_with("/**")) {
            return text.substr(next, text.find("*/", next) + 2 - next);
        }
        start = text.rfind("#[", declaration.attributes.front()->span.begin);
    }
    // The span of a property or constant may start after its modifiers and type.
    const size_t boundary = text.substr(0, start).find_last_of("/;{},]");
    return trailingDocComment(text.substr(0, boundary + 1));
}

} // namespace

ReflectedDetails::ReflectedDetails(std::span<const syntax::File* const> files,
                                   const syntax::SourceSet& sources)
    : sources(sources) {
    for (const syntax::File* file : files) {
        scan(*file);
    }
}

void ReflectedDetails::scan(const syntax::Node& node) {
    std::string_view word;
    if (const auto* name = node.tryAs<syntax::Name>()) {
        word = name->resolved;
    } else if (const auto* literal = node.tryAs<syntax::Literal>()) {
        const std::string* text = syntax::stringLiteral(*literal);
        word = text != nullptr ? *text : word;
    }
    word.remove_prefix(word.starts_with('\\') ? 1 : 0);
    if (!word.empty() && syntax::lowerCase(word.front()) == 'r') {
        usesReflection = usesReflection || abi::familyOfClass(word) == "reflection";
    }
    for (const std::string_view method : detailMethods) {
        if (word.size() == method.size() && syntax::lowerCase(word) == syntax::lowerCase(method)) {
            methods.insert(method);
        }
    }
    syntax::forEachChild(node, [this](const syntax::Node& child) { scan(child); });
}

void ReflectedDetails::describe(const syntax::Declaration& declaration,
                                const ConstantLowering& lowerConstant,
                                std::vector<abi::Attribute>& into) const {
    const auto add = [&into](std::string_view name, abi::Constant value) {
        into.push_back({std::string(name), {{"", std::move(value)}}});
    };
    for (const syntax::Attribute* attribute : declaration.attributes) {
        if (needs("getAttributes")) {
            into.push_back(
                {std::string(abi::reflected::attributePrefix) + attribute->name->resolved});
            for (const syntax::Argument* argument : attribute->arguments.items) {
                into.back().arguments.push_back({argument->name, lowerConstant(*argument->value)});
            }
        }
    }
    if (const auto* parameter = declaration.tryAs<syntax::Parameter>()) {
        const syntax::Expression* value = parameter->defaultValue;
        if (needs("getDefaultValue") && value != nullptr &&
            (value->is<syntax::Constant>() || !foldLiteral(*value))) {
            add(abi::reflected::defaultValue, lowerConstant(*value));
        }
        return;
    }
    const syntax::SourceFile& source = sources.file(declaration.span.file);
    const std::string_view comment =
        needs("getDocComment") ? docCommentOf(declaration, source.text()) : "";
    if (!comment.empty()) {
        add(abi::reflected::comment, abi::Constant::ofString(std::string(comment)));
    }
    if (needs("getEndLine") &&
        (declaration.is<syntax::Function>() || declaration.is<syntax::Class>())) {
        add(abi::reflected::endLine, abi::Constant::ofInt(source.line(declaration.span.end - 1)));
    }
}

} // namespace howdah::lower
