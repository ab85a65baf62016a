// Variables, labels and instructions in IR text, and the numbering of what they name.
#include "compiler/ir/function_parser.h"

#include "compiler/ir/element_types.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/uses.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <optional>
#include <unordered_set>
#include <utility>

namespace howdah::ir {

namespace {

constexpr uint32_t unnumbered = UINT32_MAX;

bool isNumberCharacter(char character) {
    return isNameCharacter(character) || character == '|' || character == '-';
}

/// The number in `%4` or `^loop.4`.
uint32_t numberInName(std::string_view name) {
    const std::string_view digits = name.substr(name.rfind('.') + 1);
    const char* end = digits.data() + digits.size();
    uint32_t number = 0;
    const auto outcome = std::from_chars(digits.data(), end, number);
    return outcome.ec == std::errc() && outcome.ptr == end ? number : unnumbered;
}

/// The name, and the key that tells it from other variables of that name.
std::pair<std::string, std::string> parseVariableName(TextCursor& cursor) {
    cursor.expect("$");
    std::string name = cursor.name(isNameCharacter, "a variable's name");
    const int64_t number = cursor.accept("#") ? cursor.integer(0, INT32_MAX) : -1;
    return {name, fmt::format("{}#{}", name, number)};
}

} // namespace

syntax::Span parseSpan(TextCursor& cursor) {
    syntax::Span span;
    span.file = static_cast<uint32_t>(cursor.integer(0, UINT32_MAX));
    cursor.expect(":");
    span.begin = static_cast<uint32_t>(cursor.integer(0, UINT32_MAX));
    cursor.expect("-");
    span.end = static_cast<uint32_t>(cursor.integer(span.begin, UINT32_MAX));
    return span;
}

void FunctionParser::parseLine(TextCursor cursor) {
    if (cursor.acceptWord("variable")) {
        parseVariable(cursor);
    } else if (cursor.peek() == '^') {
        parseLabel(cursor);
    } else {
        parseInstruction(cursor);
    }
}

void FunctionParser::parseVariable(TextCursor& cursor) {
    const size_t begin = cursor.mark();
    const auto [name, key] = parseVariableName(cursor);
    if (variables_.contains(key)) {
        cursor.failFrom(begin, fmt::format("${} is declared twice", name));
    }
    const VariableId id = function().addVariable(name);
    variables_.emplace(key, id);
    Variable& variable = function()[id];
    if (cursor.accept(":")) {
        variable.type = cursor.type();
    }
    if (cursor.acceptWord("parameter")) {
        variable.parameter = static_cast<int32_t>(cursor.integer(0, INT32_MAX));
    }
    variable.isPrivate = cursor.acceptWord("private");
    cursor.expectEnd();
}

void FunctionParser::parseLabel(TextCursor& cursor) {
    current_ = parseBlock(cursor, true);
    first_ = first_ ? first_ : current_;
    if (cursor.accept("(")) {
        do {
            const ValueId parameter = parseValue(cursor, true);
            cursor.expect(":");
            function().values[parameter.index].type = cursor.type();
            function()[current_].parameters.push_back(parameter);
        } while (cursor.accept(","));
        cursor.expect(")");
    }
    function()[current_].isCleanup = cursor.acceptWord("cleanup");
    if (cursor.acceptWord("handler")) {
        const BlockId handler = parseBlock(cursor, false);
        function()[current_].handler = handler;
    }
    cursor.expect(":");
    cursor.expectEnd();
}

void FunctionParser::parseInstruction(TextCursor& cursor) {
    const std::optional<TextCursor> provenance = cursor.splitProvenance();
    const size_t begin = cursor.mark();
    if (!current_) {
        cursor.fail("expected a label such as `^entry.0:` before the first instruction");
    }
    Instruction instruction;
    std::optional<Type> type;
    if (cursor.peek() == '%') {
        instruction.result = parseValue(cursor, true);
        type = cursor.accept(":") ? std::optional(cursor.type()) : std::nullopt;
        cursor.expect("=");
    }
    const size_t opBegin = cursor.mark();
    const std::string_view spelling = cursor.word(isNameCharacter, "an op");
    const std::optional<Op> op = findOp(spelling);
    if (!op) {
        cursor.failFrom(opBegin, fmt::format("`{}` is not an op", spelling));
    }
    instruction.op = *op;
    parseAttributes(cursor, instruction);
    parseOperands(cursor, instruction);
    const OpInfo& row = info(*op);
    const size_t count = instruction.operands.size();
    if (row.isVariadic() ? count < row.fixedOperandCount() : count != row.fixedOperandCount()) {
        cursor.failFrom(opBegin,
                        fmt::format("`{}` has {} operands but takes {}{}", spelling, count,
                                    row.isVariadic() ? "at least " : "", row.fixedOperandCount()));
    }
    parseSuffixes(cursor, instruction);
    const TextRange range = cursor.rangeFrom(begin);
    instruction.reason = cursor.expectEnd();
    if (instruction.result) {
        function().values[instruction.result.index].type = type.value_or(row.type);
        if (!type && *op == Op::Retain) {
            untypedRetains_.emplace_back(instruction.result, instruction.operands[0]);
        }
    }
    identify(instruction, provenance);
    state_.result.map.instructions.emplace(instruction.id, range);
    function()[current_].instructions.push_back(std::move(instruction));
}

void FunctionParser::parseAttributes(TextCursor& cursor, Instruction& instruction) {
    const OpInfo& row = info(instruction.op);
    const size_t begin = cursor.mark();
    if (row.hasAttribute('V')) {
        const auto [name, key] = parseVariableName(cursor);
        const auto found = variables_.find(key);
        if (found == variables_.end()) {
            cursor.failFrom(begin, fmt::format("no `variable ${}` is declared above", name));
        }
        instruction.variable = found->second;
    } else if (row.hasAttribute('F')) {
        cursor.expect("@");
        const std::string symbol = cursor.name(isSymbolCharacter, "a function's symbol");
        const auto found = state_.functionsBySymbol.find(symbol);
        if (found == state_.functionsBySymbol.end()) {
            cursor.failFrom(begin, fmt::format("there is no function @{}", symbol));
        }
        instruction.function = found->second;
    } else if (row.hasAttribute('N')) {
        instruction.name = cursor.quoted("a name");
    }
}

void FunctionParser::parseOperands(TextCursor& cursor, Instruction& instruction) {
    const OpInfo& row = info(instruction.op);
    if (row.attributes.find_first_of("VFN") != std::string_view::npos) {
        if (!cursor.accept(",")) {
            return;
        }
    } else if (cursor.atEnd() || cursor.peek() == '<' || TextCursor(cursor).acceptWord("unwind")) {
        return;
    }
    do {
        if (cursor.peek() == '^') {
            instruction.targets.push_back(parseEdge(cursor));
        } else {
            instruction.operands.push_back(parseOperand(cursor));
        }
    } while (cursor.accept(","));
}

void FunctionParser::parseSuffixes(TextCursor& cursor, Instruction& instruction) {
    if (hasNumber(instruction.op) && cursor.accept("<")) {
        const size_t begin = cursor.mark();
        const std::string_view text = cursor.word(isNumberCharacter, "a mode");
        const std::optional<int64_t> number = readNumber(instruction.op, text);
        if (!number) {
            cursor.failFrom(begin, fmt::format("`{}` is not a mode of `{}`", text,
                                               info(instruction.op).spelling));
        }
        instruction.number = *number;
        cursor.expect(">");
    }
    if (cursor.acceptWord("unwind")) {
        instruction.unwind = parseBlock(cursor, false);
    }
}

// A line written by hand takes its place in the source from the line above it.
void FunctionParser::identify(Instruction& instruction, std::optional<TextCursor> provenance) {
    if (provenance) {
        instruction.id =
            static_cast<InstructionId>(provenance->integer(0, state_.highestInstructionId));
        instruction.line = static_cast<uint32_t>(provenance->integer(0, UINT32_MAX));
        instruction.span = parseSpan(*provenance);
        instruction.origin =
            provenance->atEnd() ? "lower" : provenance->word(isNumberCharacter, "a pass");
        provenance->expectEnd();
    } else {
        instruction.origin = "edit";
        if (const auto& above = function()[current_].instructions; !above.empty()) {
            instruction.span = above.back().span;
            instruction.line = above.back().line;
        }
    }
    if (instruction.id == 0 || state_.result.map.instructions.contains(instruction.id)) {
        instruction.id = state_.module.nextInstructionId++;
    }
}

uint32_t FunctionParser::mention(Names& names, TextCursor& cursor, std::string_view sigil,
                                 bool defines) {
    const size_t begin = cursor.mark();
    cursor.expect(sigil);
    const std::string text(cursor.word(isNameCharacter, "a name or number"));
    const auto [entry, isNew] = names.indexes.emplace(text, names.names.size());
    if (isNew) {
        names.names.push_back({text, cursor.rangeFrom(begin)});
    }
    Name& name = names.names[entry->second];
    if (defines && name.isDefined) {
        cursor.failFrom(
            begin, fmt::format("{}{} is already defined on line {}", sigil, text, name.range.line));
    }
    if (defines) {
        name = {text, cursor.rangeFrom(begin), true};
    }
    return entry->second;
}

ValueId FunctionParser::parseValue(TextCursor& cursor, bool defines) {
    const ValueId value{mention(values_, cursor, "%", defines)};
    function().values.resize(values_.names.size());
    return value;
}

ValueId FunctionParser::parseOperand(TextCursor& cursor) {
    if (cursor.peek() == '%') {
        return parseValue(cursor, false);
    }
    const ValueId literal = function().addLiteral(cursor.constant());
    values_.names.push_back({.isDefined = true});
    return literal;
}

BlockId FunctionParser::parseBlock(TextCursor& cursor, bool defines) {
    const BlockId block{mention(blocks_, cursor, "^", defines)};
    function().blocks.resize(blocks_.names.size());
    return block;
}

Edge FunctionParser::parseEdge(TextCursor& cursor) {
    Edge edge{parseBlock(cursor, false)};
    if (cursor.accept("(")) {
        do {
            edge.arguments.push_back(parseOperand(cursor));
        } while (cursor.accept(","));
        cursor.expect(")");
    }
    return edge;
}

// A name keeps the number written in it where it can. The others take the lowest free ones.
std::vector<uint32_t> FunctionParser::number(const Names& names, bool isBlocks) {
    const size_t count = names.names.size();
    std::vector<uint32_t> numbers(count, unnumbered);
    std::unordered_set<uint32_t> taken;
    if (isBlocks && first_) {
        numbers[first_.index] = 0;
        taken.insert(0);
    }
    size_t skipped = 0;
    for (size_t index = 0; index < count; ++index) {
        const Name& name = names.names[index];
        if (!name.isDefined) {
            state_.result.errors.push_back(
                {fmt::format("{}{} is never defined", isBlocks ? '^' : '%', name.text),
                 name.range});
        }
        const uint32_t wanted = numberInName(name.text);
        if (numbers[index] == unnumbered && wanted < count + state_.spareNumbers &&
            taken.insert(wanted).second) {
            numbers[index] = wanted;
            skipped = std::max(skipped, wanted < count ? 0 : wanted - count);
        }
    }
    state_.spareNumbers -= skipped;
    uint32_t next = 0;
    for (uint32_t& number : numbers) {
        for (; number == unnumbered; ++next) {
            number = taken.contains(next) ? unnumbered : next;
        }
    }
    return numbers;
}

void FunctionParser::renumber(const std::vector<uint32_t>& values,
                              const std::vector<uint32_t>& blocks) {
    const auto mapValue = [&](ValueId& id) {
        id.index = id ? values[id.index] : id.index;
    };
    const auto mapBlock = [&](BlockId& id) {
        id.index = id ? blocks[id.index] : id.index;
    };
    for (Block& block : function().blocks) {
        std::ranges::for_each(block.parameters, mapValue);
        mapBlock(block.handler);
        for (Instruction& instruction : block.instructions) {
            mapValue(instruction.result);
            forEachUsedValue(instruction, mapValue);
            mapBlock(instruction.unwind);
            for (Edge& edge : instruction.targets) {
                mapBlock(edge.block);
            }
        }
    }
    const auto scatter = [](auto& elements, const std::vector<uint32_t>& numbers) {
        std::remove_reference_t<decltype(elements)> moved;
        for (size_t index = 0; index < numbers.size(); ++index) {
            moved.resize(std::max<size_t>(moved.size(), numbers[index] + 1));
            moved[numbers[index]] = std::move(elements[index]);
        }
        elements = std::move(moved);
    };
    scatter(function().values, values);
    scatter(function().blocks, blocks);
}

void FunctionParser::finish() {
    function().values.resize(values_.names.size());
    function().blocks.resize(blocks_.names.size());
    for (const auto& [retained, operand] : untypedRetains_) {
        function().values[retained.index].type = function().typeOf(operand);
    }
    const std::vector<uint32_t> values = number(values_, false);
    const std::vector<uint32_t> blocks = number(blocks_, true);
    TextMap::FunctionRanges& ranges = state_.result.map.functions[index_];
    for (size_t index = 0; index < values.size(); ++index) {
        if (!values_.names[index].text.empty()) {
            ranges.definitions.emplace(values[index], values_.names[index].range);
        }
    }
    for (size_t index = 0; index < blocks.size(); ++index) {
        const Name& name = blocks_.names[index];
        Block& block = function().blocks[index];
        const bool isNumbered = numberInName(name.text) != unnumbered;
        block.label = isNumbered ? name.text.substr(0, name.text.rfind('.')) : name.text;
        ranges.labels.emplace(blocks[index], name.range);
        if (name.isDefined && block.instructions.empty() && state_.result.errors.empty()) {
            state_.result.errors.push_back(
                {fmt::format("^{} has no instructions", name.text), name.range});
        }
    }
    renumber(values, blocks);
}

} // namespace howdah::ir
