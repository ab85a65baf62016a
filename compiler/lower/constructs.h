// The lowering of each family of constructs. The comments name the files.
#pragma once

#include "compiler/lower/function_lowering.h"
#include "runtime/abi/modes.h"

namespace howdah::lower {

/// What becomes of an expression's value.
enum class Use : uint8_t {
    Value,
    Discard,   ///< Nothing: the lowering may give no value at all.
    Quiet,     ///< It is tested by isset or `??`, so what is missing does not warn.
    Reference, ///< A call's result may stay a Reference.
};

/// An evaluated operand. PHP reads a plain variable only when the operation runs, so `$s . f()`
/// sees what `f` did to `$s`.
struct Operand {
    ValueId value;
    const syntax::Variable* variable = nullptr;
};

/// The accesses and calls that a `?->` skips.
class Chain {
public:
    void skipIfNull(FunctionLowering& lowering, At at, ValueId value);
    /// Ends the chain, whose value is `skipped` if it was cut short.
    ValueId finish(FunctionLowering& lowering, At at, ValueId value, abi::Constant skipped) const;

private:
    BlockId shortCircuit;
};

// expressions.cpp
ValueId lowerExpression(FunctionLowering& lowering, const syntax::Expression& expression,
                        Use use = Use::Value);
/// Lowers an expression as a part of a chain that goes on after it.
ValueId lowerLink(FunctionLowering& lowering, const syntax::Expression& expression, Chain& chain,
                  Use use = Use::Value);
ValueId lowerConstantExpression(FunctionLowering& lowering, const syntax::Expression& expression);
Operand lowerOperand(FunctionLowering& lowering, const syntax::Expression& expression);
/// The operand's value now; Undefined for one that is absent.
ValueId read(FunctionLowering& lowering, At at, const Operand& operand);
/// Likewise for a write to an element, which finishes the reading of a variable itself.
ValueId readLate(FunctionLowering& lowering, At at, const Operand& operand);

// operators.cpp
ValueId lowerUnary(FunctionLowering& lowering, const syntax::Unary& unary, Use use);
ValueId lowerBinary(FunctionLowering& lowering, const syntax::Binary& binary, Use use);
ValueId lowerInterpolation(FunctionLowering& lowering, const syntax::Interpolation& string);
ValueId lowerCast(FunctionLowering& lowering, const syntax::Cast& cast);
/// For an operator that evaluates both operands, other than concatenation.
ValueId applyOperator(FunctionLowering& lowering, At at, syntax::BinaryOperator op, ValueId left,
                      ValueId right);

// conditionals.cpp
void lowerCondition(FunctionLowering& lowering, const syntax::Expression& condition,
                    BlockId whenTrue, BlockId whenFalse);
ValueId lowerLogical(FunctionLowering& lowering, const syntax::Binary& binary);
ValueId lowerCoalesce(FunctionLowering& lowering, const syntax::Binary& binary);
ValueId lowerConditional(FunctionLowering& lowering, const syntax::Conditional& conditional);
ValueId lowerMatch(FunctionLowering& lowering, const syntax::Match& match);
void lowerIf(FunctionLowering& lowering, const syntax::If& statement);

// arrays.cpp
ValueId lowerArray(FunctionLowering& lowering, const syntax::ArrayLiteral& array);

// class_references.cpp
ValueId lowerClass(FunctionLowering& lowering, const syntax::Expression& className);
ValueId lowerClass(FunctionLowering& lowering, const syntax::Expression& className, Chain& chain);
ValueId lowerClassConstant(FunctionLowering& lowering, const syntax::ClassConstant& constant);
ValueId lowerClassName(FunctionLowering& lowering, const syntax::ClassName& name);
ValueId lowerInstanceof(FunctionLowering& lowering, const syntax::Instanceof& test);

// reads.cpp
ValueId lowerIsset(FunctionLowering& lowering, const syntax::Isset& isset);
ValueId lowerEmpty(FunctionLowering& lowering, const syntax::Empty& empty);

// assignments.cpp
ValueId lowerAssign(FunctionLowering& lowering, const syntax::Assign& assign, Use use);
ValueId lowerAssignReference(FunctionLowering& lowering, const syntax::AssignReference& assign,
                             Use use);
ValueId lowerCompoundAssign(FunctionLowering& lowering, const syntax::CompoundAssign& assign,
                            Use use);
ValueId lowerIncrement(FunctionLowering& lowering, const syntax::Increment& increment, Use use);
/// Assigns a value that exists already to a variable, path or pattern.
void assignTo(FunctionLowering& lowering, const syntax::Expression& target, ValueId value);
/// Binds a Reference that exists already to a variable or path, or destructures through it.
void bindTo(FunctionLowering& lowering, const syntax::Expression& target, ValueId reference);
/// A Reference to a variable or path. Any other value gets a new cell, after the notice if any.
ValueId lowerReference(FunctionLowering& lowering, const syntax::Expression& expression,
                       const std::string& notice = {});

// destructuring.cpp
bool takesReferences(const syntax::Expression& pattern);
/// `source` is a Reference when the pattern takes references.
void destructure(FunctionLowering& lowering, const syntax::ArrayLiteral& pattern, ValueId source);
ValueId lowerDestructuring(FunctionLowering& lowering, const syntax::Assign& assign, Use use);

// calls.cpp
bool isCall(const syntax::Expression& expression);
ValueId lowerCall(FunctionLowering& lowering, const syntax::Expression& call, Chain& chain,
                  Use use);
ValueId lowerNew(FunctionLowering& lowering, const syntax::New& creation);
ValueId lowerPipe(FunctionLowering& lowering, const syntax::Binary& pipe, Use use);

// statements.cpp
void lowerStatement(FunctionLowering& lowering, const syntax::Statement& statement);
void lowerStatements(FunctionLowering& lowering, const std::vector<syntax::Statement*>& statements);

// loops.cpp
void lowerWhile(FunctionLowering& lowering, const syntax::While& loop);
void lowerDoWhile(FunctionLowering& lowering, const syntax::DoWhile& loop);
void lowerFor(FunctionLowering& lowering, const syntax::For& loop);
void lowerForeach(FunctionLowering& lowering, const syntax::Foreach& loop);
void lowerSwitch(FunctionLowering& lowering, const syntax::Switch& statement);

// jumps.cpp
void lowerBreak(FunctionLowering& lowering, const syntax::Break& statement);
void lowerGoto(FunctionLowering& lowering, const syntax::Goto& statement);
/// `value` is null for `return;` and at the end of the body.
void lowerReturn(FunctionLowering& lowering, At at, const syntax::Expression* value);
/// Sends control through an enclosure's finally block, and continues after it.
void runFinally(FunctionLowering& lowering, At at, Enclosure& enclosure);

// exceptions.cpp
void lowerTry(FunctionLowering& lowering, const syntax::Try& statement);
ValueId lowerThrow(FunctionLowering& lowering, const syntax::Throw& expression, Use use);
ValueId lowerSilence(FunctionLowering& lowering, const syntax::Unary& silence, Use use);
/// Writes the current handler, which runs `op` on `value` and passes the exception on to
/// `outerHandler`, and returns to that one. No block may be open.
void endGuardedRegion(FunctionLowering& lowering, At at, BlockId outerHandler, Op op,
                      ValueId value);

// functions.cpp
void lowerFunction(ProgramLowering& program, const syntax::Function& function, uint32_t index,
                   Surroundings surroundings);
void lowerInitializer(ProgramLowering& program, const syntax::Expression& expression,
                      uint32_t index, Surroundings surroundings);
ValueId lowerClosure(FunctionLowering& lowering, const syntax::Closure& closure);

// generators.cpp
ValueId lowerYield(FunctionLowering& lowering, const syntax::Yield& yield);
ValueId lowerYieldFrom(FunctionLowering& lowering, const syntax::YieldFrom& yield);

} // namespace howdah::lower
