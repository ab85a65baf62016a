// Finds classes by name: declared ones, built-in ones, and those that an autoloader declares.
#include "runtime/abi/builtin_record.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/autoload.h"
#include "runtime/core/objects/builtin_classes.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <span>
#include <string>

namespace howdah::runtime {
namespace {

NameTable<Class> classesByName;

const abi::BuiltinClass* findBuiltinClassRecord(std::string_view name) {
    const abi::BuiltinClass* record = nullptr;
    forEachClassTable([&](std::span<const abi::BuiltinClass> records) {
        const auto found =
            std::ranges::lower_bound(records, name, namePrecedes, &abi::BuiltinClass::name);
        if (found != records.end() && sameName(found->name, name)) {
            record = &*found;
        }
    });
    return record;
}

bool isPossibleClassName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](char byte) {
        const char folded = foldCase(byte);
        return (folded >= 'a' && folded <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
               byte == '\\' || static_cast<unsigned char>(byte) >= 0x80;
    });
}

/// A name that is being autoloaded already is simply not found.
Class* autoloadClass(std::string_view name) {
    static auto* loading = new std::vector<std::string>;
    const std::string folded(FoldedName(name).text());
    if (autoloaders().empty() || !isPossibleClassName(name) ||
        std::ranges::find(*loading, folded) != loading->end()) {
        return nullptr;
    }
    loading->push_back(folded);
    const Deferred end([&folded] { std::erase(*loading, folded); });
    runAutoloaders(name);
    return classesByName.find(folded);
}

Class* findOrLoadClass(std::string_view name, Autoload autoload) {
    Class* type = findDeclaredClass(name);
    return type == nullptr && autoload == Autoload::Yes
               ? autoloadClass(withoutLeadingBackslash(name))
               : type;
}

} // namespace

std::vector<Callable>& autoloaders() {
    static auto* registered = new std::vector<Callable>;
    return *registered;
}

void runAutoloaders(std::string_view name) {
    const auto argument = adopt(newString(name));
    // An autoloader may register and unregister others.
    for (size_t index = 0; index < autoloaders().size();) {
        const Callable autoloader = autoloaders()[index];
        release(autoloader({argument.value()}));
        if (findDeclaredClass(view(argument)) != nullptr) {
            return;
        }
        const auto now = std::ranges::find(autoloaders(), autoloader);
        index = now != autoloaders().end() ? now - autoloaders().begin() + 1 : index;
    }
}

Class* findDeclaredClass(std::string_view name) {
    const FoldedName folded(withoutLeadingBackslash(name));
    if (Class* type = classesByName.find(folded.text())) {
        return type;
    }
    const abi::BuiltinClass* builtin = findBuiltinClassRecord(folded.text());
    return builtin != nullptr ? linkBuiltinClass(*builtin) : nullptr;
}

Class* findExtensibleClass(std::string_view name) {
    Class* type = findOrLoadClass(name, Autoload::Yes);
    return type != nullptr && type->hasAllMembers ? type : nullptr;
}

Class* findClass(std::string_view name, Autoload autoload) {
    Class* type = findOrLoadClass(name, autoload);
    return type != nullptr && type->isLinked ? type : nullptr;
}

Class* requireClass(std::string_view name) {
    const std::string kept(name);
    Class* type = findClass(kept);
    if (type == nullptr) {
        throwError("Class \"", kept.c_str(), "\" not found");
    }
    return type;
}

Class* builtinClass(std::string_view name) {
    Class* type = findDeclaredClass(name);
    if (type == nullptr) {
        fatal("The built-in class ", name, " is not supported");
    }
    return type;
}

void registerClass(std::string_view name, Class* type) {
    classesByName.set(FoldedName(withoutLeadingBackslash(name)).interned(), type);
}

std::string describeRedeclaration(const Class* previous, std::string_view name) {
    std::string message = joined("Cannot redeclare ", kindName(previous), ' ', name);
    if (!previous->isBuiltin) {
        const SourceLocation location = locationOf(previous);
        message += joined(" (previously declared in ", location.file, ':', location.line, ')');
    }
    return message;
}

const NameTable<Class>& declaredClasses() {
    return classesByName;
}

bool isSubclassOf(const Class* type, const Class* ancestor) {
    if (ancestor->isInterface()) {
        return type == ancestor ||
               std::ranges::find(type->interfaces, ancestor) != type->interfaces.end();
    }
    while (type != nullptr && type != ancestor) {
        type = type->parent;
    }
    return type != nullptr;
}

/// A built-in class that has not been linked yet has no instances.
bool instanceOf(const Object* object, std::string_view className) {
    const Class* type = classesByName.find(FoldedName(withoutLeadingBackslash(className)).text());
    return type != nullptr && instanceOf(object, type);
}

Class* callingScope() {
    for (const abi::Frame* frame = hw_frame; frame != nullptr; frame = frame->parent) {
        if (!isBuiltin(frame->function) || frame->function->scope != nullptr) {
            return frame->function->scope;
        }
    }
    return nullptr;
}

} // namespace howdah::runtime
