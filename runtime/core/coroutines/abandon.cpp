// The hidden exception that abandons a coroutine.
#include "runtime/core/coroutines/abandon.h"

#include "runtime/core/objects/object.h"
#include "runtime/core/process/errors.h"

namespace howdah::runtime {
namespace {

Class* abandonClass() {
    static Class* const type = newHiddenClass("Abandon");
    return type;
}

} // namespace

void beginAbandoning() noexcept {
    hw_exception = newHiddenObject(abandonClass());
}

void endAbandoning() noexcept {
    if (hw_exception != nullptr && hw_exception->type == abandonClass()) {
        release(takeException());
    }
}

} // namespace howdah::runtime
