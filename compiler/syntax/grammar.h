// The recursive-descent parser, shared by the files that each parse one family of constructs.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/precedence.h"
#include "compiler/syntax/token.h"
#include "compiler/syntax/token_stream.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::syntax {

enum class ModifierTarget : uint8_t { Method, Property, Constant, Parameter, Hook };

// Where a statement stands decides which declarations it may be.
enum class StatementLevel : uint8_t { Top, Inner, Body };

class Grammar {
public:
    Grammar(TokenStream& stream, Ast& tree) : tokens(stream), ast(tree) {}

    void parseFile();

private:
    // Counts one level of recursion against maximumNesting.
    class Nesting {
    public:
        explicit Nesting(Grammar& owner);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --grammar.nesting; }

    private:
        Grammar& grammar;
    };

    // A node that begins at the current token, on that token's line.
    template <typename T>
    T* open() {
        return ast.make<T>(tokens.span(tokens.current()), tokens.line());
    }
    // A node that begins with an operand that is already parsed, and with its parentheses.
    template <typename T>
    T* openAt(uint32_t begin) {
        return ast.make<T>(tokens.spanFrom(begin), tokens.lineAt(begin));
    }
    // Ends the node's span at the last token consumed.
    template <typename T>
    T* close(T* node) {
        node->span = tokens.spanFrom(node->span.begin);
        return node;
    }
    // PHP's compiler moves its line at each name, variable and literal, and gives most operations
    // the line it has reached by then.
    template <typename T>
    T* closeLeaf(T* node) {
        leafLine = node->line;
        return close(node);
    }
    template <typename T>
    T* closeOperation(T* node) {
        node->line = leafLine;
        return close(node);
    }

    // parser.cpp
    bool atName() const;
    bool atIdentifier() const;
    bool acceptAmpersand();
    std::string parseIdentifier();
    Name* parseName();
    Name* parseClassName();
    std::vector<Name*> parseClassNames();
    Name* globalName(const Token& token, std::string text);
    std::string variableName(const Token& token) const;

    // parse_operators.cpp
    Expression* parseExpression(Precedence loosest = Precedence::Lowest);
    Expression* parseInfix(uint32_t begin, Expression* left, Precedence loosest);
    Expression* parseConditional(uint32_t begin, Expression* condition);
    Expression* parsePrefix();
    Expression* parseUnary(UnaryOperator op, Precedence operandPrecedence);
    Expression* parseCast();
    Expression* parseOperand();
    Expression* parseAssignment(uint32_t begin, Expression* target);
    template <typename T>
    T* parseKeywordOperator(Precedence operandPrecedence);

    // parse_keywords.cpp
    Expression* parseKeywordExpression();
    Expression* parseParenthesized();
    Expression* parseIsset();
    Expression* parseInclude();
    Expression* parseYield();
    Expression* parseMatch();
    MatchArm* parseMatchArm();
    Expression* parseKeywordCall();
    bool atCloneArguments() const;
    bool atExpression() const;

    // parse_access.cpp
    Expression* parseChain();
    Expression* parseChainStart();
    Expression* parseNamed();
    Expression* parseVariable();
    Variable* parseSimpleVariable();
    Expression* parseIndex(uint32_t begin, Expression* base);
    Expression* parseMember(uint32_t begin, Expression* object, bool mayCall);
    Expression* parseStaticMember(uint32_t begin, Expression* className);
    Expression* staticProperty(uint32_t begin, Expression* className, Variable* variable);
    Expression* parseCall(uint32_t begin, Expression* callee);
    Expression* parseMemberName();
    Expression* parseNew();
    Expression* parseClassReference();
    Arguments parseArguments();
    Argument* parseArgument();

    // parse_literals.cpp
    Literal* takeLiteral(LiteralValue value);
    Expression* parseNumber();
    Expression* parseQuotedString();
    Expression* parseTemplate();
    Expression* parseHeredoc();
    std::vector<Expression*> parseStringParts(TokenKind closer);
    Expression* joinParts(Interpolation* string);
    std::string takeDecoded(DecodedString decoded, Span where);
    Expression* parseEmbeddedVariable();
    Expression* parseEmbeddedOffset();
    Expression* parseDollarBrace();
    ArrayLiteral* parseArray();
    ArrayItem* parseArrayItem();
    Expression* parseArrayValue();

    // parse_statements.cpp
    void parseStatements(std::vector<Statement*>& into, StatementLevel level,
                         std::initializer_list<TokenKind> closers);
    Statement* parseStatement(StatementLevel level);
    Statement* parsePlainStatement();
    Block* parseBlock(StatementLevel level = StatementLevel::Inner);
    Statement* parseExpressionStatement();
    Statement* parseEcho();
    Statement* parseReturn();
    Statement* parseBreak();
    Statement* parseGlobal();
    Statement* parseStatic();
    Statement* parseUnset();
    Statement* parseGoto();
    Statement* parseLabel();
    Expression* parseOptionalExpression();

    // parse_control.cpp
    Statement* parseIf();
    Statement* parseWhile();
    Statement* parseDoWhile();
    Statement* parseFor();
    std::vector<Expression*> parseForClause(TokenKind closer, bool lastIsUsed);
    Statement* parseForeach();
    Expression* parseForeachTarget(bool& byReference);
    Statement* parseSwitch();
    SwitchCase* parseSwitchCase(TokenKind closer);
    Statement* parseTry();
    Catch* parseCatch();
    Statement* parseLoopBody(TokenKind closer);
    Block* parseAlternativeBlock(std::initializer_list<TokenKind> closers);

    // parse_top_level.cpp
    Statement* parseDeclarationStatement(StatementLevel level);
    Statement* parseNamespace();
    Statement* parseUse();
    void parseImportGroup(Use& use, const std::string& prefix, ImportKind kind);
    Import* parseImport(const std::string& prefix, ImportKind kind);
    ImportKind parseImportKind();
    Statement* parseConstants(uint32_t begin, const std::vector<Attribute*>& attributes);
    ConstantDeclaration* parseConstant(bool allowsKeywords);
    Statement* parseDeclare();
    Statement* parseHaltCompiler(StatementLevel level);

    // parse_functions.cpp
    Function* openFunction(FunctionKind kind, uint32_t begin, std::vector<Attribute*> attributes);
    Function* parseFunction(uint32_t begin, std::vector<Attribute*> attributes);
    Expression* parseClosure(uint32_t begin, std::vector<Attribute*> attributes);
    void parseCaptures(Function& function);
    void parseParameters(Function& function);
    Parameter* parseParameter();
    void parseReturnType(Function& function);
    void parseShortBody(Function& function);
    Function* closeFunction(Function* function);
    std::vector<Attribute*> parseAttributes();
    bool atType() const;
    Type* parseType(bool allowsStatic);
    Type* parseNamedType(bool allowsStatic);
    Type* parseIntersection(Type* first, bool allowsStatic);
    Type* parseUnionMember(bool allowsStatic);

    // parse_classes.cpp
    bool atClassDeclaration() const;
    Class* parseClass(uint32_t begin, std::vector<Attribute*> attributes);
    Class* parseAnonymousClass(Arguments& arguments);
    void parseClassBody(Class& declaration);
    void parseClassMember(Class& declaration);
    Function* parseMethod(uint32_t begin, std::vector<Attribute*> attributes, Modifiers modifiers);
    void parseProperties(Class& declaration, const std::vector<Attribute*>& attributes,
                         Modifiers modifiers);
    void parseClassConstants(Class& declaration, const std::vector<Attribute*>& attributes,
                             Modifiers modifiers);
    EnumCase* parseEnumCase(std::vector<Attribute*> attributes);
    std::vector<Function*> parseHooks();
    Function* parseHook();
    TraitUse* parseTraitUse();
    TraitAdaptation* parseTraitAdaptation();

    // parse_modifiers.cpp
    bool atModifier() const;
    std::vector<Token> parseModifierTokens();
    Modifiers modifiersFor(ModifierTarget target, const std::vector<Token>& written);
    Modifiers parseClassModifiers(bool isAnonymous);

    TokenStream& tokens;
    Ast& ast;
    uint32_t nesting = 0;
    uint32_t leafLine = 1;
    // Of the last `new` parsed: `new A()->b` is valid, and `new A->b` is not.
    bool newIsDereferenceable = false;
};

// Whether PHP's grammar calls it a variable: what may stand left of `=`, calls included.
bool isVariableSyntax(const Expression& expression);

} // namespace howdah::syntax
