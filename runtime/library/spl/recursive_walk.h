// The state of RecursiveIteratorIterator: a stack of iterators, walked depth first.
#pragma once

#include "runtime/core/arrays/iteration.h"
#include "runtime/library/spl/support.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace howdah::runtime {

/// Any step calls user code that may rewind the walk, so no level is remembered across a call.
class RecursiveWalk {
public:
    static constexpr int64_t leavesOnly = 0;
    static constexpr int64_t selfFirst = 1;
    static constexpr int64_t childFirst = 2;
    static constexpr int64_t catchesErrors = 16;

    RecursiveWalk() = default;
    RecursiveWalk(const RecursiveWalk&) = delete;
    RecursiveWalk& operator=(const RecursiveWalk&) = delete;
    ~RecursiveWalk() = default;

    void start(Object* root);
    bool isStarted() const { return !levels.empty(); }
    int64_t depth() const { return isStarted() ? static_cast<int64_t>(levels.size()) - 1 : 0; }
    Object* iteratorAt(int64_t level) const;

    void rewind();
    bool valid();
    void advance();
    Value current();
    Value key();

    void visitChildren(const ChildVisitor& visit) const;

    int64_t mode = leavesOnly;
    int64_t flags = 0;
    int64_t maxDepth = -1;

    // For RecursiveTreeIterator
    std::array<std::string, 6> prefixParts{"", "| ", "  ", "|-", "\\-", ""};
    std::string postfix;

private:
    /// What to do next at a level.
    enum class Step : uint8_t { Move, Check, Test, YieldParent, Descend };

    struct Level {
        ObjectHandle iterator;
        std::shared_ptr<ObjectIterator> walk;
        Step step = Step::Check;
    };

    /// The methods that a subclass has overridden; the others are null.
    struct Overrides {
        abi::Function* beginIteration;
        abi::Function* endIteration;
        abi::Function* callHasChildren;
        abi::Function* callGetChildren;
        abi::Function* beginChildren;
        abi::Function* endChildren;
        abi::Function* nextElement;
    };

    void requireStarted();
    std::shared_ptr<ObjectIterator> top();
    void setStep(Step step) { levels.back().step = step; }
    bool swallows() const { return (flags & catchesErrors) != 0; }
    void notify(abi::Function* method);
    ValueHandle askAboutChildren(abi::Function* overridden, std::string_view method);

    /// Each tells whether the walk has come to rest.
    bool takeStep();
    bool testEntry();
    void descend();
    void leaveLevel();

    std::vector<Level> levels;
    Overrides overrides{};
    bool isIterating = false;
};

} // namespace howdah::runtime
