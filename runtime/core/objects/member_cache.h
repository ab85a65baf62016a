// A cache of successful lookups behind the sites, for a site that sees several classes or names.
#pragma once

#include "runtime/core/arrays/lookup.h"
#include "runtime/core/values/string.h"

#include <array>
#include <cstdint>

namespace howdah::runtime {

/// A name matches only as it is spelled. Either class may be null.
template <typename Member>
class MemberCache {
public:
    Member* find(const Class* type, String* name, const Class* scope) const {
        const Entry& entry = entries[indexOf(type, name, scope)];
        const bool matches = entry.member != nullptr && entry.type == type &&
                             entry.scope == scope &&
                             (entry.name == name || sameKeyBytes(entry.name, name));
        return matches ? entry.member : nullptr;
    }

    /// Only a name that has been found is kept, so a program's other strings are never interned.
    void remember(const Class* type, String* name, const Class* scope, Member* member) {
        if (member != nullptr) {
            const String* kept = isImmortal(&name->header) ? name : internString(view(name));
            entries[indexOf(type, name, scope)] = {type, kept, scope, member};
        }
    }

private:
    static constexpr unsigned indexBits = 10;

    struct Entry {
        const Class* type;
        const String* name;
        const Class* scope;
        Member* member;
    };

    /// A class and the code outside it often use one name by turns, so the scope counts too.
    static size_t indexOf(const Class* type, String* name, const Class* scope) {
        const uintptr_t classes =
            reinterpret_cast<uintptr_t>(type) + 2 * reinterpret_cast<uintptr_t>(scope);
        return (classes ^ hashOf(name)) * 0x9e3779b97f4a7c15 >> (64 - indexBits);
    }

    std::array<Entry, size_t{1} << indexBits> entries{};
};

} // namespace howdah::runtime
