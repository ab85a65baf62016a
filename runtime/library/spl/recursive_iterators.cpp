// RecursiveIteratorIterator and RecursiveTreeIterator.
#include "runtime/core/calls/call.h"
#include "runtime/core/objects/object.h"
#include "runtime/core/operators/convert.h"
#include "runtime/library/builtin.h"
#include "runtime/library/spl/recursive_walk.h"

#include <array>
#include <string>

namespace howdah::runtime {
namespace {

constexpr int64_t bypassesCurrent = 4;
constexpr int64_t bypassesKey = 8;

class RecursiveLoop final : public ObjectIterator {
public:
    explicit RecursiveLoop(Object* subject) : object(share(subject)) {}

    void rewind() override { walk().rewind(); }
    bool valid() override { return walk().valid(); }
    Value current() override { return walk().current(); }
    Value key() override { return walk().key(); }
    void next() override { walk().advance(); }
    void visitChildren(const Visitor& visit) const override { visit(&object->header); }

private:
    RecursiveWalk& walk() const { return nativeState<RecursiveWalk>(object.get()); }

    ObjectHandle object;
};

std::unique_ptr<ObjectIterator> loopOverRecursion(Object* object, bool byReference) {
    refuseWalkByReference(byReference);
    if (!nativeState<RecursiveWalk>(object).isStarted()) {
        throwError("Object is not initialized");
    }
    return std::make_unique<RecursiveLoop>(object);
}

RecursiveWalk& recursionOf(Arguments arguments) {
    return nativeState<RecursiveWalk>(arguments.self());
}

Object* innermostIterator(Arguments arguments) {
    return recursionOf(arguments).iteratorAt(recursionOf(arguments).depth());
}

ObjectHandle rootArgument(Arguments arguments) {
    Object* root = arguments.object(0);
    return root->type->magic.getIterator != nullptr ? iteratorOfAggregate(root) : share(root);
}

Result startRecursion(Arguments arguments, const ObjectHandle& root, int64_t mode, int64_t flags) {
    if (!instanceOf(root.get(), "RecursiveIterator")) {
        throwNew("InvalidArgumentException",
                 "An instance of RecursiveIterator or IteratorAggregate creating it is required");
    }
    RecursiveWalk& walk = recursionOf(arguments);
    walk.mode = mode;
    walk.flags = flags;
    walk.start(root.get());
    return {};
}

std::string treePrefix(RecursiveWalk& walk) {
    std::string prefix = walk.prefixParts.front();
    for (int64_t level = 0; level <= walk.depth(); ++level) {
        const bool hasNext = askObject(walk.iteratorAt(level), "hasNext");
        prefix += walk.prefixParts[(level == walk.depth() ? 3 : 1) + (hasNext ? 0 : 1)];
    }
    return prefix + walk.prefixParts.back();
}

StringHandle treeEntry(RecursiveWalk& walk) {
    const ValueHandle entry = adopt(walk.current());
    return adopt(entry.tag() == Tag::Array ? internString("Array") : toString(entry.get()));
}

std::string treeLine(RecursiveWalk& walk, const StringHandle& text) {
    const std::string prefix = treePrefix(walk);
    return joined(prefix, text, walk.postfix);
}

} // namespace

HOWDAH_NATIVE_CLASS(RecursiveIteratorIterator, R"(class RecursiveIteratorIterator
    implements OuterIterator { const int LEAVES_ONLY = 0; const int SELF_FIRST = 1;
    const int CHILD_FIRST = 2; const int CATCH_GET_CHILD = 16; })") {
    useNativeState<RecursiveWalk>(type.native);
    type.native.iterate = loopOverRecursion;
    type.native.methodDelegate = [](Object* object) {
        const auto& walk = nativeState<RecursiveWalk>(object);
        return walk.isStarted() ? walk.iteratorAt(walk.depth()) : nullptr;
    };
}

HOWDAH_METHOD(RecursiveIteratorIterator, __construct, R"((Traversable $iterator,
    int $mode = RecursiveIteratorIterator::LEAVES_ONLY, int $flags = 0))") {
    return startRecursion(arguments, rootArgument(arguments), arguments.integer(1),
                          arguments.integer(2));
}

HOWDAH_METHOD(RecursiveIteratorIterator, rewind, "tentative (): void") {
    recursionOf(arguments).rewind();
    return {};
}

HOWDAH_METHOD(RecursiveIteratorIterator, valid, "tentative (): bool") {
    return recursionOf(arguments).valid();
}

HOWDAH_METHOD(RecursiveIteratorIterator, key, "tentative (): mixed") {
    return recursionOf(arguments).key();
}

HOWDAH_METHOD(RecursiveIteratorIterator, current, "tentative (): mixed") {
    return recursionOf(arguments).current();
}

HOWDAH_METHOD(RecursiveIteratorIterator, next, "tentative (): void") {
    recursionOf(arguments).advance();
    return {};
}

HOWDAH_METHOD(RecursiveIteratorIterator, getDepth, "tentative (): int") {
    return recursionOf(arguments).depth();
}

