// The iterators that skip entries: by a method, a callback, or a regular expression.
#include "runtime/core/calls/call.h"
#include "runtime/core/calls/function.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/objects/properties.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"
#include "runtime/library/spl/outer_iterator.h"

#include <vector>

namespace howdah::runtime {
namespace {

enum class RegexMode : uint8_t { Match, GetMatch, AllMatches, Split, Replace };

constexpr int64_t matchesKey = 1;
constexpr int64_t invertsMatch = 2;

Result fetchAccepted(Arguments arguments) {
    OuterState& state = outerState(arguments);
    while (state.fetchIfValid() && !askObject(arguments.self(), "accept")) {
        state.stepInner();
    }
    return {};
}

/// An instance of the same class over the inner iterator's children, with more arguments.
Object* filterChildren(Arguments arguments, std::initializer_list<Value> settings) {
    const ValueHandle children =
        adopt(callMethod(outerState(arguments).inner.get(), "getChildren"));
    std::vector<Value> passed{children.get()};
    passed.insert(passed.end(), settings);
    return constructObject(arguments.self()->type, passed);
}

int64_t regexModeArgument(Arguments arguments, size_t index) {
    const int64_t mode = arguments.integer(index);
    if (mode < 0 || mode > static_cast<int64_t>(RegexMode::Replace)) {
        arguments.failValue(index, "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, "
                                   "RegexIterator::ALL_MATCHES, RegexIterator::SPLIT, or "
                                   "RegexIterator::REPLACE");
    }
    return mode;
}

/// The function is found by name, so that PCRE is not linked into every program.
ValueHandle callRegexFunction(std::string_view name, std::initializer_list<Value> values) {
    abi::Function* function = findFunction(name);
    if (function == nullptr) {
        throwError("RegexIterator needs ", name, "(), which was not linked into this program");
    }
    return adopt(call({function, 0}, values));
}

Value& replacementOf(Object* iterator) {
    return *dereference(&declaredSlot(iterator, builtinClass("RegexIterator"), "replacement"));
}

/// Matches the entry, and replaces it with what the mode makes of it.
bool applyPattern(Object* iterator, OuterState& state, Value subject) {
    const Value pattern = state.setting.get();
    const Value flags = intValue(state.patternFlags);
    const ValueHandle output = adopt(newReference(nullValue()));
    const auto mode = static_cast<RegexMode>(state.mode);
    if (mode == RegexMode::Split) {
        state.current = callRegexFunction("preg_split", {pattern, subject, intValue(-1), flags});
        return state.current.tag() == Tag::Array && arraySize(state.current->array) > 1;
    }
    if (mode == RegexMode::Replace) {
        const StringHandle replacement = adopt(toString(replacementOf(iterator)));
        ((state.flags & matchesKey) != 0 ? state.key : state.current) = callRegexFunction(
            "preg_replace", {pattern, replacement.value(), subject, intValue(-1), output.get()});
        return toBool(output.get());
    }
    const ValueHandle count =
        callRegexFunction(mode == RegexMode::AllMatches ? "preg_match_all" : "preg_match",
                          {pattern, subject, output.get(), flags});
    if (mode != RegexMode::Match) {
        state.current = share(dereference(output.get()));
    }
    return toBool(count.get());
}

bool acceptsByPattern(Arguments arguments) {
    OuterState& state = outerState(arguments);
    const bool usesKey = (state.flags & matchesKey) != 0;
    if (!state.hasEntry() || (!usesKey && state.current.tag() == Tag::Array)) {
        return false;
    }
    const StringHandle subject = adopt(toString((usesKey ? state.key : state.current).get()));
    return applyPattern(arguments.self(), state, subject.value()) !=
           ((state.flags & invertsMatch) != 0);
}

Result constructRegexIterator(Arguments arguments) {
    const int64_t mode = regexModeArgument(arguments, 2);
    OuterState& state = constructOuter(arguments, arguments.object(0));
    state.setting = share(arguments[1]);
    state.mode = mode;
    state.flags = arguments.integer(3);
    state.patternFlags = arguments.integer(4);
    return {};
}

Result constructCallbackFilter(Arguments arguments) {
    OuterState& state = constructOuter(arguments, arguments.object(0));
    state.callback = Callable(arguments[1]);
    state.setting = share(arguments[1]);
    return {};
}

} // namespace

HOWDAH_CLASS(FilterIterator, "abstract class FilterIterator extends IteratorIterator {}")
HOWDAH_ABSTRACT_METHOD(FilterIterator, accept, "tentative (): bool")
HOWDAH_METHOD_ALIAS(FilterIterator, __construct, InfiniteIterator, __construct)

HOWDAH_METHOD(FilterIterator, rewind, "tentative (): void") {
    outerState(arguments).rewindInner();
    return fetchAccepted(arguments);
}

HOWDAH_METHOD(FilterIterator, next, "tentative (): void") {
    outerState(arguments).advance();
    return fetchAccepted(arguments);
}

HOWDAH_CLASS(RecursiveFilterIterator, R"(abstract class RecursiveFilterIterator
    extends FilterIterator implements RecursiveIterator {})")

HOWDAH_METHOD(RecursiveFilterIterator, __construct, "(RecursiveIterator $iterator)") {
    constructOuter(arguments, arguments.object(0));
    return {};
}

HOWDAH_METHOD(RecursiveFilterIterator, hasChildren, "tentative (): bool") {
    return callMethod(outerState(arguments).inner.get(), "hasChildren");
}

HOWDAH_METHOD(RecursiveFilterIterator, getChildren, "tentative (): ?RecursiveFilterIterator") {
    return filterChildren(arguments, {});
}

HOWDAH_CLASS(ParentIterator, "class ParentIterator extends RecursiveFilterIterator {}")
HOWDAH_METHOD_ALIAS(ParentIterator, __construct, RecursiveFilterIterator, __construct)
HOWDAH_METHOD_ALIAS(ParentIterator, accept, RecursiveFilterIterator, hasChildren)

HOWDAH_CLASS(CallbackFilterIterator, "class CallbackFilterIterator extends FilterIterator {}")

HOWDAH_METHOD(CallbackFilterIterator, __construct, "(Iterator $iterator, callable $callback)") {
    return constructCallbackFilter(arguments);
}

HOWDAH_METHOD(CallbackFilterIterator, accept, "tentative (): bool") {
    const OuterState& state = outerState(arguments);
    if (!state.hasEntry() || !state.callback) {
        return false;
    }
    return state.callback({state.current.get(), state.key.get(), state.inner.value()});
}

HOWDAH_CLASS(RecursiveCallbackFilterIterator, R"(class RecursiveCallbackFilterIterator
    extends CallbackFilterIterator implements RecursiveIterator {})")

HOWDAH_METHOD(RecursiveCallbackFilterIterator, __construct,
              "(RecursiveIterator $iterator, callable $callback)") {
    return constructCallbackFilter(arguments);
}

HOWDAH_METHOD_ALIAS(RecursiveCallbackFilterIterator, hasChildren, RecursiveFilterIterator,
                    hasChildren)

HOWDAH_METHOD(RecursiveCallbackFilterIterator, getChildren,
              "tentative (): RecursiveCallbackFilterIterator") {
    return filterChildren(arguments, {outerState(arguments).setting.get()});
}

HOWDAH_CLASS(RegexIterator, R"(class RegexIterator extends FilterIterator {
    const int USE_KEY = 1; const int INVERT_MATCH = 2; const int MATCH = 0;
    const int GET_MATCH = 1; const int ALL_MATCHES = 2; const int SPLIT = 3; const int REPLACE = 4;
    public ?string $replacement = null; })")

