// Works out from the syntax tree what a name refers to, and looks for it among the declarations.
#include "views/models/php_declarations.h"

#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"

#include <algorithm>
#include <set>

namespace howdah::views {
namespace {

using syntax::Node;
using syntax::NodeKind;

struct Declared {
    const syntax::Declaration* declaration = nullptr;
    const syntax::Class* owner = nullptr; ///< Null unless it is a member.
};

/// The nodes that hold an offset, from the file inwards.
using Ancestry = std::vector<const Node*>;

Ancestry ancestryOf(const Node& root, uint32_t offset) {
    Ancestry nodes;
    for (const Node* next = &root; next != nullptr;) {
        nodes.push_back(std::exchange(next, nullptr));
        syntax::forEachChild(*nodes.back(), [&](const Node& child) {
            // The end counts too, for a caret just after a name.
            if (child.span.contains(offset) || (next == nullptr && child.span.end == offset)) {
                next = &child;
            }
        });
    }
    return nodes;
}

template <typename Kind>
const Kind* innermostOf(const Ancestry& nodes) {
    const auto found = std::find_if(nodes.rbegin(), nodes.rend(), std::mem_fn(&Node::is<Kind>));
    return found == nodes.rend() ? nullptr : (*found)->template tryAs<Kind>();
}

/// An enum's case is used like a constant.
NodeKind useOf(const Node& declaration) {
    return declaration.is<syntax::EnumCase>() ? NodeKind::ConstantDeclaration : declaration.kind;
}

bool isCalled(const syntax::Declaration& declaration, const std::string& name) {
    const bool ignoresCase = declaration.is<syntax::Function>() || declaration.is<syntax::Class>();
    return ignoresCase ? syntax::lowerCase(declaration.name) == syntax::lowerCase(name)
                       : declaration.name == name;
}

class DeclarationFinder {
public:
    DeclarationFinder(const driver::Compilation& compilation, uint32_t file, uint32_t offset)
        : sources(compilation.sources), nodes(ancestryOf(compilation.trees[file]->root(), offset)),
          enclosing(innermostOf<syntax::Class>(nodes)), offset(offset) {
        for (const auto& tree : compilation.trees) {
            gather(tree->root());
        }
    }

    std::optional<syntax::Span> find() const {
        if (const syntax::Declaration* found = nodes.size() < 2 ? nullptr : resolve()) {
            return found->nameSpan;
        }
        return includedFile();
    }

private:
    /// A syntax tree can be too deep for recursion.
    void gather(const Node& root) {
        std::vector<std::pair<const Node*, const syntax::Class*>> pending{{&root, nullptr}};
        for (size_t index = 0; index < pending.size(); ++index) {
            const auto [node, owner] = pending[index];
            if (const NodeKind use = useOf(*node);
                use == NodeKind::Class || use == NodeKind::Function ||
                use == NodeKind::ConstantDeclaration || use == NodeKind::PropertyDeclaration) {
                all.push_back({static_cast<const syntax::Declaration*>(node), owner});
            }
            const auto* parent = node->tryAs<syntax::Class>();
            syntax::forEachChild(*node,
                                 [&](const Node& child) { pending.emplace_back(&child, parent); });
        }
    }

    const syntax::Declaration* resolve() const {
        const Node& node = *nodes.back();
        const Node& parent = *nodes[nodes.size() - 2];
        if (const auto* name = node.tryAs<syntax::Name>()) {
            if (!parent.is<syntax::Call>() && !parent.is<syntax::Constant>()) {
                return classOf(*name);
            }
            const NodeKind use =
                parent.is<syntax::Call>() ? NodeKind::Function : NodeKind::ConstantDeclaration;
            const syntax::Declaration* own = global(use, name->resolved);
            return own != nullptr ? own : global(use, name->fallback);
        }
        if (const auto* import = node.tryAs<syntax::Import>()) {
            const bool isClass = import->importKind == syntax::ImportKind::Class;
            return global(isClass ? NodeKind::Class : NodeKind::Function, import->name);
        }
        if (const auto* method = node.tryAs<syntax::Function>();
            method != nullptr && method->nameSpan.contains(offset)) {
            return nextMember(NodeKind::Function, method->name, method);
        }
        return resolveMember(parent);
    }

