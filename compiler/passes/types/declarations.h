// What the declarations of a program promise about the values in it.
#pragma once

#include "compiler/passes/types/fact.h"

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace howdah::passes {

std::string lowercased(std::string_view name);

/// The class whose private members a function can see.
struct ClassScope {
    int32_t classIndex = Fact::anyClass; ///< Set only for a method that no trait lends out.
    bool isKnown = false;                ///< A closure can be bound to any class.
};

class Declarations {
public:
    explicit Declarations(const ir::Module& module);

    ClassScope scopeOf(const ir::Function& function) const;
    /// The only class that can have the name, or `Fact::anyClass`.
    int32_t findClass(std::string_view name) const;
    bool declaresClass(std::string_view name) const { return classes_.contains(lowercased(name)); }

    /// Any value that has passed a check against the type.
    Fact valuesOf(const abi::TypeDeclaration& type, ClassScope scope) const;
    /// The types of the value that pass the check with no conversion and no doubt.
    ir::Type acceptedPart(const abi::TypeDeclaration& type, ClassScope scope,
                          const Fact& value) const;
    /// What a check makes of the value, if it does not throw.
    Fact afterCheck(const abi::TypeDeclaration& type, ClassScope scope, const Fact& value) const;

    /// The value of a typed property of the object part of `owner`. Nothing if that is not certain.
    std::optional<Fact> propertyOf(const Fact& owner, const std::string& name,
                                   ClassScope scope) const;
    /// A literal constant that the class itself declares, if reading it has no other effect.
    const abi::Constant* constantOf(int32_t classIndex, std::string_view name,
                                    ClassScope scope) const;

private:
    int32_t resolve(const std::string& name, ClassScope scope) const;
    int32_t parentOf(int32_t classIndex) const;
    bool isSubclass(int32_t classIndex, int32_t ancestor) const;

    const ir::Module& module_;
    std::unordered_map<std::string, int32_t> classes_;
    std::unordered_set<std::string> privateProperties_;
    bool hasMagicGet_ = false;
    bool hasAliases_ = false;
};

} // namespace howdah::passes
