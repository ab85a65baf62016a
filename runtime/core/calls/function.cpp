// Makes the records of compiled and built-in functions, and finds them by name.
#include "runtime/core/calls/function.h"

#include "runtime/abi/declaration_text.h"
#include "runtime/abi/entry/calls.h"
#include "runtime/abi/entry/shortcuts.h"
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/member_cache.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {

using abi::Function;
using abi::FunctionDeclaration;

namespace {

NameTable<Function> functionsByName;
MemberCache<Function> functionsBySpelling;

/// Every named function that has static variables.
std::vector<Function*>& functionsWithStatics() {
    static auto* functions = new std::vector<Function*>;
    return *functions;
}

void giveStatics(Function* function) {
    const size_t count = function->declaration->statics.size();
    if (count != 0) {
        function->statics = new Value[count]();
        functionsWithStatics().push_back(function);
    }
}

uint64_t referenceBits(const FunctionDeclaration& declaration) {
    uint64_t bits = 0;
    for (size_t index = 0; index < declaration.parameters.size(); ++index) {
        const auto& parameter = declaration.parameters[index];
        if (parameter.byReference || parameter.prefersReference) {
            const uint64_t positions = parameter.isVariadic ? ~uint64_t{0} : 1;
            bits |= positions << std::min<size_t>(index, 63);
        }
    }
    return bits;
}

FunctionInfo* newInfo(const FunctionDeclaration& declaration) {
    auto* info = new FunctionInfo{internString(declaration.name), declaration.modifiers};
    for (uint32_t index = 0; index < declaration.parameters.size(); ++index) {
        const auto& parameter = declaration.parameters[index];
        if (!parameter.isOptional && !parameter.isVariadic) {
            info->requiredCount = index + 1;
        }
    }
    const std::string_view name = declaration.name;
    if (name.starts_with('$')) {
        info->hookedProperty = internString(name.substr(1, name.rfind("::") - 1));
    }
    return info;
}

Function* newBuiltin(const abi::BuiltinFunction& builtin, FunctionDeclaration::Kind kind) {
    auto parsed = abi::parseSignature(kind, builtin.name, builtin.signature);
    if (!parsed.value) {
        fatal("The signature of ", builtin.name, "() is malformed: ", parsed.error);
    }
    const auto* declaration = new FunctionDeclaration(std::move(*parsed.value));
    auto* function = new Function(describeFunction(*declaration, builtin.entry));
    function->flags = (function->flags & ~Function::plain) | function_flag::builtin;

    const size_t count = declaration->parameters.size();
    FunctionInfo& info = infoOf(function);
    info.accepted = new uint32_t[count];
    info.defaults = new Value[count]();
    for (size_t index = 0; index < count; ++index) {
        const auto& type = declaration->parameters[index].type;
        const bool takesAnything =
            (acceptedTags(type) & abi::TypeDeclaration::mixed) == abi::TypeDeclaration::mixed;
        info.accepted[index] = acceptedTags(type) | (takesAnything ? bit(Tag::Reference) : 0);
    }
    return function;
}

abi::BuiltinFunction* findBuiltinRecord(std::string_view foldedName) {
    const std::span records(hw_builtins_by_name.entries, hw_builtins_by_name.size);
    const auto found = std::ranges::lower_bound(
        records, foldedName, {}, [](const auto* record) { return std::string_view(record->name); });
    return found != records.end() && (*found)->name == foldedName ? *found : nullptr;
}

[[noreturn]] void refuseRedeclaration(const Function* function, const Function* previous) {
    const FunctionDeclaration& declaration = *function->declaration;
    std::string place;
    if (!isBuiltin(previous)) {
        place = joined(" (previously declared in ", filePath(previous->declaration->file), ':',
                       previous->declaration->line, ')');
    }
    fatalAt(locationIn(declaration.file, declaration.line),
            {"Cannot redeclare function ", declaration.name, "()", place});
}

} // namespace

Function describeFunction(const FunctionDeclaration& declaration, abi::Entry entry) {
    const auto& parameters = declaration.parameters;
    const bool isVariadic = declaration.isVariadic();
    uint32_t flags = 0;
    if (findAttribute(declaration.attributes, "Deprecated") != nullptr) {
        flags |= function_flag::deprecated;
    }
    if (findAttribute(declaration.attributes, "NoDiscard") != nullptr) {
        flags |= function_flag::noDiscard;
    }
    if (flags == 0 && (declaration.modifiers & abi::modifier::isAbstract) == 0) {
        flags |= Function::plain;
    }
    if ((declaration.modifiers & abi::modifier::returnsReference) != 0) {
        flags |= abi::functionReturnsReference;
    }
    return {.entry = entry,
            .declaration = &declaration,
            .byReference = referenceBits(declaration),
            .parameterCount = static_cast<uint32_t>(parameters.size() - (isVariadic ? 1 : 0)),
            .flags = flags | (isVariadic ? function_flag::variadic : 0),
            .owner = newInfo(declaration)};
}

Function* copyFunction(const Function* function) {
    auto* copy = new Function(*function);
    copy->owner = new FunctionInfo(infoOf(function));
    giveStatics(copy);
    return copy;
}

void loadFunctions() {
    const abi::Program& program = runningProgram();
    const abi::ProgramDeclaration& declarations = programDeclaration();
    for (size_t index = 0; index < declarations.functions.size(); ++index) {
        const FunctionDeclaration& declaration = declarations.functions[index];
        program.functions[index] = describeFunction(declaration, program.entries[index]);
        if (declaration.kind != FunctionDeclaration::Kind::Closure) {
            giveStatics(&program.functions[index]);
        }
    }
    for (size_t index = 0; index < declarations.arrays.size(); ++index) {
        program.arrays[index] = arrayValue(immortalArray(declarations.arrays[index]));
    }
}

Function* functionOf(abi::BuiltinFunction& builtin) {
    if (builtin.function == nullptr) {
        builtin.function = newBuiltin(builtin, FunctionDeclaration::Kind::Function);
    }
    return builtin.function;
}

Function* newBuiltinMethod(const abi::BuiltinFunction& builtin, Class* scope) {
    Function* method = newBuiltin(builtin, FunctionDeclaration::Kind::Method);
    method->scope = scope;
    return method;
}

Function* findFunction(std::string_view name) {
    const FoldedName folded(withoutLeadingBackslash(name));
    if (Function* declared = functionsByName.find(folded.text())) {
        return declared;
    }
    abi::BuiltinFunction* builtin = findBuiltinRecord(folded.text());
    return builtin != nullptr ? functionOf(*builtin) : nullptr;
}

Function* findFunction(String* name) {
    Function* function = functionsBySpelling.find(nullptr, name, nullptr);
    if (function == nullptr) {
        function = findFunction(view(name));
        functionsBySpelling.remember(nullptr, name, nullptr, function);
    }
    return function;
}

const NameTable<Function>& declaredFunctions() {
    return functionsByName;
}

std::string qualifiedName(const Function* function) {
    const std::string_view name = bytesOf(infoOf(function).name);
    return function->scope != nullptr ? joined(function->scope->displayName(), "::", name)
                                      : std::string(name);
}

const abi::ParameterDeclaration* parameterAt(const Function* function, uint64_t position) {
    const auto& parameters = function->declaration->parameters;
    if (position < function->parameterCount) {
        return &parameters[position];
    }
    return (function->flags & function_flag::variadic) != 0 ? &parameters.back() : nullptr;
}

void visitStaticVariables(const StaticVisitor& visit) {
    // A destructor that a visit runs can link a class, which adds to the list.
    for (size_t position = 0; position < functionsWithStatics().size(); ++position) {
        Function* function = functionsWithStatics()[position];
        const auto& declared = function->declaration->statics;
        for (size_t index = 0; index < declared.size(); ++index) {
            if (isCounted(function->statics[index])) {
                visit(
                    joined("static $", declared[index].name, " in ", qualifiedName(function), "()"),
                    function->statics[index]);
            }
        }
    }
}

abi::Frame* compiledFrame(abi::Frame* frame) {
    while (frame != nullptr && isBuiltin(frame->function)) {
        frame = frame->parent;
    }
    return frame;
}

bool isSensitiveArgument(const Function* function, uint32_t position) {
    const abi::ParameterDeclaration* parameter = parameterAt(function, position);
    return parameter != nullptr &&
           findAttribute(parameter->attributes, "SensitiveParameter") != nullptr;
}

void forbidDynamicCall() {
    if (hw_frame->self == calledDynamically) {
        throwError("Cannot call ", qualifiedName(hw_frame->function), "() dynamically");
    }
}

extern "C" void hw_declare_function(Function* function) {
    const std::string& name = function->declaration->name;
    if (const Function* previous = findFunction(name)) {
        refuseRedeclaration(function, previous);
    }
    functionsByName.set(FoldedName(name).interned(), function);
}

} // namespace howdah::runtime
