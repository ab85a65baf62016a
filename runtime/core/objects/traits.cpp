// Copies the methods of traits into a class, by its `insteadof` and `as` rules.
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/linking.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace howdah::runtime {

namespace modifier = abi::modifier;
using abi::Function;
using abi::TraitRule;

namespace {

class TraitBinder {
public:
    explicit TraitBinder(Class* type) : type(type) {
        for (const TraitRule& rule : type->declaration->traitRules) {
            if (!rule.excluded.empty()) {
                resolvePrecedence(rule);
            }
        }
        for (const TraitRule& rule : type->declaration->traitRules) {
            if (rule.excluded.empty()) {
                aliases.emplace_back(&rule, resolveAlias(rule));
            }
        }
    }

    void bindMethods(bool bindsAbstract) {
        for (const Class* trait : type->traits) {
            for (Function* method : trait->methods) {
                if (hasModifier(method, modifier::isAbstract) == bindsAbstract) {
                    bindMethod(trait, method);
                }
            }
        }
        // Until here a copy keeps its trait as its scope, which tells it from the class's own.
        for (Function* method : type->methods) {
            if (method->scope->isTrait()) {
                method->scope = type;
            }
        }
    }

private:
    const Class* requireUsedTrait(const std::string& name) const;
    void resolvePrecedence(const TraitRule& rule);
    const Class* resolveAlias(const TraitRule& rule) const;
    void bindMethod(const Class* trait, Function* method);
    void add(Function* method, std::string_view name, uint32_t modifiers);

    Class* type;
    std::vector<const Function*> excluded;
    std::vector<std::pair<const TraitRule*, const Class*>> aliases;
};

uint32_t withRule(uint32_t modifiers, const TraitRule& rule) {
    const uint32_t replaced = rule.setsVisibility ? modifier::isPrivate | modifier::isProtected : 0;
    return (modifiers & ~replaced) | rule.modifiers;
}

const Class* TraitBinder::requireUsedTrait(const std::string& name) const {
    const Class* trait = findClass(name, Autoload::No);
    if (trait == nullptr) {
        linkError(type, "Could not find trait ", name);
    }
    if (!trait->isTrait()) {
        linkError(type, "Class ", trait->displayName(),
                  " is not a trait, Only traits may be used in 'as' and 'insteadof' statements");
    }
    if (std::ranges::find(type->traits, trait) == type->traits.end()) {
        linkError(type, "Required Trait ", trait->displayName(), " wasn't added to ",
                  type->displayName());
    }
    return trait;
}

void TraitBinder::resolvePrecedence(const TraitRule& rule) {
    const Class* winner = requireUsedTrait(rule.trait);
    if (findMethod(winner, rule.method) == nullptr) {
        linkError(type, "A precedence rule was defined for ", winner->displayName(),
                  "::", rule.method, " but this method does not exist");
    }
    for (const std::string& name : rule.excluded) {
        const Class* loser = requireUsedTrait(name);
        const Function* method = findMethod(loser, rule.method);
        if (method != nullptr && std::ranges::find(excluded, method) != excluded.end()) {
            linkError(type, "Failed to evaluate a trait precedence (", rule.method,
                      "). Method of trait ", loser->displayName(),
                      " was defined to be excluded multiple times");
        }
        if (loser == winner) {
            linkError(type, "Inconsistent insteadof definition. The method ", rule.method,
                      " is to be used from ", winner->displayName(), ", but ",
                      winner->displayName(), " is also on the exclude list");
        }
        excluded.push_back(method);
    }
}

const Class* TraitBinder::resolveAlias(const TraitRule& rule) const {
    if (!rule.trait.empty()) {
        const Class* trait = requireUsedTrait(rule.trait);
        if (findMethod(trait, rule.method) == nullptr) {
            linkError(type, "An alias was defined for ", trait->displayName(), "::", rule.method,
                      " but this method does not exist");
        }
        return trait;
    }
    const Class* found = nullptr;
    for (const Class* trait : type->traits) {
        if (findMethod(trait, rule.method) == nullptr) {
            continue;
        }
        if (found != nullptr) {
            linkError(type, "An alias was defined for method ", rule.method,
                      "(), which exists in both ", found->displayName(), " and ",
                      trait->displayName(), ". Use ", found->displayName(), "::", rule.method,
                      " or ", trait->displayName(), "::", rule.method, " to resolve the ambiguity");
        }
        found = trait;
    }
    if (found == nullptr && rule.alias.empty()) {
        linkError(type, "The modifiers of the trait method ", rule.method,
                  "() are changed, but this method does not exist. Error");
    }
    if (found == nullptr) {
        linkError(type, "An alias (", rule.alias, ") was defined for method ", rule.method,
                  "(), but this method does not exist");
    }
    return found;
}

void TraitBinder::bindMethod(const Class* trait, Function* method) {
    const FunctionInfo& info = infoOf(method);
    uint32_t modifiers = info.modifiers;
    for (const auto& [rule, source] : aliases) {
        if (source != trait || !sameName(rule->method, view(info.name))) {
            continue;
        }
        if (rule->alias.empty()) {
            modifiers = withRule(info.modifiers, *rule);
        } else {
            add(method, rule->alias, withRule(info.modifiers, *rule));
        }
    }
    if (std::ranges::find(excluded, method) == excluded.end()) {
        add(method, view(info.name), modifiers);
    }
}

void TraitBinder::add(Function* method, std::string_view name, uint32_t modifiers) {
    Function* existing = findMethod(type, name);
    if (existing == nullptr) {
        Function* copy = copyFunction(method);
        FunctionInfo& info = infoOf(copy);
        const bool becomesFinalPrivate = (modifiers & modifier::isPrivate) != 0 &&
                                         (modifiers & modifier::isFinal) != 0 &&
                                         !hasModifier(method, modifier::isFinal);
        if (becomesFinalPrivate && !sameName(name, "__construct")) {
            reportAt(
                ErrorLevel::CompileWarning, locationOf(type),
                {"Private methods cannot be final as they are never overridden by other classes"});
        }
        info.name = internString(name);
        info.modifiers = modifiers;
        info.overrides = false;
        addMethod(type, copy);
        return;
    }
    const bool isFromTrait = existing->scope != type && existing->scope->isTrait();
    if (isFromTrait && existing->declaration == method->declaration &&
        restrictionOf(infoOf(existing).modifiers) == restrictionOf(modifiers)) {
        return;
    }
    if (hasModifier(method, modifier::isAbstract)) {
        checkOverride(type, existing, method, Overridden::TraitRequirement);
    } else if (isFromTrait) {
        linkError(type, "Trait method ", qualifiedName(method), " has not been applied as ",
                  type->displayName(), "::", name, ", because of collision with ",
                  qualifiedName(existing));
    }
}

} // namespace

void bindTraits(Class* type) {
    if (!type->traits.empty()) {
        TraitBinder(type).bindMethods(false);
        bindTraitData(type);
    }
}

void bindAbstractTraitMethods(Class* type) {
    if (!type->traits.empty()) {
        TraitBinder(type).bindMethods(true);
    }
}

} // namespace howdah::runtime
