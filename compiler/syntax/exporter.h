// The printer behind exportExpression(), shared by the files for each family of nodes.
#pragma once

#include "compiler/syntax/ast.h"

#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

class Exporter {
public:
    // The expression gets parentheses if it binds less tightly than `priority`.
    void expression(const Expression& node, int priority = 0);

    std::string text;

private:
    template <typename T, typename Print>
    void separated(const std::vector<T*>& items, std::string_view separator, Print print) {
        std::string_view pending;
        for (const T* item : items) {
            text += pending;
            pending = separator;
            print(item);
        }
    }
    template <typename T>
    void expressions(const std::vector<T*>& items, std::string_view separator = ", ") {
        separated(items, separator, [this](const Expression* item) { expression(*item); });
    }
    void startLine() { text.append(4 * depth, ' '); }

    // export.cpp
    void operation(const Expression& node);
    void infix(const Expression& left, std::string_view op, const Expression& right,
               int leftPriority, int rightPriority);
    void prefix(std::string_view op, const Expression& operand, int priority);
    void construct(std::string_view keyword, const Expression& operand);
    void prefixOperation(const Expression& node, int own);
    void keywordForm(const Expression& node);
    void access(const Expression& node);
    void leaf(const Expression& node);
    void quoted(const Expression& string, char quote);
    void memberOf(const Expression& owner, std::string_view op, const Expression& name);
    void memberName(const Expression& node);
    void array(const ArrayLiteral& node);
    void arguments(const Arguments& list);
    void creation(const New& node);
    void match(const Match& node);

    // export_statements.cpp
    void statementLine(const Statement& node);
    void simpleStatement(const Statement& node);
    bool compoundStatement(const Statement& node);
    void body(const Statement& node);
    void head(std::string_view keyword, const Expression& condition);
    void ifChain(const If& node);
    void forLoop(const For& node);
    void foreachLoop(const Foreach& node);
    void switchCases(const Switch& node);
    void tryBlocks(const Try& node);
    void directives(const Declare& node);

    // export_declarations.cpp
    void attributes(const std::vector<Attribute*>& list, bool onOwnLines);
    void modifiers(const Modifiers& written, bool impliesPublic);
    void type(const Type& node);
    void typePrefix(const Type* node);
    void initializer(const Expression* value);
    void parameters(const Function& node);
    void hooks(const std::vector<Function*>& list);
    void function(const Function& node);
    void classDeclaration(const Class& node);
    void classBody(const Class& node);
    void memberStart(const Declaration& node);
    void member(const Declaration& node, bool endsGroup);
    void traitUse(const TraitUse& node);

    std::string::size_type depth = 0;
};

} // namespace howdah::syntax
