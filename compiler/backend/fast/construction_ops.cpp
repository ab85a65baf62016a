// Fast paths for `new`: a plain object's allocation, and a simple constructor's work with no call.
#include "compiler/backend/analysis/simple_constructor.h"
#include "compiler/backend/fast/emitters.h"
#include "compiler/backend/plan/plan.h"

namespace howdah::backend {
namespace {

namespace types = ir::types;
using ir::Op;

bool hasLiteralDefault(const abi::PropertyDeclaration& property) {
    return property.defaultValue.kind <= abi::Constant::Kind::Array ||
           (property.modifiers & abi::modifier::isStatic) != 0;
}

/// The class of a new object, if it has no destructor and starts with nothing that has a count.
ClassIndex plainClassOf(const FunctionFacts& facts, ir::ValueId typeOrObject) {
    const ClassIndex created = facts.likelyClass(typeOrObject);
    if (!created || facts.classes.findMethod(*created, "__destruct") != abi::noFunction) {
        return std::nullopt;
    }
    ClassIndex ancestor = created;
    for (size_t depth = 0; ancestor && depth < facts.classes.size(); ++depth) {
        const abi::ClassDeclaration& declaration = facts.classes[*ancestor];
        if (!declaration.traits.empty() ||
            !llvm::all_of(declaration.properties, hasLiteralDefault)) {
            break;
        }
        if (declaration.parent.empty()) {
            return created;
        }
        ancestor = facts.classes.parentOf(*ancestor);
    }
    return std::nullopt;
}

Fast allocateObject(Run& run) {
    Builder& builder = run.builder;
    if (run.activation.globals.options.heapDebug ||
        !plainClassOf(run.facts, run.instruction().operands[0])) {
        return std::nullopt;
    }
    llvm::Value* type = builder.pointer(run.operand(0));
    llvm::CallInst* object = builder.callRuntime("hw_try_object_new", builder.getPtrTy(), {type});
    object->setOnlyAccessesInaccessibleMemory();
    object->addRetAttr(llvm::Attribute::NoAlias);
    run.require(builder.CreateIsNotNull(object));
    builder.store(object, field::objectClass, type);
    return builder.operand(types::object, object);
}

/// One call of a simple constructor on the object that was just made, which nothing else has seen.
class Construction {
public:
    Construction(Run& run, uint32_t constructor)
        : run(run), builder(run.builder), constructor(constructor),
          declaration(run.facts.module.program.functions[constructor]),
          owner(run.facts.module.functions[constructor].owner),
          argumentCount(run.instruction().operands.size() - firstArgument) {}

    bool plan(uint32_t created) {
        std::optional<SimpleConstructor> simple =
            followConstructor(run.facts.module.functions[constructor], declaration, argumentCount);
        if (!simple) {
            return false;
        }
        stores = std::move(simple->stores);
        for (const SimpleConstructor::Store& store : stores) {
            const std::optional<PropertyLayout> layout =
                run.facts.classes.layOut(owner, *store.property);
            const bool mayBeRedeclared =
                created != owner && run.facts.classes.propertiesNamed(*store.property).size() > 1;
            if (!layout || mayBeRedeclared || !mayInitialize(*layout)) {
                return false;
            }
            layouts.push_back(*layout);
        }
        return storesEachCountedArgument();
    }

    void emit(uint32_t created) {
        llvm::Value* object = builder.pointer(run.expect(1, types::object));
        run.require(builder.CreateICmpEQ(builder.load(object, field::objectClass),
                                         loadClass(run, created)));
        run.require(builder.CreateICmpEQ(builder.pointer(run.operand(0)),
                                         run.activation.globals.functionRecord(constructor)));
        const std::vector<Operand> values = checkValues();
        for (size_t position = 0; position < argumentCount; ++position) {
            run.take(firstArgument + position);
        }
        for (const auto [layout, value] : llvm::zip_equal(layouts, values)) {
            builder.store({builder.at(object, layout.offset), Region::PropertySlot}, value);
        }
    }

private:
    static constexpr size_t firstArgument = 2;

    bool mayInitialize(const PropertyLayout& layout) const {
        constexpr uint32_t restrictions = abi::modifier::privateSet | abi::modifier::protectedSet;
        return layout.owner == owner ||
               (!layout.isReadonly && (layout.declaration->modifiers & restrictions) == 0);
    }

    bool storesEachCountedArgument() const {
        for (size_t position = 0; position < argumentCount; ++position) {
            const auto storesIt = [position](const SimpleConstructor::Store& store) {
                return store.source.literal == nullptr && store.source.argument == position;
            };
            if (run.operand(firstArgument + position).mayBe(types::counted) &&
                llvm::none_of(stores, storesIt)) {
                return false;
            }
        }
        return true;
    }

    /// Guards each argument and then each value to be stored, and gives the latter.
    std::vector<Operand> checkValues() {
        std::vector<Likely> arguments;
        for (size_t position = 0; position < argumentCount; ++position) {
            const ir::Type likely = run.likely(firstArgument + position);
            const Operand checked = admit(run, {run.operand(firstArgument + position), likely},
                                          declaration.parameters[position].type, owner);
            arguments.push_back({checked, checked.mayBe(likely) ? likely : checked.type});
        }
        std::vector<Operand> values;
        for (const auto [store, layout] : llvm::zip_equal(stores, layouts)) {
            const abi::Constant* literal = store.source.literal;
            const Likely value = literal != nullptr
                                     ? Likely{builder.literal(*literal), ir::typeOf(*literal)}
                                     : arguments[store.source.argument];
            values.push_back(admit(run, value, layout.declaration->type, layout.owner));
        }
        return values;
    }

    Run& run;
    Builder& builder;
    uint32_t constructor;
    const abi::FunctionDeclaration& declaration;
    uint32_t owner;
    size_t argumentCount;
    std::vector<SimpleConstructor::Store> stores;
    std::vector<PropertyLayout> layouts;
};

Fast construct(Run& run) {
    const ir::Instruction* lookup = run.facts.originOf(run.instruction().operands[0]);
    if (lookup == nullptr || lookup->op != Op::LookupConstructor ||
        run.activation.globals.plan.analyses->countsRoots) {
        return std::nullopt;
    }
    const ClassIndex created = plainClassOf(run.facts, lookup->operands[0]);
    const uint32_t constructor = created ? run.facts.likelyTarget(*lookup) : abi::noFunction;
    if (constructor == abi::noFunction) {
        return std::nullopt;
    }
    Construction construction(run, constructor);
    if (!construction.plan(*created)) {
        return std::nullopt;
    }
    construction.emit(*created);
    return run.builder.unit(types::null);
}

} // namespace

Fast emitConstructionOp(Run& run) {
    switch (run.instruction().op) {
    case Op::ObjectNew:
        return allocateObject(run);
    case Op::Call:
        return construct(run);
    default:
        return std::nullopt;
    }
}

} // namespace howdah::backend
