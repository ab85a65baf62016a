// One walk over every file that gathers the program's facts.
#include "compiler/lower/program_facts.h"

#include "runtime/abi/builtins.h"

#include <utility>

namespace howdah::lower {

namespace {

void addReferences(ArgumentSet& set, const syntax::Function& function) {
    for (size_t position = 0; position < function.parameters.size(); ++position) {
        const syntax::Parameter& parameter = *function.parameters[position];
        if (parameter.byReference) {
            set.add(position, parameter.variadic);
        }
    }
}

void addReferences(ArgumentSet& set, const abi::FunctionDeclaration& function) {
    for (size_t position = 0; position < function.parameters.size(); ++position) {
        const abi::ParameterDeclaration& parameter = function.parameters[position];
        if (parameter.byReference || parameter.prefersReference) {
            set.add(position, parameter.isVariadic);
        }
    }
}

bool namesFiber(const syntax::Node& node) {
    if (const auto* name = node.tryAs<syntax::Name>()) {
        return lowerCase(name->resolved) == "fiber";
    }
    const auto* literal = node.tryAs<syntax::Literal>();
    const std::string* text = literal ? syntax::stringLiteral(*literal) : nullptr;
    return text && text->size() <= 6 && lowerCase(*text).ends_with("fiber");
}

bool showsObjectIds(const syntax::Node& node) {
    const auto* call = node.tryAs<syntax::Call>();
    const auto* name = call ? call->callee->tryAs<syntax::Name>() : nullptr;
    if (!name) {
        return false;
    }
    const std::string lowered = lowerCase(name->fallback.empty() ? name->resolved : name->fallback);
    return lowered == "var_dump" || lowered == "debug_zval_dump" ||
           lowered.starts_with("spl_object_");
}

template <typename Kind>
bool isByReference(const syntax::Node& node) {
    return node.is<Kind>() && node.as<Kind>().byReference;
}

bool makesReference(const syntax::Node& node) {
    return node.is<syntax::AssignReference>() || isByReference<syntax::Parameter>(node) ||
           isByReference<syntax::Foreach>(node) || isByReference<syntax::ArrayItem>(node);
}

bool declaresTypedProperty(const syntax::Node& node) {
    if (const auto* parameter = node.tryAs<syntax::Parameter>()) {
        return parameter->isPromoted() && parameter->type;
    }
    return node.is<syntax::PropertyDeclaration>() && node.as<syntax::PropertyDeclaration>().type;
}

} // namespace

ArgumentSet referencesOf(const syntax::Function& function) {
    ArgumentSet set;
    addReferences(set, function);
    return set;
}

ProgramFacts::ProgramFacts(std::span<const syntax::File* const> files) {
    // A closure's __invoke has the closure's own parameters, and a closure may wrap any function.
    methods["__invoke"] = ArgumentSet::all();
    for (const syntax::File* file : files) {
        scan(*file, false);
        if (std::exchange(declares, false)) {
            findTicks(*file, ticks);
        }
    }
    destructors = destructors || methods.contains("__destruct");
}

void ProgramFacts::scan(const syntax::Node& node, bool inGenerator) {
    if (const auto* function = node.tryAs<syntax::Function>()) {
        addFunction(*function);
        inGenerator = function->isGenerator;
    } else if (const auto* statement = node.tryAs<syntax::Try>()) {
        destructors = destructors || (inGenerator && statement->finally);
    } else if (const auto* adaptation = node.tryAs<syntax::TraitAdaptation>()) {
        methods[lowerCase(adaptation->alias)] = ArgumentSet::all();
    } else if (const auto* declaration = node.tryAs<syntax::Class>()) {
        classes.insert(lowerCase(declaration->name));
    } else if (namesFiber(node)) {
        destructors = true;
    }
    references = references || makesReference(node);
    typedProperties = typedProperties || declaresTypedProperty(node);
    objectIds = objectIds || showsObjectIds(node);
    includes = includes || node.is<syntax::Include>();
    declares = declares || node.is<syntax::Declare>();
    unusedResults.note(node);
    syntax::forEachChild(node, [&](const syntax::Node& child) { scan(child, inGenerator); });
}

void ProgramFacts::addFunction(const syntax::Function& function) {
    referenceResults = referenceResults || function.returnsReference;
    if (function.functionKind == syntax::FunctionKind::Function) {
        functions.emplace(lowerCase(function.name), &function);
    } else if (function.functionKind == syntax::FunctionKind::Method) {
        addReferences(methods[lowerCase(function.name)], function);
    }
}

bool ProgramFacts::mustFreeUnusedResult(const syntax::Function& function) const {
    return (destructors || objectIds) && !function.isGenerator && unusedResults.includes(function);
}

bool ProgramFacts::mayBeRedeclaration(const syntax::Class& declaration) const {
    return includes || classes.count(lowerCase(declaration.name)) > 1 ||
           abi::isBuiltinClass(declaration.name);
}

int64_t ProgramFacts::tickIntervalAfter(const syntax::Statement& statement) const {
    const auto found = ticks.find(&statement);
    return found == ticks.end() ? 0 : found->second;
}

bool ProgramFacts::declaresFunction(std::string_view name) const {
    return functions.contains(lowerCase(name));
}

const syntax::Function* ProgramFacts::hoistedFunction(std::string_view name, uint32_t file) const {
    auto [entry, end] = functions.equal_range(lowerCase(name));
    for (; entry != end; ++entry) {
        const syntax::Function* function = entry->second;
        if (function->isHoisted && (function->span.file == file || function->span.file == 0)) {
            return function;
        }
    }
    return nullptr;
}

ArgumentSet ProgramFacts::functionReferences(std::string_view name) const {
    ArgumentSet set;
    if (const abi::FunctionDeclaration* builtin = abi::findBuiltinFunction(name)) {
        addReferences(set, *builtin);
    }
    auto [entry, end] = functions.equal_range(lowerCase(name));
    for (; entry != end; ++entry) {
        addReferences(set, *entry->second);
    }
    return set;
}

ArgumentSet ProgramFacts::methodReferences(std::string_view name) const {
    const auto found = methods.find(lowerCase(name));
    ArgumentSet set = found == methods.end() ? ArgumentSet{} : found->second;
    for (const abi::FunctionDeclaration* builtin : abi::findBuiltinMethods(name)) {
        addReferences(set, *builtin);
    }
    return set;
}

} // namespace howdah::lower
