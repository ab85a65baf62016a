// What a program has defined: constants, variables and included files.
#include "runtime/abi/builtin_record.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/process/constants.h"
#include "runtime/core/process/include.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/scope.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

/// An owned copy with no Reference at any depth, so that nothing can change the constant later.
Value freezeForConstant(Arguments arguments, Value value) {
    if (value.tag != Tag::Array || isImmortal(value.block)) {
        return retain(value);
    }
    checkStack();
    const RecursionGuard visit(value.block);
    if (visit.isRecursive()) {
        arguments.failValue(1, "cannot be a recursive array");
    }
    ArrayHandle frozen = adopt(newList(arraySize(value.array)));
    for (const auto [key, element] : entriesOf(value.array)) {
        arraySet(frozen.get(), key, freezeForConstant(arguments, dereference(element)));
    }
    return frozen.takeValue();
}

/// Borrowed. A missing class constant throws unless `quiet`; anything else missing is Undefined.
Value constantByName(std::string_view name, bool quiet) {
    name = withoutLeadingBackslash(name);
    if (const size_t colons = name.rfind("::"); colons != std::string_view::npos) {
        return classConstantByName(name.substr(0, colons), name.substr(colons + 2), quiet);
    }
    const Value* value = findConstant(name, quiet);
    return value != nullptr ? *value : undefinedValue();
}

void addBuiltinConstants(Array* constants) {
    for (const auto& record : std::span(hw_constants_by_name.entries, hw_constants_by_name.size)) {
        arraySet(constants, record.name, retain(*findConstant(record.name, true)));
    }
}

void addUserConstants(Array* constants) {
    for (const GlobalConstant* constant : userConstants()) {
        arraySet(constants, constant->name, retain(constant->value));
    }
}

} // namespace

HOWDAH_FUNCTION(define,
                "(string $constant_name, mixed $value, bool $case_insensitive = false): bool") {
    if (arguments.text(0).find("::") != std::string_view::npos) {
        arguments.failValue(0, "cannot be a class constant");
    }
    if (arguments.boolean(2)) {
        arguments.warn("Argument #3 ($case_insensitive) is ignored since declaration of "
                       "case-insensitive constants is no longer supported");
    }
    return defineConstant(arguments.text(0), freezeForConstant(arguments, arguments[1])) != nullptr;
}

HOWDAH_FUNCTION(defined, "(string $constant_name): bool") {
    return constantByName(arguments.text(0), true).tag != Tag::Undefined;
}

HOWDAH_FUNCTION(constant, "(string $name): mixed") {
    const Value value = constantByName(arguments.text(0), false);
    if (value.tag == Tag::Undefined) {
        throwError("Undefined constant \"", withoutLeadingBackslash(arguments.text(0)), '"');
    }
    return retain(value);
}

HOWDAH_FUNCTION(get_defined_constants, "(bool $categorize = false): array") {
    Array* builtins = newHash();
    addBuiltinConstants(builtins);
    if (!arguments.boolean(0)) {
        addUserConstants(builtins);
        return builtins;
    }
    Array* categories = newHash();
    arraySet(categories, "Core", arrayValue(builtins));
    if (!userConstants().empty()) {
        Array* user = newHash();
        addUserConstants(user);
        arraySet(categories, "user", arrayValue(user));
    }
    return categories;
}

HOWDAH_FUNCTION(get_defined_vars, "(): array") {
    forbidDynamicCall();
    return variablesToArray(callerScope());
}

HOWDAH_FUNCTION(get_included_files, "(): array") {
    Array* paths = newList();
    for (const uint32_t file : includedFiles()) {
        arrayAppend(paths, stringValue(filePath(file)));
    }
    return paths;
}

HOWDAH_ALIAS(get_required_files, get_included_files)

HOWDAH_FUNCTION(get_include_path, "(): string|false") {
    return includePath();
}

HOWDAH_FUNCTION(set_include_path, "(string $include_path): string|false") {
    if (arguments.text(0).find('\0') != std::string_view::npos) {
        arguments.failValue(0, "must not contain any null bytes");
    }
    if (arguments.text(0).empty()) {
        return false;
    }
    return std::exchange(includePath(), arguments.text(0));
}

HOWDAH_FUNCTION(stream_resolve_include_path, "(string $filename): string|false") {
    const std::optional<std::string> path = resolveIncludePath(arguments.text(0));
    return path ? Result(*path) : Result(false);
}

} // namespace howdah::runtime
