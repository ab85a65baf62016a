// Takes names from the builtins' declarations and from the text.
#include "views/models/completion.h"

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

QString describeParameter(const abi::ParameterDeclaration& parameter) {
    const QString text =
        QString("%1 %2%3$%4")
            .arg(toQString(abi::printType(parameter.type)), parameter.byReference ? "&" : "",
                 parameter.isVariadic ? "..." : "", toQString(parameter.name));
    return parameter.isOptional && !parameter.isVariadic ? '[' + text.trimmed() + ']'
                                                         : text.trimmed();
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
    std::set<std::string_view> names;
    if (prefix.starts_with('$')) {
        for (size_t at = text.find(prefix); at != text.npos; at = text.find(prefix, at + 1)) {
            names.emplace(text.begin() + at,
                          std::find_if_not(text.begin() + at + 1, text.end(), isPartOfName));
        }
    } else {
        for (const auto builtins : {abi::builtinFunctionNames(), abi::builtinClassNames()}) {
            std::ranges::copy_if(
                builtins, std::inserter(names, names.end()),
                [prefix](std::string_view name) { return name.starts_with(prefix); });
        }
    }
    names.erase(prefix);
    QByteArrayList completions;
    for (const std::string_view name : names) {
        completions << QByteArray(name.data(), std::ssize(name));
    }
    return completions;
}

QString signatureOf(std::string_view name) {
    const abi::FunctionDeclaration* function =
        name.empty() ? nullptr : abi::findBuiltinFunction(name);
    if (function == nullptr) {
        return {};
    }
    QStringList parameters;
    std::ranges::transform(function->parameters, std::back_inserter(parameters), describeParameter);
    const QString result = toQString(abi::printType(function->returnType));
    return QString("%1(%2)%3")
        .arg(toQString(function->name), parameters.join(", "),
             result.isEmpty() ? QString() : ": " + result);
}

} // namespace howdah::views
