// A path is a root and the subscripts and properties that follow it: `$a[f()]->b[$k]`.
//
// PHP evaluates a path's keys and names first, then the right side of an assignment, and only then
// walks the path. So no user expression runs while a place points into a container.
#pragma once

#include "compiler/lower/constructs.h"

namespace howdah::lower {

struct Path {
    enum class Root : uint8_t { Variable, This, Named, Global, StaticProperty, Value };

    struct Step {
        const syntax::Expression* node; ///< An Index or a Property.
        Operand key;                    ///< Absent in `$a[]`.

        bool isProperty() const { return node->is<syntax::Property>(); }
    };

    const syntax::Expression* node = nullptr; ///< The root's.
    Root root = Root::Value;
    VariableId variable;
    Operand name; ///< Of a named variable, global or static property.
    /// A root that is a value or a call's Reference; or a static property's class, unless it is
    /// written as a name, which is looked up when the path is walked.
    ValueId value;
    std::vector<Step> steps;

    const syntax::Expression& last() const { return steps.empty() ? *node : *steps.back().node; }
    bool isPlainVariable() const { return root == Root::Variable && steps.empty(); }
};

// paths.cpp
bool isPath(const syntax::Expression& expression);
/// A path that a reference can be taken to: it has no `?->`, and is not `$GLOBALS`.
bool isWritablePath(const syntax::Expression& expression);
/// The variable, if it is an ordinary one that has a slot.
const syntax::Variable* asSlotVariable(const syntax::Expression& expression);
/// Evaluates what the path needs. Use::Reference prepares it for writing too.
Path preparePath(FunctionLowering& lowering, const syntax::Expression& expression, Chain& chain,
                 Use use);
Path prepareTarget(FunctionLowering& lowering, const syntax::Expression& expression);
ValueId lowerThis(FunctionLowering& lowering, At at, bool quiet);
ValueId rootName(FunctionLowering& lowering, const Path& path);
ValueId rootClass(FunctionLowering& lowering, const Path& path);
/// A subscript's key, or a property's name as a string.
ValueId stepKey(FunctionLowering& lowering, const Path::Step& step);

// reads.cpp
/// Reads the root and the first `stepCount` steps.
ValueId readPath(FunctionLowering& lowering, const Path& path, size_t stepCount, bool quiet);

// places.cpp
ValueId storeToPath(FunctionLowering& lowering, At at, const Path& path, const Operand& value,
                    Use use);
/// For any path but a plain variable.
ValueId updatePath(FunctionLowering& lowering, At at, const Path& path, abi::Update update,
                   const Operand& operand);
ValueId referenceToPath(FunctionLowering& lowering, const Path& path);
void bindToPath(FunctionLowering& lowering, At at, const Path& path, ValueId reference);
/// `$a[...] = &$a`, which gives the Reference. PHP finds the element before `$a` is a reference.
ValueId bindRootToElement(FunctionLowering& lowering, At at, At source, const Path& path);
void unsetPath(FunctionLowering& lowering, const Path& path);
/// Stores in a variable and gives the value as stored, unless it is discarded.
ValueId storeVariable(FunctionLowering& lowering, At at, VariableId variable, ValueId value,
                      Use use, abi::Update update = abi::Update::None);

} // namespace howdah::lower
