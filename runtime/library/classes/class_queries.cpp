// The builtins that ask which classes exist and how they are related.
#include "runtime/core/arrays/array.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/builtin_classes.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/library/builtin.h"
#include "runtime/library/classes/class_argument.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace howdah::runtime {

using ClassKind = abi::ClassDeclaration::Kind;

namespace {

Autoload autoloadIf(bool isWanted) {
    return isWanted ? Autoload::Yes : Autoload::No;
}

/// An enum counts as a class too.
bool isOfKind(const Class* type, ClassKind kind) {
    return type != nullptr &&
           (type->declaration->kind == kind || (kind == ClassKind::Class && type->isEnum()));
}

bool existsAs(Arguments arguments, ClassKind kind) {
    return isOfKind(findClass(arguments.text(0), autoloadIf(arguments.boolean(1))), kind);
}

std::vector<const Class*> linkAllBuiltinClasses() {
    std::vector<const Class*> classes;
    forEachClassTable([&](std::span<const abi::BuiltinClass> records) {
        for (const abi::BuiltinClass& record : records) {
            classes.push_back(builtinClass(record.name));
        }
    });
    return classes;
}

Array* declaredNames(ClassKind kind) {
    linkAllBuiltinClasses();
    const NameTable<Class>& classes = declaredClasses();
    Array* names = newList();
    for (const bool listsBuiltins : {true, false}) {
        for (uint32_t position = 0; position < classes.size(); ++position) {
            const Class* type = classes.at(position);
            String* key = classes.nameAt(position);
            if (!isOfKind(type, kind) || !type->isLinked) {
                continue;
            }
            const bool isAlias = !sameName(view(key), view(type->name));
            if ((type->isBuiltin && !isAlias) == listsBuiltins) {
                arrayAppend(names, stringValue(isAlias ? key : type->name));
            }
        }
    }
    return names;
}

bool isRelated(Arguments arguments, bool acceptsSameClass) {
    const Value subject = arguments[0];
    const Class* type =
        subject.tag == Tag::Object || arguments.boolean(2) ? classOf(subject) : nullptr;
    const Class* ancestor = findClass(arguments.text(1), Autoload::No);
    return type != nullptr && ancestor != nullptr && (acceptsSameClass || type != ancestor) &&
           isSubclassOf(type, ancestor);
}

/// Lists some relatives of the class, each under its own name, or warns and gives false.
Result relativesOf(Arguments arguments, std::vector<Class*> (*relatives)(const Class*)) {
    if (!arguments.is(0, Tag::Object) && !arguments.is(0, Tag::String)) {
        arguments.failExpected(0, "object|string");
    }
    const Class* type = classOf(arguments[0], autoloadIf(arguments.boolean(1)));
    if (type == nullptr) {
        arguments.warn("Class ", bytesOf(arguments.string(0)), " does not exist",
                       arguments.boolean(1) ? " and could not be loaded" : "");
        return false;
    }
    Array* names = newHash();
    for (const Class* relative : relatives(type)) {
        arraySet(names, Key::exact(relative->name), stringValue(relative->name));
    }
    return names;
}

bool belongsToSpl(const Class* type) {
    const std::string_view name = type->displayName();
    const bool isIterator =
        name.ends_with("Iterator") && name != "Iterator" && name != "InternalIterator";
    return isIterator || name.starts_with("Spl") || name == "ArrayObject" ||
           isSubclassOf(type, builtinClass("LogicException")) ||
           isSubclassOf(type, builtinClass("RuntimeException"));
}

bool isReservedClassName(std::string_view name) {
    static constexpr std::array<std::string_view, 17> reserved = {
        "bool", "false", "float", "int",   "null",     "parent", "self",  "static",  "string",
        "true", "void",  "never", "mixed", "iterable", "object", "array", "callable"};
    const std::string_view last = name.substr(name.rfind('\\') + 1);
    return std::ranges::any_of(reserved, [last](auto word) { return sameName(word, last); });
}

} // namespace

HOWDAH_FUNCTION(class_exists, "(string $class, bool $autoload = true): bool") {
    return existsAs(arguments, ClassKind::Class);
}

HOWDAH_FUNCTION(interface_exists, "(string $interface, bool $autoload = true): bool") {
    return existsAs(arguments, ClassKind::Interface);
}

