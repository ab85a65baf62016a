// Follows parents by name, and lays out slots as the runtime's linker will.
#include "compiler/backend/analysis/classes.h"

#include <algorithm>
#include <llvm/ADT/StringRef.h>

namespace howdah::backend {
namespace {

namespace modifier = abi::modifier;
using ClassKind = abi::ClassDeclaration::Kind;

std::string folded(llvm::StringRef name) {
    return name.lower();
}

std::span<const Member> membersIn(const std::unordered_map<std::string, std::vector<Member>>& table,
                                  const std::string& name) {
    const auto found = table.find(name);
    return found == table.end() ? std::span<const Member>() : found->second;
}

} // namespace

Classes::Classes(const abi::ProgramDeclaration& program) : program(program) {
    for (uint32_t index = 0; index < program.classes.size(); ++index) {
        const abi::ClassDeclaration& declaration = program.classes[index];
        if (const auto [entry, isNew] = byName.try_emplace(folded(declaration.name), index);
            !isNew) {
            entry->second.reset();
        }
        ++subclassCounts[folded(declaration.parent)];
        for (uint32_t position = 0; position < declaration.properties.size(); ++position) {
            if ((declaration.properties[position].modifiers & modifier::isStatic) == 0) {
                properties[declaration.properties[position].name].push_back({index, position});
            }
        }
        for (const uint32_t method : declaration.methods) {
            methods[folded(program.functions[method].name)].push_back({index, method});
        }
    }
}

ClassIndex Classes::find(std::string_view name) const {
    const auto found = byName.find(folded(name));
    return name.empty() || found == byName.end() ? std::nullopt : found->second;
}

bool Classes::isLeaf(uint32_t index) const {
    const abi::ClassDeclaration& declaration = program.classes[index];
    const bool hasInstances =
        declaration.kind == ClassKind::Class || declaration.kind == ClassKind::Enum;
    return hasInstances && !subclassCounts.contains(folded(declaration.name));
}

std::span<const Member> Classes::propertiesNamed(const std::string& name) const {
    return membersIn(properties, name);
}

std::span<const Member> Classes::methodsNamed(std::string_view name) const {
    return membersIn(methods, folded(name));
}

std::vector<uint32_t> Classes::ancestry(uint32_t index) const {
    std::vector<uint32_t> chain;
    for (ClassIndex next = index; next && std::ranges::find(chain, *next) == chain.end();
         next = parentOf(*next)) {
        chain.push_back(*next);
    }
    return chain;
}

std::optional<PropertyLayout> Classes::layOut(uint32_t index, const std::string& name) const {
    const auto hasHook = [this](Member member) {
        const abi::PropertyDeclaration& property =
            program.classes[member.owner].properties[member.index];
        return property.getHook != abi::noFunction || property.setHook != abi::noFunction;
    };
    std::vector<uint32_t> chain = ancestry(index);
    if (!program.classes[chain.back()].parent.empty() ||
        std::ranges::any_of(propertiesNamed(name), hasHook)) {
        return std::nullopt;
    }
    std::ranges::reverse(chain);

    std::optional<PropertyLayout> layout;
    std::unordered_map<std::string_view, size_t> inheritedSlots;
    size_t slotCount = 0;
    bool followsTraits = false; // A class's own slots come before those from its traits.
    for (const uint32_t owner : chain) {
        const abi::ClassDeclaration& declaration = program.classes[owner];
        if (declaration.kind != ClassKind::Class) {
            return std::nullopt;
        }
        for (const abi::PropertyDeclaration& property : declaration.properties) {
            if ((property.modifiers & (modifier::isStatic | modifier::isVirtual)) != 0) {
                continue;
            }
            const auto inherited = inheritedSlots.find(property.name);
            const size_t slot = inherited != inheritedSlots.end() ? inherited->second : slotCount++;
            const bool isPrivate = (property.modifiers & modifier::isPrivate) != 0;
            if (!isPrivate) {
                inheritedSlots[property.name] = slot;
            }
            if (property.name == name && (!isPrivate || owner == index)) {
                if (followsTraits) {
                    return std::nullopt;
                }
                const bool isReadonly =
                    ((property.modifiers | declaration.modifiers) & modifier::isReadonly) != 0;
                layout = {owner, &property, sizeof(abi::Object) + slot * sizeof(abi::Value),
                          isReadonly};
            }
        }
        followsTraits = followsTraits || !declaration.traits.empty();
    }
    const auto isInTrait = [this](Member member) {
        return program.classes[member.owner].kind == ClassKind::Trait;
    };
    return followsTraits && std::ranges::any_of(propertiesNamed(name), isInTrait) ? std::nullopt
                                                                                  : layout;
}

uint32_t Classes::findMethod(uint32_t index, std::string_view name) const {
    const std::span<const Member> candidates = methodsNamed(name);
    for (const uint32_t owner : ancestry(index)) {
        if (const auto found = std::ranges::find(candidates, owner, &Member::owner);
            found != candidates.end()) {
            return found->index;
        }
        if (!program.classes[owner].traits.empty()) {
            break;
        }
    }
    return abi::noFunction;
}

bool Classes::mayBeOverridden(uint32_t index, std::string_view method) const {
    const std::span<const Member> declarers = methodsNamed(method);
    for (uint32_t other = 0; other < program.classes.size(); ++other) {
        const bool declares =
            std::ranges::find(declarers, other, &Member::owner) != declarers.end();
        if (other == index || (!declares && program.classes[other].traits.empty())) {
            continue;
        }
        // A parent that is not known may be an alias of the class.
        const std::vector<uint32_t> chain = ancestry(other);
        if (std::ranges::find(chain, index) != chain.end() ||
            !program.classes[chain.back()].parent.empty()) {
            return true;
        }
    }
    return false;
}

ir::Type acceptedTags(const abi::TypeDeclaration& type) {
    if (!type.isDeclared()) {
        return ir::types::mixed;
    }
    const ir::Type tags{static_cast<uint16_t>(type.mask & abi::TypeDeclaration::mixed)};
    return (type.mask & abi::TypeDeclaration::iterable) != 0 ? tags | ir::types::array : tags;
}

ir::Type possibleTags(const abi::TypeDeclaration& type) {
    using Declaration = abi::TypeDeclaration;
    namespace types = ir::types;
    const auto when = [&type](uint32_t bits, ir::Type tags) {
        return (type.mask & bits) != 0 ? tags : types::none;
    };
    return acceptedTags(type) | (type.classes.empty() ? types::none : types::object) |
           when(Declaration::onlyFalse | Declaration::onlyTrue, types::boolean) |
           when(Declaration::iterable | Declaration::staticClass, types::object) |
           when(Declaration::callable, types::object | types::string | types::array) |
           when(Declaration::voidType, types::null);
}

} // namespace howdah::backend
