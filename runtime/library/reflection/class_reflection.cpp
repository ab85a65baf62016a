// ReflectionClass and ReflectionObject: what a class is, and making its objects.
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/methods.h"
#include "runtime/core/objects/names.h"
#include "runtime/library/reflection/reflected.h"

namespace howdah::runtime {
namespace {

namespace modifier = abi::modifier;

Class* ownClass(Arguments arguments) {
    return reflected(arguments).type;
}

bool isAbstractClass(const Class* type) {
    for (const abi::Function* method : type->methods) {
        if (hasModifier(method, modifier::isAbstract)) {
            return true;
        }
    }
    return type->has(modifier::isAbstract);
}

bool isConcreteClass(const Class* type) {
    return type->declaration->kind == abi::ClassDeclaration::Kind::Class && !isAbstractClass(type);
}

bool isAbsentOrPublic(const abi::Function* method) {
    return method == nullptr || mayCall(method, nullptr);
}

Class* otherClassArgument(Arguments arguments, std::string_view kind) {
    if (arguments.is(0, Tag::Object)) {
        return nativeState<Reflected>(arguments.object(0)).type;
    }
    Class* other = findClass(arguments.text(0));
    if (other == nullptr) {
        throwReflection(kind, " \"", arguments.text(0), "\" does not exist");
    }
    return other;
}

Array* namesOfClasses(const std::vector<Class*>& classes) {
    Array* names = newList();
    for (const Class* type : classes) {
        arrayAppend(names, stringValue(type->name));
    }
    return names;
}

Array* reflectClasses(const std::vector<Class*>& classes) {
    Array* objects = newHash();
    for (Class* type : classes) {
        arraySet(objects, Key::exact(type->name), objectValue(reflectClass(type)));
    }
    return objects;
}

} // namespace

Object* instantiate(Class* type, std::span<const Value> arguments, const Array* more) {
    if (type->native.instantiationError != nullptr) {
        throwError(type->native.instantiationError);
    }
    ObjectHandle object = adopt(newObject(type));
    abi::Function* constructor = type->magic.construct;
    if (constructor == nullptr) {
        if (!arguments.empty() || (more != nullptr && arraySize(more) != 0)) {
            throwReflection("Class ", type->displayName(),
                            " does not have a constructor, so you "
                            "cannot pass any constructor arguments");
        }
        return object.take();
    }
    if (!isAbsentOrPublic(constructor)) {
        throwReflection("Access to non-public constructor of class ", type->displayName());
    }
    // An object whose constructor has failed is not destructed.
    const uint32_t wasDestructed = object->header.info & block_flag::destructed;
    object->header.info |= block_flag::destructed;
    release(callWithArray({constructor, selfOf(object.get())}, arguments, more));
    object->header.info = (object->header.info & ~block_flag::destructed) | wasDestructed;
    return object.take();
}

HOWDAH_NATIVE_CLASS(ReflectionClass, R"(class ReflectionClass implements Reflector {
    const int IS_IMPLICIT_ABSTRACT = 16; const int IS_EXPLICIT_ABSTRACT = 64;
    const int IS_FINAL = 32; const int IS_READONLY = 65536; public string $name; })") {
    setUpReflection(type);
}

HOWDAH_METHOD(ReflectionClass, __construct, "(object|string $objectOrClass)") {
    fillReflection(arguments.self(), {.type = classToReflect(arguments[0])});
    return {};
}

HOWDAH_CLASS(ReflectionObject, "class ReflectionObject extends ReflectionClass {}")

HOWDAH_METHOD(ReflectionObject, __construct, "(object $object)") {
    Object* object = arguments.object(0);
    fillReflection(arguments.self(), {.type = object->type, .subject = share(object)});
    return {};
}

HOWDAH_METHOD(ReflectionClass, isAnonymous, "tentative (): bool") {
    return ownClass(arguments)->has(modifier::isAnonymous);
}

HOWDAH_METHOD(ReflectionClass, isInterface, "tentative (): bool") {
    return ownClass(arguments)->isInterface();
}

HOWDAH_METHOD(ReflectionClass, isTrait, "tentative (): bool") {
    return ownClass(arguments)->isTrait();
}

HOWDAH_METHOD(ReflectionClass, isEnum, "(): bool") {
    return ownClass(arguments)->isEnum();
}

HOWDAH_METHOD(ReflectionClass, isAbstract, "tentative (): bool") {
    return isAbstractClass(ownClass(arguments));
}

HOWDAH_METHOD(ReflectionClass, isFinal, "tentative (): bool") {
    return ownClass(arguments)->has(modifier::isFinal) || ownClass(arguments)->isEnum();
}

