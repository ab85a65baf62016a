// Finds builtins for the compiler, and parses each declaration when it is first asked for.
#include "runtime/abi/builtins.h"

#include "runtime/abi/builtin_texts.h"
#include "runtime/abi/class_families.h"
#include "runtime/abi/declaration_text.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

namespace howdah::abi {
namespace {

bool precedesInLowerCase(std::string_view left, std::string_view right) {
    const auto lower = [](char byte) {
        return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
    };
    return std::ranges::lexicographical_compare(left, right, {}, lower, lower);
}

std::span<const BuiltinText> rowsNamed(std::span<const BuiltinText> rows, std::string_view name) {
    return std::ranges::equal_range(rows, name, precedesInLowerCase, &BuiltinText::name);
}

/// The result lives as long as the process.
template <typename Declaration, typename Parse>
const Declaration* parseOnce(const BuiltinText& row, Parse parse) {
    static std::mutex mutex;
    static std::unordered_map<const BuiltinText*, Declaration> known;
    const std::scoped_lock lock(mutex);
    if (const auto found = known.find(&row); found != known.end()) {
        return &found->second;
    }
    Parsed<Declaration> parsed = parse();
    if (!parsed.value) {
        throw std::logic_error("the builtin " + std::string(row.name) +
                               " is declared wrongly: " + parsed.error);
    }
    return &known.emplace(&row, std::move(*parsed.value)).first->second;
}

const FunctionDeclaration* signatureOf(const BuiltinText& row, FunctionDeclaration::Kind kind) {
    return parseOnce<FunctionDeclaration>(row,
                                          [&] { return parseSignature(kind, row.name, row.text); });
}

std::vector<std::string_view> namesOf(std::span<const BuiltinText> rows) {
    std::vector<std::string_view> names;
    for (const BuiltinText& row : rows) {
        names.push_back(row.name);
    }
    return names;
}

} // namespace

const FunctionDeclaration* findBuiltinFunction(std::string_view name) {
    const auto rows = rowsNamed(builtinFunctionTexts(), name);
    return rows.empty() ? nullptr : signatureOf(rows.front(), FunctionDeclaration::Kind::Function);
}

bool isBuiltinClass(std::string_view name) {
    return !rowsNamed(builtinClassTexts(), name).empty();
}

std::string_view familyOfClass(std::string_view name) {
    const auto rows = rowsNamed(builtinFamilyTexts(), name);
    return rows.empty() ? "" : rows.front().text;
}

std::vector<const FunctionDeclaration*> findBuiltinMethods(std::string_view name) {
    std::vector<const FunctionDeclaration*> methods;
    for (const BuiltinText& row : rowsNamed(builtinMethodTexts(), name)) {
        methods.push_back(signatureOf(row, FunctionDeclaration::Kind::Method));
    }
    return methods;
}

const Constant* findBuiltinConstant(std::string_view name) {
    const auto rows = builtinConstantTexts();
    const auto row = std::ranges::lower_bound(rows, name, {}, &BuiltinText::name);
    if (row == rows.end() || row->name != name) {
        return nullptr;
    }
    return parseOnce<Constant>(*row, [&] { return parseConstant(row->text); });
}

std::span<const std::string_view> builtinFunctionNames() {
    static const std::vector<std::string_view> names = namesOf(builtinFunctionTexts());
    return names;
}

std::span<const std::string_view> builtinClassNames() {
    static const std::vector<std::string_view> names = namesOf(builtinClassTexts());
    return names;
}

} // namespace howdah::abi
