// Fills in, chains and describes exceptions.
#include "runtime/core/process/throwable.h"

#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/process/backtrace.h"
#include "runtime/core/process/diagnostics.h"
#include "runtime/core/values/string.h"

#include <vector>

namespace howdah::runtime {
namespace {

Class* rootClassOf(const Object* throwable) {
    Class* type = throwable->type;
    while (type->parent != nullptr) {
        type = type->parent;
    }
    return type;
}

Value& slotOf(Object* throwable, ThrowableSlot slot) {
    return *dereference(&slotsOf(throwable)[static_cast<size_t>(slot)]);
}

Object* previousOf(Object* throwable) {
    const Value previous = slotOf(throwable, ThrowableSlot::Previous);
    return previous.tag == Tag::Object ? previous.object : nullptr;
}

/// The exception and those before it. Calling a constructor again can make the chain a loop.
std::vector<Object*> chainOf(Object* throwable) {
    std::vector<Object*> chain;
    for (; throwable != nullptr && (throwable->header.info & block_flag::visiting) == 0;
         throwable = previousOf(throwable)) {
        throwable->header.info |= block_flag::visiting;
        chain.push_back(throwable);
    }
    for (Object* link : chain) {
        link->header.info &= ~block_flag::visiting;
    }
    return chain;
}

std::string readText(Object* throwable, std::string_view property, bool quiet = false) {
    const ValueHandle value = adopt(readThrowable(throwable, property, quiet));
    return std::string(view(adopt(toString(value.get()))));
}

int64_t readLine(Object* throwable, bool quiet = false) {
    return toInt(adopt(readThrowable(throwable, "line", quiet)).get());
}

bool isBuiltinNamed(const Object* object, std::string_view name) {
    return object->type->isBuiltin && object->type->displayName() == name;
}

std::string describeAlone(Object* throwable) {
    std::string message = readText(throwable, "message");
    const std::string file = readText(throwable, "file");
    const int64_t line = readLine(throwable);
    const bool blamesCaller = message.find(", called in ") != std::string::npos;
    if (blamesCaller && (isBuiltinNamed(throwable, "TypeError") ||
                         isBuiltinNamed(throwable, "ArgumentCountError"))) {
        message += " and defined";
    }
    const ValueHandle trace = share(slotOf(throwable, ThrowableSlot::Trace));
    return joined(throwable->type->displayName(), message.empty() ? "" : ": ", message, " in ",
                  file, ':', line, "\nStack trace:\n",
                  trace.tag() == Tag::Array ? describeTrace(trace->array, true) : "#0 {main}");
}

} // namespace

Value readThrowable(Object* throwable, std::string_view property, bool quiet) {
    return readProperty(throwable, internString(property), rootClassOf(throwable), quiet);
}

void writeThrowable(Object* throwable, std::string_view property, Value value) {
    writeProperty(throwable, internString(property), value, rootClassOf(throwable));
}

void setThrowableSlot(Object* throwable, ThrowableSlot slot, Value value) {
    replace(slotOf(throwable, slot), value);
}

void recordOrigin(Object* throwable) {
    const SourceLocation location = currentLocation();
    String* file = location.file != nullptr ? location.file : internString("[no active file]");
    setThrowableSlot(throwable, ThrowableSlot::File, stringValue(file));
    setThrowableSlot(throwable, ThrowableSlot::Line, intValue(location.line));
    setThrowableSlot(throwable, ThrowableSlot::Trace,
                     arrayValue(captureTrace(hw_frame, exceptionTraceOptions)));
}

void chainPrevious(Object* exception, Object* previous) noexcept {
    ObjectHandle added = adopt(previous);
    if (!exception->type->isThrowable || !previous->type->isThrowable) {
        return;
    }
    // Two chains that share any link end in the same one.
    Object* last = chainOf(exception).back();
    if (previousOf(last) == nullptr && last != chainOf(previous).back()) {
        setThrowableSlot(last, ThrowableSlot::Previous, added.takeValue());
    }
}

std::string describeThrowable(Object* throwable) {
    std::vector<ObjectHandle> chain;
    for (Object* link : chainOf(throwable)) {
        chain.push_back(share(link));
    }
    std::vector<std::string> parts;
    parts.reserve(chain.size());
    for (const ObjectHandle& link : chain) {
        parts.push_back(describeAlone(link.get()));
    }
    std::string text;
    for (; !parts.empty(); parts.pop_back()) {
        text += (text.empty() ? "" : "\n\nNext ") + parts.back();
    }
    return text;
}

void displayUncaught(Object* throwable, ErrorLevel level) {
    const bool isParseError = isBuiltinNamed(throwable, "ParseError");
    std::string message;
    if (isParseError || isBuiltinNamed(throwable, "CompileError")) {
        message = readText(throwable, "message");
    } else {
        const ValueHandle text = adopt(callMethod(throwable, throwable->type->magic.toString));
        message = joined("Uncaught ", text->string, "\n  thrown");
    }
    const std::string file = readText(throwable, "file", true);
    const SourceLocation location = {file.empty() ? nullptr : internString(file),
                                     static_cast<uint32_t>(readLine(throwable, true))};
    displayError(isParseError ? ErrorLevel::Parse : level, location, message);
}

} // namespace howdah::runtime
