// The calling convention, and the state that generated code shares with the runtime.
#pragma once

#include "runtime/abi/layout.h"

namespace howdah::abi {

struct Frame;
struct FunctionDeclaration;
struct Scope;

/// Every PHP function has this signature. The result is owned, and is a Reference only from a
/// function that returns by reference. With an exception pending the result is not a value.
///
/// The caller fills the frame, makes it `hw_frame` and restores `hw_frame` afterwards. It provides
/// a slot for each parameter that is not variadic, Undefined where no argument was passed and a
/// Reference for a by-reference one. Compiled code uses those slots as its variables and releases
/// them; the caller releases the arguments beyond them, and keeps `self` and the function alive.
using Entry = Value (*)(Frame*);

/// A function as it exists at run time. Each closure, and each class that uses a trait's method,
/// has a copy of its own.
struct Function {
    Entry entry;
    const FunctionDeclaration* declaration;
    Class* scope;
    Value* statics; ///< A closure's captures, then the static variables.
    /// Bit n: argument n is taken by reference. Bit 63 stands for all later arguments.
    uint64_t byReference;
    uint32_t parameterCount; ///< Without a variadic parameter.
    uint32_t flags;

    /// Compiled code that may be entered as `Entry` describes, with no other work by the caller.
    static constexpr uint32_t plain = 1;
    // The higher bits belong to the runtime.

    void* owner; ///< The runtime's: the closure or method that this record lies in.
};

/// `$this` as an Object*, or the called class as a Class* with the low bit set, or zero.
using Self = uintptr_t;

/// A function that has been looked up and is about to be called. It owns nothing.
struct Callee {
    Function* function;
    Self self;
};

/// The part of a generator that its compiled body uses.
struct GeneratorState {
    /// 0 at first; `suspend` stores its number here, which is negative where a `finally` waits.
    int64_t resumePoint;
    /// The body's variables other than parameters. Each is an owned value or Undefined, so that the
    /// collector can scan them.
    Value* slots;
};

/// One activation. The argument slots follow the structure.
struct Frame {
    static constexpr uint32_t hasNamedArguments = 1;
    static constexpr uint32_t hasScope = 2;
    static constexpr uint32_t resultIsUnused = 4;
    // The higher bits belong to the runtime.

    Frame* parent;
    Function* function;
    Self self;
    uint32_t argumentCount;
    uint32_t flags;
    uint32_t line;        ///< Stored before each op that can warn, throw or call.
    uint32_t instruction; ///< Stored before each op, in builds with heap debugging only.

    Array* namedArguments;     ///< Valid with `hasNamedArguments`: those for a variadic parameter.
    Scope* scope;              ///< Valid with `hasScope`: the variables by name.
    GeneratorState* generator; ///< Valid in a generator's body.
};

/// A variable that `scope.attach` makes reachable by name.
struct NamedSlot {
    String* name;
    Value* slot;
};

/// Zeroed memory private to one instruction, in which the runtime remembers a lookup.
///
/// Generated code reads these forms; `scope` is the calling scope that the answer holds for:
/// - a declared property that this op may access directly: `key` is the object's class, `data` the
///   slot's byte offset in the object, and `accepted` the tags (see `bit`) that may be stored with
///   no check. Directly means: while the slot is neither Undefined nor a Reference.
/// - a method: `key` is the object's class and `data` the Function, which is not static.
/// - a function or class by name: `key` is the Function or Class.
/// - a constant, class constant, or static property: `key` is the class (any non-null pointer for a
///   global constant) and `data` the Value*, with `accepted` as above for a static property.
/// - `instance_of` and type checks: `key` is the last class that passed.
struct SiteCache {
    void* key;
    Class* scope;
    uintptr_t data;
    uint64_t accepted;
};

/// What a compiled program hands to `hw_main`.
struct Program {
    static constexpr uint64_t heapDebug = 1;
    static constexpr uint64_t trace = 2;

    uint64_t flags;
    const char* declarations; ///< A ProgramDeclaration, as `printProgram` writes it.
    uint64_t declarationsSize;
    const Entry* entries; ///< By function index. Function 0 is the main script.
    Function* functions;  ///< Zeroed storage by function index, filled at start.
    Class** classes;      ///< Zeroed storage by class index, filled as each class is linked.
    Value* arrays;        ///< Zeroed storage for `ProgramDeclaration::arrays`, filled at start.
};

} // namespace howdah::abi

extern "C" {

/// The running function.
extern howdah::abi::Frame* hw_frame;

/// The exception in flight, owned, or null. Generated code tests it after each op that has an
/// unwind edge. `exit()` and the abandoning of a generator or fiber travel as objects of hidden
/// classes that no `catch` matches.
extern howdah::abi::Object* hw_exception;

/// A compiled function whose frame lies below this address calls `hw_stack_overflow`.
extern char* hw_stack_limit;
}
