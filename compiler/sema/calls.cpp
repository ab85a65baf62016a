// The rules for calls, `new` and their arguments.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/characters.h"
#include "compiler/syntax/diagnostic.h"
#include "compiler/syntax/export.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace howdah::sema {
namespace {

// The function, if the file has already declared it for certain.
const Function* knownCallee(const Context& context, const Name& name) {
    const auto found = context.hoistedFunctions.find(lowerCase(name.resolved));
    const bool isKnown = name.fallback.empty() && found != context.hoistedFunctions.end();
    return isKnown ? found->second : nullptr;
}

Access argumentAccess(const Function* callee, const Argument& argument, size_t position) {
    if (argument.spread || isNullsafeChain(*argument.value)) {
        return Access::Read;
    }
    if (callee == nullptr || !argument.name.empty()) {
        return Access::Argument;
    }
    const std::vector<Parameter*>& parameters = callee->parameters;
    if (!parameters.empty() && parameters.back()->variadic) {
        position = std::min(position, parameters.size() - 1);
    }
    const bool byReference = position < parameters.size() && parameters[position]->byReference;
    return byReference ? Access::Write : Access::Read;
}

void analyzeArguments(Context& context, Arguments& arguments, const Function* callee = nullptr) {
    checkArgumentOrder(context, arguments);
    for (size_t position = 0; position < arguments.items.size(); ++position) {
        Argument& argument = *arguments.items[position];
        analyzeVariable(context, argument.value, argumentAccess(callee, argument, position));
    }
}

void describeAssertion(Context& context, Call& call) {
    const Name& name = call.callee->as<Name>();
    std::vector<Argument*>& arguments = call.arguments.items;
    if (!equalsIgnoringCase(name.fallback.empty() ? name.resolved : name.fallback, "assert") ||
        arguments.size() != 1 || arguments.front()->spread) {
        return;
    }
    const Argument& assertion = *arguments.front();
    const std::string label = assertion.name.empty() ? "" : assertion.name + ": ";
    auto* description = context.make<Argument>(assertion);
    description->name = assertion.name.empty() ? "" : "description";
    description->value =
        context.literal(assertion, "assert(" + label + exportExpression(*assertion.value) + ")");
    arguments.push_back(description);
}

void analyzeFunctionCall(Context& context, Call& call) {
    auto* name = call.callee->tryAs<Name>();
    if (name == nullptr) {
        analyzeExpression(context, call.callee);
        analyzeArguments(context, call.arguments);
        return;
    }
    resolveFunction(context, *name);
    describeAssertion(context, call);
    analyzeArguments(context, call.arguments, knownCallee(context, *name));
}

void analyzeMethodName(Context& context, Expression*& name) {
    analyzeExpression(context, name);
    const uint32_t type = constantType(*name);
    if (type != 0 && type != BuiltinTypes::string) {
        context.error(*name, "Method name must be a string");
    }
}

void analyzeMethodCall(Context& context, MethodCall& call) {
    analyzeExpression(context, call.object);
    analyzeMethodName(context, call.name);
    analyzeArguments(context, call.arguments);
    if (call.arguments.makesCallable && isNullsafeChain(call)) {
        context.error(call, "Cannot combine nullsafe operator with Closure creation");
    }
}

void analyzeNew(Context& context, New& creation) {
    if (creation.anonymousClass != nullptr) {
        analyzeClass(context, *creation.anonymousClass, false);
    } else {
        analyzeClassReference(context, creation.className);
    }
    if (creation.arguments.makesCallable) {
        context.error(creation, "Cannot create Closure for new expression");
    }
    analyzeArguments(context, creation.arguments);
}

} // namespace

void analyzeCall(Context& context, Expression& call) {
    if (auto* function = call.tryAs<Call>()) {
        analyzeFunctionCall(context, *function);
    } else if (auto* method = call.tryAs<MethodCall>()) {
        analyzeMethodCall(context, *method);
    } else if (auto* creation = call.tryAs<New>()) {
        analyzeNew(context, *creation);
    } else {
        auto& scoped = call.as<StaticCall>();
        if (!analyzeParentHookCall(context, scoped)) {
            analyzeClassReference(context, scoped.className);
            analyzeMethodName(context, scoped.name);
        }
        analyzeArguments(context, scoped.arguments);
    }
}

void checkArgumentOrder(Context& context, const Arguments& arguments) {
    bool followsNamed = false;
    bool followsSpread = false;
    for (const Argument* argument : arguments.items) {
        const bool isPositional = !argument->spread && argument->name.empty();
        if (argument->spread && followsNamed) {
            context.error(*argument, "Cannot use argument unpacking after named arguments");
        } else if (isPositional && followsSpread) {
            context.error(*argument, "Cannot use positional argument after argument unpacking");
        } else if (isPositional && followsNamed) {
            context.error(*argument, "Cannot use positional argument after named argument");
        }
        followsNamed = followsNamed || !argument->name.empty();
        followsSpread = followsSpread || argument->spread;
    }
}

bool isIntrinsicCall(const Expression& expression) {
    static constexpr auto intrinsics = std::to_array<std::string_view>(
        {"strlen",    "is_null",   "is_bool",   "is_long",   "is_int",    "is_integer",
         "is_float",  "is_double", "is_string", "is_array",  "is_object", "is_resource",
         "is_scalar", "boolval",   "intval",    "doubleval", "floatval",  "strval",
         "count",     "sizeof",    "get_class", "gettype",   "clone"});
    const auto* call = expression.tryAs<Call>();
    if (call == nullptr) {
        return expression.is<Clone>();
    }
    const auto* name = call->callee->tryAs<Name>();
    const std::vector<Argument*>& arguments = call->arguments.items;
    const bool hasOnePlainArgument =
        arguments.size() == 1 && !arguments.front()->spread && arguments.front()->name.empty();
    return call->arguments.makesCallable ||
           (name != nullptr && hasOnePlainArgument &&
            std::ranges::find(intrinsics, lowerCase(name->resolved)) != intrinsics.end());
}

void replaceShellCommand(Context& context, Expression*& slot) {
    context.warn(PhpLevel::Deprecated, *slot,
                 "The backtick (`) operator is deprecated, use shell_exec() instead");
    auto* name = context.make<Name>(*slot);
    name->text = "shell_exec";
    name->form = NameForm::FullyQualified;
    auto* argument = context.make<Argument>(*slot);
    argument->value = slot->as<ShellCommand>().command;
    auto* call = context.make<Call>(*slot);
    call->callee = name;
    call->arguments.items.push_back(argument);
    slot = call;
    analyzeFunctionCall(context, *call);
}

} // namespace howdah::sema
