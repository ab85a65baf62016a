// The depth-first walk behind RecursiveIteratorIterator.
#include "runtime/library/spl/recursive_walk.h"

#include "runtime/core/calls/call.h"
#include "runtime/core/operators/convert.h"
#include "runtime/core/values/reference.h"

#include <algorithm>

namespace howdah::runtime {

void RecursiveWalk::start(Object* root) {
    const Object* self = objectOfState(this);
    overrides = {overrideOf(self, "beginIteration"),  overrideOf(self, "endIteration"),
                 overrideOf(self, "callHasChildren"), overrideOf(self, "callGetChildren"),
                 overrideOf(self, "beginChildren"),   overrideOf(self, "endChildren"),
                 overrideOf(self, "nextElement")};
    maxDepth = -1;
    isIterating = false;
    std::vector<Level> fresh{{share(root), iteratorOf(root)}};
    levels.swap(fresh);
}

Object* RecursiveWalk::iteratorAt(int64_t level) const {
    if (!isStarted()) {
        throwNotConstructed();
    }
    return levels[static_cast<size_t>(level)].iterator.get();
}

void RecursiveWalk::requireStarted() {
    if (!isStarted()) {
        throwError("The ", objectOfState(this)->type->displayName(),
                   " instance wasn't initialized properly");
    }
}

std::shared_ptr<ObjectIterator> RecursiveWalk::top() {
    requireStarted();
    return levels.back().walk;
}

Value RecursiveWalk::current() {
    return unwrapReference(top()->current());
}

Value RecursiveWalk::key() {
    return unwrapReference(top()->key());
}

void RecursiveWalk::notify(abi::Function* method) {
    if (method != nullptr) {
        release(callMethod(objectOfState(this), method));
    }
}

ValueHandle RecursiveWalk::askAboutChildren(abi::Function* overridden, std::string_view method) {
    return adopt(overridden != nullptr ? callMethod(objectOfState(this), overridden)
                                       : callMethod(iteratorAt(depth()), method));
}

void RecursiveWalk::leaveLevel() {
    if (depth() > 0) {
        const Level left = std::move(levels.back());
        levels.pop_back();
    }
}

void RecursiveWalk::rewind() {
    while (depth() > 0) {
        leaveLevel();
        notify(overrides.endChildren);
    }
    const auto root = top();
    setStep(Step::Check);
    root->rewind();
    if (!std::exchange(isIterating, true)) {
        notify(overrides.beginIteration);
    }
    advance();
}

bool RecursiveWalk::valid() {
    requireStarted();
    for (int64_t level = depth(); level >= 0; level = std::min(level - 1, depth())) {
        if (const auto walk = levels[static_cast<size_t>(level)].walk; walk->valid()) {
            return true;
        }
    }
    if (std::exchange(isIterating, false)) {
        notify(overrides.endIteration);
    }
    return false;
}

bool RecursiveWalk::testEntry() {
    setStep(Step::Move);
    bool hasChildren = false;
    attempt(swallows(), [&] {
        hasChildren = toBool(askAboutChildren(overrides.callHasChildren, "hasChildren").get());
    });
    if (hasChildren && (maxDepth == -1 || maxDepth > depth())) {
        setStep(mode == selfFirst ? Step::YieldParent : Step::Descend);
        return false;
    }
    if (hasChildren && mode == leavesOnly) {
        return false;
    }
    attempt(swallows(), [this] { notify(overrides.nextElement); });
    return true;
}

void RecursiveWalk::descend() {
    ValueHandle children;
    if (!attempt(swallows(),
                 [&] { children = askAboutChildren(overrides.callGetChildren, "getChildren"); })) {
        setStep(Step::Move);
        return;
    }
    if (children.tag() != Tag::Object || !instanceOf(children->object, "RecursiveIterator")) {
        throwNew(
            "UnexpectedValueException",
            "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator");
    }
    setStep(mode == childFirst ? Step::YieldParent : Step::Move);
    levels.push_back({share(children->object), iteratorOf(children->object)});
    top()->rewind();
    attempt(swallows(), [this] { notify(overrides.beginChildren); });
}

bool RecursiveWalk::takeStep() {
    switch (levels.back().step) {
    case Step::Test:
        return testEntry();
    case Step::YieldParent:
        setStep(mode == selfFirst ? Step::Descend : Step::Move);
        notify(overrides.nextElement);
        return true;
    case Step::Descend:
        descend();
        return false;
    case Step::Move:
        attempt(swallows(), [&] { top()->next(); });
        break;
    case Step::Check:
        break;
    }
    if (top()->valid()) {
        setStep(Step::Test);
    } else if (depth() == 0) {
        return true;
    } else {
        attempt(swallows(), [this] { notify(overrides.endChildren); });
        leaveLevel();
    }
    return false;
}

void RecursiveWalk::advance() {
    requireStarted();
    while (!takeStep()) {
    }
}

void RecursiveWalk::visitChildren(const ChildVisitor& visit) const {
    for (const Level& level : levels) {
        visit(&level.iterator->header);
        level.walk->visitChildren(visit);
    }
}

} // namespace howdah::runtime
