// Fills `$argv`, `$_SERVER` and the like.
#include "runtime/core/process/superglobals.h"

#include "runtime/core/arrays/array.h"
#include "runtime/core/memory/heap.h"
#include "runtime/core/process/program.h"
#include "runtime/core/process/real_path.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/values/string.h"

#include <array>
#include <chrono>
#include <cstdlib>
#include <unistd.h>

namespace howdah::runtime {
namespace {

const Array* firstArguments = nullptr;

Value literalText(std::string_view text) {
    return stringValue(internString(text));
}

Value literalArray(Array* array) {
    makeImmortal(&array->header);
    return arrayValue(array);
}

void setEntry(Array* array, std::string_view key, Value value) {
    arraySet(array, Key::ofString(internString(key)), value);
}

Array* environmentArray() {
    Array* variables = newHash(64);
    visitEnvironment([variables](std::string_view name, std::string_view value) {
        setEntry(variables, name, literalText(value));
    });
    return variables;
}

void defineGlobal(std::string_view name, Value value) {
    replace(*globalScope().findOrAdd(internString(name)), value);
}

/// `howdahc run` passes on the script's name as it was typed, which is how PHP reports it.
Value scriptName(std::span<char*> arguments) {
    const bool namesScript = !arguments.empty() && realPath(arguments.front()) == view(filePath(0));
    return namesScript ? literalText(arguments.front()) : stringValue(filePath(0));
}

Value serverArray(Value script, Value arguments) {
    Array* server = environmentArray();
    for (const char* key : {"PHP_SELF", "SCRIPT_NAME", "SCRIPT_FILENAME", "PATH_TRANSLATED"}) {
        setEntry(server, key, script);
    }
    const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
    setEntry(server, "DOCUMENT_ROOT", literalText(""));
    setEntry(server, "REQUEST_TIME", intValue(static_cast<int64_t>(now.count())));
    setEntry(server, "REQUEST_TIME_FLOAT", floatValue(now.count()));
    setEntry(server, "argv", arguments);
    setEntry(server, "argc", intValue(arraySize(arguments.array)));
    return literalArray(server);
}

} // namespace

void visitEnvironment(const std::function<void(std::string_view, std::string_view)>& visit) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const size_t equals = text.find('=');
        if (equals != 0 && equals != std::string_view::npos) {
            visit(text.substr(0, equals), text.substr(equals + 1));
        }
    }
}

void defineSuperglobals(std::span<char*> arguments) {
    const Value script = scriptName(arguments);
    Array* list = newList(arguments.size());
    arrayAppend(list, script);
    for (size_t index = 1; index < arguments.size(); ++index) {
        arrayAppend(list, literalText(arguments[index]));
    }
    const Value argumentList = literalArray(list);
    firstArguments = argumentList.array;
    defineGlobal("argv", argumentList);
    defineGlobal("argc", intValue(arraySize(list)));
    for (const char* name : {"_GET", "_POST", "_COOKIE", "_FILES"}) {
        defineGlobal(name, arrayValue(emptyArray()));
    }
    defineGlobal("_SERVER", serverArray(script, argumentList));
}

const Array* programArguments() {
    return firstArguments;
}

void defineLateSuperglobal(std::string_view name) {
    if ((name == "_ENV" || name == "_REQUEST") && globalScope().find(name) == nullptr) {
        defineGlobal(name,
                     name == "_ENV" ? literalArray(environmentArray()) : arrayValue(emptyArray()));
    }
}

} // namespace howdah::runtime
