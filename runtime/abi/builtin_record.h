// What the runtime and generated code know about each builtin. The macros of
// runtime/library/builtin.h define the records, and runtime/library/gather_builtins.py the tables.
#pragma once

#include "runtime/abi/frame.h"

#include <cstdint>
#include <string_view>

namespace howdah::abi {

/// The record of function `name` is the C symbol `hw_builtin_name`, with the name in lower case.
/// `call.builtin` passes its address, so a program links the functions that it names.
constexpr std::string_view builtinSymbolPrefix = "hw_builtin_";

struct BuiltinFunction {
    const char* name;
    const char* signature; ///< For `parseSignature`.
    Entry entry;           ///< Null for an abstract method.
    Function* function;    ///< Null until the call path has parsed the signature.
};

struct BuiltinClass {
    const char* name;
    const char* declaration;  ///< For `parseClass`; it lists no methods.
    void (*setUp)(Class&);    ///< Installs native state and hooks; null if there are none.
    BuiltinFunction* methods; ///< In source order.
    uint64_t methodCount;
};

struct BuiltinConstant {
    const char* name;
    const char* value;       ///< For `parseConstant`; null if `compute` gives the value.
    Value (*compute)();      ///< Gives an owned value.
    const char* deprecation; ///< Null, or what follows "Constant NAME is deprecated ".
};

/// Functions and classes are sorted by lower-case name, and constants by name.
template <typename Entry>
struct BuiltinTable {
    Entry* entries;
    uint64_t size;
};

} // namespace howdah::abi

extern "C" {

/// This table reaches every built-in function, and is alone in its archive member. A program that
/// never looks a function up by a run-time name (see `findsFunctionsByName` in builtins.h) defines
/// the symbol itself as two zero words, and then links only the functions that it calls.
extern const howdah::abi::BuiltinTable<howdah::abi::BuiltinFunction* const> hw_builtins_by_name;

extern const howdah::abi::BuiltinTable<const howdah::abi::BuiltinClass> hw_classes_by_name;
extern const howdah::abi::BuiltinTable<const howdah::abi::BuiltinConstant> hw_constants_by_name;
}
