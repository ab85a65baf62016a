// What the functions that print values share.
#pragma once

#include "runtime/core/values/handles.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <vector>

namespace howdah::runtime {

/// Each adds what the function of that name would print.
void appendPrintR(StringBuilder& text, Value value);
void appendVarExport(StringBuilder& text, Value value);

/// The objects that one kind of walk is inside. Each kind has a list of its own, since
/// `jsonSerialize` may well dump `$this`, which is no recursion.
using ObjectPath = std::vector<const Object*>;

/// Puts an object on a path for a scope, and keeps it alive.
class ObjectVisit {
public:
    ObjectVisit(ObjectPath& path, Object* object)
        : path(path), object(share(object)),
          wasOnPath(std::ranges::find(path, object) != path.end()) {
        path.push_back(object);
    }
    ObjectVisit(const ObjectVisit&) = delete;
    ObjectVisit& operator=(const ObjectVisit&) = delete;
    // Fibers can end visits out of order.
    ~ObjectVisit() { path.erase(std::find(path.rbegin(), path.rend(), object.get()).base() - 1); }

    bool isRecursive() const { return wasOnPath; }

private:
    ObjectPath& path;
    ObjectHandle object;
    bool wasOnPath;
};

} // namespace howdah::runtime
