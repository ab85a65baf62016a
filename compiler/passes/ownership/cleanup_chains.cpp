// A chain is a list of links, one for each value, shared from the handler's end.
#include "compiler/passes/ownership/cleanup_chains.h"

#include <functional>

namespace howdah::passes {

using namespace ir;

BlockId CleanupChains::chain(const Function& function, std::span<const ValueId> values,
                             BlockId handler) {
    const auto first = static_cast<uint32_t>(function.blocks.size());
    BlockId next = handler;
    for (auto value = values.rbegin(); value != values.rend(); ++value) {
        const BlockId unused{first + static_cast<uint32_t>(links_.size())};
        const auto [entry, isNew] = blocks_.try_emplace({*value, next}, unused);
        if (isNew) {
            links_.push_back({*value, next});
            if (next.index >= first) {
                ++links_[next.index - first].entries;
            }
        }
        next = entry->second;
    }
    if (next.index >= first) {
        links_[next.index - first].isUnwoundTo = true;
    }
    return next;
}

void CleanupChains::build(const Context& context, Function& function,
                          const std::function<Instruction(ValueId)>& makeRelease) {
    const size_t first = function.blocks.size();
    const auto startsBlock = [](const Link& link) {
        return link.isUnwoundTo || link.entries > 1;
    };
    function.blocks.resize(first + links_.size());
    for (size_t index = 0; index < links_.size(); ++index) {
        const Link* link = &links_[index];
        if (!startsBlock(*link)) {
            continue;
        }
        Block& block = function.blocks[first + index];
        block.label = "cleanup";
        block.isCleanup = true;
        block.instructions.push_back(makeRelease(link->value));
        while (link->next.index >= first && !startsBlock(links_[link->next.index - first])) {
            link = &links_[link->next.index - first];
            block.instructions.push_back(makeRelease(link->value));
        }
        block.instructions.push_back(context.makeJump(block.instructions.back(), {link->next}));
    }
}

} // namespace howdah::passes
