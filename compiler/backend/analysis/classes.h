// What the whole program's declarations settle about classes: layouts, subclasses and overrides.
#pragma once

#include "compiler/ir/module.h"

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace howdah::backend {

/// An index into the program's classes.
using ClassIndex = std::optional<uint32_t>;

struct Member {
    uint32_t owner = 0;
    /// Into the owner's properties, or for a method into the program's functions.
    uint32_t index = 0;
};

struct PropertyLayout {
    uint32_t owner = 0;
    const abi::PropertyDeclaration* declaration = nullptr;
    size_t offset = 0; ///< From the start of the object.
    bool isReadonly = false;
};

class Classes {
public:
    explicit Classes(const abi::ProgramDeclaration& program);

    const abi::ClassDeclaration& operator[](uint32_t index) const { return program.classes[index]; }
    size_t size() const { return program.classes.size(); }

    /// The one declaration that can have this name.
    ClassIndex find(std::string_view name) const;
    ClassIndex parentOf(uint32_t index) const { return find(program.classes[index].parent); }
    /// Every instance of it has exactly this class.
    bool isLeaf(uint32_t index) const;

    /// The instance properties and the methods of this name, in any class or trait.
    std::span<const Member> propertiesNamed(const std::string& name) const;
    std::span<const Member> methodsNamed(std::string_view name) const;

    /// The slot that the class's own code reaches by this name in any instance, with no hook.
    std::optional<PropertyLayout> layOut(uint32_t index, const std::string& name) const;
    /// The method that the class has or inherits, or `abi::noFunction` if that is not known.
    uint32_t findMethod(uint32_t index, std::string_view name) const;
    bool mayBeOverridden(uint32_t index, std::string_view method) const;

private:
    /// The class and then its ancestors, as far as they are known.
    std::vector<uint32_t> ancestry(uint32_t index) const;

    const abi::ProgramDeclaration& program;
    std::unordered_map<std::string, ClassIndex> byName;
    std::unordered_map<std::string, size_t> subclassCounts;
    std::unordered_map<std::string, std::vector<Member>> properties;
    std::unordered_map<std::string, std::vector<Member>> methods;
};

/// The tags that a declared type accepts with no further check; any value's if none was declared.
ir::Type acceptedTags(const abi::TypeDeclaration& type);
/// The tags that a value of the declared type may have.
ir::Type possibleTags(const abi::TypeDeclaration& type);

} // namespace howdah::backend
