// The steps of the analysis, which call one another as the tree nests. Each group names its file.
#pragma once

#include "compiler/sema/context.h"
#include "compiler/sema/sema.h"
#include "compiler/syntax/ast.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace howdah::sema {

// names.cpp
std::string_view lastNamePart(std::string_view name);
std::string qualify(const Context& context, std::string_view name);
SpecialClass specialClassOf(std::string_view name);
bool isReservedClassName(std::string_view name);
// `role` completes "Cannot use "int" as ...".
void checkDeclarableClassName(Context& context, const Node& node, std::string_view name,
                              std::string_view role);
void resolveClass(Context& context, Name& name);
// For a place where self, parent and static mean nothing, such as after `extends`.
void resolveOrdinaryClass(Context& context, Name& name, std::string_view role);
void checkSpecialClass(Context& context, const Name& name);
void resolveFunction(Context& context, Name& name);
void resolveConstant(Context& context, Name& name);

// namespaces.cpp
void beginNamespace(Context& context, const Namespace& statement);
void endNamespace(Context& context);
void analyzeUse(Context& context, const Use& statement);
// Qualifies the declaration's name; false if an import of something else has taken it.
bool declareName(Context& context, Declaration& declaration, ImportKind kind);
void analyzeGlobalConstants(Context& context, ConstantStatement& statement);
void analyzeDeclare(Context& context, const Declare& statement);

// statements.cpp
void analyzeStatement(Context& context, Statement& statement);

// expressions.cpp. These take null, and may replace the expression.
void analyzeExpression(Context& context, Expression*& slot);
void analyzeClassReference(Context& context, Expression*& slot);
// Analyzes each expression and statement that is a child, or a child of a part such as a MatchArm.
void analyzeChildren(Context& context, Node& node);

// folding.cpp
void foldMagicConstant(Context& context, Expression*& slot);
void foldConstant(Context& context, Expression*& slot);
void foldClassName(Context& context, Expression*& slot);
void foldSign(Context& context, Expression*& slot);
std::string_view constantTypeName(uint32_t type);

// variables.cpp
enum class Access : uint8_t {
    Read,
    Write,
    Unset,
    Argument, // By value or by reference, as the callee turns out to want.
};
bool isPlace(const Expression& expression);
bool isCall(const Expression& expression);
bool isNullsafeChain(const Expression& expression);
// Whether it starts at a variable or a call and has no `?->`.
bool isWritableChain(const Expression& expression);
bool isAutoGlobal(std::string_view name);
void analyzeVariable(Context& context, Expression*& slot, Access access);
void checkWritable(Context& context, const Expression& target);
void analyzeReferenceSource(Context& context, Expression*& slot);
void analyzeAssignment(Context& context, Expression& assignment);
// What `=`, a pattern or foreach stores into.
void analyzeTarget(Context& context, Expression*& slot);

// arrays.cpp
void analyzeArray(Context& context, ArrayLiteral& array);
void analyzePattern(Context& context, ArrayLiteral& pattern);
bool bindsReferences(const Expression& target);

// calls.cpp
void analyzeCall(Context& context, Expression& call);
void checkArgumentOrder(Context& context, const Arguments& arguments);
void replaceShellCommand(Context& context, Expression*& slot);

// constant_expressions.cpp. `new` and object casts need `allowsObjects`.
void analyzeConstantExpression(Context& context, const Node& owner, Expression*& slot,
                               bool allowsObjects);

// types.cpp
void analyzeType(Context& context, Type* type);
void addNull(Type& type);
Type* builtinType(Context& context, const Node& origin, uint32_t builtins);
// Whether a default may stand, as far as the compiler knows. Turns an int into a float if needed.
bool acceptsDefault(Context& context, const Type* type, Expression*& value);

// attributes.cpp
enum class AttributeTarget : uint8_t {
    Class,
    Function,
    Method,
    Property,
    ClassConstant,
    Parameter,
    Constant
};
void analyzeAttributes(Context& context, Declaration& declaration, AttributeTarget target);
bool hasAttribute(const Declaration& declaration, std::string_view name);

// functions.cpp
void analyzeNamedFunction(Context& context, Function& function, bool isHoisted);
void analyzeClosure(Context& context, Function& function);
// The attributes, signature and body of any kind of function.
void analyzeFunction(Context& context, Function& function);
void analyzeReturn(Context& context, Return& statement);
void analyzeYield(Context& context, Expression& yield);

// parameters.cpp
void analyzeParameters(Context& context, Function& function);

// classes.cpp
void analyzeClass(Context& context, Class& declaration, bool isTopLevel);

// methods.cpp
void analyzeMethod(Context& context, Function& method);

// properties.cpp
void analyzeProperty(Context& context, PropertyDeclaration& property);
void promoteParameter(Context& context, const Function& constructor, Parameter& parameter);

// hooks.cpp
void analyzeHooks(Context& context, PropertyDeclaration& property);
// Handles `parent::$name::get()`; false for any other call.
bool analyzeParentHookCall(Context& context, StaticCall& call);

// unsupported.cpp
void noteFunctionUse(Context& context, const Name& name);
void noteClassUse(Context& context, const Name& name);
void warnOfMissingNames(Context& context);

} // namespace howdah::sema
