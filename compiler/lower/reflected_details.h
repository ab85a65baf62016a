// Keeps for Reflection what a declaration would otherwise lose: see
// runtime/abi/reflected_details.h.
#pragma once

#include "compiler/syntax/ast.h"
#include "compiler/syntax/source.h"
#include "runtime/abi/declarations.h"

#include <functional>
#include <set>
#include <span>

namespace howdah::lower {

class ReflectedDetails {
public:
    using ConstantLowering = std::function<abi::Constant(const syntax::Expression&)>;

    ReflectedDetails(std::span<const syntax::File* const> files, const syntax::SourceSet& sources);

    /// Adds the details that the program has the name of a method for.
    void describe(const syntax::Declaration& declaration, const ConstantLowering& lowerConstant,
                  std::vector<abi::Attribute>& into) const;

private:
    void scan(const syntax::Node& node);
    bool needs(std::string_view method) const { return usesReflection && methods.contains(method); }

    const syntax::SourceSet& sources;
    bool usesReflection = false;
    std::set<std::string_view> methods;
};

} // namespace howdah::lower
