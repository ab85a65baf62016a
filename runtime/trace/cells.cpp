// Lists what each kind of block and frame holds.
#include "runtime/trace/cells.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/closure.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/memory/weak_table.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/numbers.h"
#include "runtime/core/process/constants.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/scope.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <set>

namespace howdah::runtime {
namespace {

/// The same pointer for the same text, for as long as the program runs.
const char* lastingText(std::string text) {
    static auto* const texts = new std::set<std::string>();
    return texts->insert(std::move(text)).first->c_str();
}

void appendClosureCells(Object* closure, Cells& cells) {
    const abi::Callee callee = calleeOf(closure);
    if (Object* bound = thisOf(callee.self)) {
        cells.push_back({.prefix = "$this", .value = objectValue(bound)});
    }
    if ((callee.function->flags & function_flag::fromCallable) != 0) {
        return;
    }
    const auto& declared = callee.function->declaration->statics;
    for (size_t index = 0; index < declared.size(); ++index) {
        if (const Value held = callee.function->statics[index]; held.tag != Tag::Undefined) {
            cells.push_back({.prefix = lastingText("$" + declared[index].name), .value = held});
        }
    }
}

void appendNativeCells(Object* object, Cells& cells) {
    if (isClosure(object)) {
        appendClosureCells(object, cells);
    } else if (object->type == weakMapClass) {
        for (const WeakEntry& entry : nativeState<WeakMapState>(object).entries) {
            cells.push_back(
                {nullptr, objectValue(entry.key), entry.value, abi::cell_flag::weakKey});
        }
    } else if (object->type->displayName() == "WeakReference") {
        Object* target = nativeState<WeakReferenceState>(object).target;
        cells.push_back({.prefix = "target",
                         .value = target != nullptr ? objectValue(target) : nullValue(),
                         .flags = abi::cell_flag::weakValue});
    } else if (const auto visitNative = object->type->native.visitChildren) {
        visitNative(object, [&](Header* child) {
            cells.push_back({.prefix = "holds", .value = valueOf(child)});
        });
    }
}

void appendObjectCells(Object* object, Cells& cells) {
    if ((object->header.info & objectIsCleared) != 0) {
        return;
    }
    const std::span<Value> slots = slotsOf(object);
    for (size_t slot = 0; slot < slots.size(); ++slot) {
        cells.push_back({"->", stringValue(object->type->slots[slot]->name), slots[slot]});
    }
    if (object->dynamicProperties != nullptr) {
        cells.push_back({.prefix = "properties", .value = arrayValue(object->dynamicProperties)});
    }
    appendNativeCells(object, cells);
}

bool isProvidedGlobal(const abi::NamedSlot& global, const std::vector<abi::NamedSlot>& named) {
    const std::string_view name = view(global.name);
    return (name == "argv" || name == "argc" || name.starts_with('_')) &&
           std::ranges::find(named, global.slot, &abi::NamedSlot::slot) == named.end();
}

void appendVariable(const abi::NamedSlot& variable, Cells& cells) {
    const bool isHidden = view(variable.name).starts_with('.');
    if (isHidden ? isCounted(*variable.slot) : variable.slot->tag != Tag::Undefined) {
        cells.push_back({isHidden ? "saved" : "$",
                         isHidden ? undefinedValue() : stringValue(variable.name), *variable.slot});
    }
}

} // namespace

abi::NodeKind nodeKindOf(Header* block) {
    const Value value = valueOf(block);
    switch (value.tag) {
    case Tag::String:
        return abi::NodeKind::String;
    case Tag::Array:
        return abi::NodeKind::Array;
    case Tag::Object:
        return isClosure(value.object) ? abi::NodeKind::Closure : abi::NodeKind::Object;
    case Tag::Reference:
        return abi::NodeKind::Reference;
    default:
        return abi::NodeKind::Resource;
    }
}

std::string labelOf(Header* block) {
    constexpr size_t longest = 32;
    const Value value = valueOf(block);
    switch (value.tag) {
    case Tag::String:
        return abi::printQuoted(view(value.string).substr(0, longest)) +
               (value.string->length > longest ? joined("… (", value.string->length, ')') : "");
    case Tag::Array:
        return "array";
    case Tag::Object:
        return objectId(value.object) == 0
                   ? joined(value.object->type->displayName(), " state")
                   : joined(value.object->type->displayName(), " #", objectId(value.object));
    case Tag::Reference:
        return "reference";
    default:
        return "resource";
    }
}

std::string scalarText(Value value) {
    switch (value.tag) {
    case Tag::Undefined:
        return {};
    case Tag::Bool:
        return value.integer != 0 ? "true" : "false";
    case Tag::Int:
        return std::to_string(value.integer);
    case Tag::Float:
        return exportFloat(value.real);
    default:
        return "null";
    }
}

void appendBlockCells(Header* block, Cells& cells) {
    // A block that is being destroyed may point at children that are gone.
    if (block->count <= 0) {
        return;
    }
    const Value value = valueOf(block);
    if (value.tag == Tag::Array) {
        for (const auto [key, element] : entriesOf(value.array)) {
            cells.push_back(
                {.key = key.isString() ? stringValue(key.string) : intValue(key.integer),
                 .value = element});
        }
    } else if (value.tag == Tag::Object) {
        appendObjectCells(value.object, cells);
    } else if (value.tag == Tag::Reference) {
        cells.push_back({.prefix = "value", .value = value.reference->value});
    }
}

void appendFrameCells(abi::Frame* frame, const std::vector<abi::NamedSlot>& variables,
                      Cells& cells) {
    if (Object* self = thisOf(frame->self)) {
        cells.push_back(
            {"$this", undefinedValue(), objectValue(self), abi::cell_flag::borrowedValue});
    }
    const bool isCompiled = !isBuiltin(frame->function);
    const bool isScript =
        isCompiled && frame->function->declaration->kind == abi::FunctionDeclaration::Kind::Script;
    const bool isMain = isScript && frame->parent == nullptr;
    // An included script shares the variables of the frame that included it.
    const bool hasScope = isMain || (!isScript && (frame->flags & abi::Frame::hasScope) != 0);
    if (hasScope) {
        for (const abi::NamedSlot& named : (isMain ? globalScope() : *frame->scope).variables()) {
            if (!isMain || !isProvidedGlobal(named, variables)) {
                appendVariable(named, cells);
            }
        }
    }
    for (const abi::NamedSlot& variable : variables) {
        if ((!hasScope && !isScript) || view(variable.name).starts_with('.')) {
            appendVariable(variable, cells);
        }
    }
    const std::span<Value> arguments = argumentsOf(frame);
    for (size_t index = isCompiled ? frame->function->parameterCount : 0; index < arguments.size();
         ++index) {
        cells.push_back({"argument ", intValue(static_cast<int64_t>(index) + 1), arguments[index]});
    }
    if (Array* named = namedArgumentsOf(frame)) {
        cells.push_back({.prefix = "named arguments", .value = arrayValue(named)});
    }
}

void appendStaticCells(Cells& cells) {
    visitStaticData([&](const std::string& label, const Value& value) {
        if (value.tag != Tag::Undefined && !label.starts_with("the default") &&
            (!isCounted(value) || !isImmortal(value.block))) {
            cells.push_back({.prefix = lastingText(label), .value = value});
        }
    });
    for (const GlobalConstant* constant : userConstants()) {
        if (isCounted(constant->value) && !isImmortal(constant->value.block)) {
            cells.push_back({.prefix = constant->name.c_str(), .value = constant->value});
        }
    }
}

void appendRuntimeCells(const std::vector<abi::NamedSlot>& mainVariables, Cells& cells) {
    for (const abi::NamedSlot& global : globalScope().variables()) {
        if (isProvidedGlobal(global, mainVariables)) {
            appendVariable(global, cells);
        }
    }
}

} // namespace howdah::runtime
