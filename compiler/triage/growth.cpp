// Finds the stores that kept adding to what a global or static holds until the script ended.
//
// Time is counted in allocations. A table that is filled and then used stops growing early, and a
// bounded cache stops at its bound, so neither is reported.
#include "compiler/triage/block_graph.h"
#include "compiler/triage/wording.h"

#include <algorithm>
#include <fmt/core.h>

namespace howdah::triage {

namespace {

constexpr uint64_t fewestAdditions = 16;
/// The least part of the run over which the additions are spread.
constexpr double leastSpread = 0.25;
/// How far into the run the last one must come. Top-level code often fills a table on purpose.
constexpr double lateInFunction = 0.5;
constexpr double lateInScript = 0.85;
constexpr uint64_t shortestGrowingString = 1024;

class GrowthFinder {
public:
    GrowthFinder(const BlockGraph& graph, std::span<const abi::HeapEdge> roots)
        : graph(graph), replay(graph.replay), ways(graph.blocks.size()),
          claimed(graph.blocks.size()) {
        walk(roots);
    }

    std::vector<Finding> find() {
        // Blocks come in order of distance, so the outermost growing store claims all below it.
        std::vector<ir::InstructionId> causeOf(graph.blocks.size());
        for (const size_t block : order) {
            const Way& way = ways[block];
            causeOf[block] = way.holder ? causeOf[*way.holder] : 0;
            if (causeOf[block] == 0 || causeOf[block] == way.store.instruction) {
                causeOf[block] =
                    keptAdding(way.store.instruction) ? way.store.instruction : growsInPlace(block);
                addRoot(causeOf[block], block);
            }
        }
        std::vector<Finding> findings;
        for (auto& [culprit, group] : groups) {
            findings.push_back(finish(culprit, group, causeOf));
        }
        return findings;
    }

private:
    /// The first way found from a global or static to a block.
    struct Way {
        const abi::HeapEdge* edge = nullptr;
        std::optional<size_t> holder;
        Moment store;
    };
    struct Additions {
        uint64_t count = 0;
        uint32_t first = UINT32_MAX;
        uint32_t last = 0;
    };

    void walk(std::span<const abi::HeapEdge> roots) {
        const auto reach = [&](size_t block, Way way) {
            ways[block] = way;
            order.push_back(block);
        };
        for (const abi::HeapEdge& root : roots) {
            if (const auto block = graph.find(root.target); block && !ways[*block].edge) {
                reach(*block, {.edge = &root});
            }
        }
        // `order` is the queue, and grows meanwhile.
        for (size_t next = 0; next != order.size();) {
            const size_t holder = order[next++];
            graph.forEachTarget(holder, [&](size_t target, const abi::HeapEdge& edge) {
                if (!ways[target].edge) {
                    reach(target, {&edge, holder,
                                   replay.storeOf(graph.blocks[holder], graph.blocks[target])});
                    noteAddition(holder, ways[target].store);
                }
            });
        }
    }

    void noteAddition(size_t holder, Moment store) {
        const BlockFacts& facts = replay.factsOf(graph.blocks[holder].serial);
        const bool isAtBound =
            facts.growthSteps >= fewestAdditions / 2 && !isLate(facts.lastGrowth);
        const bool onlyReplaced =
            facts.firstSize != 0 && graph.blocks[holder].length <= facts.firstSize;
        if (!isAtBound && !onlyReplaced) {
            Additions& made = additions[store.instruction];
            made = {made.count + 1, std::min(made.first, store.time),
                    std::max(made.last, store.time)};
        }
    }

    bool isLate(Moment moment) const {
        if (!replay.index.find(moment.instruction)) {
            return false;
        }
        const bool inScript = replay.index.siteOf(moment.instruction).function == 0;
        return moment.time >= replay.scriptEnd * (inScript ? lateInScript : lateInFunction);
    }

