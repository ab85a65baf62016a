// The functions that run through any iterable.
#include "runtime/core/arrays/iteration.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/arrays/support.h"
#include "runtime/library/builtin.h"

namespace howdah::runtime {
namespace {

/// Counts the steps up to and including the first for which `step` gives false.
template <typename Step>
int64_t countSteps(Object* traversable, Step step) {
    const std::unique_ptr<ObjectIterator> iterator = iteratorOf(traversable);
    int64_t count = 0;
    for (iterator->rewind(); iterator->valid(); iterator->next()) {
        ++count;
        if (!step()) {
            break;
        }
    }
    return count;
}

} // namespace

HOWDAH_FUNCTION(iterator_to_array,
                "(Traversable|array $iterator, bool $preserve_keys = true): array") {
    const Value iterable = arguments[0];
    const bool preservesKeys = arguments.boolean(1);
    if (iterable.tag == Tag::Array && preservesKeys) {
        return retain(iterable);
    }
    ArrayHandle result = adopt(newList());
    if (preservesKeys) {
        forEachEntry(iterable, [&](Value key, Value value) {
            const Key converted = toKey(key);
            arraySet(result.get(), converted, retain(value));
            return true;
        });
    } else {
        forEachValue(iterable, [&](Value value) {
            arrayAppend(result.get(), retain(value));
            return true;
        });
    }
    return result;
}

HOWDAH_FUNCTION(iterator_count, "(Traversable|array $iterator): int") {
    if (arguments.is(0, Tag::Array)) {
        return arraySize(arguments.array(0));
    }
    return countSteps(arguments.object(0), [] { return true; });
}

HOWDAH_FUNCTION(iterator_apply,
                "(Traversable $iterator, callable $callback, ?array $args = null): int") {
    const Callable callback(arguments[1]);
    const Array* passed = arguments.isNull(2) ? nullptr : arguments.array(2);
    return countSteps(arguments.object(0), [&] {
        return toBool(adopt(callWithArray(callback.callee(), {}, passed)).get());
    });
}

} // namespace howdah::runtime
