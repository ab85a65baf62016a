// The calls of `__get` and its like that are under way, which are not made again for the same name.
#pragma once

#include "runtime/core/values/string.h"

namespace howdah::runtime {

enum class Magic : uint8_t { Get, Set, Isset, Unset };

/// Marks a call as running for a scope, and keeps the object and the name alive.
class MagicCall {
public:
    MagicCall(Object* object, String* name, Magic magic)
        : name(share(name)), object(share(object)), magic(magic),
          earlier(std::exchange(latest, this)) {}
    MagicCall(const MagicCall&) = delete;
    MagicCall& operator=(const MagicCall&) = delete;

    ~MagicCall() {
        // Fibers can end these out of order.
        MagicCall** link = &latest;
        while (*link != this) {
            link = &(*link)->earlier;
        }
        *link = earlier;
    }

    static bool isRunning(const Object* object, const String* name, Magic magic) {
        for (const MagicCall* call = latest; call != nullptr; call = call->earlier) {
            if (call->object.get() == object && call->magic == magic &&
                stringsEqual(call->name.get(), name)) {
                return true;
            }
        }
        return false;
    }

    /// For a fiber's stack that goes without being unwound, as after a fatal error.
    static void forgetThoseIn(const char* start, const char* end) {
        for (MagicCall** link = &latest; *link != nullptr;) {
            const auto* address = reinterpret_cast<const char*>(*link);
            if (address >= start && address < end) {
                *link = (*link)->earlier;
            } else {
                link = &(*link)->earlier;
            }
        }
    }

private:
    static inline MagicCall* latest = nullptr;

    StringHandle name;
    ObjectHandle object;
    Magic magic;
    MagicCall* earlier;
};

} // namespace howdah::runtime