    bool keptAdding(ir::InstructionId store) {
        const auto [verdict, isNew] = verdicts.try_emplace(store);
        if (isNew) {
            const Additions& made = additions[store];
            // A store whose values mostly died again replaces things rather than adds them.
            verdict->second = made.count >= fewestAdditions && isLate({store, made.last}) &&
                              made.last - made.first >= replay.scriptEnd * leastSpread &&
                              replay.executionsOf(store) >= fewestAdditions &&
                              2 * made.count >= replay.executionsOf(store);
        }
        return verdict->second;
    }

    /// The write that keeps lengthening a string or an array of scalars, or 0.
    ir::InstructionId growsInPlace(size_t position) {
        const abi::HeapBlock& block = graph.blocks[position];
        if (block.kind == abi::Tag::Array) {
            const BlockFacts& facts = replay.factsOf(block.serial);
            const bool grows = facts.growthSteps >= fewestAdditions && block.length >= facts.size &&
                               isLate(facts.lastGrowth) &&
                               !keptAdding(facts.lastGrowth.instruction);
            return grows ? facts.lastGrowth.instruction : 0;
        }
        const ir::Instruction* maker = replay.index.find(block.allocatedAt.instruction);
        if (block.length < shortestGrowingString || !maker) {
            return 0;
        }
        const bool appends =
            maker->op == ir::Op::Append || ir::info(maker->op).spelling.ends_with(".update");
        const uint64_t runs = replay.executionsOf(maker->id);
        const bool inScript = replay.index.siteOf(maker->id).function == 0;
        return appends && !inScript && runs >= fewestAdditions && block.length >= runs ? maker->id
                                                                                       : 0;
    }

    void addRoot(ir::InstructionId culprit, size_t block) {
        if (culprit != 0) {
            Group& group = groups.try_emplace(culprit, Verdict::Growth).first->second;
            group.claim(graph, block, claimed);
            ++group.finding.occurrences;
        }
    }

    Finding finish(ir::InstructionId culprit, Group& group,
                   const std::vector<ir::InstructionId>& causeOf) {
        // What the added blocks point back at, such as their registry, did not grow.
        std::vector<bool> excluded = claimed;
        for (size_t block = 0; block < excluded.size(); ++block) {
            excluded[block] = excluded[block] || causeOf[block] != culprit;
        }
        group.claimHeld(graph, excluded);
        Finding finding = group.finish(graph, culprit);

        std::vector<size_t> path{group.roots.front()};
        while (const std::optional<size_t> holder = ways[path.back()].holder) {
            path.push_back(*holder);
        }
        std::ranges::reverse(path);
        finding.holders = graph.draw(path);
        const std::string& root = ways[path.front()].edge->label;
        finding.holders.edges.push_back({.from = finding.holders.nodes.size(), .to = 0});
        finding.holders.nodes.push_back({.label = root});

        const bool wasAdded = ways[path.back()].store.instruction == culprit;
        finding.sentence = fmt::format(
            "{}: the store here keeps adding to {}, which is still held when the script ends.",
            rateOf(finding, "kept", replay.executionsOf(culprit)),
            spell(std::span(path).first(path.size() - (wasAdded ? 1 : 0))));
        return finding;
    }

    /// As in `$bus->listeners["shutdown"]`.
    std::string spell(std::span<const size_t> path) const {
        constexpr size_t longest = 6;
        std::string text;
        for (const size_t block : path.first(std::min(path.size(), longest))) {
            const std::string& label = ways[block].edge->label;
            text += label.starts_with('(') ? "" : label;
        }
        return text;
    }

    const BlockGraph& graph;
    const Replay& replay;
    std::vector<Way> ways;
    std::vector<size_t> order;
    std::vector<bool> claimed;
    std::unordered_map<ir::InstructionId, Additions> additions;
    std::unordered_map<ir::InstructionId, bool> verdicts;
    std::map<ir::InstructionId, Group> groups;
};

} // namespace

std::vector<Finding> findGrowth(const BlockGraph& reachable, std::span<const abi::HeapEdge> roots) {
    return GrowthFinder(reachable, roots).find();
}

} // namespace howdah::triage