HOWDAH_METHOD(RegexIterator, __construct, R"((Iterator $iterator, string $pattern,
    int $mode = RegexIterator::MATCH, int $flags = 0, int $pregFlags = 0))") {
    return constructRegexIterator(arguments);
}

HOWDAH_METHOD(RegexIterator, accept, "tentative (): bool") {
    return acceptsByPattern(arguments);
}

HOWDAH_METHOD(RegexIterator, getMode, "tentative (): int") {
    return outerState(arguments).mode;
}

HOWDAH_METHOD(RegexIterator, setMode, "tentative (int $mode): void") {
    outerState(arguments).mode = regexModeArgument(arguments, 0);
    return {};
}

HOWDAH_METHOD(RegexIterator, getFlags, "tentative (): int") {
    return outerState(arguments).flags;
}

HOWDAH_METHOD(RegexIterator, setFlags, "tentative (int $flags): void") {
    outerState(arguments).flags = arguments.integer(0);
    return {};
}

HOWDAH_METHOD(RegexIterator, getRegex, "tentative (): string") {
    return valueOrNull(outerState(arguments).setting);
}

HOWDAH_METHOD(RegexIterator, getPregFlags, "tentative (): int") {
    return outerState(arguments).patternFlags;
}

HOWDAH_METHOD(RegexIterator, setPregFlags, "tentative (int $pregFlags): void") {
    outerState(arguments).patternFlags = arguments.integer(0);
    return {};
}

HOWDAH_CLASS(RecursiveRegexIterator,
             "class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator {}")

HOWDAH_METHOD(RecursiveRegexIterator, __construct, R"((RecursiveIterator $iterator, string $pattern,
    int $mode = RecursiveRegexIterator::MATCH, int $flags = 0, int $pregFlags = 0))") {
    return constructRegexIterator(arguments);
}

HOWDAH_METHOD(RecursiveRegexIterator, accept, "tentative (): bool") {
    const ValueHandle& current = outerState(arguments).current;
    return current.tag() == Tag::Array ? arraySize(current->array) != 0
                                       : acceptsByPattern(arguments);
}

HOWDAH_METHOD_ALIAS(RecursiveRegexIterator, hasChildren, RecursiveFilterIterator, hasChildren)

HOWDAH_METHOD(RecursiveRegexIterator, getChildren, "tentative (): RecursiveRegexIterator") {
    const OuterState& state = outerState(arguments);
    return filterChildren(arguments, {state.setting.get(), intValue(state.mode),
                                      intValue(state.flags), intValue(state.patternFlags)});
}

} // namespace howdah::runtime
