// Finds the callee of each kind of call, of `new` and of the pipe operator.
#include "compiler/lower/arguments.h"
#include "compiler/lower/paths.h"
#include "runtime/abi/builtins.h"

#include <map>

namespace howdah::lower {

namespace {

/// The global name when the program never declares the namespaced one.
const std::string& likelyName(const ProgramFacts& facts, const syntax::Name& name) {
    return name.fallback.empty() || facts.declaresFunction(name.resolved) ? name.resolved
                                                                          : name.fallback;
}

bool readsCallerScope(const syntax::Name& name) {
    const std::string lowered = lowerCase(name.fallback.empty() ? name.resolved : name.fallback);
    return lowered == "compact" || lowered == "extract" || lowered == "get_defined_vars";
}

/// PHP compiles `call_user_func` away only where the name is certain and the arguments are plain.
/// Elsewhere it stays a function, which calls without `strict_types` and shows in a trace.
bool staysCallHelper(const ProgramFacts& facts, const CallSite& site, const syntax::Name& name) {
    const std::string lowered = lowerCase(likelyName(facts, name));
    const auto isUnusual = [](const syntax::Argument* argument) {
        return argument->spread || !argument->name.empty();
    };
    return (lowered == "call_user_func" || lowered == "call_user_func_array") &&
           (!name.fallback.empty() || std::ranges::any_of(site.arguments.items, isUnusual));
}

/// PHP compiles these calls to a single operation, which reads a plain variable only when it runs.
bool readsVariablesLate(const std::string& builtin, size_t argumentCount) {
    static const std::map<std::string_view, size_t> mostArguments{{"array_key_exists", 2},
                                                                  {"class_exists", 2},
                                                                  {"dirname", 2},
                                                                  {"implode", 2},
                                                                  {"in_array", 3},
                                                                  {"max", 2},
                                                                  {"min", 2},
                                                                  {"preg_match", 2},
                                                                  {"preg_replace", 3},
                                                                  {"property_exists", 2},
                                                                  {"str_contains", 2},
                                                                  {"str_replace", 3},
                                                                  {"str_starts_with", 2},
                                                                  {"strpos", 3},
                                                                  {"strstr", 3},
                                                                  {"strtr", 3},
                                                                  {"substr", 3},
                                                                  {"trim", 2}};
    const auto found = mostArguments.find(builtin);
    return found != mostArguments.end() && argumentCount <= found->second;
}

void appendLateArguments(FunctionLowering& lowering, const CallSite& site, ValueList& values) {
    std::vector<Operand> operands;
    operands.reserve(site.arguments.items.size());
    for (const syntax::Argument* argument : site.arguments.items) {
        operands.push_back(lowerOperand(lowering, *argument->value));
    }
    for (const Operand& operand : operands) {
        values.push_back(read(lowering, site.node, operand));
    }
}

bool needsNoCallPath(const syntax::Function& function, const CallSite& site) {
    const size_t count = site.piped ? 1 : site.arguments.items.size();
    const bool isVariadic = !function.parameters.empty() && function.parameters.back()->variadic;
    return !isVariadic && count <= function.parameters.size() && function.attributes.empty();
}

/// No value when the function has to be looked up at run time.
ValueId tryKnownCall(FunctionLowering& lowering, const CallSite& site, const std::string& name) {
    const ProgramFacts& facts = lowering.program.facts;
    const ArgumentSet references = facts.functionReferences(name);
    if (!passesDirectly(site, references)) {
        return {};
    }
    ir::Attributes attributes = callAttributes(lowering, site.use);
    ValueList operands;
    if (!facts.declaresFunction(name) && abi::findBuiltinFunction(name)) {
        if (!site.piped && readsVariablesLate(lowerCase(name), site.arguments.items.size())) {
            appendLateArguments(lowering, site, operands);
        } else {
            appendDirectArguments(lowering, site, references, operands);
        }
        attributes.number &= ~abi::call::keepsReference;
        attributes.name = lowerCase(name);
        attributes.type = ir::types::mixed;
        return lowering.emit(At(site.node), Op::CallBuiltin, std::move(operands), attributes);
    }
    const syntax::Function* function = facts.hoistedFunction(name, site.node.span.file);
    if (!function || !needsNoCallPath(*function, site)) {
        return {};
    }
    operands.push_back(lowering.null());
    appendDirectArguments(lowering, site, referencesOf(*function), operands);
    attributes.function = lowering.program.functionIndex(*function, {});
    return lowering.emit(At(site.node), Op::CallDirect, std::move(operands), attributes);
}

ValueId callNamed(FunctionLowering& lowering, const CallSite& site, const syntax::Name& name) {
    const ProgramFacts& facts = lowering.program.facts;
    if (readsCallerScope(name)) {
        lowering.exposeScope();
    }
    if (staysCallHelper(facts, site, name)) {
        const ValueId helper =
            lowering.emit(At(name), Op::LookupCallable, {lowering.string(likelyName(facts, name))});
        return finishCall(lowering, site, {helper, lowering.null(), {}});
    }
    if (const ValueId result = tryKnownCall(lowering, site, likelyName(facts, name))) {
        return result;
    }
    const ValueId callee =
        lowering.emit(At(name), Op::LookupFunction, {},
                      {.number = name.fallback.empty() ? 0 : 1, .name = name.resolved});
    const ArgumentSet references{facts.functionReferences(name.resolved).bits |
                                 facts.functionReferences(name.fallback).bits};
    return finishCall(lowering, site, {callee, lowering.null(), references});
}

ValueId callValue(FunctionLowering& lowering, const CallSite& site,
                  const syntax::Expression& expression) {
    const ValueId callable = lowerExpression(lowering, expression);
    const ValueId callee = lowering.emit(At(expression), Op::LookupCallable, {callable});
    return finishCall(lowering, site, {callee, callable, ArgumentSet::all()});
}

ArgumentSet methodReferences(FunctionLowering& lowering, const syntax::Expression& name) {
    const std::string* text = syntax::stringLiteral(name);
    return text ? lowering.program.facts.methodReferences(*text) : ArgumentSet::all();
}

ValueId callMethod(FunctionLowering& lowering, const CallSite& site, const syntax::MethodCall& call,
                   Chain& chain) {
    const At at(call.name->span, call.line);
    const bool isDeferred = !call.nullsafe && asSlotVariable(*call.object);
    const Operand receiver = isDeferred ? lowerOperand(lowering, *call.object)
                                        : Operand{lowerLink(lowering, *call.object, chain)};
    if (call.nullsafe) {
        chain.skipIfNull(lowering, at, receiver.value);
    }
    const ValueId name = lowerExpression(lowering, *call.name);
    const ValueId object = read(lowering, at, receiver);
    const ValueId callee = lowering.emit(at, Op::LookupMethod, {object, name});
    return finishCall(lowering, site, {callee, object, methodReferences(lowering, *call.name)});
}

/// The property in `parent::$property::get()` or `::set()`, or null for any other call.
const std::string* parentHookProperty(const syntax::StaticCall& call) {
    const auto* property = call.className->tryAs<syntax::StaticProperty>();
    const std::string* hook = syntax::stringLiteral(*call.name);
    if (!property || property->parenthesized || !hook ||
        (lowerCase(*hook) != "get" && lowerCase(*hook) != "set")) {
        return nullptr;
    }
    const auto* className = property->className->tryAs<syntax::Name>();
    const bool isParent = className && className->special == syntax::SpecialClass::Parent;
    return isParent ? syntax::stringLiteral(*property->name) : nullptr;
}

bool takesOwnFiber(const syntax::StaticCall& call) {
    const auto* className = call.className->tryAs<syntax::Name>();
    const std::string* method = syntax::stringLiteral(*call.name);
    return className && method && lowerCase(className->resolved) == "fiber" &&
           lowerCase(*method) == "getcurrent";
}

ValueId callStatic(FunctionLowering& lowering, const CallSite& site, const syntax::StaticCall& call,
                   Chain& chain) {
    const At at(call.name->span, call.line);
    if (const std::string* property = parentHookProperty(call)) {
        const bool isSet = lowerCase(*syntax::stringLiteral(*call.name)) == "set";
        const ValueId hook = lowering.emit(at, Op::LookupHook, {lowering.string(*property)},
                                           {.number = isSet ? 1 : 0});
        return finishCall(lowering, site, {hook, lowering.null(), {}});
    }
    // A variable that holds its own fiber closes a cycle, which the collector can see only by name.
    if (takesOwnFiber(call) && lowering.source && !lowering.source->isGenerator) {
        lowering.exposeScope();
    }
    const auto* className = call.className->tryAs<syntax::Name>();
    const bool forwards = className && className->special != syntax::SpecialClass::None;
    const ValueId type = lowerClass(lowering, *call.className, chain);
    const ValueId callee =
        lowering.emit(at, Op::LookupStatic, {type, lowerExpression(lowering, *call.name)},
                      {.number = forwards ? 1 : 0});
    return finishCall(lowering, site,
                      {callee, lowering.null(), methodReferences(lowering, *call.name)});
}

const syntax::Arguments& argumentsOf(const syntax::Expression& call) {
    if (const auto* method = call.tryAs<syntax::MethodCall>()) {
        return method->arguments;
    }
    if (const auto* method = call.tryAs<syntax::StaticCall>()) {
        return method->arguments;
    }
    return call.as<syntax::Call>().arguments;
}

ValueId lowerCallSite(FunctionLowering& lowering, const CallSite& site, Chain& chain) {
    if (const auto* method = site.node.tryAs<syntax::MethodCall>()) {
        return callMethod(lowering, site, *method, chain);
    }
    if (const auto* method = site.node.tryAs<syntax::StaticCall>()) {
        return callStatic(lowering, site, *method, chain);
    }
    const syntax::Expression& callee = *site.node.as<syntax::Call>().callee;
    const auto* name = callee.tryAs<syntax::Name>();
    return name ? callNamed(lowering, site, *name) : callValue(lowering, site, callee);
}

ValueId lowerCreatedClass(FunctionLowering& lowering, const syntax::New& creation) {
    if (const syntax::Class* anonymous = creation.anonymousClass) {
        return lowering.emit(
            At(creation.span, anonymous->line), Op::DeclareClass, {},
            {.number = lowering.program.classIndex(*anonymous, lowering.surroundings)});
    }
    return lowerClass(lowering, *creation.className);
}

} // namespace

bool isCall(const syntax::Expression& expression) {
    return expression.is<syntax::Call>() || expression.is<syntax::MethodCall>() ||
           expression.is<syntax::StaticCall>();
}

ValueId lowerCall(FunctionLowering& lowering, const syntax::Expression& call, Chain& chain,
                  Use use) {
    return lowerCallSite(lowering, {.node = call, .arguments = argumentsOf(call), .use = use},
                         chain);
}

ValueId lowerNew(FunctionLowering& lowering, const syntax::New& creation) {
    const At at(creation);
    const ValueId object =
        lowering.emit(at, Op::ObjectNew, {lowerCreatedClass(lowering, creation)});
    const ValueId constructor = lowering.emit(at, Op::LookupConstructor, {object});
    finishCall(lowering, {.node = creation, .arguments = creation.arguments, .use = Use::Discard},
               {constructor, object, lowering.program.facts.methodReferences("__construct")});
    if (lowering.program.module.hasDestructors) {
        lowering.emit(at, Op::ObjectConstructed, {object});
    }
    return object;
}

ValueId lowerPipe(FunctionLowering& lowering, const syntax::Binary& pipe, Use use) {
    const ValueId value = lowerExpression(lowering, *pipe.left);
    const syntax::Expression& right = *pipe.right;
    if (isCall(right) && argumentsOf(right).makesCallable) {
        // `x |> f(...)` calls f with no closure between.
        Chain chain;
        return lowerCallSite(lowering, {right, argumentsOf(right), use, value}, chain);
    }
    const syntax::Arguments none;
    return callValue(lowering, {pipe, none, use, value}, right);
}

} // namespace howdah::lower
