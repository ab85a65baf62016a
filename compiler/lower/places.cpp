// Writing through a path. Every kind of write takes the place of the root and steps down, so that
// each container on the way is separated, converted or created in its parent.
#include "compiler/lower/paths.h"

namespace howdah::lower {

namespace {

namespace access = abi::access;

/// Walks a path for one write.
class PathWriter {
public:
    /// `mode` holds the flags that apply to every step.
    PathWriter(FunctionLowering& lowering, const Path& path, int64_t mode)
        : lowering(lowering), path(path), mode(mode) {
        if (path.name.value || path.name.variable) {
            name = rootName(lowering, path);
        }
        // No instruction may come between the steps of a place, so the keys are fetched now.
        for (const Path::Step& step : path.steps) {
            keys.push_back(step.isProperty() ? ValueId{}
                                             : readLate(lowering, *step.node, step.key));
        }
        if (endsInProperty() && !holdsObjectDirectly(keys.size() - 1)) {
            lastObject = objectAt(keys.size() - 1);
        }
    }

    bool endsInProperty() const { return !path.steps.empty() && path.steps.back().isProperty(); }
    bool endsInElement() const { return !path.steps.empty() && !path.steps.back().isProperty(); }
    bool isStaticProperty() const {
        return path.steps.empty() && path.root == Path::Root::StaticProperty;
    }
    int64_t scopeFlag() const { return path.root == Path::Root::Global ? access::global : 0; }

    /// The key, or the name of the property or variable, that the path ends in.
    ValueId lastKey() { return keys.empty() ? name : keyAt(keys.size() - 1); }

    /// The right side. PHP copies that of `$a[] = $a` first, and reads any other variable last.
    ValueId readValue(At at, const Operand& value) {
        const bool isRoot = value.variable && path.root == Path::Root::Variable &&
                            lowering.variable(value.variable->name) == path.variable;
        return endsInElement() && !isRoot ? readLate(lowering, at, value)
                                          : read(lowering, at, value);
    }

    /// What the last key is looked up in: a place, an object or a class.
    ValueId container() {
        if (path.steps.empty()) {
            return rootClass(lowering, path);
        }
        const size_t before = path.steps.size() - 1;
        if (endsInElement()) {
            return placeAt(before, 0);
        }
        return lastObject ? lastObject : objectAt(before);
    }

    ValueId wholePlace(int64_t purpose) { return placeAt(path.steps.size(), purpose); }

private:
    ValueId keyAt(size_t position) {
        if (!keys[position]) {
            keys[position] = stepKey(lowering, path.steps[position]);
        }
        return keys[position];
    }

    bool holdsObjectDirectly(size_t stepCount) const {
        return stepCount == 0 && (path.root == Path::Root::Variable ||
                                  path.root == Path::Root::This || path.root == Path::Root::Value);
    }

    ValueId placeAt(size_t stepCount, int64_t purpose) {
        if (stepCount == 0) {
            return rootPlace(purpose);
        }
        const size_t last = stepCount - 1;
        const Path::Step& step = path.steps[last];
        const ValueId base = step.isProperty() ? objectAt(last) : placeAt(last, 0);
        return lowering.emit(At(*step.node),
                             step.isProperty() ? Op::PlaceProperty : Op::PlaceElement,
                             {base, keyAt(last)}, {.number = mode | purpose});
    }

    ValueId rootPlace(int64_t purpose) {
        const At at(*path.node);
        const int64_t flags = mode | purpose;
        switch (path.root) {
        case Path::Root::Variable:
            return lowering.emit(at, Op::PlaceVariable, {},
                                 {.variable = path.variable, .number = flags});
        case Path::Root::Named:
        case Path::Root::Global:
            return lowering.emit(at, Op::PlaceNamed, {name}, {.number = flags | scopeFlag()});
        case Path::Root::StaticProperty:
            return lowering.emit(at, Op::PlaceStatic, {rootClass(lowering, path), name},
                                 {.number = flags});
        case Path::Root::This:
            return lowering.emit(at, Op::PlaceTemporary, {lowerThis(lowering, at, false)});
        case Path::Root::Value:
            break;
        }
        return lowering.emit(at, Op::PlaceTemporary, {path.value});
    }