    const syntax::Declaration* resolveMember(const Node& parent) const {
        if (const auto* call = parent.tryAs<syntax::MethodCall>()) {
            return member(NodeKind::Function, *call->object, *call->name);
        }
        if (const auto* call = parent.tryAs<syntax::StaticCall>()) {
            return member(NodeKind::Function, *call->className, *call->name);
        }
        if (const auto* read = parent.tryAs<syntax::Property>()) {
            return member(NodeKind::PropertyDeclaration, *read->object, *read->name);
        }
        if (const auto* read = parent.tryAs<syntax::StaticProperty>()) {
            return member(NodeKind::PropertyDeclaration, *read->className, *read->name);
        }
        if (const auto* read = parent.tryAs<syntax::ClassConstant>()) {
            return member(NodeKind::ConstantDeclaration, *read->className, *read->name);
        }
        return nullptr;
    }

    const syntax::Declaration* declaredIn(const syntax::Class* owner, NodeKind use,
                                          const std::string& name) const {
        const auto found = std::ranges::find_if(all, [&](const Declared& entry) {
            return entry.owner == owner && useOf(*entry.declaration) == use &&
                   isCalled(*entry.declaration, name);
        });
        return found == all.end() ? nullptr : found->declaration;
    }

    const syntax::Declaration* global(NodeKind use, const std::string& name) const {
        return declaredIn(nullptr, use, name);
    }

    const syntax::Class* classNamed(const syntax::Name* name) const {
        return static_cast<const syntax::Class*>(name ? global(NodeKind::Class, name->resolved)
                                                      : nullptr);
    }

    /// Null unless the text itself tells the class.
    const syntax::Class* classOf(const Node& holder) const {
        const auto* name = holder.tryAs<syntax::Name>();
        if (name == nullptr) {
            const auto* variable = holder.tryAs<syntax::Variable>();
            return variable != nullptr && variable->name == "this" ? enclosing : nullptr;
        }
        if (name->special == syntax::SpecialClass::None || enclosing == nullptr) {
            return classNamed(name);
        }
        return name->special == syntax::SpecialClass::Parent ? classNamed(enclosing->parent)
                                                             : enclosing;
    }

    const syntax::Declaration* member(NodeKind use, const Node& holder, const Node& name) const {
        const std::string* text = stringOf(name);
        if (text == nullptr || &name != nodes.back()) {
            return nullptr;
        }
        std::set<const syntax::Class*> seen; // A class may claim to extend itself.
        for (const syntax::Class* owner = classOf(holder);
             owner != nullptr && seen.insert(owner).second; owner = classNamed(owner->parent)) {
            if (const syntax::Declaration* found = declaredIn(owner, use, *text)) {
                return found;
            }
        }
        return nextMember(use, *text, nullptr);
    }

    /// Of any class: the one that follows `after`, or else the first.
    const syntax::Declaration* nextMember(NodeKind use, const std::string& name,
                                          const syntax::Declaration* after) const {
        std::vector<const syntax::Declaration*> namesakes;
        for (const auto& [declaration, owner] : all) {
            if (owner != nullptr && useOf(*declaration) == use && isCalled(*declaration, name)) {
                namesakes.push_back(declaration);
            }
        }
        const auto previous = std::ranges::find(namesakes, after);
        if (previous != namesakes.end() && previous + 1 != namesakes.end()) {
            return *(previous + 1);
        }
        return namesakes.empty() ? nullptr : namesakes.front();
    }

    static const std::string* stringOf(const Node& node) {
        const auto* literal = node.tryAs<syntax::Literal>();
        return literal != nullptr ? std::get_if<std::string>(&literal->value) : nullptr;
    }

    std::optional<syntax::Span> includedFile() const {
        const std::string* written = stringOf(*nodes.back());
        if (written == nullptr || innermostOf<syntax::Include>(nodes) == nullptr) {
            return std::nullopt;
        }
        const size_t dots = written->rfind("./");
        std::string ending = dots == std::string::npos ? *written : written->substr(dots + 1);
        ending.insert(0, ending.starts_with('/') ? "" : "/");
        for (uint32_t file = 0; file < sources.size(); ++file) {
            if (sources.file(file).path().ends_with(ending)) {
                return syntax::Span{file, 0, 0};
            }
        }
        return std::nullopt;
    }

    const syntax::SourceSet& sources;
    Ancestry nodes;
    const syntax::Class* enclosing;
    uint32_t offset;
    std::vector<Declared> all;
};

} // namespace

std::optional<syntax::Span> findDeclaration(const driver::Compilation& compilation, uint32_t file,
                                            uint32_t offset) {
    if (file >= compilation.trees.size()) {
        return std::nullopt;
    }
    return DeclarationFinder(compilation, file, offset).find();
}

} // namespace howdah::views
