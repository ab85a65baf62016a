// Checks the parameters and results of compiled functions against their declarations.
#include "runtime/abi/entry/calls.h"
#include "runtime/abi/frame_line.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/calls/invocation.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/reference.h"

namespace howdah::runtime {

using abi::Frame;
using abi::Function;
using abi::SiteCache;
using abi::TypeDeclaration;

namespace {

TypeScope typeScopeOf(const Frame* frame) {
    return {frame->function->scope, calledClassOf(frame->self)};
}

/// Closures and traits run one site in many scopes, and `static` varies in any method.
bool dependsOnCall(const TypeDeclaration& type, const Function* function) {
    if ((type.mask & (TypeDeclaration::staticClass | TypeDeclaration::callable)) != 0) {
        return true;
    }
    const size_t index = function - runningProgram().functions;
    const bool isOriginal = index < programDeclaration().functions.size();
    return !isOriginal && std::ranges::any_of(type.classes, [](const auto& names) {
        return sameName(names.front(), "self") || sameName(names.front(), "parent");
    });
}

inline bool passesAtOnce(const TypeDeclaration& type, Value value, const SiteCache* site) {
    return (type.mask & bit(value.tag)) != 0 ||
           (value.tag == Tag::Object && value.object->type == site->key);
}

/// `site` may be null.
bool passesAsItIs(const TypeDeclaration& type, Value value, SiteCache* site) {
    if (!hasType(type, value, typeScopeOf(hw_frame))) {
        return false;
    }
    if (value.tag == Tag::Object && site != nullptr && !dependsOnCall(type, hw_frame->function)) {
        site->key = value.object->type;
        site->scope = hw_frame->function->scope;
    }
    return true;
}

/// A typed reference is never converted, since its properties might not take the new value.
bool convertSlot(const TypeDeclaration& type, Value& slot, bool strict) {
    if (slot.tag == Tag::Reference && slot.reference->typeSources != nullptr) {
        return false;
    }
    return coerceScalar(type.mask, *dereference(&slot), strict);
}

bool hasCompiledCaller(const Frame* frame) {
    return frame->parent != nullptr && !isBuiltin(frame->parent->function);
}

[[noreturn]] void throwMissingArgument(const Frame* frame, uint32_t position) {
    const Function* function = frame->function;
    if (position < frame->argumentCount) {
        throwNew("ArgumentCountError", describeArgument(function, position), " not passed");
    }
    std::string place;
    if (hasCompiledCaller(frame)) {
        place = joined(" in ", filePath(frame->parent->function->declaration->file), " on line ",
                       abi::lineOf(frame->parent));
    }
    const uint32_t required = infoOf(function).requiredCount;
    throwNew("ArgumentCountError", "Too few arguments to function ", qualifiedName(function),
             "(), ", frame->argumentCount, " passed", place, " and ",
             required == function->parameterCount ? "exactly " : "at least ", required,
             " expected");
}

/// It leaves a TypeError in flight without unwinding.
void checkArgument(uint32_t position, Value& slot, SiteCache* site) {
    const Frame* frame = hw_frame;
    const Function* function = frame->function;
    const TypeDeclaration& type = parameterAt(function, position)->type;
    if (slot.tag == Tag::Undefined) {
        throwMissingArgument(frame, position);
    }
    if (passesAsItIs(type, dereference(slot), site) ||
        convertSlot(type, slot, isStrictFrame(frame->parent))) {
        return;
    }
    std::string place;
    if (hasCompiledCaller(frame)) {
        place = joined(", called in ", filePath(frame->parent->function->declaration->file),
                       " on line ", abi::lineOf(frame->parent));
    }
    raiseNew("TypeError", describeArgument(function, position), " must be of type ",
             describeType(type, function->scope), ", ", describeValue(dereference(slot)), " given",
             place);
}

[[noreturn]] void refuseResult(const Frame* frame, Value result) {
    const Function* function = frame->function;
    TypeDeclaration type = function->declaration->returnType;
    if ((type.mask & TypeDeclaration::never) != 0) {
        throwTypeError(qualifiedName(function), "(): never-returning ",
                       function->scope != nullptr ? "method" : "function",
                       " must not implicitly return");
    }
    const Class* called = calledClassOf(frame->self);
    if ((type.mask & TypeDeclaration::staticClass) != 0 && called != nullptr) {
        type.mask &= ~TypeDeclaration::staticClass;
        type.classes.push_back({std::string(called->displayName())});
    }
    throwTypeError(qualifiedName(function), "(): Return value must be of type ",
                   describeType(type, function->scope), ", ",
                   result.tag == Tag::Undefined ? "none" : describeValue(result), " returned");
}

} // namespace

extern "C" void hw_parameter_check(int64_t index, SiteCache* site) {
    Value& slot = argumentSlots(hw_frame)[index];
    const TypeDeclaration& type = hw_frame->function->declaration->parameters[index].type;
    if (passesAtOnce(type, slot, site) || (slot.tag != Tag::Undefined && !type.isDeclared())) {
        return;
    }
    guard([&] { checkArgument(static_cast<uint32_t>(index), slot, site); });
}

extern "C" Array* hw_parameter_rest() {
    return guard([] {
        Frame* frame = hw_frame;
        const uint32_t first = frame->function->parameterCount;
        const bool hasNames = (frame->flags & Frame::hasNamedArguments) != 0;
        if (frame->argumentCount <= first && !hasNames) {
            return emptyArray();
        }
        const uint32_t end = std::max(first, frame->argumentCount);
        auto rest = adopt(newList(end - first));
        const uint32_t accepted =
            acceptedTags(frame->function->declaration->parameters.back().type);
        for (uint32_t position = first; position < end; ++position) {
            Value& slot = argumentSlots(frame)[position];
            if ((accepted & bit(slot.tag)) == 0) {
                checkArgument(position, slot, nullptr);
                checkException();
            }
            arrayAppend(rest.get(), retain(slot));
        }
        if (hasNames) {
            for (const auto [key, value] : entriesOf(frame->namedArguments)) {
                checkArgument(end, value, nullptr);
                checkException();
                arraySet(rest.get(), key, retain(value));
            }
        }
        return rest.take();
    });
}

extern "C" Value hw_result_check(Value result, SiteCache* site) {
    const TypeDeclaration& type = hw_frame->function->declaration->returnType;
    const bool isStatic = (type.mask & TypeDeclaration::staticClass) != 0 &&
                          result.tag == Tag::Object &&
                          result.object->type == calledClassOf(hw_frame->self);
    if (isStatic || passesAtOnce(type, result, site)) {
        return result;
    }
    return guard([&] {
        auto owned = adopt(result);
        if (result.tag == Tag::Undefined && (type.mask & TypeDeclaration::voidType) != 0) {
            return nullValue();
        }
        if (result.tag == Tag::Undefined ||
            !(passesAsItIs(type, dereference(result), site) ||
              convertSlot(type, owned.slot(), isStrictFrame(hw_frame)))) {
            refuseResult(hw_frame, dereference(owned.get()));
        }
        return owned.take();
    });
}

} // namespace howdah::runtime
