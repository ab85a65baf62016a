// Functions at run time: the program's records, the table of names, and what a frame tells.
#pragma once

#include "runtime/abi/builtin_record.h"
#include "runtime/abi/declarations.h"
#include "runtime/abi/frame.h"
#include "runtime/core/objects/name_table.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace howdah::runtime {

/// The runtime's bits of `Function::flags`.
namespace function_flag {
constexpr uint32_t builtin = 1U << 1;
constexpr uint32_t inClosure = 1U << 2; ///< The record is the start of a closure's state.
/// Made by `callee(...)` or `Closure::fromCallable`.
constexpr uint32_t fromCallable = 1U << 3;
/// Stands for a missing method, and calls `__call` or `__callStatic`. It gets no frame.
constexpr uint32_t trampoline = 1U << 4;
constexpr uint32_t deprecated = 1U << 5;
constexpr uint32_t noDiscard = 1U << 6;
constexpr uint32_t variadic = 1U << 7;
/// The constructor of a class that has none. It gets no frame.
constexpr uint32_t ignoresArguments = 1U << 8;
} // namespace function_flag

/// The `self` of a built-in function that was reached through a callable and not by its name in the
/// source. It stands for no object and no class.
constexpr abi::Self calledDynamically = 1;

/// What `Function::owner` points at. Closures share that of the function they were made from.
struct FunctionInfo {
    abi::String* name = nullptr; ///< A trait alias has its own name and modifiers.
    uint32_t modifiers = 0;
    uint32_t requiredCount = 0;
    /// The first declaration of the method that it overrides, or a trampoline's target.
    abi::Function* prototype = nullptr;
    bool overrides = false;    ///< It satisfies `#[\Override]`.
    bool hidesPrivate = false; ///< An ancestor has a private method of this name.
    abi::String* hookedProperty = nullptr;
    /// In a builtin, for each parameter: the tags that need no check, and the default, which is
    /// Undefined until it has been needed.
    uint32_t* accepted = nullptr;
    abi::Value* defaults = nullptr;
};

inline FunctionInfo& infoOf(const abi::Function* function) {
    return *static_cast<FunctionInfo*>(function->owner);
}

inline bool hasModifier(const abi::Function* function, uint32_t modifier) {
    return (infoOf(function).modifiers & modifier) != 0;
}

inline bool takesByReference(const abi::Function* function, uint64_t position) {
    return (function->byReference >> (position < 63 ? position : 63) & 1) != 0;
}

/// The parameter that receives the argument at a position, or null.
const abi::ParameterDeclaration* parameterAt(const abi::Function* function, uint64_t position);

inline bool isBuiltin(const abi::Function* function) {
    return (function->flags & function_flag::builtin) != 0;
}

/// `name` or `Class::name`, as messages show it.
std::string qualifiedName(const abi::Function* function);

// The program

/// Fills `Program::functions` and `Program::arrays`. `hw_main` calls it as soon as `runningProgram`
/// and `programDeclaration` work.
void loadFunctions();

/// A declared or built-in function, in any case and with or without a leading backslash, or null.
abi::Function* findFunction(std::string_view name);
/// Likewise, and faster for a name that has been found before.
abi::Function* findFunction(abi::String* name);

/// The functions that the program has declared so far, by lower-case name.
const NameTable<abi::Function>& declaredFunctions();

/// A record for the declaration that belongs to no class yet and has no static variables.
abi::Function describeFunction(const abi::FunctionDeclaration& declaration, abi::Entry entry);

/// A copy with its own `FunctionInfo` and static variables, as a trait's method is in each class.
abi::Function* copyFunction(const abi::Function* function);

/// The record of a builtin, whose signature is parsed on first use.
abi::Function* functionOf(abi::BuiltinFunction& builtin);
abi::Function* newBuiltinMethod(const abi::BuiltinFunction& builtin, abi::Class* scope);

// What outlives the script: static variables and properties, computed constants and defaults, and
// autoloaders

using StaticVisitor = std::function<void(const std::string& label, abi::Value&)>;

/// Releases all of it, for shutdown. It does not throw.
void releaseStaticData();

/// Shows each value with a label such as `Cache::$items` or `static $count in next()`.
void visitStaticData(const StaticVisitor& visit);
void visitStaticVariables(const StaticVisitor& visit);

// Frames

inline abi::Value* argumentSlots(abi::Frame* frame) {
    return reinterpret_cast<abi::Value*>(frame + 1);
}

/// The arguments that were passed by position, as the parameters hold them now. Each may be
/// Undefined or a Reference.
inline std::span<abi::Value> argumentsOf(abi::Frame* frame) {
    return {argumentSlots(frame), frame->argumentCount};
}

/// The named arguments that no parameter has taken, or null.
inline abi::Array* namedArgumentsOf(const abi::Frame* frame) {
    return (frame->flags & abi::Frame::hasNamedArguments) != 0 ? frame->namedArguments : nullptr;
}

inline abi::Self selfOf(abi::Object* object) {
    return reinterpret_cast<abi::Self>(object);
}

inline abi::Self selfOf(abi::Class* type) {
    return type != nullptr ? reinterpret_cast<abi::Self>(type) | 1 : 0;
}

/// `$this`, or null.
inline abi::Object* thisOf(abi::Self self) {
    return (self & 1) == 0 ? reinterpret_cast<abi::Object*>(self) : nullptr;
}

/// `static`, or null.
inline abi::Class* calledClassOf(abi::Self self) {
    const abi::Object* object = thisOf(self);
    return object != nullptr ? object->type : reinterpret_cast<abi::Class*>(self & ~abi::Self{1});
}

/// Whether the running code computes a constant, a property's default or an attribute's argument.
inline bool runsConstantExpression() {
    return hw_frame != nullptr &&
           hw_frame->function->declaration->kind == abi::FunctionDeclaration::Kind::Initializer;
}

/// The innermost frame of compiled code at or above `frame`, or null.
abi::Frame* compiledFrame(abi::Frame* frame);

/// Whether backtraces must hide the argument behind a SensitiveParameterValue.
bool isSensitiveArgument(const abi::Function* function, uint32_t position);

/// Throws if the running builtin, which looks at its caller's frame, was called dynamically.
void forbidDynamicCall();

} // namespace howdah::runtime
