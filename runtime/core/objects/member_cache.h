// A cache of member lookups behind the sites, for a site that sees several classes.
#pragma once

#include "runtime/abi/layout.h"

#include <array>
#include <cstdint>

namespace howdah::runtime {

/// Names are compared by address, so only immortal ones are remembered.
template <typename Member>
class MemberCache {
public:
    Member* find(const abi::Class* type, const abi::String* name, const abi::Class* scope) const {
        const Entry& entry = entries[indexOf(type, name)];
        const bool matches = entry.type == type && entry.name == name && entry.scope == scope;
        return matches ? entry.member : nullptr;
    }

    void remember(const abi::Class* type, const abi::String* name, const abi::Class* scope,
                  Member* member) {
        if ((name->header.info & abi::Header::immortal) != 0) {
            entries[indexOf(type, name)] = {type, name, scope, member};
        }
    }

private:
    static constexpr unsigned indexBits = 10;

    struct Entry {
        const abi::Class* type;
        const abi::String* name;
        const abi::Class* scope;
        Member* member;
    };

    static size_t indexOf(const abi::Class* type, const abi::String* name) {
        const auto mixed =
            reinterpret_cast<uintptr_t>(type) + reinterpret_cast<uintptr_t>(name) * 3;
        return mixed * 0x9e3779b97f4a7c15 >> (64 - indexBits);
    }

    std::array<Entry, size_t{1} << indexBits> entries{};
};

} // namespace howdah::runtime
