// Walks a file and evaluates the string expressions that make up paths.
#include "compiler/project/mentions.h"

#include "compiler/syntax/characters.h"

#include <algorithm>
#include <filesystem>

namespace howdah::project {

namespace {

/// A string with a NUL in the place of each piece that is only known at run time.
using Pattern = std::string;
const Pattern unknownPiece(1, '\0');

bool isKnown(const Pattern& pattern) {
    return pattern.find('\0') == Pattern::npos;
}

std::string calledFunction(const syntax::Call& call) {
    const auto* name = call.callee->tryAs<syntax::Name>();
    if (!name) {
        return {};
    }
    return syntax::lowerCase(name->fallback.empty() ? name->resolved : name->fallback);
}

bool couldBeClassName(const std::string& text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '\\' || letter >= 0x80;
    });
}

class MentionFinder {
public:
    explicit MentionFinder(PathConstants& constants) : constants(constants) {}

    Mentions mentions;

    void visit(const syntax::Node& node) {
        if (const auto* include = node.tryAs<syntax::Include>()) {
            noteInclude(evaluate(*include->path));
        } else if (const auto* name = node.tryAs<syntax::Name>()) {
            mentions.classNames.insert(name->resolved);
        } else if (const auto* call = node.tryAs<syntax::Call>()) {
            noteCall(*call);
        } else if (const auto* constant = node.tryAs<syntax::ConstantDeclaration>()) {
            constants.emplace(constant->name, evaluate(*constant->value));
        } else if (const auto* assign = node.tryAs<syntax::Assign>()) {
            noteAssignment(*assign);
        } else if (node.is<syntax::Literal>() || (isConcatenation(node) && !inConcatenation)) {
            noteString(evaluate(static_cast<const syntax::Expression&>(node)));
        }
        syntax::forEachChild(node, [&](const syntax::Node& child) {
            inConcatenation = isConcatenation(node);
            visit(child);
        });
    }

private:
    static bool isConcatenation(const syntax::Node& node) {
        const auto* binary = node.tryAs<syntax::Binary>();
        return node.is<syntax::Interpolation>() ||
               (binary && binary->op == syntax::BinaryOperator::Concat);
    }

    Pattern evaluate(const syntax::Expression& expression) const {
        if (const std::string* text = syntax::stringLiteral(expression)) {
            return *text;
        }
        if (const auto* constant = expression.tryAs<syntax::Constant>()) {
            const syntax::Name& name = *constant->name;
            return lookUp(constants, constants.contains(name.resolved) ? name.resolved : name.text);
        }
        if (const auto* variable = expression.tryAs<syntax::Variable>()) {
            return lookUp(variables, variable->name);
        }
        if (const auto* call = expression.tryAs<syntax::Call>()) {
            return evaluateCall(*call);
        }
        if (!isConcatenation(expression)) {
            return unknownPiece;
        }
        Pattern joined;
        syntax::forEachChild(expression, [&](const syntax::Node& part) {
            joined += evaluate(static_cast<const syntax::Expression&>(part));
        });
        constexpr size_t longestPath = 4096;
        return joined.size() > longestPath ? unknownPiece : joined;
    }

    static Pattern lookUp(const PathConstants& values, const std::string& name) {
        const auto found = values.find(name);
        return found == values.end() ? unknownPiece : found->second;
    }

    Pattern evaluateCall(const syntax::Call& call) const {
        const std::string function = calledFunction(call);
        const std::vector<syntax::Argument*>& arguments = call.arguments.items;
        if (arguments.empty() || (function != "dirname" && function != "realpath")) {
            return unknownPiece;
        }
        const Pattern path = evaluate(*arguments[0]->value);
        if (!isKnown(path) || function == "realpath") {
            return path;
        }
        int64_t levels = 1;
        if (arguments.size() > 1) {
            const auto* literal = arguments[1]->value->tryAs<syntax::Literal>();
            if (!literal || !std::holds_alternative<int64_t>(literal->value)) {
                return unknownPiece;
            }
            levels = std::min(std::get<int64_t>(literal->value), std::ssize(path));
        }
        std::filesystem::path folder(path);
        for (; levels > 0; --levels) {
            folder = folder.parent_path();
        }
        return folder.string();
    }

    /// The value is a guess for the includes that follow, which at worst compiles in a file too
    /// many.
    void noteAssignment(const syntax::Assign& assign) {
        if (const auto* variable = assign.target->tryAs<syntax::Variable>()) {
            variables[variable->name] = evaluate(*assign.value);
        }
    }

    void noteInclude(const Pattern& path) {
        if (isKnown(path)) {
            mentions.includes.push_back(path);
        }
        // A variable may hold another path by the time the include runs.
        if (!isKnown(path) || !variables.empty()) {
            mentions.includePrefixes.push_back(isKnown(path) ? ""
                                                             : path.substr(0, path.find('\0')));
        }
    }

    void noteString(const Pattern& pattern) {
        if (isKnown(pattern) && hasPhpExtension(pattern)) {
            mentions.fileNames.insert(pattern);
        }
        // `%` may open a directive of sprintf.
        const size_t open = pattern.find_first_of(std::string_view("%\0", 2));
        std::string start = pattern.substr(0, std::min(open, pattern.find("::")));
        if (!couldBeClassName(start)) {
            return;
        }
        start.erase(0, start.starts_with('\\') ? 1 : 0);
        if (const size_t end = start.rfind('\\');
            open < pattern.find("::") && end != Pattern::npos) {
            mentions.classNames.insert(start.substr(0, end + 1)); // Any class of the namespace.
        }
        mentions.classNames.insert(std::move(start));
    }

    void noteCall(const syntax::Call& call) {
        const std::string function = calledFunction(call);
        const std::vector<syntax::Argument*>& arguments = call.arguments.items;
        if (function == "set_include_path" && !arguments.empty()) {
            noteIncludePath(evaluate(*arguments[0]->value));
        } else if (arguments.size() < 2) {
            return;
        } else if (function == "define") {
            constants.emplace(evaluate(*arguments[0]->value), evaluate(*arguments[1]->value));
        } else if (function == "ini_set" && evaluate(*arguments[0]->value) == "include_path") {
            noteIncludePath(evaluate(*arguments[1]->value));
        }
    }

    void noteIncludePath(const Pattern& list) {
        for (size_t start = 0; start < list.size();) {
            const size_t end = std::min(list.find(':', start), list.size());
            if (const Pattern folder = list.substr(start, end - start); isKnown(folder)) {
                mentions.includePathFolders.push_back(folder);
            }
            start = end + 1;
        }
    }

    PathConstants& constants;
    PathConstants variables;
    bool inConcatenation = false;
};

} // namespace

bool hasPhpExtension(std::string_view path) {
    return path.ends_with(".php") || path.ends_with(".inc") || path.ends_with(".phtml") ||
           path.ends_with(".tpl");
}

Mentions findMentions(const syntax::File& file, PathConstants& constants) {
    constants.emplace("DIRECTORY_SEPARATOR", "/");
    constants.emplace("PATH_SEPARATOR", ":");
    MentionFinder finder(constants);
    finder.visit(file);
    return std::move(finder.mentions);
}

} // namespace howdah::project
