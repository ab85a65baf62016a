// Turns the chain of frames into PHP's backtrace array.
#include "runtime/core/process/backtrace.h"

#include "runtime/abi/frame_line.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/arrays/storage.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <array>

namespace howdah::runtime {

TraceOptions exceptionTraceOptions;

namespace {

using abi::Frame;
using FunctionKind = abi::FunctionDeclaration::Kind;

struct EntryWords {
    String* file = internString("file");
    String* line = internString("line");
    String* function = internString("function");
    String* className = internString("class");
    String* object = internString("object");
    String* type = internString("type");
    String* arguments = internString("args");
    String* arrow = internString("->");
    String* colons = internString("::");
};

const EntryWords& entryWords() {
    static const EntryWords words;
    return words;
}

void addField(Array* entry, String* key, Value value) {
    arrayAddNew(entry, Key::exact(key), value);
}

/// PHP compiles a call of these by name to an instruction, which has no frame.
bool isInstructionInPhp(const Frame* frame) {
    constexpr std::array<std::string_view, 7> names = {
        "call_user_func", "call_user_func_array", "strlen",   "count",
        "sizeof",         "array_key_exists",     "get_class"};
    const abi::Function* function = frame->function;
    return isBuiltin(function) && function->scope == nullptr && frame->self != calledDynamically &&
           std::ranges::find(names, view(infoOf(function).name)) != names.end();
}

bool isClosureInvoke(const Frame* frame) {
    return isBuiltin(frame->function) && view(infoOf(frame->function).name) == "__invoke";
}

/// A constant expression has an entry only where it stands on another line than its use.
bool hasNoEntry(const Frame* frame) {
    const abi::FunctionDeclaration& declaration = *frame->function->declaration;
    const Frame* user = compiledFrame(frame->parent);
    if (declaration.kind == FunctionKind::Initializer) {
        return user == nullptr || user->function->declaration->kind == FunctionKind::Initializer ||
               (abi::lineOf(user) == abi::lineOf(frame) &&
                user->function->declaration->file == declaration.file);
    }
    return declaration.kind == FunctionKind::Script ? user == nullptr : isInstructionInPhp(frame);
}

Value tracedArgument(const Frame* frame, uint32_t position, Value argument) {
    argument = argument.tag == Tag::Undefined ? nullValue() : dereference(argument);
    if (!isSensitiveArgument(frame->function, position)) {
        return retain(argument);
    }
    Object* hidden = newObject(builtinClass("SensitiveParameterValue"));
    replace(slotsOf(hidden)[0], retain(argument));
    return objectValue(hidden);
}

Array* tracedArguments(Frame* frame) {
    const bool hasNamed = (frame->flags & Frame::hasNamedArguments) != 0;
    if (frame->argumentCount == 0 && !hasNamed) {
        return emptyArray();
    }
    Array* arguments = newList(frame->argumentCount);
    uint32_t position = 0;
    for (const Value argument : argumentsOf(frame)) {
        arrayAppend(arguments, tracedArgument(frame, position++, argument));
    }
    if (hasNamed) {
        for (const auto [key, value] : entriesOf(frame->namedArguments)) {
            arraySet(arguments, key, tracedArgument(frame, frame->function->parameterCount, value));
        }
    }
    return arguments;
}

void addCallSite(Array* entry, const Frame* frame) {
    const Frame* caller = frame->parent;
    while (caller != nullptr && (isInstructionInPhp(caller) || isClosureInvoke(caller))) {
        caller = caller->parent;
    }
    if (caller != nullptr && !isBuiltin(caller->function)) {
        const SourceLocation site =
            locationIn(caller->function->declaration->file, abi::lineOf(caller));
        addField(entry, entryWords().file, stringValue(site.file));
        addField(entry, entryWords().line, intValue(site.line));
    }
}

void addCall(Array* entry, Frame* frame, TraceOptions options) {
    const EntryWords& words = entryWords();
    const Class* scope = frame->function->scope;
    Object* self = thisOf(frame->self);
    addField(entry, words.function, retain(stringValue(infoOf(frame->function).name)));
    if (scope != nullptr || self != nullptr) {
        addField(entry, words.className,
                 stringValue((scope != nullptr ? scope : self->type)->name));
        if (self != nullptr && options.withObjects) {
            addField(entry, words.object, objectValue(retain(self)));
        }
        addField(entry, words.type, stringValue(self != nullptr ? words.arrow : words.colons));
    }
    if (options.withArguments) {
        addField(entry, words.arguments, arrayValue(tracedArguments(frame)));
    }
}

/// An immortal array with these keys.
const Array* newEntryModel(std::initializer_list<String*> keys) {
    Array* model = newHash(keys.size());
    for (String* key : keys) {
        addField(model, key, nullValue());
    }
    makeImmortal(&model->header);
    return model;
}

Array* fillEntryModel(const Array* model, std::initializer_list<Value> values) {
    Array* entry = cloneBuckets(model);
    Bucket* bucket = entry->buckets;
    for (const Value value : values) {
        (bucket++)->value = value;
    }
    return entry;
}

/// An exception's entry for a call from compiled code to compiled code, without hashing its keys.
/// It is null for any other.
Array* usualEntry(Frame* frame, TraceOptions options) {
    const abi::Function* function = frame->function;
    const FunctionKind kind = function->declaration->kind;
    const Frame* caller = frame->parent;
    if (caller == nullptr || isBuiltin(caller->function) || kind == FunctionKind::Script ||
        kind == FunctionKind::Initializer || options.withObjects || !options.withArguments ||
        heapIsWatched || (function->scope == nullptr && frame->self != 0)) {
        return nullptr;
    }
    const EntryWords& words = entryWords();
    const SourceLocation site =
        locationIn(caller->function->declaration->file, abi::lineOf(caller));
    const Value file = stringValue(site.file);
    const Value name = stringValue(infoOf(function).name);
    const Value arguments = arrayValue(tracedArguments(frame));
    if (function->scope == nullptr) {
        static const Array* model =
            newEntryModel({words.file, words.line, words.function, words.arguments});
        return fillEntryModel(model, {file, intValue(site.line), name, arguments});
    }
    static const Array* model = newEntryModel(
        {words.file, words.line, words.function, words.className, words.type, words.arguments});
    String* type = thisOf(frame->self) != nullptr ? words.arrow : words.colons;
    return fillEntryModel(model,
                          {file, intValue(site.line), name, stringValue(function->scope->name),
                           stringValue(type), arguments});
}

void addInclude(Array* entry, const Frame* frame, bool withPath) {
    if (withPath) {
        const std::array path = {stringValue(filePath(frame->function->declaration->file))};
        addField(entry, entryWords().arguments, arrayValue(newListOf(path)));
    }
    const std::string_view name = includeName(frame->flags >> includeKindShift);
    addField(entry, entryWords().function, stringValue(internString(name)));
}

} // namespace

std::string_view includeName(uint32_t kind) {
    constexpr std::array names = {"include", "include_once", "require", "require_once"};
    return names[kind % names.size()];
}

Array* captureTrace(Frame* frame, TraceOptions options) {
    Array* trace = emptyArray();
    for (; frame != nullptr && arraySize(trace) < options.limit; frame = frame->parent) {
        if (hasNoEntry(frame)) {
            continue;
        }
        if (Array* usual = usualEntry(frame, options)) {
            arrayAppend(separateArray(trace), arrayValue(usual));
            continue;
        }
        Array* entry = newHash(6);
        addCallSite(entry, frame);
        const FunctionKind kind = frame->function->declaration->kind;
        if (kind == FunctionKind::Script) {
            addInclude(entry, frame, options.withArguments && arraySize(trace) != 0);
        } else if (kind == FunctionKind::Initializer) {
            addField(entry, entryWords().function,
                     stringValue(internString("[constant expression]")));
        } else {
            addCall(entry, frame, options);
        }
        arrayAppend(separateArray(trace), arrayValue(entry));
    }
    return trace;
}

} // namespace howdah::runtime
