// What the analysis of one file knows at its current position.
#pragma once

#include "compiler/sema/jumps.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/source.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <fmt/core.h>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace howdah::sema {

// Sema reads and rewrites little else.
using namespace syntax; // NOLINT(google-build-using-namespace)

// The names of one kind: classes, functions or constants. Keys are in lower case, except for the
// last part of a constant's name.
struct NameTable {
    std::unordered_map<std::string, std::string> imports; // From alias to full name.
    std::unordered_set<std::string> declared;             // So far, in this file.
};

// A function's body, or the file's top-level code.
struct FunctionScope {
    Function* function = nullptr; // Null at the top level.
    std::string displayName;      // "f", "A::f" or a closure's name.
    bool assignsResponseHeader = false;
    std::unordered_set<std::string> staticVariables;
    JumpChecker jumps;
};

struct ClassScope {
    Class* declaration = nullptr;
    std::unordered_set<std::string> methods; // In lower case.
    std::unordered_set<std::string> properties;
    std::unordered_set<std::string> constants;
    std::vector<PropertyDeclaration*> promoted;
};

// The analysis goes on after an error, so that an editor can show several; no check may rely on
// an earlier one having passed.
struct Context {
    Ast& ast;
    const SourceFile& source;
    Diagnostics& diagnostics;

    std::string namespaceName;
    bool inNamespace = false;
    bool hasBracedNamespace = false;
    std::array<NameTable, 3> nameTables;
    std::unordered_map<std::string, const Function*> hoistedFunctions; // By lower-case name.
    std::optional<uint32_t> haltOffset;
    uint32_t anonymousClassCount = 0;

    FunctionScope* functionScope = nullptr;
    ClassScope* classScope = nullptr;        // Null outside a class, and in a named function.
    PropertyDeclaration* property = nullptr; // The one whose default or hooks are being analyzed.
    bool inConstantExpression = false;

    // Uses of names that PHP has and Howdah lacks, unless the file turns out to declare them.
    std::vector<const Name*> missingFunctions;
    std::vector<const Name*> missingClasses;

    NameTable& names(ImportKind kind) { return nameTables[static_cast<size_t>(kind)]; }
    Function* function() const { return functionScope->function; }
    Class* activeClass() const { return classScope == nullptr ? nullptr : classScope->declaration; }
    // As messages print it: an anonymous class's name stops at its NUL.
    std::string_view className() const;
    bool inClosure() const;
    // Whether `self` is certain to mean the active class, or to mean nothing. A closure can be
    // rebound, a trait is used elsewhere, and top-level code can be included from a method.
    bool isScopeKnown() const;

    // Points at a declaration's name, and at the whole of any other node.
    void report(PhpLevel level, const Node& node, uint32_t line, std::string message);

    template <typename... Values>
    void error(const Node& node, fmt::format_string<Values...> format, Values&&... values) {
        report(PhpLevel::FatalError, node, node.line,
               fmt::format(format, std::forward<Values>(values)...));
    }
    template <typename... Values>
    void warn(PhpLevel level, const Node& node, fmt::format_string<Values...> format,
              Values&&... values) {
        report(level, node, node.line, fmt::format(format, std::forward<Values>(values)...));
    }

    // A new node in the place of `origin`.
    template <typename T>
    T* make(const Node& origin) {
        return ast.make<T>(origin.span, origin.line);
    }
    Literal* literal(const Node& origin, LiteralValue value);
};

// Gives a variable a value until the end of the block.
template <typename T>
class Scoped {
public:
    template <typename Value>
    Scoped(T& variable, Value value) : slot(variable), saved(std::exchange(variable, value)) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { slot = saved; }

private:
    T& slot;
    T saved;
};

template <typename T, typename Value>
Scoped(T&, Value) -> Scoped<T>;

std::string_view beforeNul(std::string_view name);

} // namespace howdah::sema
