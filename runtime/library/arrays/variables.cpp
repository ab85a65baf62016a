// `compact` and `extract`, which move values between an array and the caller's variables.
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>

namespace howdah::runtime {
namespace {

enum class Extraction : uint8_t {
    Overwrite,
    Skip,
    PrefixSame,
    PrefixAll,
    PrefixInvalid,
    PrefixIfExists,
    IfExists,
};

constexpr int64_t extractsReferences = 256;

const Value* definedVariable(std::string_view name) {
    const Value* slot = callerScope().find(name);
    return slot != nullptr && slot->tag != Tag::Undefined ? slot : nullptr;
}

void compactVariable(Array* result, String* name) {
    if (const Value* slot = definedVariable(view(name))) {
        arraySet(result, Key::ofString(name), readOwned(*slot));
    } else if (view(name) != "this") {
        runningBuiltin().warn("Undefined variable $", name);
    } else if (Object* self = thisOf(compiledFrame(hw_frame)->self)) {
        arraySet(result, Key::exact(name), retain(objectValue(self)));
    }
}

void compactNames(Array* result, Value argument, size_t position) {
    const ValueHandle names = share(dereference(argument));
    if (names.tag() == Tag::String) {
        compactVariable(result, names->string);
        return;
    }
    if (names.tag() != Tag::Array) {
        runningBuiltin().warn("Argument #", position, " must be string or array of strings, ",
                              describeValue(names.get()), " given");
        return;
    }
    checkStack();
    const RecursionGuard visit(names->block);
    if (visit.isRecursive()) {
        throwError("Recursion detected");
    }
    for (const auto [key, element] : entriesOf(names->array)) {
        compactNames(result, element, position);
    }
}

bool isVariableName(std::string_view name) {
    const auto isNameByte = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
    };
    return !name.empty() && (name[0] < '0' || name[0] > '9') &&
           std::ranges::all_of(name, isNameByte);
}

/// The variable that an entry goes to, if any. It may still be no valid name.
std::optional<std::string> extractedName(Key key, Extraction mode, std::string_view prefix) {
    const std::string name = key.isString() ? joined(key.string) : joined(key.integer);
    const std::string prefixed = joined(prefix, '_', name);
    const bool exists = definedVariable(name) != nullptr;
    const bool isThis = name == "this";
    switch (mode) {
    case Extraction::Overwrite:
        return name;
    case Extraction::Skip:
        return exists || isThis ? std::nullopt : std::optional(name);
    case Extraction::PrefixSame:
        return exists || isThis ? prefixed : name;
    case Extraction::PrefixAll:
        return name.empty() ? name : prefixed;
    case Extraction::PrefixInvalid:
        return !isVariableName(name) || isThis ? prefixed : name;
    case Extraction::PrefixIfExists:
        if (!exists && callerScope().find(name) != nullptr) {
            return name; // PHP fills a variable that the code mentions but has not set.
        }
        return exists ? std::optional(prefixed) : std::nullopt;
    case Extraction::IfExists:
        break;
    }
    return exists ? std::optional(name) : std::nullopt;
}

Extraction readExtraction(Arguments arguments) {
    const int64_t number = arguments.integer(1) & ~extractsReferences;
    if (number < 0 || number > static_cast<int64_t>(Extraction::IfExists)) {
        arguments.failValue(1, "must be a valid extract type");
    }
    const auto mode = static_cast<Extraction>(number);
    if (mode > Extraction::Skip && mode < Extraction::IfExists && arguments.count() < 3) {
        arguments.failValue(2, "is required when using this extract type");
    }
    if (!arguments.text(2).empty() && !isVariableName(arguments.text(2))) {
        arguments.failValue(2, "must be a valid identifier");
    }
    return mode;
}

} // namespace

HOWDAH_CONSTANT(EXTR_OVERWRITE, "0")
HOWDAH_CONSTANT(EXTR_SKIP, "1")
HOWDAH_CONSTANT(EXTR_PREFIX_SAME, "2")
HOWDAH_CONSTANT(EXTR_PREFIX_ALL, "3")
HOWDAH_CONSTANT(EXTR_PREFIX_INVALID, "4")
HOWDAH_CONSTANT(EXTR_PREFIX_IF_EXISTS, "5")
HOWDAH_CONSTANT(EXTR_IF_EXISTS, "6")
HOWDAH_CONSTANT(EXTR_REFS, "256")

HOWDAH_FUNCTION(compact, "($var_name, ...$var_names): array") {
    forbidDynamicCall();
    ArrayHandle result = adopt(newHash(arguments.count()));
    for (size_t index = 0; index < arguments.count(); ++index) {
        compactNames(result.get(), arguments[index], index + 1);
    }
    return result;
}

HOWDAH_FUNCTION(extract,
                R"((array &?$array, int $flags = EXTR_OVERWRITE, string $prefix = ""): int)") {
    const Extraction mode = readExtraction(arguments);
    forbidDynamicCall();
    const bool binds = (arguments.integer(1) & extractsReferences) != 0;
    Array*& source = dereference(&arguments.slot(0))->array;
    const ArrayHandle array = share(binds ? separateArray(source) : source);
    int64_t count = 0;
    for (const auto [key, element] : entriesOf(array.get())) {
        const std::optional<std::string> name = extractedName(key, mode, arguments.text(2));
        if (!name || !isVariableName(*name) || *name == "GLOBALS") {
            continue;
        }
        if (*name == "this") {
            throwError("Cannot re-assign $this");
        }
        Value& variable = *callerScope().findOrAdd(adopt(newString(*name)).get());
        if (binds) {
            replace(variable, retain(referenceValue(makeReference(element))));
        } else {
            assignVariable(variable, readOwned(element));
        }
        ++count;
    }
    return count;
}

} // namespace howdah::runtime
