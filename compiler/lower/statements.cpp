// Sends each statement to its family, and lowers the declarations and simple statements.
#include "compiler/lower/literals.h"
#include "compiler/lower/paths.h"
#include "compiler/sema/sema.h"

namespace howdah::lower {

namespace {

using syntax::NodeKind;

void tickAfter(FunctionLowering& lowering, const syntax::Statement& statement) {
    if (const int64_t interval = lowering.program.facts.tickIntervalAfter(statement)) {
        lowering.emit(At(statement), Op::Tick, {}, {.number = interval});
    }
}

/// To PHP, each item of `echo`, `global`, `static` and `unset` is a statement of its own.
template <typename Item>
void lowerItems(FunctionLowering& lowering, const syntax::Statement& statement,
                const std::vector<Item*>& items,
                void (*lowerItem)(FunctionLowering&, const Item&)) {
    for (const Item* item : items) {
        if (item != items.front()) {
            tickAfter(lowering, statement);
        }
        lowerItem(lowering, *item);
    }
}

void lowerEcho(FunctionLowering& lowering, const syntax::Expression& expression) {
    const At at(expression);
    const ValueId value = lowerExpression(lowering, expression);
    lowering.emit(at, Op::Echo, {lowering.toString(at, value)});
    // A temporary object outlives the printing of its string.
    if (lowering.program.module.hasDestructors) {
        lowering.keep(at, value);
    }
}

void lowerUnset(FunctionLowering& lowering, const syntax::Expression& target) {
    unsetPath(lowering, prepareTarget(lowering, target));
}

void lowerForEffect(FunctionLowering& lowering, const syntax::Expression& expression) {
    // A bare variable is not read, so it does not warn.
    if (asSlotVariable(expression)) {
        lowerOperand(lowering, expression);
    } else {
        lowerExpression(lowering, expression, Use::Discard);
    }
}

void lowerGlobal(FunctionLowering& lowering, const syntax::Variable& variable) {
    Path local = prepareTarget(lowering, variable);
    local.name = {variable.dynamicName ? rootName(lowering, local)
                                       : lowering.string(variable.name)};
    const Path outer{.node = &variable, .root = Path::Root::Global, .name = local.name};
    bindToPath(lowering, variable, local, referenceToPath(lowering, outer));
}

abi::Constant knownInitialValue(FunctionLowering& lowering,
                                const syntax::StaticVariable& declared) {
    const syntax::Expression* value = declared.initializer;
    if (!value || (sema::constantType(*value) == 0 && !foldLiteral(*value))) {
        return {};
    }
    return lowering.program.constantExpression(*value, declared.name, lowering.surroundings);
}

void lowerStaticVariable(FunctionLowering& lowering, const syntax::StaticVariable& declared) {
    const At at(declared);
    abi::Constant initialValue = knownInitialValue(lowering, declared);
    std::vector<abi::StaticDeclaration>& statics = lowering.declaration().statics;
    const ir::Attributes cell{.number = static_cast<int64_t>(statics.size())};
    statics.push_back({declared.name, std::move(initialValue)});

    const BlockId initialize = lowering.block("static.initialize");
    const BlockId ready = lowering.block("static.ready");
    lowering.branch(at, lowering.emit(at, Op::StaticIsBound, {}, cell), ready, initialize);
    lowering.start(initialize);
    const ValueId value =
        declared.initializer ? lowerExpression(lowering, *declared.initializer) : lowering.null();
    lowering.emit(at, Op::StaticInitialize, {value}, cell);
    lowering.enter(at, ready);
    lowering.emit(
        at, Op::Bind, {lowering.emit(at, Op::StaticCell, {}, cell)},
        {.variable = lowering.variable(declared.name), .reason = "old value of $" + declared.name});
}

/// Some uses of objects are errors only in a constant expression, which the runtime tells by its
/// frame.
ValueId lowerConstantValue(FunctionLowering& lowering,
                           const syntax::ConstantDeclaration& constant) {
    const syntax::Expression& value = *constant.value;
    if (!value.is<syntax::Property>() && !value.is<syntax::Index>() &&
        !value.is<syntax::StaticCall>()) {
        return lowerConstantExpression(lowering, value);
    }
    abi::Constant computed =
        lowering.program.constantExpression(value, constant.name, lowering.surroundings);
    if (computed.kind != abi::Constant::Kind::Computed) {
        return lowering.literal(std::move(computed));
    }
    return lowering.emit(
        At(constant), Op::CallDirect, {lowering.null()},
        {.function = static_cast<uint32_t>(computed.integer), .type = ir::types::mixed});
}

void lowerConstantDeclaration(FunctionLowering& lowering,
                              const syntax::ConstantDeclaration& constant) {
    ProgramLowering& program = lowering.program;
    std::vector<abi::Attribute> attributes = program.attributes(constant, lowering.surroundings);
    if (!attributes.empty()) {
        program.module.program.constants.push_back(
            {.name = constant.name, .attributes = std::move(attributes), .line = constant.line});
    }
    lowering.emit(At(constant), Op::DeclareConstant, {lowerConstantValue(lowering, constant)},
                  {.name = constant.name});
}

void declareFunction(FunctionLowering& lowering, const syntax::Function& function) {
    if (!function.isHoisted) {
        lowering.emit(
            At(function.nameSpan, function.line), Op::DeclareFunction, {},
            {.function = lowering.program.functionIndex(function, lowering.surroundings)});
    }
}

void declareClass(FunctionLowering& lowering, const syntax::Class& declaration) {
    // A hoisted class is left for now if its name is taken, or to wait for its parent or for the
    // types in a hook.
    const bool hasHooks = std::ranges::any_of(declaration.members, [](const auto* member) {
        const auto* property = member->template tryAs<syntax::PropertyDeclaration>();
        return property && !property->hooks.empty();
    });
    if (!declaration.isHoisted || declaration.parent || hasHooks ||
        lowering.program.facts.mayBeRedeclaration(declaration)) {
        lowering.emit(At(declaration.nameSpan, declaration.line), Op::DeclareClass, {},
                      {.number = lowering.program.classIndex(declaration, lowering.surroundings)});
    }
}

void lowerOptional(FunctionLowering& lowering, const syntax::Statement* statement) {
    if (statement) {
        lowerStatement(lowering, *statement);
    }
}

void lowerByKind(FunctionLowering& lowering, const syntax::Statement& statement) {
    switch (statement.kind) {
    case NodeKind::Block:
        return lowerStatements(lowering, statement.as<syntax::Block>().statements);
    case NodeKind::ExpressionStatement:
        return lowerForEffect(lowering, *statement.as<syntax::ExpressionStatement>().expression);
    case NodeKind::Echo:
        return lowerItems(lowering, statement, statement.as<syntax::Echo>().values, lowerEcho);
    case NodeKind::If:
        return lowerIf(lowering, statement.as<syntax::If>());
    case NodeKind::While:
        return lowerWhile(lowering, statement.as<syntax::While>());
    case NodeKind::DoWhile:
        return lowerDoWhile(lowering, statement.as<syntax::DoWhile>());
    case NodeKind::For:
        return lowerFor(lowering, statement.as<syntax::For>());
    case NodeKind::Foreach:
        return lowerForeach(lowering, statement.as<syntax::Foreach>());
    case NodeKind::Switch:
        return lowerSwitch(lowering, statement.as<syntax::Switch>());
    case NodeKind::Break:
        return lowerBreak(lowering, statement.as<syntax::Break>());
    case NodeKind::Return:
        return lowerReturn(lowering, statement, statement.as<syntax::Return>().value);
    case NodeKind::Global:
        return lowerItems(lowering, statement, statement.as<syntax::Global>().variables,
                          lowerGlobal);
    case NodeKind::Static:
        return lowerItems(lowering, statement, statement.as<syntax::Static>().variables,
                          lowerStaticVariable);
    case NodeKind::Unset:
        return lowerItems(lowering, statement, statement.as<syntax::Unset>().targets, lowerUnset);
    case NodeKind::Try:
        return lowerTry(lowering, statement.as<syntax::Try>());
    case NodeKind::Goto:
        return lowerGoto(lowering, statement.as<syntax::Goto>());
    case NodeKind::Label:
        return lowering.enter(At(statement), lowering.label(statement.as<syntax::Label>().name));
    case NodeKind::Declare:
        return lowerOptional(lowering, statement.as<syntax::Declare>().body);
    case NodeKind::Namespace:
        return lowerOptional(lowering, statement.as<syntax::Namespace>().body);
    case NodeKind::ConstantStatement:
        for (const auto* constant : statement.as<syntax::ConstantStatement>().constants) {
            lowerConstantDeclaration(lowering, *constant);
        }
        return;
    case NodeKind::FunctionStatement:
        return declareFunction(lowering, *statement.as<syntax::FunctionStatement>().function);
    case NodeKind::ClassStatement:
        return declareClass(lowering, *statement.as<syntax::ClassStatement>().declaration);
    default:
        return; // `use` and __halt_compiler() were sema's work.
    }
}

} // namespace

void lowerStatements(FunctionLowering& lowering,
                     const std::vector<syntax::Statement*>& statements) {
    for (const syntax::Statement* statement : statements) {
        lowerStatement(lowering, *statement);
    }
}

void lowerStatement(FunctionLowering& lowering, const syntax::Statement& statement) {
    lowerByKind(lowering, statement);
    tickAfter(lowering, statement);
}

} // namespace howdah::lower
