// Finds edits by walking the syntax tree level by level.
#include "compiler/triage/reduce_edits.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/span.h"
#include "compiler/syntax/token.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::triage {
namespace {

using namespace syntax;

using NodeList = std::vector<const Node*>;

NodeList childrenOf(const Node& node) {
    NodeList children;
    forEachChild(node, [&](const Node& child) { children.push_back(&child); });
    return children;
}

// Outer nodes first. The inside of a string is not code, so edits stay out of it.
NodeList nodesByLevel(const File& tree) {
    NodeList nodes{&tree};
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (!nodes[index]->is<Interpolation>()) {
            std::ranges::copy(childrenOf(*nodes[index]), std::back_inserter(nodes));
        }
    }
    return nodes;
}

// The end of the text that one item of a list owns: with its comma, if it has one.
uint32_t endWithComma(std::string_view text, uint32_t end) {
    const size_t next = text.find_first_not_of(" \t\r\n", end);
    return next != std::string_view::npos && text[next] == ',' ? static_cast<uint32_t>(next + 1)
                                                               : end;
}

// The span of a property or a class constant leaves out its modifiers and its semicolon.
Span wholeMember(std::string_view text, const Node& member) {
    Span span = member.span;
    if (!member.is<PropertyDeclaration>() && !member.is<ConstantDeclaration>()) {
        return span;
    }
    span.begin = static_cast<uint32_t>(text.find_last_of(";{}", span.begin) + 1);
    span.end += text.substr(span.end).starts_with(';') ? 1 : 0;
    return span;
}

// The whole list, then halves, quarters and so on down to single items. Later items go first,
// since they may need the earlier ones.
void dropRuns(const std::vector<Span>& items, std::vector<Edit>& edits) {
    for (size_t length = items.size(); length > 0; length /= 2) {
        for (size_t end = items.size(); end >= length; end -= length) {
            edits.push_back({.removed = {0, items[end - length].begin, items[end - 1].end}});
        }
    }
}

void dropComments(std::string_view text, std::vector<Edit>& edits) {
    for (const Token& token : tokenize(text)) {
        if (token.kind == TokenKind::Comment) {
            edits.push_back({.removed = {0, token.begin, token.end}});
        }
    }
}

void dropStatements(const Node& node, std::string_view text, std::vector<Edit>& edits) {
    const bool holdsStatements = node.is<File>() || node.is<Block>() || node.is<SwitchCase>();
    std::vector<Span> items;
    for (const Node* child : childrenOf(node)) {
        if (node.is<Class>() && child->kind >= NodeKind::Function &&
            child->kind <= NodeKind::TraitUse) {
            items.push_back(wholeMember(text, *child));
        } else if (child->isStatement() ? holdsStatements
                                        : child->is<Catch>() || child->is<SwitchCase>()) {
            items.push_back(child->span);
        }
    }
    dropRuns(items, edits);
}

// The statements of a body, without its braces.
Span insideOf(const Node& body) {
    const auto* block = body.tryAs<Block>();
    if (block == nullptr) {
        return body.span;
    }
    return block->statements.empty()
               ? Span{}
               : Span{0, block->statements.front()->span.begin, block->statements.back()->span.end};
}

void unwrapStatement(const Node& node, std::vector<Edit>& edits) {
    if (!node.isStatement() || node.is<Block>()) {
        return;
    }
    for (const Node* child : childrenOf(node)) {
        const Node* body = child->is<IfBranch>() ? child->as<IfBranch>().body : child;
        if (body->isStatement()) {
            edits.push_back({.removed = node.span, .kept = insideOf(*body)});
        }
    }
    if (const auto* choice = node.tryAs<If>()) {
        edits.push_back({.removed = node.span, .kept = choice->branches.front()->span});
    }
    if (node.is<Echo>() || node.is<Return>()) {
        for (const Node* value : childrenOf(node)) {
            edits.push_back({.removed = node.span, .kept = value->span, .inserted = ";"});
        }
    }
}

// The body of a function takes the place of the function and of all that follows, its calls
// included.
void unwrapFunctions(const File& tree, std::vector<Edit>& edits) {
    for (const Statement* statement : tree.statements) {
        if (const auto* declaration = statement->tryAs<FunctionStatement>()) {
            edits.push_back(
                {.removed = {0, statement->span.begin, tree.statements.back()->span.end},
                 .kept = insideOf(*declaration->function->body)});
        }
    }
}

void dropListItems(const Node& node, std::string_view text, std::vector<Edit>& edits) {
    std::vector<Span> items;
    for (const Node* child : childrenOf(node)) {
        if (child->is<Argument>() || child->is<ArrayItem>() || child->is<Parameter>() ||
            child->is<Capture>() || child->is<MatchArm>()) {
            items.push_back({0, child->span.begin, endWithComma(text, child->span.end)});
        }
    }
    dropRuns(items, edits);
}

void simplifyExpression(const Node& node, std::vector<Edit>& edits) {
    if (!node.isExpression() || node.is<Literal>() || node.is<Name>() || node.is<Variable>()) {
        return;
    }
    edits.push_back({.removed = node.span, .inserted = "0"});
    for (const Node* child : childrenOf(node)) {
        const bool isItem = child->is<Argument>() || child->is<ArrayItem>();
        const Node* operand = isItem ? childrenOf(*child).back() : child;
        if (operand->isExpression() && !operand->is<Name>()) {
            edits.push_back({.removed = node.span, .kept = operand->span});
        }
    }
}

void appendNewlines(std::string_view removed, std::string& text) {
    std::ranges::copy_if(removed, std::back_inserter(text), isNewline);
}

} // namespace

std::vector<Edit> listEdits(EditKind kind, const File& tree, std::string_view text) {
    std::vector<Edit> edits;
    if (kind == EditKind::DropComments) {
        dropComments(text, edits);
        return edits;
    }
    if (kind == EditKind::UnwrapStatements) {
        unwrapFunctions(tree, edits);
    }
    for (const Node* node : nodesByLevel(tree)) {
        if (kind == EditKind::DropStatements) {
            dropStatements(*node, text, edits);
        } else if (kind == EditKind::UnwrapStatements) {
            unwrapStatement(*node, edits);
        } else if (kind == EditKind::DropListItems) {
            dropListItems(*node, text, edits);
        } else {
            simplifyExpression(*node, edits);
        }
    }
    return edits;
}

std::string applyEdit(std::string_view text, const Edit& edit) {
    const Span removed = edit.removed;
    const Span kept = edit.kept.empty() ? Span{0, removed.begin, removed.begin} : edit.kept;
    std::string result(text.substr(0, removed.begin));
    appendNewlines(text.substr(removed.begin, kept.begin - removed.begin), result);
    result += text.substr(kept.begin, kept.size());
    result += edit.inserted;
    appendNewlines(text.substr(kept.end, removed.end - kept.end), result);
    result += text.substr(removed.end);
    return result;
}

} // namespace howdah::triage