HOWDAH_METHOD(ReflectionClass, isReadOnly, "(): bool") {
    return ownClass(arguments)->has(modifier::isReadonly);
}

HOWDAH_METHOD(ReflectionClass, isInstance, "tentative (object $object): bool") {
    return instanceOf(arguments.object(0), ownClass(arguments));
}

HOWDAH_METHOD(ReflectionClass, isIterable, "tentative (): bool") {
    return isConcreteClass(ownClass(arguments)) && ownClass(arguments)->isTraversable;
}

HOWDAH_METHOD(ReflectionClass, getInterfaceNames, "tentative (): array") {
    return namesOfClasses(ownClass(arguments)->interfaces);
}

HOWDAH_METHOD(ReflectionClass, getInterfaces, "tentative (): array") {
    return reflectClasses(ownClass(arguments)->interfaces);
}

HOWDAH_METHOD(ReflectionClass, getTraitNames, "tentative (): array") {
    return namesOfClasses(ownClass(arguments)->traits);
}

HOWDAH_METHOD(ReflectionClass, getTraits, "tentative (): array") {
    return reflectClasses(ownClass(arguments)->traits);
}

HOWDAH_METHOD(ReflectionClass, newInstance,
              "#[TakesNamedArguments] tentative (mixed ...$args): object") {
    return instantiate(ownClass(arguments), arguments.rest(), namedArgumentsOf(arguments.frame()));
}

HOWDAH_METHOD(ReflectionClass, newInstanceArgs, "tentative (array $args = []): ?object") {
    return instantiate(ownClass(arguments), {}, arguments.array(0));
}

HOWDAH_METHOD(ReflectionClass, newInstanceWithoutConstructor, "tentative (): object") {
    Class* type = ownClass(arguments);
    if (type->isBuiltin && type->has(modifier::isFinal) && type->native.stateSize != 0) {
        throwReflection("Class ", type->name,
                        " is an internal class marked as final that cannot "
                        "be instantiated without invoking its constructor");
    }
    return newObject(type);
}

HOWDAH_METHOD(ReflectionClass, isInstantiable, "tentative (): bool") {
    const Class* type = ownClass(arguments);
    return isConcreteClass(type) && isAbsentOrPublic(type->magic.construct);
}

HOWDAH_METHOD(ReflectionClass, isCloneable, "tentative (): bool") {
    const Class* type = ownClass(arguments);
    return isConcreteClass(type) && type->native.isCloneable && isAbsentOrPublic(type->magic.clone);
}

HOWDAH_METHOD(ReflectionClass, getModifiers, "tentative (): int") {
    const Class* type = ownClass(arguments);
    return (type->has(modifier::isAbstract) ? 64 : 0) |
           (type->has(modifier::isFinal) || type->isEnum() ? 32 : 0) |
           (type->has(modifier::isReadonly) ? 65536 : 0);
}

HOWDAH_METHOD(ReflectionClass, getParentClass, "tentative (): ReflectionClass|false") {
    Class* parent = ownClass(arguments)->parent;
    return parent != nullptr ? Result(reflectClass(parent)) : Result(false);
}

HOWDAH_METHOD(ReflectionClass, isSubclassOf, "tentative (ReflectionClass|string $class): bool") {
    const Class* other = otherClassArgument(arguments, "Class");
    return other != nullptr && other != ownClass(arguments) &&
           isSubclassOf(ownClass(arguments), other);
}

HOWDAH_METHOD(ReflectionClass, implementsInterface,
              "tentative (ReflectionClass|string $interface): bool") {
    const Class* other = otherClassArgument(arguments, "Interface");
    if (other != nullptr && !other->isInterface()) {
        throwReflection(other->displayName(), " is not an interface");
    }
    return other != nullptr && isSubclassOf(ownClass(arguments), other);
}

HOWDAH_METHOD(ReflectionClass, getTraitAliases, "tentative (): array") {
    const Class* type = ownClass(arguments);
    Array* aliases = newHash();
    for (const abi::TraitRule& rule : type->declaration->traitRules) {
        const auto trait = std::ranges::find_if(type->traits, [&rule](const Class* used) {
            return rule.trait.empty() ? findMethod(used, rule.method) != nullptr
                                      : sameName(view(used->name), rule.trait);
        });
        if (!rule.alias.empty() && trait != type->traits.end()) {
            arraySet(aliases, rule.alias,
                     newStringValue(joined((*trait)->name, "::", rule.method)));
        }
    }
    return aliases;
}

HOWDAH_METHOD_ALIAS(ReflectionClass, isIterateable, ReflectionClass, isIterable)

} // namespace howdah::runtime