    /// An object is a handle, so a write to its property needs no place for the object itself.
    ValueId objectAt(size_t stepCount) {
        if (holdsObjectDirectly(stepCount)) {
            keyAt(0); // An undefined name warns before an undefined object.
            return readPath(lowering, path, 0,
                            (mode & access::reads) == 0 && mode != access::unsets);
        }
        const syntax::Expression& node =
            stepCount == 0 ? *path.node : *path.steps[stepCount - 1].node;
        return lowering.emit(At(node), Op::PlaceLoad, {placeAt(stepCount, access::forProperty)});
    }

    FunctionLowering& lowering;
    const Path& path;
    int64_t mode;
    ValueId name;
    ValueList keys; ///< The name of a property is absent until it is needed.
    ValueId lastObject;
};

std::string oldValueOf(FunctionLowering& lowering, VariableId variable) {
    return "old value of $" + lowering.function()[variable].name;
}

ValueId storeElement(FunctionLowering& lowering, At at, PathWriter& writer, ValueId value,
                     Use use) {
    const ValueId place = writer.container();
    const bool givesValue =
        use != Use::Discard && lowering.typeOf(value).mayBe(ir::types::reference);
    if (lowering.typeOf(writer.lastKey()) == ir::types::undefined && !givesValue) {
        lowering.emit(at, Op::ElementPush, {place, value});
        return value;
    }
    if (use == Use::Discard) {
        return lowering.emit(at, Op::ElementSet, {place, writer.lastKey(), value},
                             {.reason = "old value of the element"});
    }
    return lowering.emit(at, Op::ElementAssign, {place, writer.lastKey(), value});
}

void refuseStaticUnset(FunctionLowering& lowering, At at, ValueId type, ValueId name) {
    const ValueId message =
        lowering.emit(at, Op::Concat,
                      {lowering.string("Attempt to unset static property "),
                       lowering.emit(at, Op::ClassName, {type}), lowering.string("::$"), name});
    const ValueId error = lowering.emit(
        at, Op::ObjectNew, {lowering.emit(at, Op::ClassLookup, {}, {.name = "Error"})});
    lowering.emit(at, Op::Call, {lowering.emit(at, Op::LookupConstructor, {error}), error, message},
                  {.type = ir::types::mixed});
    lowering.emit(at, Op::Throw, {error});
}

} // namespace

ValueId storeVariable(FunctionLowering& lowering, At at, VariableId variable, ValueId value,
                      Use use, abi::Update update) {
    const ValueId old = lowering.emit(at, Op::Store, {value},
                                      {.variable = variable,
                                       .number = static_cast<int64_t>(update),
                                       .reason = oldValueOf(lowering, variable)});
    if (use == Use::Discard) {
        return {};
    }
    // A typed reference may have converted the value, and the old one's destructor may replace it.
    const ValueId stored = lowering.emit(at, Op::LoadQuiet, {}, {.variable = variable});
    if (lowering.program.module.hasDestructors) {
        lowering.keep(at, old);
    }
    return stored;
}

ValueId storeToPath(FunctionLowering& lowering, At at, const Path& path, const Operand& operand,
                    Use use) {
    if (path.isPlainVariable()) {
        return storeVariable(lowering, at, path.variable, read(lowering, at, operand), use);
    }
    PathWriter writer(lowering, path, 0);
    const ValueId value = writer.readValue(at, operand);
    if (writer.endsInElement()) {
        return storeElement(lowering, at, writer, value, use);
    }
    if (writer.endsInProperty() && use == Use::Discard) {
        return lowering.emit(at, Op::PropertySet, {writer.container(), writer.lastKey(), value},
                             {.reason = "old value of the property"});
    }
    if (writer.endsInProperty() || writer.isStaticProperty()) {
        return lowering.emit(at, writer.endsInProperty() ? Op::PropertyAssign : Op::StaticAssign,
                             {writer.container(), writer.lastKey(), value});
    }
    return lowering.emit(at, Op::PlaceAssign, {writer.wholePlace(0), value});
}

ValueId updatePath(FunctionLowering& lowering, At at, const Path& path, abi::Update update,
                   const Operand& operand) {
    PathWriter writer(lowering, path, access::reads);
    const ValueId key = writer.lastKey();
    const ValueId value = writer.readValue(at, operand);
    const ir::Attributes attributes{.number = static_cast<int64_t>(update)};
    if (path.steps.empty() && !writer.isStaticProperty()) {
        return lowering.emit(at, Op::PlaceUpdate, {writer.wholePlace(0), value}, attributes);
    }
    Op op = writer.endsInElement() ? Op::ElementUpdate : Op::PropertyUpdate;
    if (writer.isStaticProperty()) {
        op = Op::StaticUpdate;
    }
    return lowering.emit(at, op, {writer.container(), key, value}, attributes);
}

ValueId referenceToPath(FunctionLowering& lowering, const Path& path) {
    const At at(path.last());
    if (path.isPlainVariable()) {
        return lowering.emit(at, Op::MakeReference, {}, {.variable = path.variable});
    }
    PathWriter writer(lowering, path, 0);
    if (writer.endsInProperty() || writer.isStaticProperty()) {
        return lowering.emit(at,
                             writer.endsInProperty() ? Op::PropertyReference : Op::StaticReference,
                             {writer.container(), writer.lastKey()});
    }
    return lowering.emit(at, Op::PlaceReference, {writer.wholePlace(access::forReference)});
}

void bindToPath(FunctionLowering& lowering, At at, const Path& path, ValueId reference) {
    if (path.isPlainVariable()) {
        lowering.emit(at, Op::Bind, {reference},
                      {.variable = path.variable, .reason = oldValueOf(lowering, path.variable)});
        return;
    }
    PathWriter writer(lowering, path, 0);
    if (writer.endsInProperty() || writer.isStaticProperty()) {
        lowering.emit(at, writer.endsInProperty() ? Op::PropertyBind : Op::StaticBind,
                      {writer.container(), writer.lastKey(), reference});
        return;
    }
    lowering.emit(at, Op::PlaceBind, {writer.wholePlace(access::forBinding), reference},
                  {.reason = "replaced by a reference"});
}

ValueId bindRootToElement(FunctionLowering& lowering, At at, At source, const Path& path) {
    const ValueId place = PathWriter(lowering, path, 0).wholePlace(access::forBinding);
    const ValueId reference =
        lowering.emit(source, Op::MakeReference, {}, {.variable = path.variable});
    lowering.emit(at, Op::PlaceBind, {place, reference}, {.reason = "replaced by a reference"});
    return reference;
}

void unsetPath(FunctionLowering& lowering, const Path& path) {
    const At at(path.last());
    if (path.isPlainVariable()) {
        lowering.emit(at, Op::Take, {},
                      {.variable = path.variable,
                       .reason = "unset $" + lowering.function()[path.variable].name});
        return;
    }
    PathWriter writer(lowering, path, access::unsets);
    if (!path.steps.empty()) {
        lowering.emit(at, writer.endsInProperty() ? Op::PropertyUnset : Op::ElementUnset,
                      {writer.container(), writer.lastKey()}, {.reason = "unset"});
    } else if (writer.isStaticProperty()) {
        refuseStaticUnset(lowering, at, writer.container(), writer.lastKey());
    } else {
        lowering.emit(at, Op::NamedUnset, {writer.lastKey()},
                      {.number = writer.scopeFlag(), .reason = "unset"});
    }
}

} // namespace howdah::lower
