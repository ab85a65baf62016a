// Visits and releases the values that classes and functions hold for the whole run.
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/autoload.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/objects/types.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/values/string.h"

#include <utility>

namespace howdah::runtime {
namespace {

/// Each class once, whatever aliases it has. The action may declare more.
void forEachClass(const std::function<void(Class*)>& action) {
    const NameTable<Class>& classes = declaredClasses();
    for (uint32_t position = 0; position < classes.size(); ++position) {
        Class* type = classes.at(position);
        if (type != nullptr && sameName(view(classes.nameAt(position)), view(type->name))) {
            action(type);
        }
    }
}

void visitClassData(Class* type, const StaticVisitor& visit) {
    for (Property* property : type->properties) {
        if (property->owner == type && isCounted(property->staticValue)) {
            visit(joined(type->displayName(), "::$", property->name), property->staticValue);
        }
    }
    for (ClassConstant* constant : type->constants) {
        if (constant->owner == type && isCounted(constant->value)) {
            visit(joined(type->displayName(), "::", constant->name), constant->value);
        }
    }
    for (uint32_t slot = 0; type->defaults != nullptr && slot < type->slotCount; ++slot) {
        if (isCounted(type->defaults[slot])) {
            visit(joined("the default of ", type->displayName(), "::$", type->slots[slot]->name),
                  type->defaults[slot]);
        }
    }
}

} // namespace

void visitStaticData(const StaticVisitor& visit) {
    visitStaticVariables(visit);
    forEachClass([&visit](Class* type) { visitClassData(type, visit); });
}

void releaseStaticData() {
    std::exchange(autoloaders(), {}).clear();
    forEachClass([](Class* type) {
        for (Property* property : type->properties) {
            if (property->owner == type && property->staticValue.tag == Tag::Reference) {
                removeTypeSource(property->staticValue.reference, property);
            }
        }
    });
    visitStaticData([](const std::string&, Value& value) { replace(value, undefinedValue()); });
}

} // namespace howdah::runtime