HOWDAH_FUNCTION(trait_exists, "(string $trait, bool $autoload = true): bool") {
    return existsAs(arguments, ClassKind::Trait);
}

HOWDAH_FUNCTION(enum_exists, "(string $enum, bool $autoload = true): bool") {
    return existsAs(arguments, ClassKind::Enum);
}

HOWDAH_FUNCTION(get_declared_classes, "(): array") {
    return declaredNames(ClassKind::Class);
}

HOWDAH_FUNCTION(get_declared_interfaces, "(): array") {
    return declaredNames(ClassKind::Interface);
}

HOWDAH_FUNCTION(get_declared_traits, "(): array") {
    return declaredNames(ClassKind::Trait);
}

HOWDAH_FUNCTION(spl_classes, "(): array") {
    Array* names = newHash();
    std::vector<const Class*> classes = linkAllBuiltinClasses();
    std::ranges::sort(classes, namePrecedes, &Class::displayName);
    for (const Class* type : classes) {
        if (belongsToSpl(type)) {
            arraySet(names, Key::exact(type->name), stringValue(type->name));
        }
    }
    return names;
}

HOWDAH_FUNCTION(class_alias, "(string $class, string $alias, bool $autoload = true): bool") {
    Class* type = findClass(arguments.text(0), autoloadIf(arguments.boolean(2)));
    const std::string_view alias = arguments.text(1);
    if (type == nullptr) {
        warn("Class \"", arguments.text(0), "\" not found");
        return false;
    }
    if (isReservedClassName(alias)) {
        fatal("Cannot use \"", FoldedName(alias).text(), "\" as a class alias as it is reserved");
    }
    if (alias == "_") {
        deprecate("Using \"_\" as a class alias is deprecated since 8.4");
    }
    if (findDeclaredClass(alias) != nullptr) {
        warn(describeRedeclaration(type, alias));
        return false;
    }
    registerClass(alias, type);
    return true;
}

HOWDAH_FUNCTION(get_class, "(object $object = UNKNOWN): string") {
    if (arguments.count() != 0) {
        return arguments.object(0)->type->name;
    }
    const Class* scope = callingScope();
    if (scope == nullptr) {
        throwError("get_class() without arguments must be called from within a class");
    }
    deprecate("Calling get_class() without arguments is deprecated");
    return scope->name;
}

HOWDAH_FUNCTION(get_called_class, "(): string") {
    const abi::Frame* caller = compiledFrame(arguments.frame());
    const Class* called = caller != nullptr ? calledClassOf(caller->self) : nullptr;
    if (called == nullptr) {
        throwError("get_called_class() must be called from within a class");
    }
    return called->name;
}

HOWDAH_FUNCTION(get_parent_class, "(mixed $object_or_class = UNKNOWN): string|false") {
    if (arguments.count() == 0) {
        deprecate("Calling get_parent_class() without arguments is deprecated");
    }
    const Class* type = arguments.count() == 0 ? callingScope() : requireClassArgument(arguments);
    return type != nullptr && type->parent != nullptr ? Result(type->parent->name) : false;
}

HOWDAH_FUNCTION(is_a, "(mixed $object_or_class, string $class, bool $allow_string = false): bool") {
    return isRelated(arguments, true);
}

HOWDAH_FUNCTION(is_subclass_of,
                "(mixed $object_or_class, string $class, bool $allow_string = true): bool") {
    return isRelated(arguments, false);
}

HOWDAH_FUNCTION(class_implements, "($object_or_class, bool $autoload = true): array|false") {
    return relativesOf(arguments, [](const Class* type) { return type->interfaces; });
}

HOWDAH_FUNCTION(class_uses, "($object_or_class, bool $autoload = true): array|false") {
    return relativesOf(arguments, [](const Class* type) { return type->traits; });
}

HOWDAH_FUNCTION(class_parents, "($object_or_class, bool $autoload = true): array|false") {
    return relativesOf(arguments, [](const Class* type) {
        std::vector<Class*> ancestors;
        for (Class* ancestor = type->parent; ancestor != nullptr; ancestor = ancestor->parent) {
            ancestors.push_back(ancestor);
        }
        return ancestors;
    });
}

} // namespace howdah::runtime
