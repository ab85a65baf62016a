// Takes names from the builtins' declarations and from the text.
#include "views/models/completion.h"

#include "compiler/syntax/lexer.h"
#include "runtime/abi/builtins.h"
#include "runtime/abi/declaration_text.h"
#include "views/models/wording.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace howdah::views {
namespace {

bool isPartOfName(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

QString describeType(const abi::TypeDeclaration& type) {
    return type.isDeclared() ? toQString(abi::printType(type)) : QString();
}

QString describeParameter(const abi::ParameterDeclaration& parameter) {
    const QString text = QString("%1 %2%3$%4")
                             .arg(describeType(parameter.type), parameter.byReference ? "&" : "",
                                  parameter.isVariadic ? "..." : "", toQString(parameter.name));
    return parameter.isOptional && !parameter.isVariadic ? '[' + text.trimmed() + ']'
                                                         : text.trimmed();
}

/// A guess from the ends of the lines above, so that typing does not lex the whole text.
size_t startOfStatement(std::string_view text, size_t offset) {
    constexpr size_t farthest = 2000;
    const size_t limit = offset - std::min(offset, farthest);
    for (size_t at = offset; at > limit + 1; --at) {
        const bool endsLine = text[at - 1] == '\n' || text[at - 1] == '\r';
        if (endsLine && std::string_view(";{}/").find(text[at - 2]) != std::string_view::npos) {
            return at;
        }
    }
    return limit;
}

} // namespace

std::string_view nameBefore(std::string_view text, size_t offset) {
    size_t begin = offset;
    while (begin > 0 && isPartOfName(text[begin - 1])) {
        --begin;
    }
    const std::string_view earlier = text.substr(0, begin);
    if (earlier.ends_with("->") || earlier.ends_with("::")) {
        return {};
    }
    begin -= earlier.ends_with('$') ? 1 : 0;
    return text.substr(begin, offset - begin);
}

QByteArrayList completionsOf(std::string_view prefix, std::string_view text) {
    const auto continuesPrefix = [prefix](std::string_view name) {
        return name.starts_with(prefix);
    };
    std::set<std::string_view> names;
    if (prefix.starts_with('$')) {
        constexpr std::array<std::string_view, 6> predefined{"$argc",    "$argv", "$this",
                                                             "$GLOBALS", "$_ENV", "$_SERVER"};
        std::ranges::copy_if(predefined, std::inserter(names, names.end()), continuesPrefix);
        for (size_t at = text.find(prefix); at != text.npos; at = text.find(prefix, at + 1)) {
            names.emplace(text.begin() + at,
                          std::find_if_not(text.begin() + at + 1, text.end(), isPartOfName));
        }
    } else {
        for (const auto builtins : {abi::builtinFunctionNames(), abi::builtinClassNames()}) {
            std::ranges::copy_if(builtins, std::inserter(names, names.end()), continuesPrefix);
        }
    }
    names.erase(prefix);
    QByteArrayList completions;
    for (const std::string_view name : names) {
        completions << QByteArray(name.data(), std::ssize(name));
    }
    return completions;
}

OpenCall openCallAt(std::string_view text, size_t offset) {
    using enum syntax::TokenKind;
    const size_t start = startOfStatement(text, offset);
    const std::string_view tag = "<?php ";
    std::vector<OpenCall> open(1);
    for (const syntax::Token& token :
         syntax::tokenize(std::string(tag).append(text.substr(start, offset - start)))) {
        if (token.kind == LeftParen) {
            open.push_back({nameBefore(text, start + token.begin - tag.size())});
        } else if (token.kind == LeftBracket) {
            open.emplace_back();
        } else if ((token.kind == RightParen || token.kind == RightBracket) && open.size() > 1) {
            open.pop_back();
        } else if (token.kind == Comma) {
            ++open.back().argument;
        } else if (token.kind == Semicolon) {
            open.resize(1);
        }
    }
    const auto named = std::find_if(open.rbegin(), open.rend(),
                                    [](const OpenCall& call) { return !call.name.empty(); });
    return named == open.rend() ? OpenCall{} : *named;
}

CallTip callTipOf(std::string_view name, int argument) {
    const abi::FunctionDeclaration* function =
        name.empty() ? nullptr : abi::findBuiltinFunction(name);
    if (function == nullptr) {
        return {};
    }
    CallTip tip{toQString(function->name).toUtf8() + '('};
    for (int index = 0; index < std::ssize(function->parameters); ++index) {
        const abi::ParameterDeclaration& parameter = function->parameters[index];
        tip.text += index == 0 ? "" : ", ";
        const qsizetype begin = tip.text.size();
        tip.text += describeParameter(parameter).toUtf8();
        if (index == argument || (parameter.isVariadic && index < argument)) {
            tip.parameterBegin = begin;
            tip.parameterEnd = tip.text.size();
        }
    }
    const QByteArray result = describeType(function->returnType).toUtf8();
    tip.text += result.isEmpty() ? ")" : "): " + result;
    return tip;
}

QString signatureOf(std::string_view name) {
    return QString::fromUtf8(callTipOf(name, 0).text);
}

} // namespace howdah::views
