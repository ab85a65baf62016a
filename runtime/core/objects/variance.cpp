// Decides subtyping between declared types, and holds the checks that wait for a class.
#include "runtime/core/objects/variance.h"

#include "runtime/core/calls/function.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace howdah::runtime {

using abi::TypeDeclaration;
using Names = std::vector<std::string>;

namespace {

struct WaitingCheck {
    std::function<Compatibility()> check;
    Complaint complain;
};

struct Obligations {
    std::map<Class*, std::vector<WaitingCheck>> checks;
    Names missingClasses; ///< In the order in which they are to be autoloaded.
};

Obligations& obligations() {
    static auto* all = new Obligations;
    return *all;
}

/// A type with `iterable`, `bool`, `self` and `parent` spelled out.
struct PlainType {
    uint32_t mask;
    std::vector<Names> classes;
};

PlainType spellOut(ScopedType scoped) {
    PlainType plain{scoped.type.mask, scoped.type.classes};
    if ((plain.mask & bit(Tag::Bool)) != 0) {
        plain.mask =
            (plain.mask & ~bit(Tag::Bool)) | TypeDeclaration::onlyFalse | TypeDeclaration::onlyTrue;
    }
    if ((plain.mask & TypeDeclaration::iterable) != 0) {
        plain.mask = (plain.mask & ~TypeDeclaration::iterable) | bit(Tag::Array);
        plain.classes.push_back({"Traversable"});
    }
    const abi::ClassDeclaration& scope = *scoped.scope->declaration;
    for (Names& intersection : plain.classes) {
        for (std::string& name : intersection) {
            if (sameName(name, "self")) {
                name = scope.name;
            } else if (sameName(name, "parent") && !scope.parent.empty()) {
                name = scope.parent;
            }
        }
    }
    return plain;
}

/// A class that is still being linked is followed through the names in its declaration.
bool willExtend(const Class* type, const Class* ancestor, int depth = 0) {
    constexpr int deepestUnlinkedChain = 256;
    if (type->hasAllMembers || type == ancestor || depth > deepestUnlinkedChain) {
        return isSubclassOf(type, ancestor);
    }
    const auto leadsThere = [&](const std::string& name) {
        const Class* base = name.empty() ? nullptr : findDeclaredClass(name);
        return base != nullptr && base != type && willExtend(base, ancestor, depth + 1);
    };
    const abi::ClassDeclaration& declaration = *type->declaration;
    return leadsThere(declaration.parent) ||
           std::ranges::any_of(declaration.interfaces, leadsThere) ||
           (type->methods.find("__tostring") != nullptr && leadsThere("Stringable")) ||
           (type->isEnum() &&
            leadsThere(declaration.backingType.isDeclared() ? "BackedEnum" : "UnitEnum"));
}

template <typename Range, typename Judge>
Compatibility bestOf(const Range& range, Judge judge) {
    Compatibility best = Compatibility::No;
    for (const auto& element : range) {
        best = std::min(best, judge(element));
    }
    return best;
}

template <typename Range, typename Judge>
Compatibility worstOf(const Range& range, Judge judge) {
    Compatibility worst = Compatibility::Yes;
    for (const auto& element : range) {
        worst = std::max(worst, judge(element));
    }
    return worst;
}

class SubtypeCheck {
public:
    SubtypeCheck(ScopedType narrow, ScopedType wide)
        : narrow(spellOut(narrow)), wide(spellOut(wide)), scope(narrow.scope),
          otherScope(wide.scope) {}

    Compatibility run() const {
        uint32_t added = narrow.mask & ~wide.mask;
        if ((added & TypeDeclaration::staticClass) != 0 &&
            termFits({scope->declaration->name}) == Compatibility::Yes) {
            added &= ~TypeDeclaration::staticClass;
        }
        if (added != 0) {
            return added == TypeDeclaration::never ? Compatibility::Yes : Compatibility::No;
        }
        const Compatibility result =
            worstOf(narrow.classes, [this](const Names& term) { return termFits(term); });
        if (result == Compatibility::Unknown) {
            noteMissing(narrow);
            noteMissing(wide);
        }
        return result;
    }

private:
    /// A class that is judged for early linking is in no table yet.
    Class* lookUp(const std::string& name) const {
        for (Class* own : {scope, otherScope}) {
            if (sameName(name, own->declaration->name)) {
                return own;
            }
        }
        Class* type = findDeclaredClass(name);
        if (type != nullptr) {
            type->isReliedOn = true;
        }
        return type;
    }

    Compatibility classFits(const std::string& name, const std::string& ancestorName) const {
        if (sameName(name, ancestorName)) {
            return Compatibility::Yes;
        }
        const Class* type = lookUp(name);
        const Class* ancestor = lookUp(ancestorName);
        if (type == nullptr || ancestor == nullptr) {
            return Compatibility::Unknown;
        }
        return willExtend(type, ancestor) ? Compatibility::Yes : Compatibility::No;
    }