HOWDAH_METHOD(RecursiveIteratorIterator, getSubIterator,
              "tentative (?int $level = null): ?RecursiveIterator") {
    const RecursiveWalk& walk = recursionOf(arguments);
    const int64_t level = arguments.optionalInteger(0).value_or(walk.depth());
    return share(level >= 0 && level <= walk.depth() ? walk.iteratorAt(level) : nullptr);
}

HOWDAH_METHOD(RecursiveIteratorIterator, getInnerIterator, "tentative (): RecursiveIterator") {
    return share(innermostIterator(arguments));
}

HOWDAH_METHOD(RecursiveIteratorIterator, callHasChildren, "tentative (): bool") {
    return recursionOf(arguments).isStarted()
               ? callMethod(innermostIterator(arguments), "hasChildren")
               : boolValue(false);
}

HOWDAH_METHOD(RecursiveIteratorIterator, callGetChildren, "tentative (): ?RecursiveIterator") {
    return callMethod(innermostIterator(arguments), "getChildren");
}

HOWDAH_METHOD(RecursiveIteratorIterator, setMaxDepth, "tentative (int $maxDepth = -1): void") {
    if (arguments.integer(0) < -1) {
        arguments.failValue(0, "must be greater than or equal to -1");
    }
    recursionOf(arguments).maxDepth = std::min<int64_t>(arguments.integer(0), INT32_MAX);
    return {};
}

HOWDAH_METHOD(RecursiveIteratorIterator, getMaxDepth, "tentative (): int|false") {
    const int64_t depth = recursionOf(arguments).maxDepth;
    return depth == -1 ? boolValue(false) : intValue(depth);
}

// These do nothing until a subclass overrides them.
HOWDAH_METHOD_ALIAS(RecursiveIteratorIterator, beginIteration, EmptyIterator, next)
HOWDAH_METHOD_ALIAS(RecursiveIteratorIterator, endIteration, EmptyIterator, next)
HOWDAH_METHOD_ALIAS(RecursiveIteratorIterator, beginChildren, EmptyIterator, next)
HOWDAH_METHOD_ALIAS(RecursiveIteratorIterator, endChildren, EmptyIterator, next)
HOWDAH_METHOD_ALIAS(RecursiveIteratorIterator, nextElement, EmptyIterator, next)

HOWDAH_NATIVE_CLASS(RecursiveTreeIterator,
                    R"(class RecursiveTreeIterator extends RecursiveIteratorIterator {
    const int BYPASS_CURRENT = 4; const int BYPASS_KEY = 8; const int PREFIX_LEFT = 0;
    const int PREFIX_MID_HAS_NEXT = 1; const int PREFIX_MID_LAST = 2;
    const int PREFIX_END_HAS_NEXT = 3; const int PREFIX_END_LAST = 4; const int PREFIX_RIGHT = 5; })") {
    type.native.iterate = nullptr;
}

HOWDAH_METHOD(RecursiveTreeIterator, __construct, R"((RecursiveIterator|IteratorAggregate $iterator,
    int $flags = RecursiveTreeIterator::BYPASS_KEY,
    int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD,
    int $mode = RecursiveTreeIterator::SELF_FIRST))") {
    const ObjectHandle root = rootArgument(arguments);
    const ObjectHandle caching = adopt(constructObject(builtinClass("RecursiveCachingIterator"),
                                                       std::array{root.value(), arguments[2]}));
    return startRecursion(arguments, caching, arguments.integer(3), arguments.integer(1));
}

HOWDAH_METHOD(RecursiveTreeIterator, key, "tentative (): mixed") {
    RecursiveWalk& walk = recursionOf(arguments);
    ValueHandle key = adopt(walk.key());
    if ((walk.flags & bypassesKey) != 0) {
        return key;
    }
    return treeLine(walk, adopt(toString(key.get())));
}

HOWDAH_METHOD(RecursiveTreeIterator, current, "tentative (): mixed") {
    RecursiveWalk& walk = recursionOf(arguments);
    if ((walk.flags & bypassesCurrent) != 0) {
        return walk.current();
    }
    return treeLine(walk, treeEntry(walk));
}

HOWDAH_METHOD(RecursiveTreeIterator, getPrefix, "tentative (): string") {
    return treePrefix(recursionOf(arguments));
}

HOWDAH_METHOD(RecursiveTreeIterator, setPostfix, "tentative (string $postfix): void") {
    recursionOf(arguments).postfix = arguments.text(0);
    return {};
}

HOWDAH_METHOD(RecursiveTreeIterator, setPrefixPart, "tentative (int $part, string $value): void") {
    auto& parts = recursionOf(arguments).prefixParts;
    const auto part = static_cast<size_t>(arguments.integer(0));
    if (part >= parts.size()) {
        arguments.failValue(0, "must be a RecursiveTreeIterator::PREFIX_* constant");
    }
    parts[part] = arguments.text(1);
    return {};
}

HOWDAH_METHOD(RecursiveTreeIterator, getEntry, "tentative (): string") {
    return treeEntry(recursionOf(arguments));
}

HOWDAH_METHOD(RecursiveTreeIterator, getPostfix, "tentative (): string") {
    return recursionOf(arguments).postfix;
}

} // namespace howdah::runtime