    Compatibility classFitsKeyword(const std::string& name) const {
        const bool takesObject = (wide.mask & bit(Tag::Object)) != 0;
        const bool takesCallable = (wide.mask & TypeDeclaration::callable) != 0;
        const bool takesSelf = (wide.mask & TypeDeclaration::staticClass) != 0 &&
                               (scope->has(abi::modifier::isFinal) || scope->isEnum());
        if (!takesObject && !takesCallable && !takesSelf) {
            return Compatibility::No;
        }
        const Class* type = lookUp(name);
        if (type == nullptr) {
            return Compatibility::Unknown;
        }
        const bool fits = takesObject || (takesSelf && type == scope) ||
                          (takesCallable && type->displayName() == "Closure");
        return fits ? Compatibility::Yes : Compatibility::No;
    }

    Compatibility termFits(const Names& term) const {
        const auto impliesClass = [&](const std::string& ancestor) {
            return bestOf(term, [&](const std::string& name) { return classFits(name, ancestor); });
        };
        return std::min(
            bestOf(term, [this](const std::string& name) { return classFitsKeyword(name); }),
            bestOf(wide.classes,
                   [&](const Names& wanted) { return worstOf(wanted, impliesClass); }));
    }

    void noteMissing(const PlainType& type) const {
        Names& missing = obligations().missingClasses;
        for (const Names& term : type.classes) {
            for (const std::string& name : term) {
                if (lookUp(name) == nullptr && std::ranges::find(missing, name) == missing.end()) {
                    missing.push_back(name);
                }
            }
        }
    }

    PlainType narrow;
    PlainType wide;
    Class* scope;
    Class* otherScope;
};

void loadMissingClasses(const Class* type) {
    Names& missing = obligations().missingClasses;
    while (!missing.empty()) {
        const std::string name = missing.front();
        missing.erase(missing.begin());
        try {
            findClass(name);
        } catch (const PhpException&) {
            failWhileLinking(joined(type->displayName(), ", while autoloading ", name));
        }
    }
}

void runWaitingChecks(Class* type) {
    if (type->isLinked) {
        return;
    }
    if (type->parent != nullptr) {
        runWaitingChecks(type->parent);
    }
    std::ranges::for_each(type->interfaces, runWaitingChecks);
    for (const WaitingCheck& waiting : std::exchange(obligations().checks[type], {})) {
        const Compatibility result = waiting.check();
        const Names& missing = obligations().missingClasses;
        if (result != Compatibility::Yes) {
            waiting.complain(result, missing.empty() ? "" : missing.front());
        }
    }
    obligations().checks.erase(type);
    verifyOverrides(type);
    type->isLinked = true;
}

} // namespace

Compatibility isSubtype(ScopedType narrow, ScopedType wide) {
    if (wide.type.mask == TypeDeclaration::mixed) {
        const bool isVoid = (narrow.type.mask & TypeDeclaration::voidType) != 0;
        return isVoid ? Compatibility::No : Compatibility::Yes;
    }
    return SubtypeCheck(narrow, wide).run();
}

void requireCompatible(Class* type, const std::function<Compatibility()>& check,
                       const Complaint& complain) {
    const Compatibility result = type->isBuiltin ? Compatibility::Yes : check();
    if (result == Compatibility::Unknown) {
        obligations().checks[type].push_back({check, complain});
    } else if (result != Compatibility::Yes) {
        complain(result, "");
    }
}

void settleVariance(Class* type) {
    const auto isUnlinked = [](const Class* base) {
        return base != nullptr && !base->isLinked;
    };
    if (obligations().checks.contains(type) || isUnlinked(type->parent) ||
        std::ranges::any_of(type->interfaces, isUnlinked)) {
        loadMissingClasses(type);
    }
    runWaitingChecks(type);
}

bool needsUnknownClasses(Class* type) {
    Names saved = obligations().missingClasses;
    const Deferred restore([&saved] { obligations().missingClasses = std::move(saved); });
    const Class* parent = type->parent;
    bool isUnknown = false;
    const auto note = [&isUnknown](Compatibility result) {
        isUnknown = isUnknown || result == Compatibility::Unknown;
    };
    for (const Property* property : type->properties) {
        note(compareSetHookType(*property));
        const Property* inherited =
            parent != nullptr ? parent->properties.find(property->name) : nullptr;
        if (inherited != nullptr && !inherited->has(abi::modifier::isPrivate)) {
            note(comparePropertyTypes(*property, *inherited));
        }
    }
    if (parent == nullptr) {
        return isUnknown;
    }
    for (uint32_t position = 0; position < type->methods.size(); ++position) {
        const abi::Function* inherited = parent->methods.find(type->methods.nameAt(position));
        if (const abi::Function* bound =
                inherited != nullptr ? signatureBound(inherited) : nullptr) {
            note(compareSignatures(type, type->methods.at(position), bound));
        }
    }
    for (const ClassConstant* constant : type->constants) {
        if (const ClassConstant* inherited = parent->constants.find(constant->name)) {
            note(compareConstantTypes(*constant, *inherited));
        }
    }
    return isUnknown;
}

} // namespace howdah::runtime
